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

from benchmarks.timing import INSPECTOR, Command, best_of, measure, pdfs_in, peer_python, show

ROUNDS = 3
PEERS = {
    "liteparse": """
from liteparse import LiteParse
parser = LiteParse(ocr_enabled=False, output_format="markdown", quiet=True, image_mode="off", extract_links=False)
def convert(path): return parser.parse(path).text
""",
    "pdf-inspector": """
from pdf_inspector import process_pdf
def convert(path): return process_pdf(path).markdown or ""
""",
}
CONVERT_ALL = """
import pathlib, sys
for index, path in enumerate(sys.argv[2:]):
    pathlib.Path(sys.argv[1], f"peer{index}.md").write_text(convert(path), encoding="utf-8", errors="replace")
"""


def main(corpus: Path) -> None:
    books = pdfs_in(corpus / "books")
    pages = sum(len(pymupdf.open(book)) for book in books)
    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, Command] = {"extract": [*INSPECTOR, "extract", *books, "-o", Path(folder) / "ours"]}
        for name, setup in PEERS.items():
            commands[name] = [peer_python(name), "-c", setup + CONVERT_ALL, folder, *books]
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
