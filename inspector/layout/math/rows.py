"""Gathers a page's atoms into rows, each script with the row that it belongs to."""

from bisect import bisect_left, bisect_right, insort

from msgspec import Struct

from inspector.layout.math.atoms import Atom
from inspector.layout.math.linear import LEFT, SMALL, is_level, main_line, rise_of, with_scripts

# In ems: the widest gap in a row, and that before a script.
WIDEST_GAP, SCRIPT_GAP = 4.5, 0.4
# In ems: how far a script's baseline lies below and above its row's, and where it most often does.
LOWEST, HIGHEST, USUAL = -0.55, 0.95, 0.12


class _Row(Struct, eq=False):
    atoms: list[Atom]
    base: Atom  # the last that stands on its baseline
    baseline: float
    size: float
    right: float


def build_rows(atoms: list[Atom]) -> list[list[Atom]]:
    """Each row as the atoms on its baseline, with their scripts taken in."""
    rows: list[_Row] = []
    for atom in sorted(atoms, key=LEFT):
        reach = 3 * atom.size + atom.height
        start = bisect_left(rows, atom.baseline - reach, key=_baseline)
        near = rows[start : bisect_right(rows, atom.baseline + reach, key=_baseline)]
        cost, at = min([(_cost(atom, row), at) for at, row in enumerate(near)], default=(9.0, 0))
        if cost >= 9:
            insort(rows, _Row([atom], atom, atom.baseline, atom.size, atom.x1), key=_baseline)
            continue
        row = near[at]
        row.atoms.append(atom)
        row.right = max(row.right, atom.x1)
        if atom.size * SMALL > row.size or len(row.atoms) == 2:
            del rows[start + at]
            row.baseline, row.size = main_line(row.atoms)
            insort(rows, row, key=_baseline)
        if is_level(atom, row.baseline, row.size):
            row.base = atom
    return [with_scripts(row.atoms) for row in rows]


def _baseline(row: _Row) -> float:
    return row.baseline


def _cost(atom: Atom, row: _Row) -> float:
    """9 or more if the atom cannot go on the row."""
    size = max(row.size, atom.size)
    gap = (atom.x0 - row.right) / size
    if gap > WIDEST_GAP:
        return 9
    is_next = -1 <= atom.glyphs[0].index - row.atoms[-1].glyphs[-1].index <= 2
    if atom.size * SMALL > row.size:  # the row so far is a small fraction, or scripts that come before their symbol
        rise = rise_of(row.base, atom.baseline, atom.size)
        is_prefix = gap < 0.2 and len(row.atoms) < 6 and -0.4 < rise < 0.6
        return 0.4 if is_prefix or is_level(row.base, atom.baseline, atom.size) else 9
    follows_operator = len(row.atoms) == 1 and atom.size >= row.size and is_level(row.base, atom.baseline, atom.size)
    if follows_operator or is_level(atom, row.baseline, row.size):
        return max(gap, 0) / 4 - 0.3 * is_next
    rise = rise_of(atom, row.baseline, row.size)
    is_beside_tall = row.base.top - 0.4 * size < (atom.top + atom.bottom) / 2 < row.base.bottom + 0.3 * size
    is_placed = LOWEST < rise < HIGHEST or (is_beside_tall and row.base.height > 1.1 * size)
    if atom.size < SMALL * row.size and gap < SCRIPT_GAP and is_placed:
        return min(abs(rise - USUAL), 0.8) + max(gap, 0) - 0.3 * is_next
    return 9
