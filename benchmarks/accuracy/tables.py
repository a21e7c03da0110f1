"""Scores tables by their neighbouring cells, as the mean F1 per document.

Beside each NAME.pdf is NAME-str.xml (ICDAR 2013), or NAME.cells.json, which lists each table's cells as
[first row, end row, first column, end column, text].
"""

import json
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

from benchmarks.accuracy.compare import Cell, f1, html_cells, key, neighbours, parse_markdown
from benchmarks.accuracy.figures import SHARE_SLACK, Convert, Figure, Score


def span(cell: ElementTree.Element, axis: str) -> range:
    start = int(cell.attrib[f"start-{axis}"])
    return range(start, int(cell.get(f"end-{axis}", start)) + 1)


def true_tables(pdf: Path) -> list[list[Cell]]:
    if (listed := pdf.with_suffix(".cells.json")).exists():
        tables = json.loads(listed.read_text("utf-8"))
        return [[Cell(range(*cell[:2]), range(*cell[2:4]), cell[4]) for cell in table] for table in tables]
    return [
        [Cell(span(c, "row"), span(c, "col"), key(c.findtext("content") or "")) for c in region.iter("cell")]
        for region in ElementTree.parse(pdf.with_name(f"{pdf.stem}-str.xml")).iter("region")
    ]


def document_f1(pdf: Path, markdown: str) -> float:
    return f1(neighbours(true_tables(pdf)), neighbours(map(html_cells, parse_markdown(markdown).find_all("table"))))


def score(folder: Path, convert: Convert) -> Score:
    scores = {pdf: document_f1(pdf, markdown) for pdf, markdown in convert(sorted(folder.glob("*.pdf"))).items()}
    misses = [f"{pdf.stem}: {scores[pdf]:.3f}" for pdf in sorted(scores, key=scores.get) if scores[pdf] < 1]
    return Score([Figure("f1", mean(scores.values()), slack=SHARE_SLACK)], misses)
