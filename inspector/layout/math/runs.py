"""Tells which stretches of a row are formulas, and which are the prose around them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from inspector.layout.math.atoms import CLOSING, OPENING, Atom, Role
from inspector.layout.math.fonts import GENERAL_SYMBOLS, is_maths_font
from inspector.layout.math.linear import QUAD, WORD_GAP, joined
from inspector.text import latex

# Words that stand beside a sign in prose, as in "is ≤ 5", or end a symbol, as in "the nth".
PROSE_WORDS = frozenset(
    "a A I an all and any are as at be but by can do for has if in is it its no not of on one or our so the to two was "  # noqa: SIM905
    "we For If In Let The We s th st nd rd".split()
)
MATHS_WORDS = latex.FUNCTION_NAMES | {"mod", "tr", "Tr", "diag", "rank", "sgn", "argmax", "argmin", "Re", "Im"}
SIGNS = (Role.RELATION, Role.OPERATOR)
WORDS = (Role.WORD, Role.ITALIC)
ARITHMETIC = {Role.NUMBER, Role.OPERATOR, Role.PUNCTUATION}
# In ems: less than any space between words.
GLUED = 0.2
# In ems: the least that TeX leaves before an equation's number.
NUMBER_GAP = 0.45
# A display may hold this many words of its own, such as "for all".
MOST_DISPLAYED_WORDS = 3
ITEM_LABEL = re.compile(r"\(?\d{1,2}\)")
# Its raised and lowered letters are no scripts. The E may have gone to a row of its own.
TEX_LOGO = re.compile(r"^T?E?X2[εϵ]|LATE?X")
SCRIPTS = re.compile("[^A-Za-z].*")
EQUATION_NUMBER = re.compile(r"[(（]\s*([A-Z]?[.-]?\d{1,3}(?:[.\-−–]\d{1,3})*[a-z]?['′]?)\s*[)）]")


class Formula(NamedTuple):
    whole: Atom
    bases: list[Atom]
    is_alone: bool  # nothing else stands in its row
    number: Atom | None = None


def find_formulas(row: list[Atom]) -> Iterator[Formula]:
    for stretch in _stretches(row):
        if count := _label_length(stretch):
            yield from (formula._replace(is_alone=False) for formula in find_formulas(stretch[count:]))
            continue
        words = [atom for atom in stretch if _is_word(atom)]
        has_prose = any(atom.role is Role.PROSE for atom in stretch)
        if (_is_display(stretch, words) and not has_prose and _is_formula(stretch)) or _is_result(row):
            yield Formula(joined(stretch), stretch, True)
            continue
        for run in _runs(stretch):
            if (run := _trimmed(run)) and _is_formula(run):
                is_alone = all(atom in run or atom.role is Role.PUNCTUATION for atom in stretch)
                yield Formula(joined(run), run, is_alone)


def _is_result(row: list[Atom]) -> bool:
    """Whether it is a line such as "= 0", which ends a calculation."""
    return row[0].text == "=" and row[-1].role is Role.NUMBER and {atom.role for atom in row[1:]} <= ARITHMETIC


def _label_length(stretch: list[Atom]) -> int:
    """How many atoms at its start are an item's number, such as (2) or 2)."""
    for count in 2, 3:
        if len(stretch) > count + 2 and ITEM_LABEL.fullmatch("".join([atom.text for atom in stretch[:count]])):
            return count * (stretch[count].role not in (*SIGNS, Role.PUNCTUATION))
    return 0


def parts_of(row: list[Atom]) -> list[list[Atom]]:
    """Cut at wide gaps, and before the number of an equation that fills its column."""
    starts = [at for at in range(1, len(row)) if row[at].x0 - row[at - 1].x1 > QUAD * row[at].size]
    parts = []
    for start, end in pairwise([0, *starts, len(row)]):
        part = row[start:end]
        ends_in_number = len(part) > 4 and part[-1].text == ")" and part[-3].text == "(" and part[-2].text.isdecimal()
        is_numbered = ends_in_number and _gap(part, len(part) - 3) > NUMBER_GAP and part[-4].role not in SIGNS
        parts += [part[:-3], part[-3:]] if is_numbered else [part]
    return parts


def _stretches(row: list[Atom]) -> Iterator[list[Atom]]:
    """The row, cut at gaps as wide as a gutter or a table's, unless they part the statements of one display."""
    parts = parts_of(row)
    stretch = parts[0]
    for part in parts[1:]:
        is_next = 0 < part[0].glyphs[0].index - max([glyph.index for glyph in stretch[-1].glyphs]) < 30
        is_linked = part[0].role in SIGNS or stretch[-1].role in SIGNS or stretch[-1].text in ",;"
        is_short = sum(map(_is_word, part)) < MOST_DISPLAYED_WORDS > sum(map(_is_word, stretch))
        is_listed = stretch[-1].text == "," and stretch[-1].is_maths and part[0].role in (Role.LETTER, Role.ITALIC)
        is_condition = _is_word(part[0]) or _is_word(stretch[-1])
        is_number = EQUATION_NUMBER.fullmatch("".join([atom.text for atom in part]))
        if (
            is_next
            and (is_short or is_listed)
            and not is_number
            and _has_relation(stretch)
            and (is_linked or is_condition)
        ):
            stretch = stretch + part
        else:
            yield stretch
            stretch = part
    yield stretch


def _has_relation(atoms: list[Atom]) -> bool:
    return any(atom.role is Role.RELATION for atom in atoms)


def _is_word(atom: Atom) -> bool:
    return atom.role in WORDS and len(atom.text) > 1 and atom.text not in MATHS_WORDS and not atom.has_scripts


def _is_display(stretch: list[Atom], words: list[Atom]) -> bool:
    """A short last line of a paragraph has its words at the ends, where a display has them within."""
    ends = [atom for atom in stretch if atom.role is not Role.PUNCTUATION]
    if not ends or ends[-1].text == "-" or len(words) > MOST_DISPLAYED_WORDS or len(stretch) < 3 * len(words) + 2:
        return False
    return all(
        not _is_word(atom) or _belongs(stretch, stretch.index(atom)) for atom in (ends[0], ends[-1])
    ) and not any(atom.text in PROSE_WORDS and _gap(stretch, stretch.index(atom)) < QUAD / 2 for atom in words)


def _gap(atoms: list[Atom], index: int) -> float:
    """Before the atom at `index`, in ems."""
    return (atoms[index].x0 - atoms[index - 1].x1) / atoms[index].size if 0 < index < len(atoms) else 9.0


def _runs(stretch: list[Atom]) -> Iterator[list[Atom]]:
    run: list[Atom] = []
    depth = 0
    for index, atom in enumerate(stretch):
        is_spaced = _gap(stretch, index + 1) > WORD_GAP + 0.03
        ends_clause = (
            atom.role is Role.PUNCTUATION and not atom.is_maths and is_spaced and depth <= 0 and atom.text != "!"
        )
        is_hyphen = atom.text in "-–" and not atom.is_maths and any(map(_is_word, stretch[index + 1 : index + 2]))
        is_outside = atom.role is Role.PROSE or (atom.role in WORDS and not _belongs(stretch, index))
        if (
            is_outside
            or is_hyphen
            or (ends_clause and not _is_ratio(stretch, index))
            or atom.text in "’•"
            or _is_leader(stretch, index)
        ):
            yield run
            run, depth = [], 0
        else:
            run.append(atom)
            depth += (atom.text[:1] in OPENING) - (atom.text[:1] in CLOSING) if atom.role is Role.BRACKET else 0
    yield run


def _is_leader(stretch: list[Atom], index: int) -> bool:
    return stretch[index].text == "." and [atom.text for atom in stretch[index : index + 5]] == ["."] * 5


def _is_ratio(stretch: list[Atom], index: int) -> bool:
    """A colon with space on both sides is a relation, and a row of dots an ellipsis."""
    sign = stretch[index].text
    beside = [atom.text for atom in stretch[max(index - 1, 0) : index + 2]]
    return (sign == ":" and _gap(stretch, index) > GLUED) or (sign == "." and beside.count(".") > 1)


def _belongs(stretch: list[Atom], index: int) -> bool:
    """Whether letters of a text font are a name or a variable in a formula."""
    atom = stretch[index]
    before = stretch[index - 1] if index else None
    after = stretch[index + 1] if index + 1 < len(stretch) else None
    is_italic = atom.role is Role.ITALIC
    is_function = SCRIPTS.sub("", atom.text) in MATHS_WORDS and (after is not None or atom.has_scripts)
    if is_function or (atom.has_scripts and (atom.is_maths or is_italic) and len(atom.text) < 12):
        return True
    is_among_italics = any(each and each.role is Role.ITALIC and len(each.text) > 2 for each in (before, after))
    if is_italic and len(atom.text) == 2 and atom.text not in PROSE_WORDS and not is_among_italics:
        return True
    if len(atom.text) == 1 and (is_italic or atom.is_maths) and atom.text not in "aAI":
        return True
    glued = [each for each, at in ((before, index), (after, index + 1)) if each and _gap(stretch, at) < GLUED]
    if len(atom.text) == 1 and len(glued) == 2 and all(each.role is Role.BRACKET and each.is_maths for each in glued):
        return True
    signs = [each for each in (before, after) if each and each.role in SIGNS and (each.is_maths or each.text in "=+")]
    if atom.text in PROSE_WORDS and not (len(atom.text) == 1 and (signs or (is_italic and glued))) and not is_italic:
        return bool(after in glued and after and after.text[0] in OPENING)
    if (
        after in glued
        and after
        and after.role is not Role.PUNCTUATION
        and after.text not in "-–’"
        and after.text[0] not in CLOSING
    ):
        return after.role not in (Role.PROSE, Role.WORD) or len(atom.text) < 3
    if before in glued and before and before.is_maths and before.role is not Role.BRACKET:
        return True
    is_operand = before in signs and index > 1 and stretch[index - 2].is_maths and stretch[index - 1].is_maths
    is_name = is_operand or len(atom.text) <= 4 or not atom.text[1:].islower() or atom.is_maths
    is_enclosed = len(glued) == 2 and len(atom.text) <= 4 and (is_italic or atom.text.isupper())
    is_symbol = (
        (is_italic or atom.has_scripts)
        and len(atom.text) <= 3
        and any(each and each.is_maths for each in (before, after))
    )
    return (bool(signs) and is_name) or is_enclosed or (is_symbol and atom.text not in PROSE_WORDS)


def _trimmed(run: list[Atom]) -> list[Atom]:
    """Without the sentence's own punctuation, brackets and numbers at its ends."""
    if run and not run[0].is_maths and _label_length(run) == 3 and run[3].role is Role.LETTER:
        run = run[3:]
    while run:
        first, last = run[0], run[-1]
        signs = [atom.text[0] for atom in run if atom.role is Role.BRACKET]
        balance = sum([sign in OPENING for sign in signs]) - sum([sign in CLOSING for sign in signs])
        if (
            (last.role is Role.PUNCTUATION and last.text != "!")
            or (last.text in CLOSING and balance < 0 and not last.is_maths)
            or (last.text in OPENING and not last.is_maths)
            or _is_loose_number(run, len(run) - 1)
        ):
            run = run[:-1]
        elif (
            first.role is Role.PUNCTUATION
            or first.text in CLOSING
            or _is_loose_number(run, 0)
            or (first.text in OPENING and balance > 0 and not first.is_maths and len(signs) == 1)
        ):
            run = run[1:]
        else:
            break
    return run


def _is_loose_number(run: list[Atom], index: int) -> bool:
    if len(run) < 2 or run[index].role is not Role.NUMBER or run[index].is_maths:
        return False
    neighbour = run[index - 1 if index else 1]
    return neighbour.role in (Role.LETTER, Role.ITALIC) and _gap(run, index or 1) > WORD_GAP + 0.05


def _is_formula(run: list[Atom]) -> bool:
    """A lone sign, a unit's Greek letter or a sum of money is as well said in plain characters."""
    roles = [atom.role for atom in run]
    if TEX_LOGO.search("".join([glyph.text for atom in run for glyph in atom.glyphs])):
        return False
    if Role.BUILT in roles or (Role.BIG_OPERATOR in roles and len(run) > 1):
        return True
    letters = [atom for atom in run if atom.role is Role.LETTER or (atom.has_scripts and _has_maths_letter(atom))]
    if len(run) == 1 and not run[0].has_scripts and not is_maths_font(run[0].glyphs[0].span.font):
        return False  # an italic initial, as in E. coli
    if len(run) == 1 and run[0].text in latex.GREEK:
        return False
    if letters:
        is_unit = all(atom.text in "µμΩ" for atom in letters) and Role.WORD in roles
        return not (is_unit and not _has_relation(run)) and not (
            len(run) == 2 and Role.WORD in roles and not letters[0].text.isascii()
        )
    has_scripts = any(atom.has_scripts for atom in run)
    variables = [atom for atom in run if atom.role is Role.ITALIC and (len(atom.text) <= 2 or atom.has_scripts)]
    has_maths_sign = any(atom.role in SIGNS and atom.is_maths and not _is_general(atom) for atom in run)
    is_typeset = any(atom.is_maths and not _is_general(atom) for atom in run)
    if (
        is_typeset
        and Role.NUMBER in roles
        and (
            _has_maths_script(run)
            or (
                roles[0] is roles[-1] is Role.BRACKET
                and len(run) > 4
                and any(a.text == "," and a.is_maths for a in run)
            )
        )
    ):
        return True
    if _has_relation(run[1:-1]):
        terms = sum([role in (Role.NUMBER, Role.ITALIC, Role.SYMBOL) for role in roles])
        return (
            len(variables) > 1
            or (has_scripts and bool(variables))
            or (has_maths_sign and terms > 1 and (terms > 2 or bool(variables)))
        )
    return has_maths_sign and len(run) > 2 and bool(variables)


def _has_maths_script(run: list[Atom]) -> bool:
    return any(atom.role is Role.NUMBER and atom.has_scripts and atom.is_maths and "^{-" in atom.latex for atom in run)


def _has_maths_letter(atom: Atom) -> bool:
    return (
        any(glyph.text.isalpha() and glyph.span.font != atom.glyphs[0].span.font for glyph in atom.glyphs)
        and atom.is_maths
    )


def _is_general(atom: Atom) -> bool:
    return any(GENERAL_SYMBOLS.search(glyph.span.font) for glyph in atom.glyphs)
