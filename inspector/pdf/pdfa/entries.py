"""A forgiving view of pikepdf's objects, which qpdf gives as they were written and MuPDF would have mended."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import unquote_to_bytes

import pikepdf


class Entry:
    """What is missing, or of the wrong type, reads as empty. `holder` is the object that it is or stands in."""

    __slots__ = ("holder", "number", "raw")

    def __init__(self, raw: Any, holder: int = 0) -> None:
        self.raw = raw
        self.number: int = raw.objgen[0] if isinstance(raw, pikepdf.Object) else 0
        self.holder = self.number or holder

    def __bool__(self) -> bool:
        return self.raw is not None

    def __getitem__(self, path: str) -> "Entry":
        """`path` is one key, or several between slashes."""
        entry = self
        for key in path.split("/"):
            entry = Entry(entry.raw.get(f"/{key}") if entry.is_dictionary else None, entry.holder)
        return entry

    def named(self, name: object) -> "Entry":
        """The value under a pikepdf name, which may hold any bytes."""
        is_valid = self.is_dictionary and isinstance(name, pikepdf.Name)
        return Entry(self.raw.get(name) if is_valid else None, self.holder)

    def inherited(self, key: str) -> "Entry":
        return next((value for each in descend([self], "Parent") if (value := each[key])), Entry(None))

    @property
    def is_dictionary(self) -> bool:
        return isinstance(self.raw, pikepdf.Dictionary | pikepdf.Stream)

    @property
    def is_stream(self) -> bool:
        return isinstance(self.raw, pikepdf.Stream)

    @property
    def is_true(self) -> bool:
        return self.raw is True

    @property
    def name_bytes(self) -> bytes:
        if not isinstance(self.raw, pikepdf.Name):
            return b""
        return unquote_to_bytes(self.raw.unparse(True)[1:].replace(b"%", b"#25").replace(b"#", b"%"))

    @property
    def name(self) -> str:
        return self.name_bytes.decode("utf-8", "replace")

    @property
    def text(self) -> str | None:
        if not isinstance(self.raw, pikepdf.String):
            return None
        try:
            return str(self.raw)
        except UnicodeDecodeError:
            return bytes(self.raw).decode("latin-1")

    @property
    def real(self) -> float | None:
        return float(self.raw) if type(self.raw) in (int, float, Decimal) else None

    def data(self) -> bytes:
        """A stream's decoded bytes. A stream that cannot be decoded is reported as damage, and is empty here."""
        try:
            return bytes(self.raw.read_bytes(pikepdf.StreamDecodeLevel.specialized)) if self.is_stream else b""
        except pikepdf.PikepdfError:
            return b""

    def elements(self) -> list["Entry"]:
        return [Entry(each, self.holder) for each in self.raw] if isinstance(self.raw, pikepdf.Array) else []

    def one_or_many(self) -> list["Entry"]:
        return self.elements() if isinstance(self.raw, pikepdf.Array) else [self] * bool(self)

    def entries(self) -> dict[str, "Entry"]:
        items = self.raw.items() if self.is_dictionary else ()
        return {key[1:]: Entry(value, self.holder) for key, value in items if value is not None}


def descend(roots: Iterable[Entry], *keys: str) -> Iterator[Entry]:
    """The dictionaries of a tree whose children stand under `keys`. A loop is followed once."""
    seen: set[int] = set()
    waiting = list(roots)
    while waiting:
        entry = waiting.pop()
        if entry.number in seen:
            continue
        if entry.number:
            seen.add(entry.number)
        if entry.is_dictionary:
            yield entry
            waiting += [child for key in keys if (child := entry[key])]
        else:
            waiting += entry.elements()
