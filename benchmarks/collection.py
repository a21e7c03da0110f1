"""Makes collections and long books to measure on. Every file's content is distinct."""

import random
from pathlib import Path

import pymupdf

from samples.book import make_book
from samples.troubles import TROUBLES
from samples.words import ENGLISH

SENTENCES = [f"{sentence.rstrip('.')}." for paragraph in ENGLISH for sentence in paragraph.split(". ")]
FILES_IN_A_FOLDER = 1000
# Of a mixed collection. Then 7% is the bilingual sample book, and the rest is English of one to three pages.
TROUBLE_SHARE = 0.08
TEMPLATES = 200


def english_book(pages: int, seed: int = 0) -> bytes:
    """Full pages of prose with running heads, folios and a bookmarked chapter every 20 pages."""
    pick, document, bookmarks = random.Random(seed), pymupdf.open(), []
    for number in range(1, pages + 1):
        page = document.new_page()
        page.insert_text((72, 45), "A Long Report", fontsize=8, fontname="tiro")
        page.insert_text((290, 805), str(number), fontsize=9, fontname="tiro")
        if number % 20 == 1:
            bookmarks.append([1, f"Chapter {number // 20 + 1}", number])
            page.insert_text((72, 95), bookmarks[-1][1], fontsize=18, fontname="tibo")
        text = "\n\n".join(" ".join(pick.choices(SENTENCES, k=4)) for _ in range(6))
        page.insert_textbox((72, 110, 523, 790), text, fontsize=10, fontname="tiro")
    document.set_toc(bookmarks)
    document.set_metadata({"title": "A Long Report"})
    return document.tobytes(deflate=True)


def repeated_book(source: Path, pages: int) -> bytes:
    """A real book's pages over and over."""
    book, document = pymupdf.open(source), pymupdf.open()
    while len(document) < pages:
        document.insert_pdf(book, to_page=min(len(book), pages - len(document)) - 1, links=False, final=False)
    return document.tobytes(deflate=True)


def mixed_collection(folder: Path, files: int) -> None:
    pick = random.Random(0)
    short = [english_book(1 + seed % 3, seed) for seed in range(TEMPLATES)]
    troubles, bilingual = [make() for make in TROUBLES.values()], make_book()
    for number in range(files):
        luck = pick.random()
        data = pick.choice(troubles) if luck < TROUBLE_SHARE else bilingual if luck < 0.15 else pick.choice(short)
        _write(folder, number, data)


def ordinary_collection(folder: Path, corpus: Path, files: int, pages: int = 10) -> None:
    """Runs of pages from the corpus's books."""
    books = [book for book in map(pymupdf.open, sorted((corpus / "books").glob("*.pdf"))) if len(book) > pages]
    pick = random.Random(0)
    for number in range(files):
        book, part = books[number % len(books)], pymupdf.open()
        first = pick.randrange(len(book) - pages)
        part.insert_pdf(book, from_page=first, to_page=first + pages - 1, links=False)
        _write(folder, number, part.tobytes(deflate=True, garbage=1))


def _write(folder: Path, number: int, data: bytes) -> None:
    """A comment before the end mark makes the content distinct, and moves no object."""
    path = folder / f"{number // FILES_IN_A_FOLDER:03}" / f"{number:06}.pdf"
    path.parent.mkdir(parents=True, exist_ok=True)
    head, mark, tail = data.rpartition(b"startxref")
    path.write_bytes(head + b"%% %d\n" % number + mark + tail if mark else data + b"%d" % number)
