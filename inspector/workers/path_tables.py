"""Finds the column of paths in a table, as a spreadsheet or a script saved it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.formats.writers.spreadsheet import restore_cell

# The last never occurs: a single column may have been typed with bare commas in its names.
DELIMITERS = ",", ";", "\t", "|", "，", "\x1f"
# Enough to get past a title and some missing files, and few enough to look each up on a slow share.
SAMPLED_ROWS = 50
PATH_TITLES = {"path", "paths", "filepath", "fullpath", "fullname", "url", "路径", "文件路径", "完整路径"}
NAME_TITLES = {"file", "files", "filename", "文件", "文件名"}
HASH_TITLES = {"sha256", "fileid"}
SUFFIXES = (*DOCUMENT_SUFFIXES, ".zip")


class Column(NamedTuple):
    """They compare by how surely they hold the paths."""

    existing: int
    is_titled: bool
    path_like: int
    delimiter: str
    place: int
    first_line: int  # of its title, or else of its first path


def paths_in_table(text: str, exists: Callable[[str], bool]) -> list[tuple[int, str, str]] | None:
    """The line number, path and any SHA-256 of each row. None if no column holds paths."""
    columns = [column for delimiter in DELIMITERS for column in _columns(text, delimiter, exists)]
    if not (best := max(columns, key=lambda column: column[:3], default=None)):
        return None
    found, hash_place = [], None
    for number, row in _rows(text, best.delimiter):
        cell = _cell(row, best.place)
        if _title(cell) in PATH_TITLES | NAME_TITLES and not exists(cell):  # joined files repeat their titles
            hash_place = next((place for place, each in enumerate(row) if _title(each) in HASH_TITLES), None)
        elif number >= best.first_line:
            found.append((number, cell, "" if hash_place is None else _cell(row, hash_place).lower()))
    return found


def _columns(text: str, delimiter: str, exists: Callable[[str], bool]) -> Iterator[Column]:
    rows = list(islice(_rows(text, delimiter), SAMPLED_ROWS))
    for place in range(max((len(row) for _, row in rows), default=0)):
        cells = {number: cell for number, row in rows if (cell := _cell(row, place))}
        # A folder's name beside each file's would exist too, and must not win over files that do.
        existing = [number for number, cell in cells.items() if exists(cell)]
        documents = [number for number, cell in cells.items() if cell.lower().endswith(SUFFIXES) or "://" in cell]
        titled = [number for number, cell in cells.items() if _title(cell) in PATH_TITLES]
        named = [number for number, cell in cells.items() if _title(cell) in NAME_TITLES]
        if lines := existing + documents + titled + named:
            weight = len(existing) + len(set(existing).intersection(documents))
            yield Column(weight, bool(titled), len(documents), delimiter, place, min(titled + named or lines))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    while True:
        try:
            row = next(reader, None)
        except csv.Error:  # a stray quote makes one huge cell; its row is accounted for as one with no path
            yield reader.line_num, []
            continue
        if row is None:
            return
        if any(map(str.strip, row)) and not row[0].startswith("# "):
            yield reader.line_num, row


def _cell(row: list[str], place: int) -> str:
    cell = restore_cell(row[place].strip()) if place < len(row) else ""
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell  # as Windows copies a path


def _title(cell: str) -> str:
    return re.sub(r"[\s_-]", "", cell.lower())
