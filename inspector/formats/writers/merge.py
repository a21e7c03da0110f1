"""Writes many documents into one stream, holding one at a time."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from inspector.formats.writers.exports import Format, Rendering, csv_header, separated

Write = Callable[[bytes], object]
Add = Callable[[Rendering], object]


@contextmanager
def merging(write: Write, format: Format) -> Iterator[Add]:
    """What is written is one valid file of its format, however many documents are added."""
    if format is Format.CSV:
        yield from _merge_csv(write)
    elif format is Format.JSON:
        yield from _merge_json(write)
    elif format is Format.TXT:
        yield lambda rendering: write(separated(rendering.source, rendering.body))
    else:
        yield lambda rendering: write(rendering.body + b"\n")


def _merge_json(write: Write) -> Iterator[Add]:
    count = 0

    def add(rendering: Rendering) -> None:
        nonlocal count
        write((b",\n" if count else b"\n") + rendering.body.rstrip())
        count += 1

    write(b"[")
    yield add
    write(b"\n]\n")


def _merge_csv(write: Write) -> Iterator[Add]:
    """The rows wait on disk, since the header's width is known only at the end."""
    sizes, cells = [], 1
    with tempfile.TemporaryFile() as rows:

        def add(rendering: Rendering) -> None:
            nonlocal cells
            sizes.append(rows.write(rendering.body))
            cells = max(cells, rendering.cells)

        yield add
        write(csv_header(cells))
        rows.seek(0)
        for size in sizes:
            write(rows.read(size))
