"""A library's rows, and the passages that are quoted from its books."""

import shutil
from pathlib import Path

import pymupdf
import pytest

from inspector import Library
from inspector.api.workbench.books import BookListing
from inspector.api.workbench.entries import Shelf
from inspector.api.workbench.filters import SortOrder
from inspector.api.workbench.open_book import BookRecord, OpenBook
from inspector.archive.library_folder import is_library
from inspector.archive.manifest import Choices
from inspector.model.diagnosis import Verdict
from inspector.model.errors import UsageError
from tests.making import prose, save, write

OLD_LIBRARY = Path(__file__).parents[2] / "stored" / "library-1"
RECORD = {"title_en": "Tides", "author": "Mei Lin", "year": "1999", "publisher": "Harbour Press"}
CITATION = "LIN M. Tides[M]. Harbour Press, 1999"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    library, document = Library(folder / "library"), pymupdf.open()
    for seed in range(4):
        write(document.new_page(), prose(seed))
    save(document, folder / "tides.pdf")
    library.add(folder / "tides.pdf", doc_id="A", choices=Choices(**RECORD, page_numbers={2: "17", 4: "3-1"}))
    (folder / "notes.md").write_text("# One\n\nFirst words.\n\n# Two\n\nSecond words.\n")
    library.add(folder / "notes.md", doc_id="B", choices=Choices(title_en="Notes", author="Al Ames", year="2020"))
    return library


def opened(library, doc_id):
    return OpenBook(BookRecord.read(library.folder, doc_id, ""))


@pytest.mark.parametrize(
    ("pages", "cited", "file_pages"),
    [((2, 2), ": 17", ""), ((2, 3), ": 17-18", ""), ((3, 4), ": 18~3-1", ""), ((1, 1), "", "1"), ((1, 2), "", "1-2")],
)
def test_only_a_printed_page_is_cited_as_one(library, pages, cited, file_pages):
    book = opened(library, "A")
    first, last = map(book.block_on, pages)
    quotation = book.quote(range(first, last + 1))
    assert (quotation.citation, quotation.file_pages) == (f"{CITATION}{cited}.", file_pages)
    assert quotation.text.startswith(prose(pages[0] - 1)[:40])


def test_a_book_without_pages_is_cited_by_its_chapter(library):
    quotation = opened(library, "B").quote(range(3, 4))
    assert (quotation.text, quotation.chapter, quotation.file_pages) == ("Second words.", "Two", "")


def test_a_page_is_found_by_its_printed_number_or_its_place(library):
    book = opened(library, "A")
    assert [book.page(number) for number in ("18", "3-1", "#1")] == [3, 4, 1]
    with pytest.raises(UsageError, match="no page has 2 printed"):
        book.page("2")


def test_books_are_filtered_and_sorted_by_their_record(library):
    books = BookListing(library.folder)
    books.follow(library.catalog())
    assert [entry.title for entry in books.shown] == ["Notes", "Tides"]
    books.sort(SortOrder.YEAR)
    assert [entry.doc_id for entry in books.shown] == ["A", "B"]
    books.filter("ames 2020")
    assert [Path(entry.path) for entry in books.shown] == [library.original("B")]


def test_a_book_that_cannot_be_read_keeps_a_row_and_the_others_stay_selected(library, tmp_path):
    copy = Library(shutil.copytree(library.folder, tmp_path / "copy"))
    books = BookListing(copy.folder)
    books.follow(copy.catalog())
    books.selected = set(books.entries)
    (copy.folder / "A/meta/A_manifest.json").write_text("{")
    books.follow(copy.catalog())
    rows = [(entry.doc_id, entry.verdict, entry.shelf, entry in books.selected) for entry in books.shown]
    assert rows == [("A", Verdict.FAILED, Shelf.FAILED, False), ("B", Verdict.SKIP, Shelf.ARCHIVED, True)]
    assert +books.counts == {Verdict.FAILED: 1, Verdict.SKIP: 1}


def test_a_library_of_either_version_is_told_from_a_folder_that_holds_a_book(library, tmp_path):
    assert is_library(library.folder) and is_library(OLD_LIBRARY)
    assert not is_library(tmp_path) and not is_library(tmp_path / "missing")
    shutil.copytree(library.folder / "A", tmp_path / "A")
    (tmp_path / "letter.txt").write_text("Dear Mei")
    assert not is_library(tmp_path) and not is_library(tmp_path / "letter.txt")
