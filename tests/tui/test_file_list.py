import shutil
import sys
from pathlib import Path

import pymupdf
import pytest
from rich.cells import cell_len
from textual import events

from inspector.api.triage import triage
from inspector.api.workbench import checker, path_input
from inspector.model.diagnosis import Verdict
from inspector.model.settings import Limits, Settings
from inspector.triage.store import Store
from tests.making import book, save
from tests.tui import sabotage
from tests.tui.driving import app_on

FOUR = "Broken", "Damaged index", "Mixed", "Quiet"


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_verdicts_arrive_and_the_highlighted_file_explains_itself(samples, size):
    async with app_on(samples(*FOUR), size=size) as person:
        await person.sees("✓ 3 SKIP", "✗ 1 CORRUPT", "4 files", "R213", "? Help", "a Archive")
        await person.press("j")
        await person.sees("Damaged index.pdf", "rebuilt")
        rows = [line for line in person.text.splitlines() if "✓ SKIP " in line and "the text" not in line]
        assert len(rows) == 3
        assert len({cell_len(row[: row.index("✓ SKIP")]) for row in rows}) == 1  # the Chinese title too


async def test_filtering_sorting_selecting_and_removing(samples):
    async with app_on(samples(*FOUR)) as person:
        await person.press("slash", *"rule:xr")
        await person.sees("1 of 4")
        assert person.titles == ["Damaged index"]
        await person.press("z")
        await person.sees("No file matches")
        await person.press("escape")
        await person.until(lambda: len(person.titles) == 4)

        await person.clicks("Pages")
        await person.sees("Pages▾")
        assert person.titles[:2] == ["The Quiet Archive 安静的档案馆", "Mixed page sizes"]
        await person.opens("S", "Sort the list")
        await person.press("right", "right", "enter")
        await person.sees("Verdict▾")
        assert person.titles[0] == "Broken download"

        await person.press("space", "space")
        await person.sees("2 selected")
        await person.press("x")
        await person.sees("2 files")
        assert person.titles == ["Mixed page sizes", "The Quiet Archive 安静的档案馆"]
        assert len(list(Path("books").iterdir())) == 4


async def test_reviews_last_and_take_files_out_of_the_round(samples):
    async with app_on(samples(*FOUR)) as person:
        await person.press("n")
        assert person.highlighted.title == "Damaged index"
        await person.opens("m", "Review: Damaged index")
        await person.press("right", "right", "down", *"torn", "enter")
        await person.sees("◐ PARTIAL*", "Overruled as PARTIAL", "torn", "◐ 1 PARTIAL")
        await person.press("n", "n")
        assert person.highlighted.title == "Broken download"
    Path("books/Damaged index.pdf").rename("books/A.pdf")
    async with app_on("books") as person:
        await person.sees("◐ PARTIAL*", "torn")
        await person.opens("m", "Withdraw")
        await person.clicks("Withdraw")
        await person.press("enter")
        await person.sees("✓ 3 SKIP")


async def test_a_password_unlocks_for_this_run_and_is_stored_nowhere(tmp_path):
    save(book(title="Confidential"), Path("books/shut.pdf"), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="zq7")
    async with app_on("books") as person:
        await person.sees("■ LOCKED", "Press p")
        await person.opens("p", "Enter a password")
        await person.press(*"zq7")
        await person.sees("•••")
        await person.press("enter")
        await person.sees("✓ 1 SKIP")
        await person.opens("a", "Store protected text?")
        await person.press("enter")
        await person.opens("J", "? asked")
        await person.press("escape")
        assert not person.bench.queue.jobs[0].failures
        assert not list(Path("book_library").rglob("*.md"))
        kept = b"".join(file.read_bytes() for file in tmp_path.glob(".*/**/*") if file.is_file())
        assert b"zq7" not in kept and b"Confidential" not in kept and b"shut.pdf" not in kept
        await person.opens("a", "Store protected text?")
        await person.press("right", "enter")
        await person.is_told("Archived as")
    async with app_on("books") as person:
        await person.sees("■ LOCKED")


async def test_an_empty_folder_says_what_to_do_and_files_come_by_picker_or_drop(samples):
    Path("empty").mkdir()
    samples("Mixed")
    dropped = save(book(), Path("other/it's here.pdf")).absolute()
    async with app_on("empty", size=(80, 24)) as person:
        await person.sees("Press o to choose", "o Add files")
        await person.opens("o", "▸ books")
        await person.press("j", "right")
        await person.sees("Mixed page sizes.pdf")
        await person.press("j", "enter")
        await person.sees("✓ 1 SKIP")
        person.app.post_message(events.Paste(f'"{dropped}" '))
        await person.sees("✓ 2 SKIP", "it's here")
        person.app.post_message(events.Paste("nowhere.pdf"))
        await person.is_told("no such file or folder: nowhere.pdf")


async def test_help_palette_theme_and_viewer(samples, monkeypatch):
    started = []
    monkeypatch.setattr(path_input, "_start_viewer", started.append)
    async with app_on(samples("Mixed")) as person:
        await person.opens("question_mark", "Jump to the next file that needs attention")
        await person.press("escape")
        await person.opens("ctrl+p", "Search for commands")
        await person.press(*"theme")
        await person.misses("Add files  (o)")
        await person.sees("Theme  (t)")
        await person.press("enter")
        await person.until(lambda: not person.app.current_theme.dark)
        await person.press("v")
        assert started == [Path("books/Mixed page sizes.pdf").absolute()]
    async with app_on("books") as person:
        assert not person.app.current_theme.dark


@pytest.mark.skipif(sys.platform == "win32", reason="no such file names")
async def test_no_name_or_text_acts_as_markup_or_an_escape():
    document = book(title="[/x]\x1b]0;title\x07")
    document[0].insert_text((72, 400), "[bold]plain[/bold] [/oops]")
    document.set_toc([[1, "[@click=app.quit]one[/]", 1]])
    save(document, Path("[b]/[draft] [red]\x1b[31m\n\u202e.pdf"))
    Path("[b]/[i]broken.pdf").write_bytes(b"%PDF-1.4 nothing")
    async with app_on("[b]") as person:
        await person.sees(r"[draft] [red]\x1b[31m\n\u202e")
        await person.press("G", "a")
        await person.sees("Archive [i]broken:")
        await person.press("g")
        steps = [
            ("m", "Review: [draft]"),
            ("escape", "Worst"),
            ("enter", "1 Findings"),
            ("2", "[bold]plain[/bold] [/oops]"),
        ]
        for key, text in [*steps, ("4", "Characters"), ("5", "[/x]"), ("J", "✗ [b]/[i]broken.pdf")]:
            await person.opens(key, text)
            assert not {"\x1b", "\x07", "\u202e"} & set(person.text)


async def test_a_worker_that_crashes_or_hangs_marks_its_file_and_nothing_else(monkeypatch):
    monkeypatch.setattr(checker, "_recall_or_check", sabotage.check_by_name)
    Path("books").mkdir()
    for name in "a", "b crash", "c", "d hang", "e":
        Path(f"books/{name}.pdf").touch()
    async with app_on("books", settings=Settings(limits=Limits(seconds=6)), jobs=2) as person:
        verdicts = [entry.verdict for entry in person.bench.listing.entries]
        assert verdicts == [Verdict.SKIP, Verdict.FAILED, Verdict.SKIP, Verdict.FAILED, Verdict.SKIP]
        await person.opens("n", "crashed")
        await person.opens("n", "more than 6")


async def test_a_file_that_changes_while_listed_is_checked_again(samples):
    async with app_on(samples("Broken", "Mixed")) as person:
        shutil.copy("books/Mixed page sizes.pdf", "books/Broken download.pdf")
        await person.opens("j", "Mixed page sizes.pdf")
        await person.opens("k", "✓ 2 SKIP")
        Path("books/Broken download.pdf").unlink()
        await person.opens("R", "? 1 FAILED")


async def test_a_triage_store_opens_on_its_sample_and_keeps_the_reviews(samples):
    triage(samples(*FOUR), "out", jobs=1)
    with Store("out") as store:
        store.draw_sample(2, Verdict.SKIP)
    shutil.rmtree("books")  # as on a share that is not mounted
    async with app_on("out") as person:
        await person.sees("is:sampled", "2 of 4", "✓ 3 SKIP", "✗ 1 CORRUPT", "can be used")
        for keys in ["enter"], ["right", "right", "enter"]:
            await person.opens("m", "Review:")
            await person.press(*keys)
            await person.misses("Review:")
            await person.press("n")
        await person.opens("T", "1 of 2")
        await person.sees("50%")
    with Store("out") as store:
        assert {review.verdict for review in store.reviews()} == {Verdict.SKIP, Verdict.PARTIAL}


async def test_a_path_can_be_typed_straight_into_the_picker():
    Path("empty").mkdir()
    save(book(), Path("more/a.pdf"))
    save(book(2), Path("other/b.pdf"))
    async with app_on("empty") as person:
        await person.opens("o", "▸ more")
        await person.press(*"./more", "enter")
        await person.sees("✓ 1 SKIP", "1 file")
