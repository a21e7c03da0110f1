"""Browsers draw roots, tall brackets and braces as paths, not glyphs."""

from msgspec.structs import replace

from inspector.layout.math.atoms import Atom, Role, built, centre_on
from inspector.layout.math.bars import build_barred, part_of
from inspector.layout.math.stacks import replaced
from inspector.model.page import UNMAPPED, Page, Shape

# In ems: the room that a radical sign takes before its contents.
NARROWEST_RADICAL, WIDEST_RADICAL = 0.5, 1.4
# In ems: a bracket is taller and narrower, and stands nearer to what it encloses.
TALL, NARROW, NEAR = 1.5, 1.0, 1.5
# A page with more is a drawing.
MOST_PATHS = 100


def build_from_paths(atoms: list[Atom], page: Page) -> list[Atom]:
    paths = [shape for shape in page.shapes if not shape.is_rectangle and not shape.is_stroked]
    for path in sorted(paths, key=lambda shape: shape.x1 - shape.x0) if len(paths) <= MOST_PATHS else ():
        level = [atom for atom in atoms if path.y0 < atom.axis < path.y1]
        near = [
            atom for atom in level if atom.is_maths and max(atom.x0 - path.x1, path.x0 - atom.x1) < NEAR * atom.size
        ]
        if not near:
            continue
        size = max([atom.size for atom in near])
        if inside := [atom for atom in level if path.x0 < atom.middle < path.x1]:
            room, rest = min([a.x0 for a in inside]) - path.x0, path.x1 - max([a.x1 for a in inside])
            if NARROWEST_RADICAL * size < room < WIDEST_RADICAL * size and rest < room / 2:
                atoms = replaced(atoms, inside, _root(path, inside, page))
        elif path.y1 - path.y0 > TALL * size and path.x1 - path.x0 < NARROW * size:
            atoms = [*atoms, _bracket(path, near)]
    return atoms


def _root(path: Shape, inside: list[Atom], page: Page) -> Atom:
    body = part_of(build_barred(inside, page))
    whole = built(f"\\sqrt{{{body.latex}}}", f"√({body.text})", Role.BUILT, [body], body)
    whole.x0, whole.top, whole.has_scripts = path.x0, path.y0, False
    return whole


def _bracket(path: Shape, near: list[Atom]) -> Atom:
    """Its outline is not read, so the formula that it encloses becomes a picture."""
    is_opening = 2 * sum([atom.middle > path.x1 for atom in near]) > len(near)
    like = max(near, key=lambda atom: atom.size)
    glyph = replace(like.glyphs[0], text=" ")
    bracket = Atom(
        UNMAPPED,
        "⟦" if is_opening else "⟧",
        Role.BRACKET,
        path.x0,
        path.x1,
        path.y0,
        path.y1,
        0,
        like.size,
        [glyph],
        True,
    )
    return centre_on(bracket, (path.y0 + path.y1) / 2)
