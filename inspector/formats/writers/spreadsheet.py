"""CSV that a spreadsheet opens as it was meant: UTF-8 with a BOM, and no cell that runs as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

BOM = codecs.BOM_UTF8
# Our own apostrophe counts too, so that `restore_cell` can tell it from the text's.
FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@＝＋－＠])")
NUMBER_OR_DASH = re.compile(r"[-+]?(?:\d[\d,]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?%?|-")


def safe_cell(text: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would compute. -5 stays a number."""
    return f"'{text}" if FORMULA.match(text) and not NUMBER_OR_DASH.fullmatch(text) else text


def restore_cell(cell: str) -> str:
    """The text that `safe_cell` was given."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    """Without the BOM, for a file that is written in pieces. None becomes an empty cell."""
    lines = io.StringIO()
    csv.writer(lines).writerows([safe_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return lines.getvalue().encode(errors="backslashreplace")


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    return BOM + csv_rows(rows)
