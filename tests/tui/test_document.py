from pathlib import Path

from msgspec.structs import replace

from inspector.api.library import Library
from inspector.api.workbench.open_document import OpenDocument
from inspector.model.fonts import DoubtfulGlyph
from inspector.model.options import Method
from inspector.model.page import Route
from tests.making import book, save
from tests.tui.driving import BOOK, document_of


def chapter_titles(doc_id="R213"):
    return [chapter.title for chapter in Library().book(doc_id).editions[0].chapters]


async def test_a_finding_is_explained_and_leads_to_its_page(samples):
    async with document_of(samples("scanned page"), size=(80, 24)) as person:
        await person.sees("page-scanned", "What it means")
        await person.opens("enter", "Page 2 of 3 · OCR")
        await person.sees("▪O▪", "▀", "Press r")
        await person.opens("left", "Page 1 of 3 · text layer")
        await person.opens("n", "Page 2 of 3")
        await person.opens("escape", "Worst finding")


async def test_pages_turn_by_key_number_and_mouse_and_show_what_was_left_out(samples):
    async with document_of(samples("Quiet"), "2", "Page 1 of 7") as person:
        await person.opens("g", "Go to a page")
        await person.fill(page="9")
        await person.sees("the last page is 7")
        await person.fill(page="4")
        await person.sees("Page 4 of 7 · printed 2")
        await person.opens("d", "Left out of the text")
        await person.pilot.click("PageMap", offset=(2, 0))
        await person.sees("Page 3 of 7", "Most collections arrive")
        await person.clicks("Fonts")
        await person.sees("Times-Roman", "subset", "100%")


async def test_a_format_without_pages_opens_too():
    Path("notes.md").write_text("# One\n\nFirst words.\n\nMore words.\n\n# Two\n\nLast words.\n")
    async with document_of("notes.md", "2", "Part 1 of 1") as person:
        await person.sees("First words.")
        await person.opens("6", "Only a PDF")
        await person.opens("4", "Two")
        await person.opens("1", "No findings")
        offered = {active.binding.action for active in person.app.screen.active_bindings.values()}
        assert "search" in offered and not offered & {"reread", "browse"}
        await person.opens("escape", "Worst finding")
        await person.press("r")
        await person.is_told("Only a PDF")


async def test_a_file_that_cannot_be_read_says_so_in_every_tab(samples):
    async with document_of(samples("Broken")) as person:
        for tab in "2467":
            await person.opens("1", "file-truncated")
            await person.press(tab)
            await person.misses("file-truncated")
            await person.sees("no page can be recovered")


async def test_chapters_are_renamed_merged_split_and_moved_in_the_archive(samples):
    Library().add(samples("Quiet") / BOOK)
    before = chapter_titles()
    async with document_of("books", "4", "chunk 1 of") as person:

        async def edit(key, heading, **answers):
            await person.sees("n Name")
            await person.opens(key, heading)
            await person.fill(**answers)
            await person.is_told("rebuilt")

        await person.press("j")
        await edit("n", "Rename the chapter", title="Foreword")
        await person.sees("Foreword")
        await edit("S", "Begin a new chapter", page="3", words="a name is the", title="Names")
        await person.sees("Names")
        assert chapter_titles() == [before[0], "Foreword", before[2], "Names", *before[3:]]
        await person.press("j", "j")
        await edit("B", "Move the chapter's start", page="4")
        assert Library().book("R213").editions[0].chapters[3].start_page == 4
        await person.sees("M Merge")
        await person.press("M")
        await person.is_told("rebuilt")
        assert chapter_titles() == [before[0], "Foreword", *before[2:]]
        await person.press("u")
        await person.is_told("Undone")
        assert "Names" in chapter_titles()
        await person.sees("Names", "M Merge")
        await person.press("X")
        await person.is_told("rebuilt")
        assert chapter_titles() == before


async def test_metadata_is_edited_in_the_archive_and_never_in_the_file(samples):
    file = samples("Quiet") / BOOK
    original = file.read_bytes()
    async with document_of(file, "5", "XMP") as person:
        await person.opens("enter", "Describe the book")
        await person.fill(doc_id="../x")
        await person.until(lambda: person.app.screen.query_one("#complaint").display)
        await person.fill(doc_id="R9", author="A. Keeper")
        await person.is_told("Kept for when")
        await person.press("a")
        await person.is_told("Archived as R9")
        await person.sees("A. Keeper", "✓ archived")
        await person.opens("enter", "Describe the book")
        await person.fill(doc_id="R10", title_en="Still Rooms")
        await person.sees("R10 Still Rooms")
    [meta] = Path("book_library").glob("R*/meta/*_meta.csv")
    assert all(word in meta.read_text("utf-8") for word in ("R10", "Still Rooms", "A. Keeper"))
    assert file.read_bytes() == original


async def test_a_rereading_is_compared_then_rejected_or_accepted_and_undone_in_a_later_run(samples):
    [file] = samples("Garbled").iterdir()
    doc_id = Library().add(file, method="text").doc_id

    def routes():
        return Library().book(doc_id).editions[0].routes

    async with document_of(file, "2", "Page 1 of 1") as person:
        await person.opens("r", "Extract again")
        await person.fill(method="text")
        await person.sees("Page 1 reads the same", "The chapters stay as they are")
        await person.opens("escape", "Page 1 of 1")
        assert not person.bench.queue.jobs
        await person.opens("r", "Extract again")
        await person.fill(scope="chapter", method="repair")
        await person.sees("Page 1 differs")
        await person.until(lambda: any("underline" in span.style for span in person.app.screen.new.text.spans))
        await person.press("enter")
        await person.is_told("rebuilt")
        await person.sees("· font repair")
    Library().add(file)
    assert routes() == [Route.REPAIR]
    async with document_of(file) as person:
        await person.opens("2", "u Undo")
        await person.press("u")
        await person.is_told("Undone")
    assert routes() == [Route.TEXT]


async def test_a_doubtful_glyph_is_drawn_and_corrected(samples, monkeypatch):
    [file] = samples("Garbled").iterdir()
    picture = book()[0].get_pixmap(dpi=10).tobytes("png")
    doubt = DoubtfulGlyph("Serif #7", 12, "l", ["I", "1"], count=31)
    read = OpenDocument._extract
    monkeypatch.setattr(
        OpenDocument,
        "_extract",
        lambda self, options, task: replace(
            read(self, replace(options, method=Method.TEXT), task), doubtful_glyphs=[doubt]
        ),
    )
    monkeypatch.setattr(OpenDocument, "glyph_picture", lambda self, glyph: self.bench.ask(lambda _: picture))
    async with document_of(file, "3", "Serif #7") as person:
        await person.sees("✗ unmapped", "I 1", "▀")
        await person.press("tab")
        await person.opens("enter", "all 31 places")
        await person.press("I", "enter")
        await person.is_told("Kept")
        await person.sees("I ✓")
        assert Library().choices(person.highlighted.sha256).glyphs == {"Serif #7": {12: "I"}}


async def test_history_shows_changes_and_saves_a_revision(samples):
    async with document_of(samples("Revised"), "6", "evision 2") as person:
        await person.opens("j", "p. 1, text")
        await person.press("k")
        await person.opens("S", "● Revision 1")
        await person.press("enter")
        await person.is_told("Saved as")
    [saved] = Path("saved").glob("*.pdf")
    assert Path("books/Revised agreement.pdf").read_bytes().startswith(saved.read_bytes())


async def test_hidden_words_show_only_when_asked_for(samples):
    async with document_of(samples("Failed redaction"), "2", "strongroom") as person:
        await person.opens("d", "History shows the words")
        assert "flowerpot" not in person.text
        await person.opens("6", "w shows the words")
        await person.opens("w", "flowerpot")


async def test_objects_are_followed_from_the_trailer_and_from_a_finding(samples):
    async with document_of(save(book(), Path("plain.pdf"), deflate=True)) as person:
        await person.opens("b", "/Root")
        for path in "/Root", "/Pages", "/Kids", "/Contents":
            table = person.app.screen.table
            await person.until(lambda: any(path in row.path for row in table.rows))  # noqa: B023
            table.go_to([path in row.path for row in table.rows].index(True))
            await person.press("enter")
        await person.sees("Stream, decoded", "TJ")
        await person.opens("left", "/MediaBox")
    async with document_of(samples("Script"), "1", "active-content") as person:
        await person.opens("b", "/JavaScript")
        assert len(person.app.screen.trail) == 2


async def test_words_are_charted_shown_in_context_and_stopped(samples):
    async with document_of(samples("Quiet"), "7", "▇") as person:
        chart = person.app.screen.tab.chart
        first, count = chart.words.highlighted
        await person.until(lambda: len(chart.contexts.rows) == count)
        await person.press("x")
        await person.is_told("is a stop word")
        await person.until(lambda: first not in dict(chart.words.rows))
        await person.press("X")
        await person.until(lambda: first in dict(chart.words.rows))
        await person.press("enter")
        await person.opens("enter", " of 7")


async def test_page_numbers_and_the_record_are_set_for_an_archived_book(samples):
    Library().add(samples("Quiet") / BOOK)
    async with document_of("books", "2", "Page 1 of 7", size=(80, 24)) as person:
        await person.opens("N", "printed number of page 1")
        await person.fill(number="?")
        await person.sees("cannot be numbered")
        await person.fill(number="167")
        await person.is_told("rebuilt")
        await person.opens("right", "Page 2 of 7 · printed 168")
        await person.opens("5", "Chinese title")
        await person.opens("enter", "Describe the book")
        await person.sees("ISBN", "enter OK")
        await person.fill(year="1999", doi="10.1/x")
        await person.is_told("rebuilt")
    description = Library().book("R213").editions[0].description
    assert (description.year, description.doi) == ("1999", "10.1/x")
    assert Library().document("R213").outline.printed_pages[7] == "173"
