"""Builds fractions, roots and overlines from the horizontal rules among the atoms, the shortest first."""

from itertools import pairwise
from typing import NamedTuple

from inspector.layout.math.atoms import Atom, Role, built, centre_on
from inspector.layout.math.fences import build_fenced
from inspector.layout.math.linear import LEFT, SMALL, grouped, linear
from inspector.layout.math.stacks import attach_limits, replaced
from inspector.model.page import WHITE, Page, Shape

# In points.
THICKEST, SHORTEST = 1.6, 1.5
# In ems: the farthest that a fraction's parts lie from its bar, and an overline from its letters.
FRACTION_GAP, OVERLINE_GAP = 0.8, 0.4
# In ems: how much longer than its wider part a bar is, and how far off centre a part lies.
SLACK, OFF_CENTRE = 0.7, 0.3
# In ems: a wider gap is between the cells of a table.
WIDEST_GAP = 1.2
# In ems: as far from its row as a script's script lies, and less far than the next row.
SCRIPT_REACH = 0.75
# More rules than this on a page are a drawing's.
MOST_RULES = 400
RADICALS = "√⎷"


class Bar(NamedTuple):
    x0: float
    x1: float
    y: float


def build_barred(atoms: list[Atom], page: Page) -> list[Atom]:
    # dvips draws a rule as an image of one pixel.
    bars = _free_bars([*page.shapes, *(Shape(*picture.box) for picture in page.pictures)])
    for index, bar in enumerate(bars):
        covered = [atom for atom in atoms if bar.x0 - 0.2 * atom.size < atom.x0 and atom.x1 < bar.x1 + 0.25 * atom.size]
        covered = [atom for atom in covered if bar.x0 < atom.middle < bar.x1 and abs(atom.axis - bar.y) < 5 * atom.size]
        if not covered:
            continue
        # A longer bar over or under this one is as far as its parts can reach.
        walls = [other.y for other in bars[index + 1 :] if other.x0 < (bar.x0 + bar.x1) / 2 < other.x1]
        roof, floor = (
            max([y for y in walls if y < bar.y], default=-1e9),
            min([y for y in walls if y > bar.y], default=1e9),
        )
        over = [atom for atom in covered if roof < (atom.top + atom.bottom) / 2 < bar.y]
        under = [atom for atom in covered if bar.y < (atom.top + atom.bottom) / 2 < floor]
        above, below = _nearest(over, bar.y), _nearest(under, bar.y)
        if made := (
            _root(bar, covered, atoms)
            or _fraction_of_sums(bar, over, under, atoms)
            or _fraction(bar, above, below, atoms)
            or _overline(bar, below)
        ):
            whole, parts = made
            whole.x0, whole.x1, whole.top = min(whole.x0, bar.x0), max(whole.x1, bar.x1), min(whole.top, bar.y)
            atoms = replaced(atoms, parts, whole)
    return atoms


def _free_bars(shapes: list[Shape]) -> list[Bar]:
    """Those that no upright rule touches, as it does a table's. The pieces of one that is drawn in parts are joined."""
    drawn = [shape for shape in shapes if shape.color != WHITE and shape.alpha]
    level = sorted(
        {Bar(s.x0, s.x1, (s.y0 + s.y1) / 2) for s in drawn if s.y1 - s.y0 < THICKEST and s.x1 - s.x0 > SHORTEST}
    )
    upright = [shape for shape in drawn if shape.x1 - shape.x0 < THICKEST < 2 * THICKEST < shape.y1 - shape.y0]
    if len(level) > MOST_RULES or len(upright) > MOST_RULES:
        return []
    bars: list[Bar] = []
    for bar in level:
        at = next((i for i, each in enumerate(bars) if abs(each.y - bar.y) < 0.2 and bar.x0 < each.x1 + 0.3), None)
        if at is None:
            bars.append(bar)
        else:
            bars[at] = bars[at]._replace(x1=max(bar.x1, bars[at].x1))

    def is_free(bar: Bar) -> bool:
        return not any(s.y0 - 1 < bar.y < s.y1 + 1 and bar.x0 - 1 < s.x1 and s.x0 < bar.x1 + 1 for s in upright)

    return sorted(filter(is_free, bars), key=lambda bar: bar.x1 - bar.x0)


def _nearest(side: list[Atom], y: float) -> list[Atom]:
    """The row nearest to the bar, with its scripts and the limits of its operators."""
    side = sorted(side, key=lambda atom: min(abs(atom.top - y), abs(atom.bottom - y)))
    if not side or min(abs(side[0].top - y), abs(side[0].bottom - y)) > FRACTION_GAP * max(side[0].size, 7):
        return []
    near = [atom for atom in side if atom.top < side[0].bottom and side[0].top < atom.bottom] or side[:1]
    head = max(near, key=lambda atom: (atom.size, -abs(atom.axis - y)))
    row = [atom for atom in side if abs(atom.axis - head.axis) < SCRIPT_REACH * head.size]
    tall = [atom for atom in row if atom.is_centred and atom.role in (Role.BRACKET, Role.BIG_OPERATOR)]
    rest = [atom for atom in side if atom not in row and any(_is_held_by(atom, each) for each in tall)]
    return sorted(row + rest, key=LEFT)


def _is_held_by(atom: Atom, tall: Atom) -> bool:
    """Within a tall bracket, or a script or limit of a large symbol."""
    is_small = atom.size < SMALL * tall.size and tall.x0 - tall.size < atom.x0 < tall.x1 + 2 * tall.size
    reach = 0.5 * tall.size * is_small * (tall.height > 1.2 * tall.size)
    return tall.top - reach < (atom.top + atom.bottom) / 2 < tall.bottom + reach


def part_of(atoms: list[Atom]) -> Atom:
    return linear(build_fenced(attach_limits(atoms)))


def _root(bar: Bar, covered: list[Atom], atoms: list[Atom]) -> tuple[Atom, list[Atom]] | None:
    signs = [
        a
        for a in atoms
        if a.text in RADICALS and abs(a.x1 - bar.x0) < 0.3 * a.size and abs(a.top - bar.y) < 0.3 * a.size
    ]
    inside = [atom for sign in signs[:1] for atom in covered if bar.y < (atom.top + atom.bottom) / 2 < sign.bottom]
    if not inside:
        return None
    sign, body = signs[0], part_of(inside)
    degree = [
        atom
        for atom in atoms
        if atom.size < SMALL * body.size
        and sign.x0 + 0.15 * sign.size < atom.x1 < sign.x1 - 0.05 * sign.size
        and sign.top < atom.bottom < sign.bottom - 0.35 * sign.height
    ]
    index = linear(degree) if degree else None
    written = f"\\sqrt{f'[{index.latex}]' if index else ''}{{{body.latex}}}"
    text = f"{grouped(body.text)}^(1/{grouped(index.text)})" if index else f"√{grouped(body.text)}"
    return built(written, text, Role.BUILT, [sign, body, *degree], body), [sign, *inside, *degree]


def _fraction(bar: Bar, above: list[Atom], below: list[Atom], atoms: list[Atom]) -> tuple[Atom, list[Atom]] | None:
    if not above or not below:
        return None
    size = max([atom.size for atom in above + below])
    widths = [max([atom.x1 for atom in side]) - side[0].x0 for side in (above, below)]
    for side, width in zip((above, below), widths, strict=True):
        is_parted = any(
            after.x0 - max(a.x1 for a in side if a.x0 <= before.x0) > WIDEST_GAP * size
            for before, after in pairwise(side)
        )
        if (
            is_parted
            or abs(side[0].x0 + width / 2 - (bar.x0 + bar.x1) / 2) > OFF_CENTRE * size
            or _runs_past(side, bar, atoms)
        ):
            return None
    if bar.x1 - bar.x0 > max(widths) + SLACK * size:
        return None
    top, foot = part_of(above), part_of(below)
    whole = built(
        f"\\frac{{{top.latex}}}{{{foot.latex}}}",
        f"{grouped(top.text)}/{grouped(foot.text)}",
        Role.BUILT,
        [top, foot],
        top,
    )
    # Words over words may be a signature's line or a table's head, unless the row beside them is maths.
    whole.size, whole.has_scripts = size, False
    whole.is_maths = (
        top.is_maths
        or foot.is_maths
        or any(_is_beside(atom, bar) for atom in atoms if atom.is_maths or atom.role is Role.RELATION)
    )
    is_numbers = top.role is foot.role is Role.NUMBER
    is_vulgar = any(_is_beside(atom, bar) and (is_numbers or size < SMALL * atom.size) for atom in atoms)
    if not (whole.is_maths or is_vulgar):
        return None
    whole.is_maths = True
    return centre_on(whole, bar.y), above + below


def _fraction_of_sums(
    bar: Bar, over: list[Atom], under: list[Atom], atoms: list[Atom]
) -> tuple[Atom, list[Atom]] | None:
    """An operator's limit may lie between its row and the bar, so the two are joined first."""
    if not any(atom.role is Role.BIG_OPERATOR for atom in over + under):
        return None
    above, below = (_nearest(attach_limits(side), bar.y) for side in (over, under))
    taken = {glyph.index for atom in above + below for glyph in atom.glyphs}
    parts = [atom for atom in over + under if atom.glyphs[0].index in taken]
    made = _fraction(bar, above, below, [atom for atom in atoms if atom not in parts])
    return (made[0], parts) if made else None


def _is_beside(atom: Atom, bar: Bar) -> bool:
    return abs(atom.axis - bar.y) < 0.2 * atom.size and -0.1 < max(atom.x0 - bar.x1, bar.x0 - atom.x1) / atom.size < 0.8


def _runs_past(side: list[Atom], bar: Bar, atoms: list[Atom]) -> bool:
    """Whether they are a stretch of a longer line, which merely passes the bar."""
    own = [atom for atom in side if not atom.is_centred]
    main = max(own, key=lambda atom: atom.size, default=None)
    return main is not None and any(
        abs(atom.baseline - main.baseline) < 0.05 * main.size
        and atom.size == main.size
        and not atom.is_centred
        and atom not in side
        and (atom.x0 < side[-1].x1 + 0.15 * main.size and side[0].x0 - 0.15 * main.size < atom.x1)
        for atom in atoms
    )


def _overline(bar: Bar, below: list[Atom]) -> tuple[Atom, list[Atom]] | None:
    if not below:
        return None
    body = part_of(below)
    fits = bar.x1 - bar.x0 < body.x1 - body.x0 + 0.4 * body.size and body.top - bar.y < OVERLINE_GAP * body.size
    if not fits or not (body.is_maths or (body.role is Role.ITALIC and len(body.text) < 3)):
        return None
    text = body.text + "\u0305" if len(body.text) == 1 else f"overline({body.text})"
    whole = built(f"\\overline{{{body.latex}}}", text, Role.BUILT, [body], body)
    whole.has_scripts = False
    return whole, below
