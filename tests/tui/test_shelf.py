"""The library's books: listed, searched, read and quoted."""

import shutil
from pathlib import Path

import docx
import pyperclip
from PIL import Image, ImageOps

from inspector import Library
from inspector.archive.manifest import Choices
from inspector.document.model import Block, Cell, Kind
from inspector.tui.reader.tables import table_text
from tests.formats.epubs import epub, nav, xhtml
from tests.tui.driving import BOOK, app_on

SMALL = 80, 24
OLD_LIBRARY = Path(__file__).parents[1] / "stored" / "library-1"


def clipboard():
    return Path("clipboard").read_text("utf-8")


def add_text(name, text, **options):
    Path(name).write_text(text, "utf-8")
    return Library().add(name, **options)


async def test_a_library_opens_as_its_books_and_a_passage_is_quoted_with_its_printed_page(samples):
    Library().add(samples("Quiet") / BOOK, choices=Choices(author="Mei Lin", year="1999", page_numbers={3: "41"}))
    add_text("notes.txt", "Nothing much.")
    shutil.rmtree("books")
    async with app_on("book_library", size=SMALL) as person:
        await person.sees("2 books", "Mei Lin", "1999", "✓ sound")
        assert person.titles == ["notes", "The Quiet Archive 安静的档案馆"] and not person.bench.listing.entries
        await person.press("s", *"what is a rumour of zebras")
        await person.sees("Partial matches", "│ The Quiet Archive")
        await person.opens("enter", "Page 7 of 7 · printed 45")
        await person.opens("y", "Copied")
        passage, citation = clipboard().split("\n\n")
        assert "rumour" in passage and citation == "LIN M. The Quiet Archive 安静的档案馆[Z]. 1999: 45."
        assert person.app.clipboard == clipboard()
        await person.press("escape", "c", "up", "up", "enter")
        await person.sees("printed 41", "▌ Chapter 1")
        await person.press("escape", "escape", "j", "enter")
        await person.sees("▌ Chapter 1")  # where it was left
        await person.opens("i", "2 Pages")
        await person.sees("Page 3 of 7", "text layer")
        await person.opens("N", "The printed number")
        await person.fill(number="61")
        await person.is_told("rebuilt")
        await person.press("escape")
        await person.sees("▌ Chapter 1", "printed 61")
        await person.press("escape")
        await person.opens("y", "BibTeX")
        await person.fill(style="ris")
        await person.sees("Copied")
        assert "AU  - Lin, Mei\n" in clipboard() and clipboard().endswith("ER  - ")


async def test_every_line_of_a_book_is_passed_in_reading_on(monkeypatch):
    lines = [f"w{number:03}" for number in range(90)]
    code = "\n".join(lines[30:80])
    text = "# One\n\n" + "\n\n".join(lines[:30]) + f"\n\n```\n{code}\n```\n\n# Two\n\n" + " ".join(lines[80:])
    add_text("a.md", text, choices=Choices(title_en="Counting"))

    def refuse(text):
        raise pyperclip.PyperclipException

    monkeypatch.setattr("pyperclip.copy", refuse)
    async with app_on("book_library", size=SMALL) as person:
        await person.opens("enter", "▌ One")
        seen = person.text
        while "w089" not in seen:
            await person.press("space")
            await person.pilot.pause()
            seen += person.text
        assert [line for line in lines if line not in seen] == []
        await person.press("space")
        await person.is_told("end of the book")
        await person.press("left", "end")
        await person.sees("▌ w030")
        await person.press(*"j" * 12)
        await person.sees("▌ w079")
        await person.press("home", "j", "J", "J", "y")
        await person.sees("Sent to the terminal")
        assert person.app.clipboard == "w000\n\nw001\n\nw002\n\nCounting[Z]. (in “One”)"


async def test_a_figure_stands_in_the_text_and_a_lost_one_costs_only_itself():
    document = docx.Document()
    for colour in "blue", "red":
        ImageOps.colorize(Image.linear_gradient("L").resize((600, 200)), colour, "white").save(f"{colour}.png")
        document.add_paragraph(f"The {colour} flag flies.")
        document.add_picture(f"{colour}.png")
    document.save("flags.docx")
    Library().add("flags.docx", doc_id="F")
    sorted(Path("book_library/F/figures").iterdir())[1].unlink()
    async with app_on("book_library", size=SMALL) as person:
        await person.opens("enter", "The red flag flies.")
        await person.sees("▀" * 30, "is missing or changed")
        await person.opens("j", "enter Enlarge")
        await person.press("enter")
        await person.until(lambda: getattr(person.app.screen, "picture", None) and person.app.screen.picture.children)


async def test_an_epub_is_read_and_cited_by_the_pages_of_its_print():
    body = '<p>Title</p><span epub:type="pagebreak" id="p9" title="9"/><p>The tide turns.</p>'
    Path("a.epub").write_bytes(epub({"a.xhtml": xhtml(body), "nav.xhtml": nav((), [(9, "a.xhtml#p9")])}))
    Library().add("a.epub")
    async with app_on("book_library", size=SMALL) as person:
        await person.press("s", *"tides", "enter")  # ahead of the results
        await person.sees("▌ The tide turns.")
        await person.press("y")
        await person.sees("Copied")
        assert clipboard() == "The tide turns.\n\nThe Harbour[Z]: 9."
        await person.press("escape", "i")
        await person.sees("2 Pages", "Page 2 of 2 · printed 9")


async def test_the_lists_of_files_and_of_books_lead_to_each_other(samples):
    add_text("a.txt", "Nothing much.")
    async with app_on(samples("Quiet")) as person:
        await person.press("a")
        await person.is_told("L shows the books")
        await person.opens("L", "2 books")
        await person.sees("· Chapter 1")  # that of the file that was highlighted
        await person.opens("L", "Worst finding")


async def test_a_stale_book_is_marked_read_and_rebuilt():
    shutil.copytree(OLD_LIBRARY, "book_library")
    async with app_on("book_library", size=SMALL) as person:
        await person.sees("1 stale", "An older version made its text")
        await person.opens("enter", "y Quote")
        await person.press("escape", "A")
        await person.jobs_are_done()
        await person.misses("stale")
        assert not Library().catalog().stale


async def test_of_another_library_only_the_originals_are_listed(samples):
    Library("elsewhere/shelf").add(samples("Quiet") / BOOK)
    async with app_on("elsewhere/shelf") as person:
        assert [Path(entry.path).parent.name for entry in person.bench.listing.entries] == ["raw"]


def test_a_table_is_set_in_columns_unless_that_would_mislead():
    rows = [[Cell("港口"), Cell("Depth")], [Cell("North quay of the harbour"), Cell("4 m")]]
    assert table_text(Block(Kind.TABLE, rows=rows), 22).plain.splitlines() == [
        "港口           │ Depth",
        "───────────────┼──────",
        "North quay of  │ 4 m  ",
        "the harbour    │      ",
    ]
    assert table_text(Block(Kind.TABLE, rows=rows), 10) is None
    assert table_text(Block(Kind.TABLE, rows=[[Cell("a", row_span=2), Cell("b")], [Cell("c"), Cell("d")]]), 80) is None
