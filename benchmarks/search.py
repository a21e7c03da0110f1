"""How long a search of 100,000 chunks takes.

The corpus's Chinese and English books are extracted once. Their paragraphs, in a seeded shuffle, fill a library of
250 books with 400 chunks of about 800 characters each. Only the two files of a book that search reads are written.
A query is timed through the API: opening the index, comparing it with the tree, ranking, and making 20 snippets.
The median of five is shown, beside SQLite's LIKE over the same text, which is what a collection without an index has.
"""

import hashlib
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

import inspector
from benchmarks.timing import INSPECTOR, measure, pdfs_in, show
from inspector.api.search import search
from inspector.archive.file_names import Paths
from inspector.archive.manifest import Description, Edition, Manifest
from inspector.archive.search.index_file import index_file
from inspector.archive.search.passages import PASSAGE_SIZE
from inspector.document.model import Block, Document, Kind
from inspector.files.writing import write_whole

BOOKS, CHUNKS = 250, 400
QUERIES = ["的", "核", "内核", "系統", "软件包管理", "the", "function", '"data frame"', "debian 内核", "c++"]


def paragraphs_of(corpus: Path) -> list[list[str]]:
    books = (inspector.extract(path, method="text", ocr=False) for path in pdfs_in(corpus / "books"))
    texts = ([block.text for block in book.blocks if block.kind is Kind.PARAGRAPH] for book in books)
    return [paragraphs for paragraphs in texts if len(paragraphs) > CHUNKS]


def write_book(root: Path, doc_id: str, chunks: list[str]) -> None:
    blocks = [Block(Kind.PARAGRAPH, text, page) for page, text in enumerate(chunks, 1)]
    data, paths = msgspec.json.encode(Document(doc_id, "pdf", blocks)), Paths(doc_id)
    files = {paths.blocks: hashlib.sha256(data).hexdigest()}
    edition = Edition(
        label="",
        sha256="",
        size=0,
        file_name=doc_id,
        source_path="",
        archived_at="",
        found=Description(),
        found_id=doc_id,
        files=files,
    )
    write_whole(root / doc_id / paths.blocks, data)
    write_whole(root / doc_id / paths.manifest, msgspec.json.encode(Manifest(doc_id=doc_id, editions=[edition])))


def chunk(paragraphs: list[str], pick: random.Random) -> str:
    text = ""
    while len(text) < PASSAGE_SIZE:
        text += f"{pick.choice(paragraphs)} "
    return text[:PASSAGE_SIZE]


def milliseconds(action: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        action()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def main(corpus: Path) -> None:
    sources, pick = paragraphs_of(corpus), random.Random(0)
    plain = sqlite3.connect(":memory:")
    plain.execute("CREATE TABLE chunks (text)")

    def scan(query: str) -> int:
        patterns = [f"%{word}%" for word in ([query.strip('"')] if '"' in query else query.split())]
        where = " AND ".join(["text LIKE ?"] * len(patterns))
        return int(plain.execute(f"SELECT count(*) FROM chunks WHERE {where}", patterns).fetchone()[0])

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for number in range(BOOKS):
            chunks = [chunk(sources[number % len(sources)], pick) for _ in range(CHUNKS)]
            write_book(root, f"B{number}", chunks)
            plain.executemany("INSERT INTO chunks VALUES (?)", zip(chunks))
        building = milliseconds(partial(search, "a", root), runs=1) / 1000
        print(f"{BOOKS * CHUNKS:,} chunks: indexed in {building:.0f} s CPU, {index_file(root).stat().st_size >> 20} MB")
        for query in QUERIES:
            ours, scanning = milliseconds(partial(search, query, root)), milliseconds(partial(scan, query), runs=1)
            show([(f"{query} (LIKE finds {scan(query):,})", f"{ours:.0f} ms CPU, {scanning / ours:.0f} times as fast")])
        show([("the whole command", measure([*INSPECTOR, "search", "内核", "--library", root]))])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
