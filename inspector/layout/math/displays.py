"""Gives formulas that stand alone their numbers, and joins the aligned lines of one display."""

from collections.abc import Iterator

from inspector.layout.math.atoms import Atom, Role, built
from inspector.layout.math.linear import joined
from inspector.layout.math.runs import EQUATION_NUMBER, SIGNS, Formula, parts_of
from inspector.model.page import UNMAPPED
from inspector.text import latex

# In ems: the widest space between the lines of one display, and how exactly their relations line up.
LINE_GAP, ALIGNED = 1.15, 0.1
# In ems from the axis: nearer than the next line's ink, and further than a fraction's parts begin.
SCRAP = 0.55
# In atoms, as in (A.12.3).
LONGEST_NUMBER = 8


def join_displays(formulas: list[Formula], rows: list[list[Atom]]) -> list[Formula]:
    numbers = [number for row in rows for number in _numbers_in(row)]
    found = [formula for formula in formulas if not formula.is_alone]
    displays: list[list[Formula]] = []
    for formula in sorted((each for each in formulas if each.is_alone), key=lambda each: each.whole.baseline):
        formula = formula._replace(number=_number_of(formula.whole, numbers, formulas))
        display = next((lines for lines in reversed(displays) if _goes_on(lines, formula)), None)
        if display is None:
            displays.append(display := [])
        display.append(formula)
    for lines in displays:
        whole = lines[0].whole if len(lines) == 1 else _aligned(lines)
        number = next((line.number for line in lines if line.number), None) or _number_of(whole, numbers, formulas)
        found.append(Formula(whole, lines[0].bases, True, number))
    return _with_scraps(found, rows)


def _with_scraps(formulas: list[Formula], rows: list[list[Atom]]) -> list[Formula]:
    """A display takes in the scraps that reach into it. They show that it was misread, so its LaTeX is void."""
    used = {glyph.index for each in formulas for atom in (each.whole, each.number) if atom for glyph in atom.glyphs}
    scraps = [
        row for row in rows if all(len(atom.text) < 3 or atom.role not in (Role.WORD, Role.PROSE) for atom in row)
    ]
    strays = [
        atom for row in scraps for atom in row if atom.glyphs[0].index not in used and atom.role is not Role.PUNCTUATION
    ]
    kept, waiting = [], sorted(formulas, key=lambda each: len(each.whole.glyphs))
    while waiting:
        formula = waiting.pop()
        while formula.is_alone:
            whole = formula.whole
            others = [each for each in waiting if each.is_alone and _intrudes(each.whole, whole)]
            parts = [atom for atom in strays if _intrudes(atom, whole)] + [each.whole for each in others]
            if not parts:
                break
            waiting, strays = (
                [each for each in waiting if each not in others],
                [each for each in strays if each not in parts],
            )
            formula = formula._replace(whole=built(UNMAPPED, "", Role.BUILT, [whole, *parts], whole))
        kept.append(formula)
    return kept


def _intrudes(atom: Atom, whole: Atom) -> bool:
    is_off_line = abs(atom.axis - whole.axis) > whole.size / 3
    is_near = (
        atom.top < max(whole.bottom, whole.axis + SCRAP * whole.size)
        and min(whole.top, whole.axis - SCRAP * whole.size) < atom.bottom
    )
    return is_off_line and is_near and atom.x0 < whole.x1 + whole.size / 2 and whole.x0 - whole.size / 2 < atom.x1


def _numbers_in(row: list[Atom]) -> Iterator[Atom]:
    """Not only at its end, since a row goes on in the next column."""
    for part in parts_of(row) if any(atom.text[:1] in "(（" for atom in row) else ():
        if len(part) <= LONGEST_NUMBER and part[0].text[:1] in "(（" and not any(a.role is Role.LETTER for a in part):
            number = joined(part)
            yield from [number] if EQUATION_NUMBER.fullmatch(number.text) else []


def _number_of(whole: Atom, numbers: list[Atom], formulas: list[Formula]) -> Atom | None:
    """The first to its right, unless another formula stands between them. Each is given out once."""
    beside = [number for number in numbers if number.x0 > whole.x1 and whole.top < number.axis < whole.bottom]
    number = min(beside, key=lambda each: each.x0, default=None)
    if number is None or number.glyphs[0].index - max([glyph.index for glyph in whole.glyphs]) > 60:
        return None
    if any(
        whole.x1 < each.whole.x0 < number.x0 and each.whole.top < number.axis < each.whole.bottom for each in formulas
    ):
        return None
    numbers.remove(number)
    return number


def _relation(formula: Formula) -> Atom | None:
    return next((atom for atom in formula.bases if atom.role is Role.RELATION), None)


def _goes_on(lines: list[Formula], formula: Formula) -> bool:
    last, whole = lines[-1].whole, formula.whole
    if not (0 < whole.top - last.bottom < LINE_GAP * whole.size and whole.x0 < last.x1 and last.x0 < whole.x1):
        return False
    if formula.number and any(line.number for line in lines):
        return False
    if formula.bases[0].role in SIGNS and whole.x0 > lines[0].whole.x0 + whole.size / 2:
        return True
    above, own = _relation(lines[-1]), _relation(formula)
    is_flush = abs(whole.x0 - last.x0) < ALIGNED * whole.size
    is_tight = whole.top - last.bottom < (0.75 if is_flush else LINE_GAP) * whole.size
    return bool(above and own and is_tight and abs(above.x0 - own.x0) < ALIGNED * whole.size)


def _aligned(lines: list[Formula]) -> Atom:
    written = []
    for line in lines:
        relation = line.bases[0] if line.bases[0].role in SIGNS and line is not lines[0] else _relation(line)
        at = line.bases.index(relation) if relation else 0
        written.append(latex.joined([joined(line.bases[:at]).latex if at else "", "&", joined(line.bases[at:]).latex]))
    body = "\\\\ ".join(written)
    wholes = [line.whole for line in lines]
    text = "".join(
        [
            ("" if not at else " " if line.bases[0].role in SIGNS else "; ") + line.whole.text
            for at, line in enumerate(lines)
        ]
    )
    return built(latex.environment("aligned", body), text, Role.BUILT, wholes, wholes[0])
