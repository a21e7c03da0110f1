"""Rebuilds the formulas of pages, from the document that their lines came from."""

from typing import Any

from inspector.layout.math import lines_near_maths, set_formulas
from inspector.model.page import Page
from inspector.pdf.lines.placed_glyphs import read_placed_glyphs


def rebuild_formulas(document: Any, pages: list[Page]) -> None:
    """After the fonts have been tallied, since a formula's span no longer says which fonts drew it."""
    for page in pages:
        if lines := lines_near_maths(page):
            set_formulas(page, read_placed_glyphs(document, page, lines))
