"""Looks for signs of intent in the paint that hides some text: a redaction is plain, and fitted to its words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.page import Page, Picture, Shape
from inspector.pdf.visibility.characters import Character, GlyphReader, holds, text_of
from inspector.pdf.visibility.colours import WHITE, channels, is_dark, look_alike
from inspector.pdf.visibility.render_diff import draw_backdrop
from inspector.pdf.visibility.suspects import Paint, Suspect, is_stroke

# The share of a dark box that its hidden text fills. The box of a stroke is far larger than its ink.
DARK_FIT, STROKE_FIT = 0.25, 0.12
# In em: the most that any other cover reaches beyond its text, across the lines and along them.
SNUG_ACROSS, SNUG_ALONG = 0.75, 3
FEWEST_LETTERS = 3
# In points: larger type is a slide's or a heading's, and light paint over it is a change of design.
LARGEST_BODY = 16
# In points: paint this near an edge of the page is a band or a background.
EDGE = 6
LEAST_BACKGROUND = 0.5  # of the page
# Shapes of this many colours make a logo or a figure.
ARTWORK_COLOURS = 3
# Levels within which a picture is of one colour.
FLAT = 24


class HiddenRun(NamedTuple):
    """Hidden characters that follow each other in a line, in one colour."""

    glyphs: list[Character]
    suspect: Suspect
    box: Box
    letters: int  # an ideograph counts as two
    has_whole_word: bool
    is_part: bool  # other letters of its line, in the same colour, show


class Cover(NamedTuple):
    paint: Paint  # or the first of several, such as the strokes of hatching
    box: Box
    text_box: Box  # around all the hidden text within it
    letters: int


class Covers:
    """The paint over and under the hidden text of one page."""

    def __init__(self, page: Page, runs: list[HiddenRun], reader: GlyphReader) -> None:
        self._page, self._reader = page, reader
        self._hidden: dict[int, list[HiddenRun]] = defaultdict(list)
        for run in runs:
            for paint in _meeting(run.box, [*run.suspect.over, *run.suspect.under]):
                self._hidden[id(paint)].append(run)
        self._visible = "".join(
            [
                text_of([glyph for glyph in reader.if_read(line) if not glyph.hidden])
                if reader.if_read(line)
                else line.text
                for line in page.lines
            ]
        )
        self._panels: dict[int, list[Shape]] = defaultdict(list)
        for shape in page.shapes:
            if not shape.is_stroked and min(shape.x1 - shape.x0, shape.y1 - shape.y0) > EDGE:
                self._panels[shape.color].append(shape)
        self._bare: dict[int, bool] = {}
        self._flat: dict[int, int | None] = {}

    def over(self, run: HiddenRun, paints: list[Paint]) -> Iterator[Cover]:
        """Each paint that is large enough to hide a letter, and the strokes and slivers of each colour together."""
        least = run.glyphs[0].span.size / 2
        slivers: dict[object, list[Paint]] = defaultdict(list)
        for paint in _meeting(run.box, paints):
            x0, y0, x1, y1 = paint.box
            if is_stroke(paint) or min(x1 - x0, y1 - y0) < least:
                slivers[isinstance(paint, Shape) and (paint.color, paint.is_stroked)].append(paint)
            elif any(holds(paint.box, glyph.centre) for glyph in run.glyphs):
                yield self.of([paint])
        for group in slivers.values():
            if area(intersection((cover := self.of(group)).box, run.box)) > area(run.box) / 4:
                yield cover

    def of(self, paints: list[Paint]) -> Cover:
        box, runs = (
            enclosing(paint.box for paint in paints),
            {id(run): run for paint in paints for run in self._hidden[id(paint)]},
        )
        text_box = intersection(box, enclosing(run.box for run in runs.values()))
        return Cover(paints[0], box, text_box, sum(run.letters for run in runs.values()))

    def is_aimed(self, cover: Cover, run: HiddenRun) -> bool:
        """Whether it was put there to keep these words from readers."""
        paint, span = cover.paint, run.glyphs[0].span
        fit = area(cover.text_box) / max(area(cover.box), 1)
        is_telling = cover.letters >= FEWEST_LETTERS and run.has_whole_word
        if is_stroke(paint):
            return is_telling and fit >= STROKE_FIT and is_dark(span.color) and not self._is_artwork(run)
        if self.is_repainted(cover, run):
            return False
        if (colour := self.colour_of(paint)) is not None and is_dark(colour):
            if isinstance(paint, Shape) and not paint.is_rectangle:
                within = sum(holds(cover.box, glyph.centre) for glyph in run.glyphs)
                return within >= FEWEST_LETTERS and fit >= 2 * DARK_FIT and not self._is_artwork(run)
            if cover.letters < FEWEST_LETTERS and not (run.has_whole_word and (run.letters > 1 or run.is_part)):
                return False
            if fit >= DARK_FIT and span.size <= LARGEST_BODY and not self.touches_edge(cover):
                return True
            is_black = max(channels(colour)) - min(channels(colour)) <= FLAT
            is_loose = is_telling and is_black and paint.order > run.suspect.line.order
            return (fit >= DARK_FIT or is_loose) and self.is_bare(cover)
        is_secret = text_of(run.glyphs).strip() not in self._visible
        is_fitted = is_telling and span.size <= LARGEST_BODY and is_snug(cover, run)
        return is_fitted and is_secret and not self.touches_edge(cover) and not self._is_artwork(run)

    def is_background(self, cover: Cover) -> bool:
        """Whether it is opaque, fills most of the page, and has the page's real content on it."""
        paint = cover.paint
        is_opaque = paint.is_rectangle and not paint.is_stroked if isinstance(paint, Shape) else not paint.has_mask
        is_large = area(cover.box) > LEAST_BACKGROUND * self._page.width * self._page.height
        return is_opaque and is_large and not self.is_bare(cover)

    def colour_of(self, paint: Paint) -> int | None:
        """None for a picture of several."""
        if isinstance(paint, Shape):
            return paint.color
        if id(paint) not in self._flat:
            x0, y0, x1, y1 = box = intersection(paint.box, (0, 0, self._page.width, self._page.height))
            inside = draw_backdrop(self._reader.page, box).crop((x0 + 2, y0 + 2, x1 - 2, y1 - 2)).tobytes()
            bands = [inside[band::3] or b"\xff" for band in range(3)]
            is_flat = all(max(band) - min(band) < FLAT for band in bands)
            self._flat[id(paint)] = int.from_bytes(map(max, bands)) if is_flat else None
        return self._flat[id(paint)]

    def is_bare(self, cover: Cover) -> bool:
        """Whether nothing is set or painted on it afterwards, as there is on a panel or the ground of a figure."""
        paint, page = cover.paint, self._page
        if id(paint) not in self._bare:
            lines = [line for line in page.lines if not any(glyph.hidden for glyph in self._reader.if_read(line))]
            later = [
                each.box for items in (lines, page.shapes, page.pictures) for each in items if each.order > paint.order
            ]
            inside = (box for box in later if area(box) < area(cover.box) / 2)  # not its own outline
            self._bare[id(paint)] = not any(area(intersection(box, cover.box)) > area(box) / 2 for box in inside)
        return self._bare[id(paint)]

    def touches_edge(self, cover: Cover) -> bool:
        x0, y0, x1, y1 = cover.box
        return min(x0, y0, self._page.width - x1, self._page.height - y1) < EDGE

    def _is_artwork(self, run: HiddenRun) -> bool:
        shapes = [paint for paint in _meeting(run.box, run.suspect.over) if isinstance(paint, Shape)]
        return len({shape.color for shape in shapes if not shape.is_stroked}) >= ARTWORK_COLOURS

    def is_repainted(self, cover: Cover, run: HiddenRun) -> bool:
        """Whether it is a panel that was painted afresh over an old one, on which the text could be read."""
        paint, order = cover.paint, run.suspect.line.order
        if (
            isinstance(paint, Picture)
            or look_alike(paint.color, WHITE)
            or look_alike(paint.color, run.glyphs[0].span.color)
        ):
            return False
        old = (each for each in self._panels[paint.color] if each.order < order)
        return any(area(intersection(each.box, run.box)) > area(run.box) / 2 for each in old)


def _meeting(box: Box, paints: list[Paint]) -> list[Paint]:
    return [paint for paint in paints if area(intersection(paint.box, box))]


def is_snug(cover: Cover, run: HiddenRun) -> bool:
    left, top, right, bottom = (abs(outer - inner) for outer, inner in zip(cover.box, cover.text_box, strict=True))
    along, across = max(left, right), max(top, bottom)
    if abs(run.suspect.line.direction[1]) > 0.5:
        along, across = across, along
    size = run.glyphs[0].span.size
    return across <= SNUG_ACROSS * size and along <= SNUG_ALONG * size
