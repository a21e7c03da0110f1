"""`extract` beside the two fastest converters, on the corpus's books.

python -m benchmarks.extraction CORPUS

Each tool is one whole process, start-up included, that turns every book into a Markdown file. Ours runs with its
default settings. The peers run with OCR off and without images and links, which is their fastest. The tools take
turns for three rounds, and each one's shortest round counts.
"""

import sys
import tempfile
from pathlib import Path

import pymupdf

from benchmarks.peers import peer_command
from benchmarks.timing import INSPECTOR, Command, best_of, measure, pdfs_in, show

ROUNDS = 3
FASTEST_PEERS = "liteparse", "pdf-inspector"


def main(corpus: Path) -> None:
    books = pdfs_in(corpus / "books")
    pages = sum(len(pymupdf.open(book)) for book in books)
    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, Command] = {"extract": [*INSPECTOR, "extract", *books, "-o", Path(folder) / "ours"]}
        commands |= {name: peer_command(name, books, folder) for name in FASTEST_PEERS}
        measure(commands["extract"])  # fills the system's file cache for all three
        costs = best_of(ROUNDS, commands)
    show((f"{name}, {len(books)} books, {pages:,} pages", cost) for name, cost in costs.items())
    ours = costs.pop("extract")
    show(
        [
            ("wall time against the faster peer", f"{ours.wall / min(cost.wall for cost in costs.values()):.2f}"),
            ("CPU against the leaner peer", f"{ours.cpu / min(cost.cpu for cost in costs.values()):.2f}"),
        ]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
