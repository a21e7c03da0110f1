"""Puts each formula into the page's lines as one span, in place of its glyphs."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from inspector.layout.math.atoms import INVISIBLE
from inspector.layout.math.runs import EQUATION_NUMBER, Formula
from inspector.model.page import BOLD, DISPLAYED, ITALIC, UNMAPPED, Line, PlacedGlyph, Span
from inspector.text import latex
from inspector.text.join_lines import is_unspaced

# In ems: the gap that reads as a space, the widest within a line, and how far its parts' baselines differ.
WORD_GAP, WIDEST_GAP, SAME_BASELINE = 0.15, 0.9, 0.25
# In ems: a line's box above and below its baseline.
ASCENT, DESCENT = 0.8, 0.2
DOUBTFUL = re.compile(rf"{UNMAPPED}|\\surd|[╭╮╰╯⏟⏞]|[=+-]\{{\}}[_^]")


def lines_with_formulas(lines: list[Line], glyphs: dict[int, list[PlacedGlyph]], formulas: list[Formula]) -> list[Line]:
    """A formula in a sentence that has a glyph with no known meaning stays as it was."""
    formulas = [formula for formula in formulas if formula.is_alone or _is_sure(formula.whole.latex)]
    taken = [[*formula.whole.glyphs, *(formula.number.glyphs if formula.number else ())] for formula in formulas]
    gone = {glyph.index for group in taken for glyph in group}
    touched = {glyph.line for group in taken for glyph in group}
    parts = [(index, part) for index in touched for part in _rest(lines[index], glyphs[index], gone)]
    for formula in formulas:
        first = min([glyph.line for glyph in formula.whole.glyphs])
        parts.append((first, _formula_line(formula, lines[first].order)))
    parts += [(index, lines[index]) for index in glyphs if index not in touched]
    kept = [(index, line) for index, line in enumerate(lines) if index not in glyphs]
    return [line for _, line in sorted([*kept, *_rejoined(parts)], key=lambda each: (each[0], each[1].x0))]


def _is_sure(written: str) -> bool:
    """A radical with no bar, or a script with no symbol after an operator, is what a misread formula leaves."""
    return not DOUBTFUL.search(written)


def _rest(line: Line, glyphs: list[PlacedGlyph], gone: set[int]) -> Iterator[Line]:
    for is_gone, group in groupby(glyphs, lambda glyph: glyph.index in gone):
        run = list(group)
        if is_gone or not (inked := [at for at, glyph in enumerate(run) if glyph.text.strip(INVISIBLE).strip()]):
            continue
        spans = []
        for _, same in groupby(run[inked[0] : inked[-1] + 1], lambda glyph: id(glyph.span)):
            part = list(same)
            text = "".join([glyph.text for glyph in part])
            end = part[-2] if len(part) > 1 and part[-1].text == " " else part[-1]  # a gap may part two cells
            spans.append(replace(part[0].span, text=text, x0=part[0].x0, x1=end.x1))
        yield _line(spans, line.order)


def _formula_line(formula: Formula, order: int) -> Line:
    whole, number = formula.whole, formula.number
    written, text = whole.latex, whole.text
    if not _is_sure(written):  # its structure is wrong too, so only its characters are kept
        drawn = sorted(whole.glyphs, key=lambda glyph: glyph.index)
        written, text = UNMAPPED, "".join([latex.plain_letter(glyph.text)[0] for glyph in drawn])
    if number and (found := EQUATION_NUMBER.fullmatch(number.text)):
        written, text = f"{written}\\tag{{{found[1].replace('−', '-')}}}", f"{text} {number.text}"
    like = max(whole.glyphs, key=lambda glyph: glyph.span.size).span
    is_displayed = formula.is_alone and (number is not None or "\\begin{aligned}" in written or UNMAPPED in written)
    style = like.style & ~(BOLD | ITALIC) | DISPLAYED * is_displayed
    right = (number or whole).x1
    span = replace(
        like, text=text, x0=whole.x0, x1=right, baseline=whole.baseline, size=whole.size, style=style, latex=written
    )
    line = _line([span], order)
    if formula.is_alone:
        line.y0, line.y1 = min(line.y0, whole.top), max(line.y1, whole.bottom)
    return line


def _rejoined(parts: list[tuple[int, Line]]) -> Iterator[tuple[int, Line]]:
    """Each formula with the text on either side of it."""
    rows: list[list[tuple[int, Line]]] = []
    for part in sorted(parts, key=lambda part: part[1].x0):
        row = next((row for row in reversed(rows) if _follows(row[-1][1], part[1])), None)
        if row is None:
            rows.append(row := [])
        row.append(part)
    for row in rows:
        if len(row) == 1:
            yield row[0]
            continue
        spans, last = list(row[0][1].spans), row[0][1]
        for _, line in row[1:]:
            is_chinese = is_unspaced(last.text[-1]) or is_unspaced(line.text[0])
            is_apart = (
                line.x0 - last.x1 > WORD_GAP * line.main.size
                and line.text[0] not in " .,;:)"
                and last.text[-1] not in " ("
            )
            if is_apart and not is_chinese:
                spans.append(Span(" ", last.x1, line.x0, line.main.baseline, line.main.size, line.main.font))
            spans, last = spans + line.spans, line
        yield min([index for index, _ in row]), _line(spans, row[0][1].order)


def _follows(before: Line, after: Line) -> bool:
    size = max(before.main.size, after.main.size)
    return (
        bool(before.spans[-1].latex or after.spans[0].latex)
        and abs(before.main.baseline - after.main.baseline) < SAME_BASELINE * size
        and -size / 2 < after.x0 - before.x1 < WIDEST_GAP * size
    )


def _line(spans: list[Span], order: int) -> Line:
    main = max(spans, key=lambda span: (not span.latex and not span.text.isspace(), len(span.text) * span.size**3))
    top, bottom = main.baseline - ASCENT * main.size, main.baseline + DESCENT * main.size
    return Line(
        "".join([span.text for span in spans]), spans[0].x0, top, spans[-1].x1, bottom, spans, main, order=order
    )
