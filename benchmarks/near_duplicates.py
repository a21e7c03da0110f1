"""Hits and false alarms of triage's near-duplicates, and what they cost as the collection grows.

    python -m benchmarks.near_duplicates CORPUS_DIR

Every PDF of up to 60 pages is sketched as triage does it. Each that has a sketch gets four twins: one stamped on every
page, one with a line added and another removed, one behind a cover sheet, and one whose text is set again in another
size. A hit is a twin that the store links to its original. Every link between two of the corpus's own files is
printed, to be judged by reading them.
"""

import os
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pymupdf

from benchmarks.setting import set_text
from benchmarks.timing import pdfs_in, show
from inspector.model.errors import InspectorError
from inspector.model.settings import Settings
from inspector.model.sketch import BINS, SHORT_TEXT, Sketch
from inspector.model.source import Source
from inspector.pipeline.runner import InlineRunner
from inspector.pipeline.sketch_step import merge_sketches
from inspector.pipeline.survey import identify_source, survey_pdf
from inspector.triage.near_duplicates import enter_sketch, link_sketches
from inspector.triage.store import Store

MOST_PAGES = 60
STAMP = "Downloaded by reader 20417 on 2026-03-14. For personal use only."
COVER = "This copy was supplied by the university library under its licence. It may not be passed on or sold. "


def sketch_of(path: Path) -> Sketch | None:
    source, settings = Source.of(path), Settings()
    with suppress(InspectorError):
        if (identity := identify_source(source, settings)).format == "pdf":
            survey = survey_pdf(source, settings, identity, InlineRunner(), keep_text=False, sketch=True)
            return merge_sketches([part.sketch for part in survey.parts if part.sketch], survey.diagnosis)
    return None


def stamped(document: pymupdf.Document) -> pymupdf.Document:
    for page in document:
        page.insert_text((30, 14), STAMP, fontsize=7)
    return document


def altered(document: pymupdf.Document) -> pymupdf.Document:
    page = document[len(document) // 2]
    for word in (words := page.get_text("words"))[len(words) // 2 :][:3]:
        page.add_redact_annot(word[:4], fill=False)
    page.apply_redactions(images=0, graphics=0)
    page.insert_text((30, 14), "The amount is now 7,700.", fontsize=7)
    return document


def covered(document: pymupdf.Document) -> pymupdf.Document:
    document.new_page(0).insert_textbox((72, 72, 500, 700), COVER + STAMP)
    return document


def set_again(document: pymupdf.Document) -> pymupdf.Document:
    return set_text([block[4] for page in document for block in page.get_text("blocks")], 12)


def accuracy(corpus: Path, folder: Path) -> None:
    kinds, originals, sizes = (stamped, altered, covered, set_again), [], {}
    with Store(folder, create=True) as store:
        for path in pdfs_in(corpus):
            with suppress(RuntimeError, ValueError):
                if 0 < len(pymupdf.open(path)) <= MOST_PAGES and (sketch := sketch_of(path)):
                    originals.append(path)
                    sizes[path] = "of over a page" if sketch.length >= SHORT_TEXT else "of a page or less"
                    enter_sketch(store.db, str(path.relative_to(corpus)), sketch)
        link_sketches(store.db)
        links = store.db.execute("SELECT * FROM resemblances WHERE file_id < other").fetchall()
        show([(f"Links among {len(originals)} files", len(links)), *links])
        made, hits = Counter[str](), Counter[str]()
        for path in originals:
            for kind in kinds:
                with suppress(RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
                    (twin := folder / "twin.pdf").write_bytes(kind(pymupdf.open(path)).tobytes())
                    if sketch := sketch_of(twin):
                        enter_sketch(store.db, f"{kind.__name__} {path}", sketch)
                        link_sketches(store.db)
                    pair = f"{kind.__name__} {path}", str(path.relative_to(corpus))
                    query = "SELECT count(*) FROM resemblances WHERE file_id = ? AND other = ?"
                    made[label := f"{kind.__name__}, {sizes[path]}"] += 1
                    hits[label] += store.db.execute(query, pair).fetchone()[0]
        show((label, f"{hits[label]} of {count}") for label, count in sorted(made.items()))


def cost(db: sqlite3.Connection) -> None:
    """One content in ten is a near-duplicate of the first: the worst case for a look-up by bands."""
    first, done = os.urandom(4 * BINS), 0
    for total in 1_000, 10_000, 100_000:
        start = time.process_time()
        for number in range(done, total):
            minima = os.urandom(4 * BINS) if number % 10 else first[:-8] + os.urandom(8)
            with db:
                enter_sketch(db, f"{number:064}", Sketch(minima, os.urandom(128) if number % 10 else b"", 10_000))
        link_sketches(db)
        size = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
        each = 1000 * (time.process_time() - start) / (total - done)
        show([(f"Up to {total:,} contents, for each", f"{each:.2f} ms CPU, {size / total:,.0f} bytes")])
        done = total


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        accuracy(Path(sys.argv[1]), Path(scratch))
    with tempfile.TemporaryDirectory() as scratch, Store(scratch, create=True) as empty:
        cost(empty.db)
