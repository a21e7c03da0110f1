"""A book's two CSV files, and the edits that a person has made to one of them."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from inspector.archive.file_names import Paths
from inspector.archive.manifest import Description, Edition, Manifest
from inspector.archive.tree import Book
from inspector.files.text import read_text
from inspector.formats.writers.spreadsheet import csv_file, restore_cell
from inspector.formats.writers.terminal import printable
from inspector.model.errors import InspectorError
from inspector.model.review import Review

EDITABLE = Description.__struct_fields__
CITATION = ("year", "journal", "publisher", "volume", "issue", "page_range", "doi", "isbn")
META_COLUMNS = (
    *("doc_id", "file_name", "title_en", "title_zh", "author", "pages", "source_path"),
    *("edition", "raw_file", "format", "verdict", "chapter_source", "sha256"),
    *("condition", "review_verdict", "review_note", *CITATION),
)
INDEX_COLUMNS = (
    *("doc_id", "chapter_file", "title", "start_page", "end_page"),
    *("edition", "printed_pages", "characters", "chunks", "source"),
)
# Excel uses the list separator of the computer's region.
DELIMITERS = ",;\t|"
# What a spreadsheet makes of an ISBN, and of pages such as 5-12.
ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
SHORT_RANGE = re.compile(r"\d{1,2}[-/]\d{1,4}")
AS_DATE = re.compile(r"^\d+[-. ]+[^\W\d]{3}|^[^\W\d]{3,4}[-. ]+\d+$|\d月|\d+[-/.]\d+[-/.]\d+")

Row = dict[str, str]


class SheetEdits(NamedTuple):
    changes: dict[str, Row]  # an edition's label, to the new values of its description
    is_all: bool  # nothing else differs, so rewriting the file loses nothing

    def applied_to(self, edition: Edition) -> Edition:
        if changes := self.changes.get(edition.label):
            return replace(edition, choices=replace(edition.choices, **changes))
        return edition


def render_sheets(manifest: Manifest) -> dict[str, bytes]:
    doc_id, paths = manifest.doc_id, Paths(manifest.doc_id)
    chapters = [
        (
            *(doc_id, chapter.file, chapter.title, chapter.start_page, chapter.end_page),
            *(edition.label, chapter.printed_pages, chapter.characters, chapter.chunks, edition.chapter_source),
        )
        for edition in manifest.editions
        for chapter in edition.chapters
    ]
    editions = [_meta_row(doc_id, edition).values() for edition in manifest.editions]
    return {paths.meta: csv_file([META_COLUMNS, *editions]), paths.chapter_index: csv_file([INDEX_COLUMNS, *chapters])}


def read_sheet(book: Book, path: str) -> list[Row] | None:
    """The rows below the header, or None if there is no header. A cell without a column has the key ""."""
    with suppress(InspectorError, csv.Error):
        text = read_text(book.folder / path)
        for delimiter in DELIMITERS:
            lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
            rows = [[restore_cell(cell.strip()) for cell in row] for row in lines if "".join(row).strip()]
            for position, row in enumerate(rows):
                if "doc_id" in (header := [re.sub(r"[-\s]", "_", cell.casefold()) for cell in row]) and len(row) > 1:
                    above = [{"": cell} for line in rows[:position] for cell in line if cell and cell[:4] != "sep="]
                    return above + [_by_column(header, cells) for cells in rows[position + 1 :]]
    return None


def sheet_edits(book: Book) -> SheetEdits:
    manifest, path = book.manifest, Paths(book.manifest.doc_id).meta
    if path not in book.present or book.is_intact(path) or not (rows := read_sheet(book, path)):
        return SheetEdits({}, is_all=False)
    changes: dict[str, Row] = {}
    is_all = True
    for row in rows:
        edition = manifest.holding(row.get("sha256", "").lower()) or manifest.edition(row.get("edition", ""))
        if not edition or not row.get("doc_id") or edition.label in changes:
            is_all = False
            continue
        written = _meta_row(manifest.doc_id, edition)
        differing = {name: cell for name, cell in row.items() if not _is_same(cell, written.get(name, ""))}
        # Where a cell has strayed from its column, the titles may be somebody else's cells.
        readable = [] if "" in differing else [name for name in EDITABLE if name in differing]
        changes[edition.label] = {name: " ".join(row[name].split()) for name in readable if not _is_lost(row[name])}
        is_all &= len(changes[edition.label]) == len(differing)
    return SheetEdits({label: row for label, row in changes.items() if row}, is_all)


def _meta_row(doc_id: str, edition: Edition) -> Row:
    described, review = edition.description, edition.review or Review()
    cells: Iterable[object] = (
        *(doc_id, edition.file_name, described.title_en, described.title_zh, described.author, edition.pages or ""),
        *(edition.source_path, edition.label, edition.raw.removeprefix("raw/"), edition.format, edition.verdict),
        *(edition.chapter_source, edition.sha256, edition.condition or "", review.verdict or "", review.note),
        *(getattr(described, name) for name in CITATION),
    )
    return dict(zip(META_COLUMNS, (printable(str(cell), keep="\n") for cell in cells), strict=True))


def _by_column(header: list[str], cells: list[str]) -> Row:
    row = {name: cell for name, cell in zip(header, cells, strict=False) if name}
    stray = [cell for position, cell in enumerate(cells) if position >= len(header) or not header[position]]
    return row | {"": "".join(stray)}


def _is_same(cell: str, written: str) -> bool:
    """Allows for what a spreadsheet does unasked, such as 007 to 7, or 我 to ? in a Western code page."""
    written = " ".join(written.split())
    if (cell := " ".join(cell.split())) == written:
        return True
    with suppress(ValueError):
        return float(cell) == float(written) or (bool(ROUNDED.fullmatch(cell)) and written.isdigit())
    if SHORT_RANGE.fullmatch(written) and AS_DATE.search(cell):
        return True
    return len(cell) == len(written) and all(
        a == b or (a == "?" and b > "~") for a, b in zip(cell, written, strict=True)
    )


def _is_lost(cell: str) -> bool:
    return "??" in cell or "\ufffd" in cell or bool(ROUNDED.fullmatch(cell))
