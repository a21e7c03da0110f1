import sys
from pathlib import Path

from samples.book import NAME, make_book
from samples.troubles import TROUBLES

folder = Path(sys.argv[1] if len(sys.argv) > 1 else "library")
folder.mkdir(parents=True, exist_ok=True)
for name, make in {NAME: make_book, **TROUBLES}.items():
    (folder / name).write_bytes(make())
