import shutil
import zipfile
from pathlib import Path
from unittest.mock import Mock

import pytest

from inspector.api.library import Library
from inspector.api.workbench import jobs
from inspector.api.workbench.tasks import State, Task
from inspector.archive.manifest import Request
from inspector.model.source import Source
from inspector.tui.widgets.job_line import stage_of
from inspector.workers.dispatch import Progress
from tests.making import book, save
from tests.tui import sabotage
from tests.tui.driving import BOOK, app_on


async def test_a_archives_the_selection_and_failures_stay_readable(samples):
    async with app_on(samples("Broken", "Quiet")) as person:
        await person.press("asterisk", "a")
        await person.sees("1 failed · J says why", "archived")
        parts = {folder.name for folder in Path("book_library/R213").iterdir()}
        assert parts >= {"raw", "text", "chapters", "index", "meta", "chunks"}
        await person.opens("J", "Archive 2 files")
        await person.sees("✗ books", "no page can be recovered")
    async with app_on("books") as person:
        await person.sees("archived")


async def test_a_job_is_cancelled_while_the_screen_goes_on(samples, monkeypatch):
    monkeypatch.setattr("inspector.archive.batches.archive_job", lambda order: sabotage.hang)
    async with app_on(samples("Mixed", "Quiet")) as person:
        await person.press("a", "j", "a")
        await person.until(Path("books/started").exists)
        await person.sees("1 queued")
        await person.opens("J", "running")
        await person.press("k", "x", "j", "x")
        await person.jobs_are_done()
        assert [job.state for job in person.bench.queue.jobs] == [State.CANCELLED] * 2
        await person.opens("escape", "Worst finding")
        await person.misses("queued")


async def test_quitting_waits_for_a_job_unless_asked_twice(samples, monkeypatch):
    monkeypatch.setattr("inspector.archive.batches.archive_job", lambda order: sabotage.hang)
    async with app_on(samples("Mixed")) as person:
        await person.opens("a", "queued")
        await person.opens("q", "Press q again")
        await person.press("q")
        assert person.app.return_code == 0


async def test_exporting_as_text_and_as_the_archive(samples):
    async with app_on(samples("Mixed", "Quiet")) as person:
        await person.press("asterisk")
        await person.opens("e", "Export: 2 files")
        await person.press("enter")
        await person.is_told("done, in export")
        assert "<!-- p3 -->" in Path("export/Mixed page sizes.md").read_text("utf-8")
        assert len(list(Path("export").glob("*.md"))) == 2
        await person.opens("e", "Archive tree")
        await person.fill(format="tree", folder="both.zip")
        await person.is_told("done, in both.zip")
        with zipfile.ZipFile("both.zip") as bundle:
            assert sum(name.endswith("_manifest.json") for name in bundle.namelist()) == 2


async def test_an_unrelated_title_under_a_taken_id_is_asked_about():
    Library().add(save(book(2), Path("[R7] Harbour maps.pdf")))
    async with app_on(save(book(3), Path("[R7] Winter diary.pdf"))) as person:
        await person.opens("a", "Another edition?")
        await person.press("right", "enter")
        await person.is_told("Archived as R7")
    assert len(Library().book("R7").editions) == 2


async def test_the_corpus_ends_with_its_chart_and_recounts_after_a_stop_word(samples):
    async with app_on(samples("Quiet")) as person:
        await person.opens("c", "Make a corpus")
        await person.opens("enter", "Words of the corpus")
        counts = Path("corpus/word_frequency.csv")
        first, _ = person.app.screen.chart.words.highlighted
        assert f"\n{first}," in counts.read_text("utf-8")
        await person.press("x")
        await person.until(lambda: f"\n{first}," not in counts.read_text("utf-8"))


async def test_search_leads_to_the_page_though_the_file_is_not_listed(samples):
    Library().add(samples("Quiet") / BOOK)
    Path("empty").mkdir()
    async with app_on("empty") as person:
        await person.opens("s", "Search the library")
        await person.press(*"id:R213 rumour")
        await person.sees("Chapter 3", "p. 7")
        await person.opens("enter", "Page 7 of 7")
        await person.sees("rumour")
        await person.opens("escape", "Search the library")


def test_a_long_stage_tells_how_long_it_will_take(monkeypatch):
    task, source = Task(lambda _: None, Mock()), Source.of("scan.pdf", ())
    for seconds, done, said in (100, 0, "OCR 0/110"), (130, 10, "OCR 10/110, 5 min left"), (430, 110, ""):
        monkeypatch.setattr("inspector.api.workbench.tasks.time", Mock(monotonic=Mock(return_value=seconds)))
        task.on_progress(Progress(source, "OCR", done, 110))
        assert stage_of(task) == said


@pytest.mark.parametrize("key", ["a", "A"])
async def test_stale_books_are_shown_and_refreshed(key):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "library-1", "book_library")
    async with app_on(shutil.copy("book_library/T1/raw/T1_Tide_Tables.pdf", ".")) as person:
        await person.sees("1 stale: A refreshes")
        await person.until(lambda: person.highlighted.shelf == "stale")
        await person.press(key)
        await person.is_told("Archived as T1")
        await person.sees("archived")
    assert [edition.is_stale for edition in Library().book("T1").editions] == [False, key == "a"]


async def test_the_jobs_dialog_takes_in_a_job_that_starts_after_it(samples, monkeypatch):
    monkeypatch.setattr("inspector.archive.batches.archive_job", lambda order: sabotage.hang)
    async with app_on(samples("Mixed")) as person:
        await person.opens("J", "No jobs yet")
        jobs.archive(person.bench, [person.highlighted], Request())
        await person.sees("running", "Into book_library")
        await person.misses("No jobs yet")


async def test_an_unrelated_title_may_replace_the_book_whose_original_is_kept():
    old = save(book(2), Path("[R7] Harbour maps.pdf"))
    Library().add(old)
    async with app_on(save(book(3), Path("[R7] Winter diary.pdf")), size=(80, 24)) as person:
        await person.opens("a", "Replace the book")
        await person.fill(answer="replace")
        await person.is_told("Archived as R7")
    assert [edition.title for edition in Library().book("R7").editions] == ["Winter diary"]
    assert [file.read_bytes() for file in Path("book_library/R7/kept").rglob("*.pdf")] == [old.read_bytes()]


async def test_an_unreadable_file_is_kept_on_request_and_a_review_reaches_its_book(samples):
    async with app_on(samples("Broken")) as person:
        await person.press("a")
        await person.is_told("K keeps")
        await person.press("K")
        await person.is_told("Archived as")
        await person.sees("archived")
        await person.opens("m", "Review:")
        await person.fill(note="ask the donor")
        await person.until(lambda: len(person.bench.queue.jobs) == 3)
        await person.jobs_are_done()
    [edition] = next(Library().books()).editions
    assert (edition.is_bytes_only, edition.review.note) == (True, "ask the donor")


async def test_storing_protected_text_is_no_consent_to_export_it(samples):
    async with app_on(samples("Locked"), passwords=("archive",), size=(80, 24)) as person:
        await person.opens("e", "Archive tree")
        await person.fill(format="tree", folder="bag")
        await person.sees("Store protected text?")
        await person.fill(answer="clear")
        await person.sees("Export protected text?")
        assert not Path("bag").exists()
        await person.fill(answer="yes")
        await person.is_told("done, in bag")
