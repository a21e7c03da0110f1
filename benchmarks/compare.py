"""What comparing two long books costs beyond extracting them, and whether just the planted changes are found.

    python -m benchmarks.compare CORPUS_DIR

The long books are the first 500 pages of CORPUS_DIR/books, joined; a copy with a line added to every 25th page; and
the last 500 pages. For accuracy, the first 400 paragraphs of each book are set in 10 and in 13 points, under a running
head and page numbers, with 20 words or numbers replaced in the second setting.
"""

import random
import re
import sys
import tempfile
from pathlib import Path

import pymupdf

import inspector
from benchmarks.setting import set_text
from benchmarks.timing import INSPECTOR, best_of, pdfs_in, show
from inspector.comparison.tokens import folded

PAGES, PARAGRAPHS, PLANTED = 500, 400, 20
REPLACEABLE = re.compile(r"(?<=[ ，。])(?:[a-z]{4,}(?= )|\d+(?= )|[\u4e00-\u9fff]{2})")


def joined(books: list[Path], path: Path) -> Path:
    whole = pymupdf.open()
    for book in map(pymupdf.open, books):
        if room := PAGES - len(whole):
            whole.insert_pdf(book, to_page=min(room, len(book)) - 1)
    whole.save(path)
    return path


def speed(books: list[Path], folder: Path) -> None:
    first, other = joined(books, folder / "first.pdf"), joined(books[::-1], folder / "other.pdf")
    document = pymupdf.open(first)
    for page in document.pages(0, None, 25):
        page.insert_text((72, page.rect.height - 90), f"The fee is now {page.number * 7}.")
    document.save(altered := folder / "altered.pdf")
    for name, second in ("an altered copy", altered), ("an unrelated book", other):
        commands = {
            f"Extracting it and {name}": [*INSPECTOR, "extract", first, second, "--no-ocr", "-o", folder / second.stem],
            f"Comparing it with {name}": [*INSPECTOR, "compare", first, second, "--no-ocr", "--json"],
        }
        show(best_of(2, commands).items())


def typeset(paragraphs: list[str], size: int, path: Path) -> Path:
    set_text(paragraphs, size, "Collected Papers").save(path)
    return path


def accuracy(book: Path, folder: Path) -> tuple[int, int, int]:
    """How many changes were planted, how many of them were found, and how many others were listed."""
    blocks = inspector.extract(book, ocr=False, figures=False).blocks
    old = [block.text for block in blocks if block.kind == "paragraph" and len(block.text) > 60][:PARAGRAPHS]
    new, pick, planted = old.copy(), random.Random(0), []
    places = [(index, found) for index, text in enumerate(old) if (found := list(REPLACEABLE.finditer(text)))]
    for number, (index, words) in enumerate(pick.sample(places, min(PLANTED, len(places)))):
        word = pick.choice(words)
        planted.append(f"zebra{number}x" if word[0].isascii() else "麒麟"[number % 2] + chr(ord("鲍") + number))
        new[index] = old[index][: word.start()] + planted[-1] + old[index][word.end() :]
    if not planted:
        return 0, 0, 0
    changes = inspector.compare(typeset(old, 10, folder / "old.pdf"), typeset(new, 13, folder / "new.pdf")).changes
    texts = [folded(change.new).replace(" ", "") for change in changes]
    hits = sum(any(word in text and len(text) <= len(word) + 6 for text in texts) for word in planted)
    return len(planted), hits, len(changes) - hits


if __name__ == "__main__":
    shelf = pdfs_in(Path(sys.argv[1], "books"))
    with tempfile.TemporaryDirectory() as scratch:
        speed(shelf, Path(scratch))
        for each in shelf:
            show([(each.stem[:40], "{1} of {0} found, {2} others".format(*accuracy(each, Path(scratch))))])
