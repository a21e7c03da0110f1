"""The record of which files in an output folder we wrote, for which input, and with what content."""

import hashlib
import os
import re
from collections import defaultdict
from pathlib import Path, PurePath

from inspector.files.writing import unwritable

# A line for each file written: digests of its name, of its input's path, and of its content.
LEDGER = ".archive-inspector-written"
LEDGER_LINE = re.compile(r"^(\w+) (\w+) (\w+)\r?$", re.MULTILINE)
DIGEST_LENGTH = 24


class Ledger:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written: dict[str, set[tuple[str, str]]] = defaultdict(set)
        try:
            lines = (folder / LEDGER).read_text("ascii", "replace")
        except OSError:  # then no file is ours, and none is replaced
            lines = ""
        for name, origin, content in LEDGER_LINE.findall(lines):
            self._written[name].add((origin, content))

    def entries(self, name: PurePath) -> set[tuple[str, str]]:
        """The origin and the content of everything that was ever written under this name."""
        return self._written.get(_key(name), set())

    def record(self, name: PurePath, origin: str, content: str) -> None:
        if (origin, content) not in (entries := self._written[_key(name)]):
            entries.add((origin, content))
            try:
                with (self._folder / LEDGER).open("a", encoding="ascii") as ledger:
                    ledger.write(f"{_key(name)} {origin} {content}\n")
            except OSError as problem:
                raise unwritable(self._folder, problem) from None


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]


def digest_of_file(path: Path | str) -> str:
    """Empty if it cannot be read."""
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]
    except OSError:
        return ""


def _key(name: PurePath) -> str:
    return digest_of(os.fsencode(name.as_posix()))
