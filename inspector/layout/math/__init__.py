"""Rebuilds formulas as LaTeX from glyphs, fonts and positions. The method is in docs/formulas.md."""

from collections import defaultdict

from msgspec.structs import replace

from inspector.layout.math.atoms import Atom, atoms_of
from inspector.layout.math.bars import build_barred
from inspector.layout.math.displays import join_displays
from inspector.layout.math.fences import build_fenced, join_delimiter_pieces
from inspector.layout.math.fonts import lines_near_maths
from inspector.layout.math.paths import build_from_paths
from inspector.layout.math.rewrite import lines_with_formulas
from inspector.layout.math.rows import build_rows
from inspector.layout.math.runs import Formula, find_formulas
from inspector.layout.math.stacks import attach_accents, attach_limits
from inspector.layout.tables import CellMap
from inspector.model.geometry import Box
from inspector.model.page import Page, PlacedGlyph

__all__ = ["lines_near_maths", "set_formulas"]

# In points: how far a fraction's bar or a root's reaches beyond the text of its cell.
OVERHANG = 3.0


def set_formulas(page: Page, glyphs: dict[int, list[PlacedGlyph]]) -> None:
    """Makes each formula one span of its line. `glyphs` has those of `lines_near_maths`, by the line's index."""
    cells = CellMap(page)
    groups: defaultdict[Box | None, list[Atom]] = defaultdict(list)
    for atom in atoms_of(glyphs):
        groups[cells.cell_at(atom.glyphs[0].line, atom.middle)].append(atom)
    if formulas := [each for cell, atoms in groups.items() for each in _formulas_among(atoms, _within(page, cell))]:
        page.lines = lines_with_formulas(page.lines, glyphs, formulas)


def _formulas_among(atoms: list[Atom], page: Page) -> list[Formula]:
    atoms = attach_accents(join_delimiter_pieces(atoms))
    rows = build_rows(build_fenced(attach_limits(build_barred(build_from_paths(atoms, page), page))))
    return join_displays([formula for row in rows for formula in find_formulas(row)], rows)


def _within(page: Page, cell: Box | None) -> Page:
    """No formula leaves its cell, and no rule of the table is a fraction's bar."""
    if cell is None:
        return page
    left, top, right, bottom = cell
    own = [shape for shape in page.shapes if top - OVERHANG < shape.y0 < bottom]
    return replace(page, shapes=[shape for shape in own if left - OVERHANG < shape.x0 and shape.x1 < right + OVERHANG])
