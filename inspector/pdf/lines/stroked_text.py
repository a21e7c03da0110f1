"""Finds text that is made bold by stroking its outlines, as Word does where a Chinese face has no bold."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from inspector.model.page import Page
from inspector.pdf.devices import run_device
from inspector.pdf.nodes import mupdf
from inspector.pdf.structs import ITEM, text_spans

# Of a page's characters. Some producers stroke all their text, and then it stresses nothing.
MOST_STROKED = 0.7


class StrokedRun(NamedTuple):
    x0: float
    x1: float
    baseline: float
    glyphs: int


def find_stroked_runs(document: Any, page: Page) -> list[StrokedRun]:
    if not page.has_stroked_text:
        return []
    finder = _Finder()
    run_device(mupdf.fz_load_page(document.this, page.number - 1), finder)
    characters = sum([len(line.text) for line in page.lines])
    return finder.runs if sum([run.glyphs for run in finder.runs]) < MOST_STROKED * characters else []


class _Finder(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[StrokedRun] = []
        self.use_virtual_stroke_text()

    def stroke_text(self, _: Any, text: Any, _pen: Any, matrix: Any, *_paint: Any) -> None:
        self.runs += _runs(text, (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f))


def _runs(text: Any, to_page: tuple[float, ...]) -> Iterator[StrokedRun]:
    a, b, c, d, e, f = to_page
    for span in text_spans(text):
        em = span.em[0] * a + span.em[1] * c
        placed = [
            (x * a + y * c + e, round(x * b + y * d + f, 1), advance * em)
            for x, y, advance, number, _, _ in ITEM.iter_unpack(span.items)
            if number >= 0
        ]
        for baseline, group in groupby(placed, lambda glyph: glyph[1]):
            glyphs = list(group)
            yield StrokedRun(glyphs[0][0], glyphs[-1][0] + glyphs[-1][2], baseline, len(glyphs))
