"""Rebuilds formulas as LaTeX from glyphs, fonts and positions. The method is in docs/formulas.md."""

from inspector.layout.math.atoms import atoms_of
from inspector.layout.math.bars import build_barred
from inspector.layout.math.displays import join_displays
from inspector.layout.math.fences import build_fenced, join_delimiter_pieces
from inspector.layout.math.fonts import lines_near_maths
from inspector.layout.math.rewrite import lines_with_formulas
from inspector.layout.math.rows import build_rows
from inspector.layout.math.runs import find_formulas
from inspector.layout.math.stacks import attach_accents, attach_limits
from inspector.model.page import Page, PlacedGlyph

__all__ = ["lines_near_maths", "set_formulas"]


def set_formulas(page: Page, glyphs: dict[int, list[PlacedGlyph]]) -> None:
    """Makes each formula one span of its line. `glyphs` has those of `lines_near_maths`, by the line's index."""
    atoms = attach_accents(join_delimiter_pieces(atoms_of(glyphs)))
    atoms = build_fenced(attach_limits(build_barred(atoms, page)))
    rows = build_rows(atoms)
    if formulas := join_displays([formula for row in rows for formula in find_formulas(row)], rows):
        page.lines = lines_with_formulas(page.lines, glyphs, formulas)
