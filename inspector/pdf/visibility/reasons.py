"""Says why text is hidden, once drawing has shown that it is, and spares the words that artwork merely overlaps."""

from collections.abc import Iterator
from itertools import groupby

from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.hidden import Concealment
from inspector.model.page import Page, Picture, Shape
from inspector.pdf.visibility.characters import Character, GlyphReader, count_letters, holds, text_of
from inspector.pdf.visibility.colours import WHITE, is_dark, look_alike, on_paper
from inspector.pdf.visibility.covers import Cover, Covers, HiddenRun, is_snug
from inspector.pdf.visibility.effects import CLIPPING, MASKING
from inspector.pdf.visibility.suspects import FAINT, Paint, Suspect, is_stroke

# A logo, or the corner of a figure, overlaps a few words. More may be a message.
MOST_SPARED_LETTERS = 30
# Of the page: larger artwork is a figure or a background, and not a logo or a stamp.
LARGEST_LOGO = 0.04
FIRST_IDEOGRAPH = "\u2e80"


def give_reasons(
    page: Page, hidden: list[tuple[Character, Suspect]], reader: GlyphReader, is_layer: bool = False
) -> None:
    """Sets `hidden` on the characters that are to go. Those of an OCR layer stand for the print in its scan."""
    for glyph, _ in hidden:
        glyph.hidden = Concealment.OVERLAID
    chosen = {id(glyph) for glyph, _ in hidden}
    suspects = {id(suspect.line): suspect for _, suspect in hidden}.values()
    runs = [run for suspect in suspects for run in _runs(suspect, reader.of(suspect.line), chosen)]
    covers = Covers(page, runs, reader) if runs else None
    for run, reason in [(run, _reason(page, run, covers, is_layer)) for run in runs if covers]:
        for glyph in run.glyphs:
            glyph.hidden = reason


def _runs(suspect: Suspect, glyphs: list[Character], chosen: set[int]) -> Iterator[HiddenRun]:
    inked = [(index, glyph) for index, glyph in enumerate(glyphs) if not glyph.text.isspace()]
    shown = {glyph.span.color for _, glyph in inked if id(glyph) not in chosen and count_letters(glyph.text)}
    for (is_hidden, colour, _), group in groupby(
        inked, lambda at: (id(at[1]) in chosen, at[1].span.color, at[1].span.alpha)
    ):
        if is_hidden:
            places = [index for index, _ in group]
            start, end = places[0], places[-1] + 1
            text = text_of(run := glyphs[start:end])
            ideographs = sum(each >= FIRST_IDEOGRAPH and each.isalnum() for each in text)
            words = "".join([each if count_letters(each) else " " for each in text]).split(" ")
            first = 1 if start and count_letters(glyphs[start - 1].text) else 0
            last = -1 if end < len(glyphs) and count_letters(glyphs[end].text) else None
            has_whole_word = ideographs > 1 or any(words[first:last])
            box = enclosing(glyph.box for glyph in run)
            yield HiddenRun(run, suspect, box, count_letters(text) + ideographs, has_whole_word, colour in shown)


def _reason(page: Page, run: HiddenRun, covers: Covers, is_layer: bool) -> Concealment | None:
    """None for words that stay in the text."""
    span, (_, over, under) = run.glyphs[0].span, run.suspect
    if span.alpha < FAINT and not is_layer:
        return Concealment.INVISIBLE
    above = list(covers.over(run, [paint for paint in over if paint.order < MASKING]))
    if not run.is_part and any(map(covers.is_background, above)):
        bars = [cover for cover in above if isinstance(cover.paint, Shape) and is_dark(cover.paint.color)]
        if not any(is_snug(cover, run) and covers.is_aimed(cover, run) for cover in bars):
            return Concealment.OVERLAID
    ground = None if is_layer else _ground(run.box, under)
    if (
        ground
        and is_dark(span.color)
        and _may_swallow(ground, span.color, run)
        and covers.is_aimed(covers.of([ground]), run)
    ):
        return Concealment.ON_A_BAR
    fills = [cover for cover in above if not is_stroke(cover.paint)]
    if any(covers.is_aimed(cover, run) for cover in fills or above):
        return Concealment.COVERED
    is_overlap = run.is_part and run.letters <= MOST_SPARED_LETTERS
    has_own_colour = _may_swallow(ground, span.color, run) if ground else look_alike(span.color, WHITE)
    veils = {paint.order for paint in over if paint.order >= MASKING and area(intersection(paint.box, run.box))}
    if (has_own_colour and not is_layer) or not (above or veils):
        return None if is_overlap else Concealment.SAME_COLOUR
    if veils and not fills:
        if is_overlap and not run.has_whole_word:
            return None
        return Concealment.CLIPPED if CLIPPING in veils else Concealment.INVISIBLE
    return _behind_paint(page, run, fills, covers)


def _behind_paint(page: Page, run: HiddenRun, fills: list[Cover], covers: Covers) -> Concealment | None:
    boxes = [cover for cover in fills if _is_box(cover.paint) and covers.colour_of(cover.paint) is not None]
    if run.has_whole_word and run.letters > 2 and len(boxes) == len(fills) > 0 and all(map(covers.is_bare, boxes)):
        return (
            Concealment.OVERLAID
            if any(covers.is_repainted(box, run) or covers.touches_edge(box) for box in boxes)
            else Concealment.WHITED_OUT
        )
    if run.letters > MOST_SPARED_LETTERS:
        return Concealment.OVERLAID
    if run.is_part:
        is_level = 1 in map(abs, run.suspect.line.direction)
        return Concealment.OVERLAID if run.has_whole_word and is_level and _is_typed_over(page, run) else None
    is_logo = all(area(cover.box) <= LARGEST_LOGO * page.width * page.height for cover in fills)
    return (
        None if is_logo and len(boxes) < max(len(fills), 1) and not _is_typed_over(page, run) else Concealment.OVERLAID
    )


def _ground(box: Box, under: list[Paint]) -> Paint | None:
    centre = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return next((paint for paint in reversed(under) if holds(paint.box, centre)), None)


def _may_swallow(ground: Paint, colour: int, run: HiddenRun) -> bool:
    if isinstance(ground, Picture):
        return not run.suspect.over
    return look_alike(on_paper(ground.color, ground.alpha), colour)


def _is_box(paint: Paint) -> bool:
    return isinstance(paint, Picture) or paint.is_rectangle


def _is_typed_over(page: Page, run: HiddenRun) -> bool:
    """Whether later text takes its place, as on a patch."""
    later = (line.box for line in page.lines if line.order > run.suspect.line.order)
    return any(area(intersection(box, run.box)) > min(area(box), area(run.box)) / 2 for box in later)
