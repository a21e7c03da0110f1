import csv
from collections import Counter

import pytest

from inspector.api.corpus import build_corpus, recount
from inspector.api.words import corpus_contexts, count_words
from inspector.document.counted_text import counted_lines
from inspector.document.model import Block, Cell, Kind, Mark, MarkKind
from inspector.document.plain_text import to_text
from inspector.model.errors import UsageError
from inspector.model.settings import Settings, WordSettings
from inspector.words.corpus_files import counted_part
from inspector.words.results import CorpusEntry
from tests.making import book, save


@pytest.fixture
def inputs(tmp_path):
    save(book(2), tmp_path / "z.pdf")
    (tmp_path / "b.txt").write_text("档案馆整理档案。档案 harbour", "utf-8")
    (tmp_path / "bad.pdf").write_bytes(b"")
    return [tmp_path / name for name in ("z.pdf", "bad.pdf", "b.txt")]


def table(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_the_files_agree_with_each_other(inputs, tmp_path):
    corpus = build_corpus(inputs, out := tmp_path / "out", jobs=1)
    assert corpus.failures == [(str(inputs[1]), "the file is empty")]
    texts = [(out / "txt" / f"{path.name}.txt").read_text("utf-8") for path in inputs[::2]]
    expected = "".join(f"===== {path} =====\n\n{text}\n" for path, text in zip(inputs[::2], texts, strict=True))
    assert (out / "merged.txt").read_text("utf-8") == expected
    segmented = (out / "segmented.txt").read_text("utf-8").splitlines()
    assert segmented[-5:] == ["档案馆", "整理", "档案", "档案", "harbour"]
    assert {row["word"]: int(row["count"]) for row in table(out / "word_frequency.csv")} == Counter(segmented)
    keywords = [row["word"] for row in table(out / "keywords.csv") if row["ranking"] == "tfidf"]
    assert keywords[-4:] == ["档案", "整理", "档案馆", "harbour"]
    assert [use.source for use in corpus_contexts(out, "档案")] == [str(inputs[2])] * 2


def test_only_what_changed_is_extracted_again(inputs, tmp_path):
    assert build_corpus(inputs, tmp_path / "out", jobs=1).extracted == 2
    assert build_corpus(inputs, tmp_path / "out", jobs=1).extracted == 0
    inputs[2].write_text("lantern " * 50)
    corpus = build_corpus(inputs, tmp_path / "out", jobs=1)
    assert (corpus.extracted, corpus.top[0]) == (1, ("lantern", 50))
    assert sorted(path.name for path in (tmp_path / "out/txt").iterdir()) == ["b.txt.txt", "z.pdf.txt"]


def test_a_recount_needs_no_originals(inputs, tmp_path):
    build_corpus(inputs[2], tmp_path / "out", jobs=1)
    inputs[2].unlink()
    (tmp_path / "stop").write_text("档案\nharbour", "utf-8")
    corpus = recount(tmp_path / "out", Settings(words=WordSettings(stop_words=(str(tmp_path / "stop"),))))
    assert corpus.top == [("整理", 1), ("档案馆", 1)]
    recount(tmp_path / "out", Settings(words=WordSettings(segment=False)))
    assert sorted(path.name for path in (tmp_path / "out").glob("[!.]*")) == ["merged.txt", "txt"]
    with pytest.raises(UsageError, match="no corpus"):
        recount(tmp_path)


def test_our_note_on_an_unread_page_is_not_counted(tmp_path):
    scan = book(1)
    scan.new_page().insert_image(scan[0].rect, pixmap=scan[0].get_pixmap(dpi=100))
    scan.delete_page(0)
    corpus = build_corpus(save(scan, tmp_path / "scan.pdf"), tmp_path / "out", ocr=False, jobs=1)
    assert (corpus.entries[0].unread_pages, corpus.total_words) == ([1], 0)
    assert "OCR" in (tmp_path / "out/txt/scan.pdf.txt").read_text("utf-8")


def test_the_command_ends_with_a_chart_and_the_failures(cli, inputs):
    result = cli("corpus", "b.txt", "bad.pdf", "-o", "out", "--top", "1", "--jobs", "1")
    assert (result.returncode, result.stdout.split()[:2]) == (1, ["档案", "2"])
    assert result.stderr.endswith("failed:\n  bad.pdf: the file is empty\n")


def test_formulas_figures_and_our_own_words_are_not_counted():
    marks = Mark(8, 14, MarkKind.FORMULA, r"\sinh x"), Mark(19, 23, MarkKind.STRUCK_OUT)
    blocks = [
        Block(Kind.PARAGRAPH, "Harbour sinh x and tide", marks=marks),
        Block(Kind.FORMULA, "cosh y", marks=(Mark(0, 6, MarkKind.FORMULA, r"\cosh y"),)),
        Block(Kind.FIGURE, "axis label"),
        Block(Kind.NOTE, "Page unread"),
        Block(Kind.TABLE, rows=[[Cell("anchor"), Cell("tanh", marks=(Mark(0, 4, MarkKind.FORMULA, r"\tanh"),))]]),
    ]
    entry = CorpusEntry("a.pdf", counted_lines=counted_lines(blocks))
    assert counted_part(to_text(blocks) + "added", entry).split() == ["Harbour", "and", "tide", "anchor", "added"]
    assert set(count_words(blocks)) == {"harbour", "tide", "anchor"}
