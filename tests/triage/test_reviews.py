import json
import shutil
from pathlib import Path

import pytest

import inspector
from inspector.api.reviews import review
from inspector.triage.store import Store
from tests.making import book, save


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INSPECTOR_DATA", str(tmp_path / "data"))
    save(book(2), tmp_path / "a.pdf")
    (tmp_path / "list.csv").write_text("path\na.pdf\n")
    return inspector.triage("list.csv", "out", jobs=1).folder


def lists_of(out):
    return [file.stem for file in out.glob("lists/*.txt") if "a.pdf" in file.read_text("utf-8")]


def test_an_overruled_verdict_counts_in_the_lists_and_the_plan_until_it_is_withdrawn(out, cli):
    assert cli("review", "a.pdf", "--verdict", "garbled", "--note", "乱码", "--triage", "out").returncode == 0
    row = json.loads((out / "results.jsonl").read_text("utf-8"))
    assert (row["verdict"], row["review_verdict"], row["review_note"]) == ("SKIP", "GARBLED", "乱码")
    assert lists_of(out) == ["GARBLED"] and "--force-ocr" in (out / "ocr_plan.sh").read_text("utf-8")
    review("a.pdf", withdraw=True)
    inspector.triage([], out)
    assert lists_of(out) == ["SKIP"] and not (out / "ocr_plan.jsonl").read_text("utf-8")


def test_a_file_out_of_reach_is_reviewed_through_its_triage(out, tmp_path):
    (tmp_path / "a.pdf").unlink()
    known, stranger = review(["a.pdf", "list.csv"], "CORRUPT", triage=out)
    assert (known.error, lists_of(out)) == (None, ["CORRUPT"])
    assert "not in the triage" in str(stranger.error)


def test_having_agreed_overrules_no_later_verdict(out):
    review("a.pdf", note="looks fine", triage=out)
    with Store(out) as store, store.db:
        store.db.execute("UPDATE files SET verdict = 'GARBLED', result = replace(result, 'SKIP', 'GARBLED')")
    [result] = inspector.triage([], out).results()
    assert (result.standing_verdict, result.review_note) == ("GARBLED", "looks fine")


def test_a_scan_that_was_overruled_as_skip_leaves_the_plan(tmp_path):
    out = shutil.copytree(Path(__file__).parents[1] / "stored" / "triage-1", tmp_path / "out")
    inspector.triage([], out)
    assert "scan.pdf" in (out / "lists/SKIP.txt").read_text("utf-8")
    assert "scan.pdf" not in (out / "ocr_plan.sh").read_text("utf-8")


def test_a_review_reaches_a_book_that_is_archived_already(out, cli):
    library = inspector.Library()
    doc_id = library.add("a.pdf").doc_id
    assert cli("review", "a.pdf", "--note", "from the donor").returncode == 0
    assert library.book(doc_id).editions[0].review.note == "from the donor"
