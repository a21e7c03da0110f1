"""A store as each format version wrote it. Every later release must open it whole."""

import shutil
from pathlib import Path

import inspector
from inspector.triage import run
from inspector.triage.review_agreement import agreements
from inspector.triage.store import Store
from tests.contracts import clauses, typeset
from tests.making import book, save


def test_version_1_keeps_its_results_sample_and_reviews(tmp_path):
    out = shutil.copytree(Path(__file__).parent.parent / "stored" / "triage-1", tmp_path / "out")
    results = list(inspector.triage([], out).results())
    assert [(result.path, result.verdict, result.duplicate_of) for result in results] == [
        ("/shelf/broken.pdf", "CORRUPT", None),
        ("/shelf/leftover.pdf", "SKIP", None),
        ("/shelf/scan.pdf", "OCR_REQUIRED", None),
        ("/shelf/twin.pdf", "SKIP", "/shelf/leftover.pdf"),
    ]
    with Store(out) as store:
        assert store.sample() == [results[2]]
        assert [(review.verdict, review.note) for review in store.reviews()] == [("SKIP", "只是插图")]
        assert {agreement.reviewed for agreement in agreements(store)} == {1}


def columns_of(store):
    tables = [name for (name,) in store.db.execute("SELECT name FROM sqlite_master ORDER BY name")]
    return {table: store.db.execute(f"PRAGMA table_info({table})").fetchall() for table in tables}


def test_an_upgraded_store_has_the_tables_of_a_new_one_and_stale_results(tmp_path):
    out = shutil.copytree(Path(__file__).parent.parent / "stored" / "triage-1", tmp_path / "out")
    with Store(out) as old, Store(tmp_path, create=True) as new:
        assert columns_of(old) == columns_of(new)
        assert old.count_stale() == 4


def test_only_a_new_extractor_version_has_files_checked_again(tmp_path, monkeypatch):
    path = save(book(), tmp_path / "a.pdf")
    inspector.triage(path, tmp_path / "out", jobs=1)
    monkeypatch.setattr(inspector, "__version__", "99")
    assert inspector.triage(path, tmp_path / "out", jobs=1).tally.checked == 0
    monkeypatch.setattr(run, "EXTRACTOR_VERSION", run.EXTRACTOR_VERSION + 1)
    assert inspector.triage(path, tmp_path / "out", jobs=1).tally.checked == 1


def test_version_2_keeps_its_conditions_findings_facts_and_reviews(tmp_path):
    out = shutil.copytree(Path(__file__).parent.parent / "stored" / "triage-2", tmp_path / "out")
    results = list(inspector.triage([], out).results())
    assert [(result.path, result.standing_verdict, result.condition, result.review_note) for result in results] == [
        ("/shelf/broken.pdf", "CORRUPT", "damaged", ""),
        ("/shelf/redacted.pdf", "SKIP", "concealing", "seen"),
        ("/shelf/scan.pdf", "SKIP", "sound", "只是插图"),
        ("/shelf/terms reprinted.pdf", "SKIP", "at_risk", ""),
        ("/shelf/terms.pdf", "SKIP", "at_risk", ""),
        ("/shelf/twin.pdf", "SKIP", "concealing", "seen"),
    ]
    assert results[4].near_duplicate_of == results[3].path
    assert "redaction-failed</b> text in" in (out / "summary.html").read_text("utf-8")
    with Store(out) as store, Store(tmp_path, create=True) as new:
        assert columns_of(store) == columns_of(new)
        assert store.sample() == [results[2]]
        assert {(agreement.reviewed, agreement.agreed) for agreement in agreements(store)} == {(2, 1)}
    third = typeset(tmp_path / "third.pdf", clauses(30), 14)  # stored sketches must match those made today
    assert sum(bool(result.near_duplicate_of) for result in inspector.triage(third, out, jobs=1).results()) == 2
