import csv
import html
import json
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pyarrow.parquet
import pymupdf
import pytest
from filelock import FileLock

import inspector
from inspector import InspectorError, Settings, Verdict
from inspector.model.diagnosis import Thresholds
from inspector.model.settings import Limits, RuleSettings
from inspector.triage import run as triage_run
from inspector.triage.review_agreement import agreements
from inspector.triage.store import Store
from inspector.workers.file_lists import read_list
from tests.making import book, save, wait_until, write


@pytest.fixture
def shelf(tmp_path):
    folder = tmp_path / "shelf"
    save(book(2, title="Tides"), folder / "tides.pdf")
    shutil.copy(folder / "tides.pdf", folder / "twin of another name.pdf")
    save(book(3), folder / "inner" / "rivers.pdf")
    (folder / "empty.pdf").touch()
    return folder


def triage(sources, tmp_path, **options):
    return inspector.triage(sources, tmp_path / "out", **options)


def by_name(tmp_path):
    lines = (tmp_path / "out" / "results.jsonl").read_text("utf-8").splitlines()
    return {os.path.basename(row["path"]): row for row in map(json.loads, lines)}


def with_scan(path):
    document = book(3)
    picture = document[0].get_pixmap(dpi=150, colorspace="gray")
    document.new_page(1).insert_image(document[0].rect, pixmap=picture)
    return save(document, path, deflate=True)


def test_results_equal_check_and_a_copy_is_checked_once(shelf, tmp_path):
    done = triage(shelf, tmp_path)
    rows = by_name(tmp_path)
    for report in inspector.check_all(shelf):
        row = rows[os.path.basename(report.path)]
        assert (row["file_id"], row["verdict"], row["pages"]) == (report.sha256, report.verdict, report.pages)
        assert row["rules"] == [finding.rule for finding in report.findings]
    assert (done.tally.checked, done.tally.copies) == (3, 1)
    assert rows["twin of another name.pdf"]["duplicate_of"] == str(shelf / "tides.pdf")
    assert read_list(tmp_path / "out" / "lists" / "CORRUPT.txt")[0].path == str(shelf / "empty.pdf")


def test_a_rerun_reads_only_what_a_change_affects(shelf, tmp_path):
    triage(shelf, tmp_path)
    assert triage([shelf, shelf / "inner"], tmp_path).tally.unchanged == 4
    save(book(4), shelf / "inner" / "rivers.pdf")
    assert triage(shelf, tmp_path).tally.checked == 1
    quieter = Settings(rules=RuleSettings(ignore=("metadata-missing", "font-not-embedded")))
    assert triage(shelf, tmp_path, settings=quieter).tally.ruled_again == 3
    assert by_name(tmp_path)["rivers.pdf"]["rules"] == []
    assert triage(shelf, tmp_path, settings=Settings(Thresholds(no_characters=5))).tally.checked == 3


def test_a_file_is_gone_only_when_its_whole_source_was_listed(shelf, tmp_path):
    triage(shelf, tmp_path)
    (today := tmp_path / "today.jsonl").write_text(json.dumps({"path": "shelf/tides.pdf"}))
    assert triage(today, tmp_path).tally.gone == 0
    shelf.rename(tmp_path / "away")
    shelf.mkdir()
    unmounted = triage([shelf, today], tmp_path)
    assert unmounted.tally.problems
    assert [row["verdict"] for row in by_name(tmp_path).values()].count("SKIP") == 3
    shelf.rmdir()
    (tmp_path / "away").rename(shelf)
    (shelf / "empty.pdf").unlink()
    assert triage(shelf, tmp_path).tally.gone == 1
    assert "empty.pdf" not in by_name(tmp_path)


def test_a_failure_is_no_verdict_and_is_tried_again(shelf, tmp_path):
    assert triage(shelf, tmp_path, settings=Settings(limits=Limits(pages=2))).tally.failed == 1
    assert by_name(tmp_path)["rivers.pdf"]["verdict"] == "FAILED"
    assert triage(shelf, tmp_path).tally.checked == 1


def test_a_file_that_is_briefly_away_is_retried(shelf, tmp_path, monkeypatch):
    (listed := tmp_path / "list.txt").write_text("late.pdf\n")
    monkeypatch.setattr(triage_run, "sleep", lambda _: save(book(), tmp_path / "late.pdf"))
    assert [result.verdict for result in triage(listed, tmp_path).results()] == [Verdict.SKIP]


def test_a_killed_run_resumes_with_nothing_lost_or_doubled(tmp_path):
    for number in range(150):
        save(book(title=f"Book {number}"), tmp_path / "many" / f"{number}.pdf")

    def stored():
        with closing(sqlite3.connect(tmp_path / "out" / "triage.sqlite")) as db:
            ready = db.execute("PRAGMA user_version").fetchone()[0]
            return ready and db.execute("SELECT count(*) FROM files").fetchone()[0]

    command = [sys.executable, "-m", "inspector", "triage", "many", "--out", "out", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: (tmp_path / "out" / "triage.sqlite-wal").exists() and stored())
        process.kill()
    before = stored()
    tally = triage(tmp_path / "many", tmp_path).tally
    assert (tally.unchanged, tally.checked, len(by_name(tmp_path))) == (before, 150 - before, 150)


def test_a_second_run_a_newer_store_and_a_used_folder_are_refused(shelf, tmp_path):
    triage(shelf, tmp_path)
    with FileLock(tmp_path / "out" / ".lock"), pytest.raises(InspectorError, match="another triage"):
        triage(shelf, tmp_path)
    with Store(tmp_path / "out") as store:
        store.db.execute("PRAGMA user_version = 3")
    with pytest.raises(InspectorError, match="format version 3"):
        triage(shelf, tmp_path)
    with pytest.raises(InspectorError, match="holds other files"):
        inspector.triage(shelf, shelf)


def test_the_plan_names_the_pages_and_quotes_the_paths(tmp_path):
    path = with_scan(tmp_path / "shelf" / "it's $(odd).pdf")
    triage(path.parent, tmp_path)
    ours, command = map(shlex.split, (tmp_path / "out" / "ocr_plan.sh").read_text("utf-8").splitlines()[-2:])
    folder, name = os.path.split(command[-1])
    assert ours == ["inspector", "repair", str(path), "--out", folder, f"--name={name}", "||"]
    assert command[:-1] == ["ocrmypdf", "--skip-text", "--language", "eng", "--pages", "2", str(path)]
    assert command[-1].startswith(str(tmp_path / "out" / "ocr"))


def test_extra_outputs_hold_the_same_rows_and_text_stays_text(shelf, tmp_path):
    save(book(producer="=1+1<script>"), shelf / "formula.pdf")
    triage(shelf, tmp_path, extras=["csv", "parquet", "sidecars"])
    out, rows = tmp_path / "out", list(by_name(tmp_path).values())
    assert pyarrow.parquet.read_table(out / "results.parquet").to_pylist() == rows
    table = list(csv.DictReader((out / "results.csv").read_text("utf-8-sig").splitlines()))
    assert "'=1+1<script>" in [row["producer"] for row in table]
    assert {file.stem for file in (out / "sidecars").iterdir()} == {row["file_id"] for row in rows}
    assert "=1+1&lt;script&gt;" in (out / "summary.html").read_text("utf-8")


def test_a_locked_file_is_checked_once_there_is_a_password_and_leaves_no_trace_of_it(tmp_path):
    locking = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "sesame", "owner_pw": "sesame"}
    path = save(book(), tmp_path / "shelf" / "a.pdf", **locking)
    assert next(triage(path.parent, tmp_path).results()).verdict is Verdict.LOCKED
    assert next(triage(path.parent, tmp_path, password="sesame").results()).verdict is Verdict.SKIP
    assert not any(b"sesame" in file.read_bytes() for file in (tmp_path / "out").rglob("*") if file.is_file())


def test_the_summary_quotes_no_redacted_name(tmp_path):
    write((document := book())[0], "The witness is Zebedee", top=400)
    document[0].draw_rect(document[0].search_for("Zebedee")[0], fill=0)
    document.embfile_add("Zebedee.txt", b"a statement")
    triage(save(document, tmp_path / "shelf" / "a.pdf").parent, tmp_path)
    page = (tmp_path / "out/summary.html").read_text("utf-8")
    assert "Zebedee" not in page and "attachment" in page and "under a box" in page


def test_a_folder_that_cannot_be_locked_is_named(shelf, tmp_path):
    triage(shelf, tmp_path)
    (tmp_path / "out/.lock").unlink(missing_ok=True)
    (tmp_path / "out/.lock").mkdir()
    with pytest.raises(InspectorError, match=r"cannot write .*out"):
        triage(shelf, tmp_path)


def test_reviews_of_a_seeded_sample_give_the_agreement(shelf, tmp_path, cli):
    triage(shelf, tmp_path)
    with Store(tmp_path / "out") as store:
        first, second = store.draw_sample(5, Verdict.SKIP, seed=3)
        assert store.draw_sample(1, seed=3) == store.draw_sample(1, seed=3)
        store.review(first.file_id)
        store.review(second.file_id, Verdict.GARBLED, "copies as nonsense")
        as_run, *others = agreements(store)
    assert (as_run.reviewed, as_run.agreed, as_run.misses) == (2, 1, 1)
    assert "scan_coverage = 0.6" in [other.thresholds for other in others]
    assert "1 of 2" in cli("triage", "--out", "out").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lists_read_the_same_however_they_were_saved(tmp_path, encoding):
    text = '\r\n{"path": "书 一.pdf", "sha256": "AB"}\r\n\r\n"b c.pdf"  \r\n[R1] d.pdf\r\n'
    (file := tmp_path / "list.txt").write_bytes(text.encode(encoding))
    names = ["书 一.pdf", "b c.pdf", "[R1] d.pdf"]
    assert read_list(file) == [(str(tmp_path / name), "ab" * (name == names[0])) for name in names]


def test_a_bad_manifest_line_is_named(tmp_path):
    (file := tmp_path / "manifest.jsonl").write_text('{"path": "a.pdf"}\n{"file": "b.pdf"}\n')
    with pytest.raises(InspectorError, match="line 2"):
        read_list(file)


def test_a_share_below_the_source_may_be_unmounted(shelf, tmp_path):
    triage(shelf, tmp_path)
    (shelf / "inner").rename(tmp_path / "away")
    (shelf / "inner").mkdir()
    unmounted = triage(shelf, tmp_path).tally
    assert (unmounted.gone, len(unmounted.problems)) == (0, 1)
    assert "rivers.pdf" in by_name(tmp_path)
    (shelf / "inner").rmdir()
    assert triage(shelf, tmp_path).tally.gone == 1


def test_a_listed_file_that_the_walk_passes_over_is_not_gone(shelf, tmp_path):
    triage(save(book(), shelf / ".drafts" / "no suffix"), tmp_path)
    assert triage(shelf, tmp_path).tally.gone == 0
    assert by_name(tmp_path)["no suffix"]["verdict"] == "SKIP"


def test_its_own_manifest_changes_nothing(shelf, tmp_path):
    triage(shelf, tmp_path)
    assert triage(tmp_path / "out" / "manifest.jsonl", tmp_path).tally.unchanged == 4


def test_an_extra_of_an_earlier_run_never_goes_stale(shelf, tmp_path):
    triage(shelf, tmp_path, extras=["csv"])
    save(book(5), shelf / "newcomer.pdf")
    triage(shelf, tmp_path)
    assert "newcomer.pdf" in (tmp_path / "out" / "results.csv").read_text("utf-8")


def test_the_plan_takes_a_scan_out_of_its_zip_file(shelf, tmp_path):
    scan = with_scan(tmp_path / "scan.pdf")
    with zipfile.ZipFile(shelf / "bundle.zip", "w") as bundle:
        bundle.write(scan, "box/[R1] scan.pdf")
    triage(shelf / "bundle.zip", tmp_path)
    assert triage(shelf, tmp_path).tally.gone == 0
    words = shlex.split((tmp_path / "out" / "ocr_plan.sh").read_text("utf-8").splitlines()[-1])
    fetched = subprocess.run([sys.executable, *words[1 : words.index("|")]], capture_output=True, check=True)
    assert (fetched.stdout, words[-2]) == (scan.read_bytes(), "-")


def test_conditions_are_in_the_results_the_lists_and_the_summary_worst_first(shelf, tmp_path):
    (shelf / "cut.pdf").write_bytes((shelf / "tides.pdf").read_bytes()[:200])
    out = triage(shelf, tmp_path).folder
    rows, page = by_name(tmp_path), (out / "summary.html").read_text("utf-8")
    for report in inspector.check_all(shelf):
        assert rows[os.path.basename(report.path)]["condition"] == report.condition
        assert report.path in (out / f"lists/by_condition/{report.condition}.txt").read_text("utf-8")
        assert all(html.escape(finding.message) in page for finding in report.findings)
    assert rows["cut.pdf"]["condition"] == "damaged" and page.index("cut.pdf") < page.index("rivers.pdf")
