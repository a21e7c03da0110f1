"""`extract` beside the two fastest converters, and one page of a long book beside the whole.

python -m benchmarks.extraction CORPUS

Each tool is one whole process, start-up included, that turns every PDF of a folder into a Markdown file. No tool runs
OCR or writes images, and the peers also leave out links, which is their fastest. The tools take turns for two rounds,
and each one's shorter round counts. The long book repeats the pages of the corpus's longest.
"""

import sys
import tempfile
from pathlib import Path

import pymupdf

from benchmarks.collection import repeated_book
from benchmarks.peers import peer_command
from benchmarks.timing import INSPECTOR, Command, best_of, measure, pdfs_in, show

ROUNDS = 2
FASTEST_PEERS = "liteparse", "pdf-inspector"
EXTRACT = [*INSPECTOR, "extract", "--no-figures", "--no-ocr"]
LONG_BOOK = 4000


def main(corpus: Path) -> None:
    for name in "everyday", "books":
        if (corpus / name).is_dir():
            beside_peers(pdfs_in(corpus / name))
    one_page(max(pdfs_in(corpus / "books"), key=lambda path: len(pymupdf.open(path))))


def beside_peers(files: list[Path]) -> None:
    pages = sum(len(pymupdf.open(file)) for file in files)
    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, Command] = {"extract": [*EXTRACT, *files, "-o", Path(folder) / "ours"]}
        commands |= {name: peer_command(name, files, folder) for name in FASTEST_PEERS}
        costs = best_of(ROUNDS, commands)
    show((f"{name}, {len(files)} files, {pages:,} pages", cost) for name, cost in costs.items())
    ours = costs.pop("extract")
    show(
        [
            ("wall time against the faster peer", f"{ours.wall / min(cost.wall for cost in costs.values()):.2f}"),
            ("CPU against the leaner peer", f"{ours.cpu / min(cost.cpu for cost in costs.values()):.2f}"),
        ]
    )


def one_page(source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (book := Path(folder) / "long.pdf").write_bytes(repeated_book(source, LONG_BOOK))
        whole, one = measure([*EXTRACT, book]), measure([*EXTRACT, book, "--pages", str(LONG_BOOK // 3)])
    show([(f"{LONG_BOOK:,} pages", whole), ("one of them", one), ("wall time's ratio", f"{one.wall / whole.wall:.2f}")])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
