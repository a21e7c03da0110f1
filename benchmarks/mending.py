"""`inspector repair` on a scanned and a garbled book, beside OCRmyPDF.

    python -m benchmarks.mending CORPUS_DIR [PAGES [BOOK.pdf ...]]

Each book in CORPUS_DIR/books, by default a Chinese and an English one, gives a scan of PAGES pages from its middle
(JPEG, 200 ppi) and a whole twin whose fonts' maps are shuffled. We mend all of the twin. OCRmyPDF gets only PAGES
pages of it, and its time is scaled to the book after its start-up, measured on a blank page, is taken off. Both run
with one job, and we with no page in the cache. Error is the edit distance between poppler's text of the sound
pages and of the copy, in the order of drawing, after NFKC and without spaces.
It needs poppler, Ghostscript, and Tesseract with chi_sim.
"""

import os
import subprocess
import sys
import tempfile
import unicodedata
from pathlib import Path

import pymupdf
from rapidfuzz.distance import Levenshtein

from benchmarks.repair import garble
from benchmarks.timing import INSPECTOR, Command, measure, peer_python, show
from inspector.text.languages import language_of

BOOKS = "debian-reference.zh-cn.pdf", "R-intro.pdf"
PAGES, PPI, QUALITY = 8, 200, 75


def page_texts(path: Path) -> list[str]:
    text = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True).stdout.decode()
    return ["".join(unicodedata.normalize("NFKC", page).split()) for page in text.split("\f")[:-1]]


def error(wanted: list[str], copy: Path) -> float:
    return sum(map(Levenshtein.distance, wanted, page_texts(copy))) / sum(map(len, wanted))


def scan(book: Path, indexes: range, path: Path) -> None:
    document = pymupdf.open()
    for original in pymupdf.open(book).pages(indexes.start, indexes.stop):
        picture = original.get_pixmap(dpi=PPI, colorspace="gray").tobytes("jpeg", jpg_quality=QUALITY)
        page = document.new_page(width=original.rect.width, height=original.rect.height)
        page.insert_image(page.rect, stream=picture)
    document.save(path)


def compare_on(book: Path, count: int, folder: Path, python: Path) -> None:
    wanted = page_texts(book)
    indexes = range(middle := len(wanted) // 2, middle + count)
    sample = wanted[indexes.start : indexes.stop]
    scan(book, indexes, scanned := folder / "scan.pdf")
    garble(book, True, twin := folder / "twin.pdf")
    (part := pymupdf.open(twin)).select(list(indexes))
    part.save(folder / "part.pdf", garbage=1)
    (blank := pymupdf.open()).new_page(width=9, height=9)
    blank.save(folder / "blank.pdf")
    language, theirs = language_of(pymupdf.open(book)[middle].get_text()) or "eng", folder / "theirs.pdf"

    def ocrmypdf(path: Path) -> Command:
        options = ["--force-ocr"] * (path != scanned) + ["--output-type", "pdf", "--optimize", "0", "--jobs", "1"]
        return [python, "-m", "ocrmypdf", *options, "--language", language, path, theirs]

    scan(book, range(middle - 1, middle), first := folder / "first.pdf")
    measure([*INSPECTOR, "repair", first, "-o", folder / "ours"])  # makes the 8-bit recogniser, which is kept
    start_up = measure(ocrmypdf(folder / "blank.pdf")).cpu
    for kind, whole, given, truth in ("scan", scanned, scanned, sample), ("garbled", twin, folder / "part.pdf", wanted):
        ours = measure([*INSPECTOR, "repair", whole, "-o", folder / "ours", "--jobs", "1"]).cpu
        peer = start_up + (measure(ocrmypdf(given)).cpu - start_up) * len(truth) / count
        figures = f"CPU {ours:.1f} s, error {error(truth, folder / 'ours' / whole.name):.2%}"
        figures += f"; OCRmyPDF {peer:.1f} s, error {error(sample, theirs):.2%}; {peer / ours:.1f} times as fast"
        show([(f"{book.stem[:22]}, {kind}, {len(truth)} pages", figures)])


if __name__ == "__main__":
    python = peer_python("ocrmypdf")
    for name in sys.argv[3:] or BOOKS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["INSPECTOR_CACHE"] = scratch  # or pages that were recognised before would cost nothing
            pages = int(sys.argv[2]) if sys.argv[2:] else PAGES
            compare_on(Path(sys.argv[1], "books", name), pages, Path(scratch), python)
