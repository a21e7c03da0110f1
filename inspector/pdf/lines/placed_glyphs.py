"""Reads the glyphs of some lines with the height of their ink, which formulas are rebuilt from."""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any

from inspector.model.page import Line, Page, PlacedGlyph
from inspector.pdf.lines.reader import matched
from inspector.pdf.pages import READING, mupdf, run_page
from inspector.pdf.structs import PlacedCharacter, placed_characters
from inspector.pdf.visibility.characters import blocks_of, lines_of

INKED = READING & ~mupdf.FZ_STEXT_PRESERVE_IMAGES | mupdf.FZ_STEXT_ACCURATE_BBOXES
# In points.
NEAR = 0.6


def read_placed_glyphs(document: Any, page: Page, indexes: list[int]) -> dict[int, list[PlacedGlyph]]:
    """By the index of their line. Each has the line's own text and span, so no hidden character comes back."""
    drawn = run_page(mupdf.fz_load_page(document.this, page.number - 1), INKED)
    raw = [line for line in lines_of(blocks_of(drawn)) if line.first_char]
    starts = sorted((line.first_char.origin.y, at) for at, line in enumerate(raw))
    heights = [y for y, _ in starts]
    characters_at = cache(lambda at: list(placed_characters(raw[at])))
    glyphs, count = {}, 0
    for index in indexes:
        line = page.lines[index]
        near = starts[bisect_left(heights, line.y0 - line.main.size) : bisect_right(heights, line.y1 + line.main.size)]
        if not (found := _characters_of(line, [characters_at(at) for at in sorted(at for _, at in near)])):
            continue
        spans = [span for span in line.spans for _ in span.text]
        drawn_as = [found[at] for at in matched("".join([each[0] for each in found]), line.text)]
        glyphs[index] = [
            PlacedGlyph(text, x0, x1, y0, y1, baseline, span, index, count + n)
            for n, (text, (_, (x0, y0, x1, y1), _, baseline), span) in enumerate(
                zip(line.text, drawn_as, spans, strict=False)
            )
        ]
        count += len(line.text)
    return glyphs


def _characters_of(line: Line, near: list[list[PlacedCharacter]]) -> list[PlacedCharacter]:
    """Those of the raw line that begins where it does; or else, as it was cut or joined, those that lie in it."""
    first = line.spans[0]
    for raw in near:
        _, _, x, y = raw[0]
        if len(raw) == len(line.text) and abs(x - first.x0) + abs(y - first.baseline) < NEAR:
            return raw
    baselines = {span.baseline for span in line.spans}
    return [
        (text, box, x, y)
        for raw in near
        for text, box, x, y in raw
        if line.x0 - NEAR < x < line.x1 and any(abs(y - baseline) < NEAR for baseline in baselines)
    ]
