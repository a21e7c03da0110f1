import pytest

from inspector.translation.language import TRANSLATED
from translations import po_files
from translations.source import NotLiteralError, Text, texts_in
from translations.texts import CATALOGUES, texts_of

PAGES = Text("{count:,} pages of {name}", "a.py", "pages")


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_every_text_is_translated_and_compiled(language, catalogue):
    faults = list(po_files.faults(po_files.po_path(language, catalogue), texts_of(catalogue)))
    assert faults == [], "run `python -m translations`, as docs/languages.md describes"


@pytest.fixture
def translate(tmp_path):
    """Makes a catalogue of PAGES."""

    def make(chinese):
        path = tmp_path / "zh" / "core.po"
        po_files.update(path, [PAGES])
        catalog = po_files.read(path)
        catalog.get(PAGES.english, PAGES.code).string = chinese
        po_files.write(path, catalog)
        return path

    return make


def kinds_of_fault(path, *texts):
    return [fault.partition(":")[0] for fault in po_files.faults(path, list(texts))]


@pytest.mark.parametrize(
    ("chinese", "faults"),
    [
        ("{name} 共 {count:,} 页", []),
        ("", ["untranslated"]),
        ("共 {count:,} 页", ["its parameters differ"]),
        ("{名称} 共 {count:,} 页", ["its parameters differ"]),
        ("{name:,} 共 {count} 页", ["its parameters differ"]),
        ("{name 共 {count:,} 页", ["its parameters differ"]),
    ],
)
def test_a_bad_translation_is_a_fault(translate, chinese, faults):
    assert kinds_of_fault(translate(chinese), PAGES) == faults


def test_a_reworded_message_is_a_fault_until_its_translation_is_looked_over(translate):
    path, reworded = translate("{name} 共 {count:,} 页"), PAGES._replace(english="{count:,} pages in {name}")
    assert kinds_of_fault(path, reworded) == ["not in the catalogue", "no longer in the source"]
    po_files.update(path, [reworded])
    assert kinds_of_fault(path, reworded) == ["marked fuzzy"]


def test_an_edit_that_was_not_compiled_is_a_fault(translate):
    path = translate("{name} 共 {count:,} 页")
    path.write_text(path.read_text("utf-8").replace("共", "有"), "utf-8")
    assert kinds_of_fault(path, PAGES) == ["not compiled from its .po file"]


def test_marked_strings_are_found():
    source = """
def f(n):
    template = "first"
    Message.of("a", template)
    template = "second" if n else "third"
    return Message.of("b", template), tr("plain {x}", x="not this"), tr_count("one", "many", n)
"""
    found = [(text.code, text.english, text.plural) for text in texts_in(source, "a.py")]
    messages = [("a", "first", None), ("b", "second", None), ("b", "third", None)]
    assert found == [*messages, (None, "plain {x}", None), (None, "one", "many")]


@pytest.mark.parametrize("source", ['tr(f"page {n}")', 'Message.of("a", f"page {n}")', 'Message.of(code, "page")'])
def test_a_string_made_at_run_time_is_refused(source):
    with pytest.raises(NotLiteralError, match=r"a\.py:1"):
        list(texts_in(source, "a.py"))
