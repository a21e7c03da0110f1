"""`inspector corpus` beside PyMuPDF and jieba in a process pool.

The input is up to 100 PDFs of ten pages, cut in turn from the corpus's books: once from all of them, and once from
the Chinese ones alone. The peer works the usual way, with no layout: `page.get_text()` and
`jieba.lcut` in a pool with a process for each core, then the same four kinds of output. OCR is off, as the peer has
none. Each of our runs gets a new folder, so that it extracts everything. The better of two runs is shown.
"""

import sys
import tempfile
from itertools import islice, zip_longest
from pathlib import Path

import pymupdf

from benchmarks.timing import INSPECTOR, Cost, measure, pdfs_in, peer_python, show
from inspector.text.segment import HAS_HAN

FILES, PAGES, RUNS = 100, 10, 2
# Of the characters on a book's middle pages. A Chinese manual has much code and English in it.
LEAST_HAN_SHARE = 0.1
PEER = """
import csv, sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
import jieba, pymupdf

def read(path):
    with pymupdf.open(path) as document:
        text = "".join(page.get_text() for page in document)
    return text, [word for word in jieba.lcut(text) if len(word.strip()) > 1 and not word.isdigit()]

if __name__ == "__main__":
    paths, out, counts = sorted(Path(sys.argv[1]).glob("*.pdf")), Path(sys.argv[2]), Counter()
    (out / "txt").mkdir(parents=True)
    with (
        ProcessPoolExecutor() as pool,
        open(out / "merged.txt", "w", encoding="utf-8") as merged,
        open(out / "segmented.txt", "w", encoding="utf-8") as segmented,
    ):
        for path, (text, words) in zip(paths, pool.map(read, paths)):
            (out / "txt" / f"{path.name}.txt").write_text(text, "utf-8")
            merged.write(f"===== {path.name} =====\\n{text}")
            segmented.write("\\n".join(words))
            counts.update(words)
    with open(out / "word_frequency.csv", "w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows(counts.most_common())
"""


def cut_books(books: list[Path], folder: Path) -> None:
    documents = [pymupdf.open(book) for book in books]
    starts = [[(book, start) for start in range(0, len(book) - PAGES + 1, PAGES)] for book in documents]
    in_turn = (piece for pieces in zip_longest(*starts) for piece in pieces if piece)
    folder.mkdir()
    for number, (book, start) in enumerate(islice(in_turn, FILES)):
        with pymupdf.open() as piece:
            piece.insert_pdf(book, from_page=start, to_page=start + PAGES - 1, links=False)
            piece.save(folder / f"{number:03}.pdf")


def is_chinese(book: Path) -> bool:
    with pymupdf.open(book) as document:
        text = "".join(page.get_text() for page in islice(document, len(document) // 2, len(document) // 2 + PAGES))
    return len(HAS_HAN.findall(text)) > LEAST_HAN_SHARE * len(text) and "の" not in text


def compare(label: str, books: list[Path]) -> None:
    python = peer_python("pymupdf-lite", "jieba")
    ours: list[Cost] = []
    theirs: list[Cost] = []
    with tempfile.TemporaryDirectory() as scratch:
        pdfs, script = Path(scratch, "pdfs"), Path(scratch, "peer.py")
        cut_books(books, pdfs)
        script.write_text(PEER, "utf-8")
        for run in range(RUNS):
            ours.append(measure([*INSPECTOR, "corpus", pdfs, "-o", f"{scratch}/ours{run}", "--no-ocr"]))
            theirs.append(measure([python, script, pdfs, f"{scratch}/theirs{run}"]))
        again = measure([*INSPECTOR, "corpus", "-o", f"{scratch}/ours0"])
        print(f"{len(pdfs_in(pdfs))} PDFs of {PAGES} pages from {label}")
    best, peer = min(ours), min(theirs)
    ratio = f"{peer.wall / best.wall:.1f} wall, {peer.cpu / best.cpu:.1f} CPU"
    show([("inspector corpus", best), ("PyMuPDF and jieba", peer), ("times as fast", ratio), ("a recount", again)])


def main(corpus: Path) -> None:
    books = pdfs_in(corpus / "books")
    compare("all the books", books)
    compare("the Chinese books", list(filter(is_chinese, books)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
