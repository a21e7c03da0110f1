import json

import pymupdf
import pytest

from inspector.api.forensics import dossier_job, object_job, save_job
from inspector.forensics.dossier_tables import describe_change
from inspector.model.dossier import Extractable
from inspector.model.errors import InspectorError
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.structure.objects import MOST_STREAM_BYTES
from inspector.workers.worker_calls import InlineRunner
from tests.making import book, save
from tests.signing import revise

WORDS = "<b>Elm</b> [red]Row"


def run(job, path, *passwords):
    return job(Source.of(path, passwords), InlineRunner())


@pytest.fixture
def covered(tmp_path):
    """Words that a second revision paints over."""
    document = book(title="Draft")
    document[0].insert_text((100, 400), WORDS)

    def cover(document):
        document[0].draw_rect((96, 386, 244, 406), fill=(0, 0, 0))
        document[0].insert_text((100, 500), "Approved.")
        document[0].add_text_annot((300, 300), "Why?")
        document.set_metadata({"title": "Final"})

    return revise(save(document, tmp_path / "a.pdf"), cover)


def test_the_timeline_tells_what_each_revision_changed(covered):
    first, second = run(dossier_job(Settings()), covered).timeline
    assert not first.changes
    assert [str(describe_change(change)) for change in second.changes] == [
        f"p. 1, text: “{WORDS}” became “Approved.”",
        "title: “Draft” became “Final”",
        "p. 1, Text annotation: added “Why?”",
    ]


def test_an_inserted_page_leaves_the_others_unchanged(tmp_path):
    path = revise(save(book(3), tmp_path / "a.pdf"), lambda document: document.insert_page(0, "New."))
    changes = run(dossier_job(Settings()), path).timeline[1].changes
    assert [str(describe_change(change)) for change in changes if change.page] == [
        "p. 1, page added",
        "p. 1, text: added “New.”",
    ]


def test_the_command_shows_the_words_as_text(cli, covered, tmp_path):
    result = cli("forensics", covered, "--html", "report.html", "-j", "1")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert result.returncode == 1 and "redaction-failed" in result.stdout and WORDS in result.stdout
    assert "&lt;b&gt;Elm" in report and "<b>Elm" not in report
    assert 'src="data:image/png' in report and 'class="mark error"' in report and "http:" not in report
    assert json.loads(cli("forensics", covered, "--json", "-j", "1").stdout)["hidden_words"][0]["text"] == WORDS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["none.pdf"], "no such file"),
        (["a.pdf", "--html", "a.pdf"], ".html"),
        (["a.pdf", "--save-revision", "3"], "has 2"),
    ],
)
def test_mistakes_are_named(cli, covered, arguments, cause):
    result = cli("forensics", *arguments)
    assert result.returncode == 2 and cause in result.stderr


def test_a_revision_is_saved_as_it_was_and_overwrites_nothing(covered, tmp_path):
    paths = [run(save_job(Settings(), Extractable.REVISION, tmp_path, 1), covered) for _ in range(2)]
    assert [path.name for path in paths] == ["a_revision_1.pdf", "a_revision_1_2.pdf"]
    assert pymupdf.open(paths[0]).metadata["title"] == "Draft"
    assert covered.read_bytes().startswith(paths[0].read_bytes())


@pytest.mark.parametrize(
    ("name", "saved"),
    [("../../up.txt", "up.txt"), ("C:\\x\\CON.txt", "CON_.txt"), ("-rf $(x)", "rf_x.bin"), ("a.pdf", "a_2.pdf")],
)
def test_an_attachment_is_saved_under_a_safe_name(tmp_path, name, saved):
    document = book()
    document.embfile_add("one", b"content", ufilename=name)
    path = run(save_job(Settings(), Extractable.ATTACHMENT, tmp_path), save(document, tmp_path / "a.pdf"))
    assert (path, path.read_bytes()) == (tmp_path / saved, b"content")


def test_a_working_copy_is_decrypted_and_sound(tmp_path):
    path = save(book(), tmp_path / "a.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="key", owner_pw="key")
    path.write_bytes(path.read_bytes().replace(b"startxref\n", b"startxref\n1"))
    copy = pymupdf.open(run(save_job(Settings(), Extractable.WORKING_COPY, tmp_path), path, "key"))
    assert not copy.needs_pass and not copy.is_repaired and copy[0].get_text() == book()[0].get_text()


def test_references_lead_from_the_trailer_to_a_stream_that_is_cut_at_the_limit(tmp_path):
    document = book()
    document.set_xml_metadata("x" * 2 * MOST_STREAM_BYTES)
    path = save(document, tmp_path / "a.pdf", deflate=True)
    found = run(object_job(Settings(), 0), path)
    for step in "/Root", "/Metadata":
        found = run(object_job(Settings(), next(r.number for r in found.references if r.path == step)), path)
    assert found.is_cut and found.stream == b"x" * MOST_STREAM_BYTES
    with pytest.raises(InspectorError, match="no object 999"):
        run(object_job(Settings(), 999), path)
