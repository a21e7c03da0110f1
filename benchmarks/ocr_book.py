"""A scanned book of 40 pages through `extract`: CPU time and character error.

Pages of English and of Chinese prose, 20 of each, are drawn at random from CORPUS_DIR/books and rasterised at 200 ppi.
Every other one is skewed, blurred, noisy and compressed. Each run starts with an empty cache, so it also pays for
making the quick networks. Error is scored as in `ocr`, on the pages that the run left in its cache.
A page with a note that a language is lacking is not kept there, so it is counted apart.

A second argument is a checkout of another version, which is measured on the same pages.
"""

import os
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pymupdf
from rapidfuzz.distance import Levenshtein

from benchmarks.scanning import Scan, chosen_pages, scan
from benchmarks.timing import INSPECTOR, measure, show
from inspector.model.page import Page

SEED = 40
PAGES = {"English prose": 20, "Chinese prose": 20}


def read(scans: list[Scan], checkout: Path) -> tuple[float, list[str | None]]:
    """The CPU seconds, and each page's text."""
    book = pymupdf.open()
    for each in scans:
        book.insert_pdf(pymupdf.open(stream=each.pdf))
    with TemporaryDirectory() as folder:
        book.save(path := Path(folder, "book.pdf"))
        os.environ.update(INSPECTOR_CACHE=folder, PYTHONPATH=str(checkout))
        cost = measure([*INSPECTOR, "extract", path], cwd=checkout)
        pages = [msgspec.msgpack.decode(each.read_bytes(), type=Page) for each in Path(folder).glob("ocr/*/*")]
    pieces = {
        page.number: [((line.x0 + line.x1) / 2, (line.y0 + line.y1) / 2, line.text) for line in page.lines]
        for page in pages
    }
    return cost.cpu, [
        each.in_order(pieces[number], True) if number in pieces else None for number, each in enumerate(scans, 1)
    ]


def main(corpus: Path, checkouts: list[Path]) -> None:
    books: dict[str, list[Scan]] = defaultdict(list)
    for kind, path, index in chosen_pages(corpus / "books", SEED, PAGES):
        books[kind].append(scan(path, index, noisy=len(books[kind]) % 2 == 1))
    for kind, scans in books.items():
        for checkout in checkouts:
            seconds, texts = read(scans, checkout)
            counts: dict[str, Counter[str]] = defaultdict(Counter)
            for index, (each, text) in enumerate(zip(scans, texts, strict=True)):
                if text is None:
                    show([(f"{kind}, {checkout.name}", f"not scored: {each.name}")])
                    continue
                counts["noisy" if index % 2 else "clean"].update(
                    characters=len(each.truth),
                    errors=Levenshtein.distance(each.truth, text),
                    digits=Levenshtein.distance(*("".join(filter(str.isdigit, one)) for one in (each.truth, text))),
                )
            errors = (
                f"{wear} {count['errors']} wrong of {count['characters']}, {count['digits']} digits"
                for wear, count in counts.items()
            )
            show([(f"{kind}, {checkout.name}", f"{seconds / len(scans):.2f} s a page; {'; '.join(errors)}")])


if __name__ == "__main__":
    main(Path(sys.argv[1]), [each.resolve() for each in (Path(__file__).parents[1], *map(Path, sys.argv[2:]))])
