from pathlib import Path

import pymupdf

from inspector import Library
from tests.making import prose, save, write
from tests.tui.driving import app_on

SMALL = 80, 24


def contract(name, amount, size):
    document = pymupdf.open()
    write(document.new_page(), prose(), size=size)
    write(document.new_page(), f"The tenant pays {amount} pounds on the first day of each month. {prose(1)}", size=size)
    Path("books").mkdir(exist_ok=True)
    save(document, Path("books") / name)


async def test_a_mended_copy_is_described_and_joins_the_list_or_the_library(samples):
    async with app_on(samples("Damaged index"), size=SMALL) as person:
        await person.opens("F", "Repair: Damaged index")
        await person.fill()
        await person.sees("What was mended", "✓ Damaged index.pdf", "written to mended")
        await person.opens("o", "2 files")
        await person.sees("✓ 1 sound", "△ 1 at risk")
        await person.opens("F", "Repair: Damaged index")
        await person.fill(purpose="archive", standard="pdfa")
        await person.sees("only a plain mended copy")
        await person.fill(standard="pdf")
        await person.is_told("Archived as")
        [book] = Library().books()
        assert book.editions[0].choices.mended


async def test_two_files_are_compared_and_a_change_leads_to_its_page():
    contract("a.pdf", "1,200", 11)
    contract("b.pdf", "1,700", 10)
    async with app_on("books", size=SMALL) as person:
        await person.press("*", "C")
        await person.sees("changes to the words: 1", "2 1,200 → 1,700", "- …", "tenant pays 1,200 pounds")
        await person.opens("x", "1,700 → 1,200")
        await person.opens("o", "Page 2 of 2")
        await person.sees("pays 1,700")
        await person.press("escape")
        await person.opens("S", "Save as a web page")
        await person.fill(file="changes")
        await person.is_told("Saved as changes.html")
        assert "1,700" in Path("changes.html").read_text("utf-8")
        await person.opens("S", "Save as a web page")
        await person.fill(file="changes.html")
        await person.sees("exists: choose another name")
        await person.press("escape", "escape", "escape")
        await person.opens("C", "Compare a with")
        await person.press("j", "enter")
        await person.sees("1,200 → 1,700")


async def test_two_revisions_of_one_file_are_compared():
    contract("a.pdf", "1,200", 11)
    with pymupdf.open("books/a.pdf") as document:
        write(document[1], "Pets are forbidden.", top=500)
        document.saveIncr()
    async with app_on("books", size=SMALL) as person:
        await person.opens("C", "saved 2 times")
        await person.fill(old="3")
        await person.sees("give a revision from 1 to 2")
        await person.fill(old="1")
        await person.sees("a.pdf, revision 1", "+ Pets are forbidden", "n New page")
        assert "o Old page" not in person.text
