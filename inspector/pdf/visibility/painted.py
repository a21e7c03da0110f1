"""Confirms by drawing: a character is hidden when the page looks the same without it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from inspector.model.geometry import Box, area, enclosing, intersection, is_within
from inspector.model.page import RIGHTWARD, Line, Page, Picture, Shape
from inspector.pdf.visibility.characters import Character, GlyphReader
from inspector.pdf.visibility.effects import CLIPPING, TOPMOST
from inspector.pdf.visibility.reasons import give_reasons
from inspector.pdf.visibility.render_diff import Drawing, Patch, PixelCounts, RenderDiff, draw_backdrop, may_swallow
from inspector.pdf.visibility.splitter import Chosen
from inspector.pdf.visibility.suspects import FAINT, Suspect, core_of, covers_among, paint_by_line
from inspector.pdf.visibility.thumbnails import thumbnail

# Shares of ink that must be lost. A box may leave the tips of letters; hatching leaves gaps all through a word.
LOST_OF_A_LETTER = 0.7
DIM_OF_A_WORD = 0.45
# A cell that is too low for its last line leaves the tops of the letters, which can still be made out.
LOST_TO_A_CLIP = 0.9
# Outlined letters can be read by their edges alone.
LOST_OF_AN_OUTLINE = 0.98
# Of a line's height: less of its own colour than this is a passing rule, which hides no letter.
THINNEST_GROUND = 0.3
# Text that overlaps other suspect text is drawn apart from it, in at most this many rounds.
MOST_ROUNDS = 3


def judge_painted(page: Page, suspects: list[Suspect], reader: GlyphReader) -> None:
    """Marks the characters that make no difference to the drawn page."""
    hidden: list[tuple[Character, Suspect]] = []
    for group in _rounds(_still_in_doubt(page, suspects, reader)):
        if not area(region := region_of(page, group)):
            continue
        chosen: Chosen = defaultdict(set)
        for line, _, _ in group:
            chosen[line.order].update(span.color if span.alpha else None for span in line.spans)
        diff = RenderDiff(reader, region, chosen)
        hidden += [(glyph, suspect) for suspect in group for glyph in _hidden_glyphs(suspect, diff, reader)]
    give_reasons(page, hidden, reader)


def region_of(page: Page, suspects: list[Suspect]) -> Box:
    return intersection(enclosing(suspect.line.box for suspect in suspects), (0, 0, page.width, page.height))


def _still_in_doubt(page: Page, suspects: list[Suspect], reader: GlyphReader) -> list[Suspect]:
    """Text with nothing over it is cleared by a small drawing of what is under it, if its colour is not there."""
    suspects = [_without_indent(suspect, reader) for suspect in suspects]
    uncovered = [s for s in suspects if s.under and not s.over and all(span.alpha == 255 for span in s.line.spans)]
    if not uncovered or not area(region := region_of(page, uncovered)):
        return suspects
    backdrop = _thumbnail_beneath(uncovered, reader) or draw_backdrop(reader.page, region)
    clear = {id(line) for line, _, _ in uncovered if _stands_out(line, backdrop)}
    return [suspect for suspect in suspects if id(suspect.line) not in clear]


def _stands_out(line: Line, backdrop: Drawing) -> bool:
    share = THINNEST_GROUND if line.direction == RIGHTWARD else 0  # a slanted line fills little of its box
    return not any(
        may_swallow(backdrop, span.color, _body_of((span.x0, line.y0, span.x1, line.y1), line), share)
        for span in line.spans
        if not span.text.isspace()
    )


def _without_indent(suspect: Suspect, reader: GlyphReader) -> Suspect:
    """Paint over the spaces that begin a line covers nothing."""
    line = suspect.line
    if not (suspect.over and suspect.under and line.text.startswith("  ")):
        return suspect
    inked = enclosing(glyph.box for glyph in reader.of(line) if not glyph.text.isspace())
    return suspect._replace(over=covers_among(line, [p for p in suspect.over if area(intersection(p.box, inked))]))


def _thumbnail_beneath(suspects: list[Suspect], reader: GlyphReader) -> Drawing | None:
    """The backdrop, where it is all one picture."""
    ground = suspects[0].under[-1]
    if isinstance(ground, Picture) and all(
        s.under[-1] is ground and is_within(s.line.box, ground.box) for s in suspects
    ):
        return thumbnail(ground, reader, "RGB")
    return None


def _rounds(suspects: list[Suspect]) -> list[list[Suspect]]:
    lines = [suspect.line for suspect in suspects]
    cores = [Shape(*core_of(line), order=index) for index, line in enumerate(lines)]
    met = paint_by_line(lines, cores)
    rounds: list[list[Suspect]] = [[] for _ in range(MOST_ROUNDS)]
    places: list[int] = []
    for index, suspect in enumerate(suspects):
        earlier = [core.order for core in met[index] if core.order < index]
        taken = {places[other] for other in earlier if _paint_of(lines[other]) != _paint_of(suspect.line)}
        places.append(min(set(range(MOST_ROUNDS)) - taken, default=0))
        rounds[places[-1]].append(suspect)
    return list(filter(None, rounds))


def _paint_of(line: Line) -> tuple[int, int, int]:
    return line.order, line.main.color, line.main.alpha


def _hidden_glyphs(suspect: Suspect, diff: RenderDiff, reader: GlyphReader) -> Iterator[Character]:
    line = suspect.line
    patch = diff.patch(_body_of(line.box, line))
    ink = patch.count()
    if ink.lost < LOST_OF_AN_OUTLINE * ink.total and not suspect.over and _meets(line.box, diff.outlined):
        return
    is_stencil = not line.main.alpha and all(paint.order >= TOPMOST for paint in suspect.over)
    if is_stencil and ink.lost < LOST_OF_AN_OUTLINE * ink.total:  # a sparse pattern fills little of its letters
        ink = PixelCounts(ink.total, 0, 0)
    if ink.lost or not ink.total or (suspect.over and ink.dim):
        runs = [list(run) for _, run in groupby(reader.of(line), lambda glyph: (glyph.span.color, glyph.span.alpha))]
        for run in runs:
            if len(runs) > 1:  # pale letters beside black ones are not dimmed
                patch = diff.patch(_body_of(enclosing(glyph.box for glyph in run), line))
            yield from _lost_glyphs(run, patch, suspect)
    elif not line.main.alpha:
        for span in line.spans:  # the text is a stencil for a picture or a pattern, and shows
            span.alpha = 255


def _lost_glyphs(glyphs: list[Character], patch: Patch, suspect: Suspect) -> Iterator[Character]:
    is_clipped = bool(suspect.over) and all(paint.order == CLIPPING for paint in suspect.over)
    for is_space, group in groupby(glyphs, lambda glyph: glyph.text.isspace()):
        word = [] if is_space else [(glyph, patch.count(glyph.box)) for glyph in group]
        inks = [ink for _, ink in word if ink.total]
        # Hatching, or a box drawn too low, takes only a part of each letter, so the word is judged as a whole.
        crossed = [ink.dim / ink.total for ink in inks if _is_crossed(ink)]
        is_hatched = len(crossed) > 1 and sum(crossed) > DIM_OF_A_WORD * len(crossed)
        # A glyph too thin to judge, or with no outline, goes with its word.
        is_word_lost = all(map(_is_lost, inks)) if inks else None
        for glyph, ink in word:
            if not ink.total:
                is_hidden = glyph.span.alpha < FAINT if is_word_lost is None else is_word_lost
            elif is_clipped:
                is_hidden = _is_lost(ink) and sum(each.dim for each in inks) > LOST_TO_A_CLIP * sum(
                    each.total for each in inks
                )
            else:
                is_hidden = _is_lost(ink) or (is_hatched and _is_crossed(ink) and _may_be_hatched(glyph, suspect))
            if is_hidden:
                yield glyph


def _meets(box: Box, others: list[Box]) -> bool:
    return any(area(intersection(box, other)) for other in others)


def _is_lost(ink: PixelCounts) -> bool:
    return ink.lost > LOST_OF_A_LETTER * ink.total


def _may_be_hatched(glyph: Character, suspect: Suspect) -> bool:
    """By a cover, or by other print where it has the colour of the bare paper. On a photograph it is legible."""
    if any(isinstance(paint, Picture) for paint in suspect.under):
        return False
    if not suspect.over:
        return not suspect.under
    x, _ = glyph.centre
    return any(paint.box[0] <= x <= paint.box[2] for paint in suspect.over) if suspect.line.direction[0] else True


def _is_crossed(ink: PixelCounts) -> bool:
    return ink.dim > DIM_OF_A_WORD / 2 * ink.total


def _body_of(box: Box, line: Line) -> Box:
    """Without the margins where the lines above and below have ink."""
    x0, y0, x1, y1 = box
    if abs(line.direction[0]) > abs(line.direction[1]):
        return x0, y0 + (y1 - y0) / 6, x1, y1 - (y1 - y0) / 6
    return x0 + (x1 - x0) / 6, y0, x1 - (x1 - x0) / 6, y1
