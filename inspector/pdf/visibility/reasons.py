"""Tells a redaction from an accident of page making, once drawing has shown that text is hidden."""

from collections import Counter

from inspector.model.forensics import Concealment
from inspector.model.geometry import area, intersection
from inspector.model.page import Page, Shape
from inspector.pdf.visibility.characters import Character, count_letters, holds
from inspector.pdf.visibility.colours import WHITE, is_dark, look_alike
from inspector.pdf.visibility.effects import MASKING
from inspector.pdf.visibility.suspects import FAINT, Paint, Suspect, is_stroke

# Paint over more of the page than this is a background.
LARGEST_BAR = 0.5
# A cover that is aimed at text has at most this many times its area, and hides at least a short word.
LOOSEST_FIT = 25
FEWEST_LETTERS = 3
# In points: paint this near an edge of the page is a band or a background.
EDGE = 6
# Shapes of this many colours make a logo or a figure.
ARTWORK_COLOURS = 3


def cover_of(glyph: Character, suspect: Suspect) -> Paint | None:
    covers = [paint for paint in suspect.over if area(intersection(paint.box, glyph.box))]
    return max(covers, key=lambda paint: (holds(paint.box, glyph.centre), _is_dark_fill(paint)), default=None)


def give_reasons(page: Page, hidden: list[tuple[Character, Suspect]]) -> None:
    covers = [cover_of(glyph, suspect) for glyph, suspect in hidden]
    letters: Counter[int] = Counter()
    areas: Counter[int] = Counter()
    for (glyph, _), cover in zip(hidden, covers, strict=True):
        letters[id(cover)] += count_letters(glyph.text)
        areas[id(cover)] += round(area(glyph.box))
    designs: dict[int, bool] = {}
    for (glyph, suspect), cover in zip(hidden, covers, strict=True):
        if glyph.span.alpha < FAINT or (cover and cover.order == MASKING):
            glyph.hidden = Concealment.INVISIBLE
        elif _is_on_a_bar(page, glyph, suspect):
            glyph.hidden = Concealment.ON_A_BAR
        elif cover is None:
            glyph.hidden = Concealment.SAME_COLOUR
        elif is_stroke(cover):
            glyph.hidden = Concealment.COVERED if is_dark(glyph.span.color) else Concealment.SAME_COLOUR
        elif _is_dark_fill(cover):
            is_background = _is_large(page, cover) and any(line.order > cover.order for line in page.lines)
            glyph.hidden = Concealment.OVERLAID if is_background else Concealment.COVERED
        else:
            fits = letters[id(cover)] >= FEWEST_LETTERS and area(cover.box) <= LOOSEST_FIT * areas[id(cover)]
            if id(cover) not in designs:
                designs[id(cover)] = _is_design(page, cover, suspect)
            is_aimed = fits and not designs[id(cover)]
            glyph.hidden = Concealment.COVERED if is_aimed else Concealment.OVERLAID


def _is_dark_fill(paint: Paint) -> bool:
    return isinstance(paint, Shape) and not paint.is_stroked and is_dark(paint.color)


def _is_large(page: Page, paint: Paint) -> bool:
    return area(paint.box) > LARGEST_BAR * page.width * page.height


def _is_on_a_bar(page: Page, glyph: Character, suspect: Suspect) -> bool:
    ground = next((paint for paint in reversed(suspect.under) if holds(paint.box, glyph.centre)), None)
    if ground is None or not is_dark(glyph.span.color) or _is_large(page, ground):
        return False
    return look_alike(ground.color, glyph.span.color) if isinstance(ground, Shape) else not suspect.over


def _is_repainted(page: Page, panel: Shape, text_order: int) -> bool:
    alike = (shape for shape in page.shapes if shape.order < text_order and shape.color == panel.color)
    return not look_alike(panel.color, WHITE) and any(area(intersection(shape.box, panel.box)) for shape in alike)


def _is_design(page: Page, cover: Paint, suspect: Suspect) -> bool:
    """A band at the page's edge, a logo, or a coloured panel that was painted afresh over an old one."""
    x0, y0, x1, y1 = cover.box
    colours = {paint.color for paint in suspect.over if isinstance(paint, Shape) and not paint.is_stroked}
    is_repainted = isinstance(cover, Shape) and _is_repainted(page, cover, suspect.line.order)
    return min(x0, y0, page.width - x1, page.height - y1) < EDGE or len(colours) >= ARTWORK_COLOURS or is_repainted
