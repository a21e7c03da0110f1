"""A Document in each export format, alone or merged with others."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum

import msgspec

from inspector.document.markdown import to_markdown
from inspector.document.model import Asset, Cell, Document, Kind
from inspector.document.plain_text import block_text, cell_text, to_text
from inspector.formats.writers.json_lines import json_line
from inspector.formats.writers.spreadsheet import BOM, csv_rows
from inspector.formats.writers.terminal import printable

SEPARATOR = "===== {} ====="
LIKE_A_SEPARATOR = re.compile(rb"^(?====== .* =====$)", re.MULTILINE)
# Spans can ask for millions of empty cells with a few bytes. Beyond this, cells just follow each other.
MOST_ALIGNED_COLUMNS = 1000


class Format(StrEnum):
    MD = "md"
    TXT = "txt"
    JSON = "json"
    CSV = "csv"

    @property
    def links_to_assets(self) -> bool:
        return self in (Format.MD, Format.JSON)


class Rendering(msgspec.Struct):
    source: str
    body: bytes  # of a CSV file, the rows without their header
    cells: int = 1  # in its widest row
    assets: list[Asset] = []  # the image files that the body links to


def render(document: Document, format: Format, asset_folder: str | None = None) -> Rendering:
    """`asset_folder` is where the caller will write the assets, as seen from the output."""
    assets = document.assets if asset_folder and format.links_to_assets else []
    if format is Format.CSV:
        rows = list(_rows(document))
        body = csv_rows([document.source, page, kind, *cells] for page, kind, cells in rows)
        return Rendering(document.source, body, max((len(cells) for *_, cells in rows), default=1))
    fields = {"source": document.source, "type": document.format, "extracted_at": _now()}
    if format is Format.MD:
        front_matter = b"".join(b"%s: %s\n" % (name.encode(), json_line(value)) for name, value in fields.items())
        body = b"---\n%s---\n\n%s" % (
            front_matter,
            to_markdown(document.blocks, asset_folder if assets else None).encode(),
        )
    elif format is Format.JSON:
        body = json_line(fields | _details(document) | ({"asset_folder": asset_folder} if assets else {})) + b"\n"
    else:
        body = to_text(document.blocks).encode()
    return Rendering(document.source, body, assets=assets)


def whole_file(rendering: Rendering, format: Format) -> bytes:
    return csv_header(rendering.cells) + rendering.body if format is Format.CSV else rendering.body


def csv_header(cells: int) -> bytes:
    """As wide as the widest row, since pandas refuses a row that is wider than the header."""
    return BOM + csv_rows([["source", "page", "kind", "text", *(f"cell_{n}" for n in range(2, cells + 1))]])


def separated(source: str, text: bytes) -> bytes:
    """A text under the line that names it. A line of its own that looks the same is indented by a space."""
    return b"%s\n\n%s\n" % (SEPARATOR.format(printable(source)).encode(), LIKE_A_SEPARATOR.sub(b" ", text))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _details(document: Document) -> dict[str, object]:
    blocks, section = [], ""
    for block in document.blocks:
        section = block.text if block.kind is Kind.HEADING else section
        box = block.box and [round(edge, 1) for edge in block.box]
        place = {"page": block.page, "printed_page": document.outline.printed_pages.get(block.page or 0)}
        blocks.append(msgspec.to_builtins(block) | place | {"box": box, "section": section})
    return {
        "sha256": document.sha256,
        "title": document.title,
        "author": document.author,
        "record": document.record,
        "pages": document.page_count,
        "content": to_text(document.blocks),
        "blocks": blocks,
        "removed": document.removed,
        "comments": document.comments,
        "warnings": [{"code": each.code, "message": str(each)} for each in document.warnings],
    }


def _rows(document: Document) -> Iterator[tuple[int | None, str, list[str]]]:
    for block in document.blocks:
        if not block.rows:
            yield block.page, block.kind.value, [block_text(block)]
        page, turns = block.page, dict(block.turns)
        for index, cells in enumerate(_grid(block.rows)):
            page = turns.get(index, page)
            yield page, block.kind.value, cells


def _grid(rows: list[list[Cell]]) -> Iterator[list[str]]:
    """Every cell in its own column: a merged cell stands in its first place, and leaves the others empty."""
    covered_until: dict[int, int] = {}  # column to the first row that is free again
    for index, row in enumerate(rows):
        line: list[str] = []
        for cell in row:
            while covered_until.get(len(line), 0) > index:
                line.append("")
            columns = range(len(line), min(len(line) + cell.column_span, MOST_ALIGNED_COLUMNS))
            covered_until |= dict.fromkeys(columns, index + cell.row_span)
            line += [cell_text(cell), *[""] * (len(columns) - 1)]
        yield line
