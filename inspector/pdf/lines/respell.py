"""Rewrites the lines whose characters MuPDF gives in the wrong order, or with the wrong spaces."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from inspector.model.page import MONOSPACE, Line, Page, Span
from inspector.pdf.lines.accents import COMBINING, LOOSE_ACCENT, attach_accents
from inspector.pdf.lines.circled_numbers import CIRCLE_AND_NUMBER, CIRCLES, circle_numbers
from inspector.pdf.lines.fragments import join_right_to_left
from inspector.pdf.lines.letter_spacing import SPACED_LETTERS, close_up_letters
from inspector.pdf.lines.negations import BARE_NEGATION, SLASH_BESIDE_RELATION, negate_relations
from inspector.pdf.lines.overlines import overline_decimals, rules_over, short_rules
from inspector.pdf.lines.reader import LineReader
from inspector.pdf.lines.right_to_left import in_reading_order
from inspector.pdf.lines.squared_letters import find_squared_fonts, space_squared_letters
from inspector.pdf.visibility.characters import Character, text_of
from inspector.text.characters import RIGHT_TO_LEFT
from inspector.text.indic import INDIC, in_typing_order

Fix = Callable[[list[Character]], list[Character]]
# The cosine of the steepest slope that still counts as level.
LEVEL = 0.98


def respell_lines(page: Page, reader: LineReader) -> None:
    """Each fix is tried only on the lines that a cheap test finds."""

    def fix_line(index: int, fix: Fix) -> None:
        if (line := page.lines[index]).direction[0] > LEVEL and (characters := reader.characters(line)):
            fixed = fix(characters)
            page.lines[index] = line if text_of(fixed) == line.text else reader.rewritten(line, fixed)

    def apply(fix: Fix, is_needed: Callable[[Line], object]) -> None:
        for index, line in enumerate(page.lines):
            if is_needed(line):
                fix_line(index, fix)

    whole = "\n".join([line.text for line in page.lines])
    if squared := find_squared_fonts(page.lines, whole):
        apply(space_squared_letters, lambda line: any(span.font in squared for span in line.spans))
    if SPACED_LETTERS.search(whole):
        apply(close_up_letters, lambda line: SPACED_LETTERS.search(line.text) and not line.main.style & MONOSPACE)
    if LOOSE_ACCENT.search(whole):
        apply(attach_accents, lambda line: LOOSE_ACCENT.search(line.text) and any(map(_has_accent, line.spans)))
    if ("/" in whole or not whole.isascii()) and SLASH_BESIDE_RELATION.search(whole):
        apply(negate_relations, lambda line: SLASH_BESIDE_RELATION.search(line.text) and not _is_markup(line))
    if rules := short_rules(page):
        for index, line in enumerate(page.lines):
            if over := rules_over(line, rules, page):
                fix_line(index, partial(overline_decimals, rules=over))
    if not whole.isascii():
        if any(circle in whole for circle in CIRCLES):
            apply(circle_numbers, lambda line: CIRCLE_AND_NUMBER.search(line.text))
        if RIGHT_TO_LEFT.search(whole):
            page.lines = join_right_to_left(page.lines, reader)
            apply(in_reading_order, lambda line: RIGHT_TO_LEFT.search(line.text))
        if INDIC.search(whole):
            _reorder_indic(page.lines)


def _is_markup(line: Line) -> bool:
    """Whether its slashes are those of tags or paths, which spares reading a listing by the character."""
    return line.text.isascii() and not BARE_NEGATION.search(line.text)


def _has_accent(span: Span) -> bool:
    return not span.style & MONOSPACE and not COMBINING.keys().isdisjoint(span.text)


def _reorder_indic(lines: list[Line]) -> None:
    by_font: defaultdict[str, list[Span]] = defaultdict(list)
    for span in (span for line in lines for span in line.spans if INDIC.search(span.text)):
        by_font[span.font].append(span)
    for spans in by_font.values():
        for span, text in zip(spans, in_typing_order([span.text for span in spans]), strict=True):
            span.text = text
    for line in lines:
        line.text = "".join([span.text for span in line.spans])
