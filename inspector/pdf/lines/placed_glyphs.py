"""Reads the glyphs of some lines with the height of their ink, which formulas are rebuilt from."""

from bisect import bisect_left, bisect_right
from typing import Any

import pymupdf

from inspector.model.page import Line, Page, PlacedGlyph
from inspector.pdf.lines.reader import matched
from inspector.pdf.pages import READING, mupdf, run_page

INKED = READING & ~mupdf.FZ_STEXT_PRESERVE_IMAGES | mupdf.FZ_STEXT_ACCURATE_BBOXES
# In points.
NEAR = 0.6


def read_placed_glyphs(document: Any, page: Page, indexes: list[int]) -> dict[int, list[PlacedGlyph]]:
    """By the index of their line. Each has the line's own text and span, so no hidden character comes back."""
    drawn = run_page(mupdf.fz_load_page(document.this, page.number - 1), INKED)
    blocks = pymupdf.TextPage(drawn).extractRAWDICT()["blocks"]
    raw = [[c for span in line["spans"] for c in span["chars"]] for block in blocks for line in block.get("lines", ())]
    starts = sorted((line[0]["origin"][1], at) for at, line in enumerate(raw) if line)
    heights = [y for y, _ in starts]
    glyphs, count = {}, 0
    for index in indexes:
        line = page.lines[index]
        near = sorted(
            at
            for _, at in starts[
                bisect_left(heights, line.y0 - line.main.size) : bisect_right(heights, line.y1 + line.main.size)
            ]
        )
        if not (found := _characters_of(line, [raw[at] for at in near])):
            continue
        spans = [span for span in line.spans for _ in span.text]
        places = matched("".join([character["c"] for character in found]), line.text)
        glyphs[index] = [
            PlacedGlyph(
                text,
                found[at]["bbox"][0],
                found[at]["bbox"][2],
                found[at]["bbox"][1],
                found[at]["bbox"][3],
                found[at]["origin"][1],
                span,
                index,
                count + n,
            )
            for n, (text, at, span) in enumerate(zip(line.text, places, spans, strict=False))
        ]
        count += len(line.text)
    return glyphs


def _characters_of(line: Line, near: list[list[dict[str, Any]]]) -> list[dict[str, Any]]:
    """Those of the raw line that begins where it does; or else, as it was cut or joined, those that lie in it."""
    first = line.spans[0]
    for raw in near:
        x, y = raw[0]["origin"]
        if len(raw) == len(line.text) and abs(x - first.x0) + abs(y - first.baseline) < NEAR:
            return raw
    baselines = {span.baseline for span in line.spans}
    return [
        character
        for raw in near
        for character in raw
        if line.x0 - NEAR < character["origin"][0] < line.x1
        and any(abs(character["origin"][1] - baseline) < NEAR for baseline in baselines)
    ]
