"""Every command, and the API, on a one-page file, a 2,000-page book and a library of 2,000 books.

python -m benchmarks.everywhere CORPUS

The one-page file and the 2,000 short books are generated. The long book repeats the corpus book with the most blocks.
Commands are whole processes; API calls are timed once the workers have started.
"""

import sys
import tempfile
import time
from pathlib import Path

import inspector
from benchmarks.collection import english_book, repeated_book
from benchmarks.timing import INSPECTOR, measure, show

LONG_PAGES, BOOKS = 2000, 2000


def time_commands(label: str, commands: dict[str, list]) -> None:
    print(label)
    show((name, measure([*INSPECTOR, *command], watch_memory=True)) for name, command in commands.items())


def on_one_file(book: Path, work: Path) -> dict[str, list]:
    library = ["--library", work / "library"]
    return {
        "check": ["check", book],
        "extract": ["extract", book],
        "extract --pages 1": ["extract", book, "--pages", "1"],
        "forensics": ["forensics", book],
        "compare with itself": ["compare", book, book],
        "repair --always": ["repair", book, "--always", "-o", work / "mended"],
        "corpus": ["corpus", book, "-o", work / "corpus"],
        "triage": ["triage", book, "--out", work / "triage"],
        **on_a_library([book], library, work),
    }


def on_a_library(paths: list[Path], library: list, work: Path) -> dict[str, list]:
    return {
        "archive": ["archive", *paths, *library],
        "archive again": ["archive", *paths, *library],
        "search, building the index": ["search", "page", *library],
        "search": ["search", "page", *library],
        "list": ["list", *library],
        "cite": ["cite", *library],
        "verify": ["verify", *library],
        "export": ["export", "--to", work / "bag.zip", "--allow-hidden-text", *library],
    }


def time_api(book: Path) -> None:
    for call, books in (inspector.check, [book]), (inspector.extract, [book]), (inspector.compare, [book, book]):
        start = time.perf_counter()
        call(*books)
        show([(f"API {call.__name__}", f"{time.perf_counter() - start:.3f} s wall")])


def main(corpus: Path, work: Path) -> None:
    source = max((corpus / "books").glob("*.pdf"), key=lambda path: len(inspector.extract(path).blocks))
    books = {"one page": english_book(1), f"{LONG_PAGES:,} pages": repeated_book(source, LONG_PAGES)}
    for number, (label, data) in enumerate(books.items()):
        (book := work / f"{number}.pdf").write_bytes(data)
        time_commands(label, on_one_file(book, work / str(number)))
        time_api(book)
    (shelf := work / "shelf").mkdir()
    for number in range(BOOKS):
        (shelf / f"B{number}_Report.pdf").write_bytes(english_book(3, number))
    library = ["--library", work / "library"]
    more = {"archive one more": ["archive", work / "0.pdf", *library], "remove": ["remove", "B7", "--yes", *library]}
    time_commands(f"{BOOKS:,} books of three pages", on_a_library([shelf], library, work) | more)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
