"""`check` beside the five commands that it replaces, and its memory and time on long books.

python -m benchmarks.checking CORPUS

The five are pdfinfo, pdffonts, qpdf --check, pdfimages -list and exiftool, run on each PDF of the corpus. The
tiny files of `pdfa/` are left out, since they would time only how fast a program starts.
The long books repeat the pages of the corpus's longest book.
"""

import sys
import tempfile
from pathlib import Path

import pymupdf

from benchmarks.collection import repeated_book
from benchmarks.timing import INSPECTOR, Command, measure, pdfs_in, show

FIVE_COMMANDS = 'pdfinfo "$1"; pdffonts "$1"; qpdf --check "$1"; pdfimages -list "$1"; exiftool "$1"; true'


def five_commands(folder: Path, cores: int = 1) -> Command:
    each = (
        f"find \"$0\" -name '*.pdf' -not -path '*/pdfa/*' -print0 | xargs -0 -n 1 -P {cores} sh -c '{FIVE_COMMANDS}' sh"
    )
    return ["sh", "-c", each, folder]


def main(corpus: Path) -> None:
    files = [path for path in pdfs_in(corpus) if "pdfa" not in path.parts]
    measure([*INSPECTOR, "check", "--json", *files])  # the first run ever also makes the 8-bit networks
    ours, theirs = measure([*INSPECTOR, "check", "--json", *files]), measure(five_commands(corpus))
    show(
        [(f"check, {len(files)} PDFs", ours), ("five commands", theirs), ("CPU ratio", f"{ours.cpu / theirs.cpu:.2f}")]
    )
    longest = max(pdfs_in(corpus / "books"), key=lambda path: len(pymupdf.open(path)))
    with tempfile.TemporaryDirectory() as folder:
        for pages in 850, 8500:
            (book := Path(folder) / f"{pages}.pdf").write_bytes(repeated_book(longest, pages))
            for command in ["check", "--json"], ["extract"], ["archive", "--library", Path(folder) / "library"]:
                show([(f"{command[0]}, {pages:,} pages", measure([*INSPECTOR, *command, book], watch_memory=True))])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
