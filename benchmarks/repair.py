"""Font repair on garbled books, beside the OCR that other tools would need.

    python -m benchmarks.repair CORPUS_DIR [BOOK.pdf ...]

Each book, by default three drawn at random from CORPUS_DIR/books, is garbled in two ways: every embedded font gets a
map that gives its glyphs no meaning, or one that gives each the meaning of another. A new process then extracts the
whole twin. The fonts keep their programs, so exact clues such as glyph names are switched off and only shapes are
left. Error is the edit distance from the sound book's text, after NFKC and without spaces, over that text's length.
CPU is the whole process's. Stock RapidOCR, already loaded and on one thread, reads two pages of the first book.
"""

import os
import random
import sys
import tempfile
import time
import unicodedata
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

import pymupdf
from rapidfuzz.distance import Levenshtein

from benchmarks.ocr import stock
from benchmarks.timing import pdfs_in, show
from inspector.fonts.repair import clues
from inspector.model.options import ExtractOptions
from inspector.model.page import UNMAPPED
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.fonts.drawn_glyphs import GlyphInventory
from inspector.pdf.fonts.font_objects import find_fonts, overlay_maps, to_unicode_cmap
from inspector.pdf.open import open_pdf
from inspector.pipeline.extract import extract_document
from inspector.workers.processes import WORKER_ENVIRONMENT
from inspector.workers.worker_calls import InlineRunner

BOOKS = 3


def garble(book: Path, shuffle: bool, twin: Path) -> None:
    pdf = open_pdf(Source.of(book, ()), Settings().limits)
    pages = range(1, pdf.page_count + 1)
    maps = {}
    for font in GlyphInventory(pdf, {font.name for font in find_fonts(pdf.document, pages)}, pages).fonts:
        if font.is_embedded:
            glyphs = [glyph for glyph in font.glyphs.values() if not glyph.claim.isspace()]
            random.Random(0).shuffle(glyphs)
            wrong = {each: glyphs[place - 1].claim if shuffle else UNMAPPED for place, each in enumerate(glyphs)}
            maps[font.key] = to_unicode_cmap(font.by_code(wrong))
    document = pdf.open_copy()
    overlay_maps(document, pages, maps)
    document.save(twin)


def extract(path: Path) -> tuple[str, float]:
    clues.SOURCES = clues.SOURCES[:1]
    document = extract_document(Source.of(path, ()), InlineRunner(), Settings(), ExtractOptions(ocr=False)).open()
    text = unicodedata.normalize("NFKC", "".join(block.text for block in document.blocks))
    return "".join(text.split()), time.process_time()


def two_pages_of_ocr(book: Path) -> float:
    read, document = stock(), pymupdf.open(book)
    start = time.process_time()
    for index in len(document) // 3, 2 * len(document) // 3:
        page = pymupdf.open()
        page.insert_pdf(document, from_page=index, to_page=index)
        read(page)
    return time.process_time() - start


def main(books: list[Path]) -> None:
    os.environ.update(WORKER_ENVIRONMENT)
    allowance, errors = two_pages_of_ocr(books[0]), []
    show([("Stock RapidOCR, two pages", f"{allowance:.1f} s CPU")])
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        for book in books:
            wanted, _ = pool.submit(extract, book).result()
            for mode in "unmapped", "shuffled":
                garble(book, mode == "shuffled", twin := Path(folder, f"{mode}.pdf"))
                got, seconds = pool.submit(extract, twin).result()
                errors.append(Levenshtein.distance(wanted, got, score_hint=len(wanted) // 100) / len(wanted))
                figures = f"error {errors[-1]:.3%}; CPU {seconds:.1f} s ({seconds / allowance:.2f})"
                show([(f"{book.stem[:30]}, {mode}", figures)])
    show([("Mean error", f"{fmean(errors):.3%}")])


if __name__ == "__main__":
    folder = Path(sys.argv[1], "books")
    main([folder / name for name in sys.argv[2:]] or random.Random(0).sample(pdfs_in(folder), BOOKS))
