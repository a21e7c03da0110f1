"""An atom is a glyph, a word or a built part of a formula, with its place and its LaTeX."""

import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from inspector.layout.math.fonts import GENERAL_SYMBOLS, alphabet_of, is_maths_font
from inspector.layout.style.typefaces import BOLD_FONT, CODE_FONT
from inspector.model.page import BOLD, ITALIC, UNMAPPED, PlacedGlyph
from inspector.text import latex
from inspector.text.join_lines import is_unspaced

# In ems: how far above the baseline fraction bars and the middles of brackets lie.
AXIS = 0.26
# In ems: letters further apart than this are in two words.
LETTER_GAP = 0.11
# In ems: a bracket that is taller is not on the baseline of its glyph.
TALL = 1.15
# Against the size of its row: an operator in larger type than this was enlarged.
ENLARGED = 1.25
OPENING, CLOSING, BARS = "([{⟨⌊⌈⟦〈\u2329", ")]}⟩⌋⌉⟧〉\u232a", "|‖∣∥"
# KaTeX and Word put these between the parts of a formula.
INVISIBLE = "\u200b\u2060\u2061\u2062\u2063\ufeff"
# An italic word this long is prose, unless what stands beside it says otherwise.
SHORTEST_ITALIC_WORD = 2


class Role(Enum):
    LETTER = auto()  # a variable in a maths font
    ITALIC = auto()  # letters in the text's italics, or a lone Greek one
    WORD = auto()  # upright letters
    NUMBER = auto()
    RELATION = auto()
    OPERATOR = auto()
    BIG_OPERATOR = auto()
    BRACKET = auto()
    PUNCTUATION = auto()
    ACCENT = auto()
    SYMBOL = auto()
    BUILT = auto()  # a fraction, root, matrix or the like
    PROSE = auto()  # never part of a formula's top level: Chinese, code and quotation marks


class Atom(Struct, gc=False, eq=False):
    latex: str
    text: str  # its plain form
    role: Role
    x0: float
    x1: float
    top: float  # of its ink
    bottom: float
    baseline: float
    size: float
    glyphs: list[PlacedGlyph]
    is_maths: bool = False  # its font or its make says so
    is_centred: bool = False  # it sits on the axis, so that its baseline depends on the size of its row
    has_scripts: bool = False

    @property
    def axis(self) -> float:
        return self.baseline - AXIS * self.size

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top


def built(written: str, text: str, role: Role, parts: Sequence[Atom], like: Atom) -> Atom:
    """One atom of several, which stands where `like` does."""
    return Atom(
        written,
        text,
        role,
        min([part.x0 for part in parts]),
        max([part.x1 for part in parts]),
        min([part.top for part in parts]),
        max([part.bottom for part in parts]),
        like.baseline,
        like.size,
        [glyph for part in parts for glyph in part.glyphs],
        role is Role.BUILT or any(part.is_maths for part in parts),
        like.is_centred,
        like.has_scripts,
    )


def centre_on(atom: Atom, axis: float) -> Atom:
    atom.baseline, atom.is_centred = axis + AXIS * atom.size, True
    return atom


def atoms_of(lines: dict[int, list[PlacedGlyph]]) -> list[Atom]:
    glyphs = [glyph for line in lines.values() for glyph in line]
    # A font that has Unicode's italic letters keeps its ASCII ones for upright text.
    unicode_fonts = {glyph.span.font for glyph in glyphs if glyph.text >= "\U0001d400"}
    has_own_letters = any(
        g.text.isalpha() and _is_variable(g.text, g.span.font, g.span.font in unicode_fonts) and _is_latin(g.text)
        for g in glyphs
    )
    is_tex = any(is_maths_font(g.span.font) and not GENERAL_SYMBOLS.search(g.span.font) for g in glyphs)
    atoms = [atom for line in lines.values() for atom in _line_atoms(line, unicode_fonts)]
    # Maths in Times or Palatino takes its letters from the text's italics.
    for atom in atoms if is_tex and not has_own_letters else ():
        if atom.role is Role.ITALIC and len(atom.text) < SHORTEST_ITALIC_WORD and _is_among_upright(atom, lines):
            atom.role, atom.is_maths = Role.LETTER, True
    # A lone bold letter is a vector or a matrix.
    for atom in atoms if is_tex else ():
        if atom.role is Role.WORD and len(atom.text) == 1 and atom.latex.startswith("\\mathbf"):
            atom.role = Role.ITALIC
    for atom in atoms:
        if atom.role is Role.BIG_OPERATOR and GENERAL_SYMBOLS.search(atom.glyphs[0].span.font):
            _size_as_its_row(atom, atoms)
    return atoms


def _size_as_its_row(operator: Atom, atoms: list[Atom]) -> None:
    """MathType makes a big operator from larger type, beside which its operands would pass for scripts."""
    beside = [
        atom.size
        for atom in atoms
        if atom.role in OPERANDS
        and operator.top < atom.axis < operator.bottom
        and abs(atom.x0 - operator.x1) < 3 * operator.size
    ]
    if beside and operator.size > ENLARGED * max(beside) > operator.size / ENLARGED**2:
        operator.size = max(beside)
        centre_on(operator, (operator.top + operator.bottom) / 2)


def _is_latin(letter: str) -> bool:
    plain, alphabet = latex.plain_letter(letter)
    return plain.isascii() and plain.islower() and not alphabet


def _is_among_upright(atom: Atom, lines: dict[int, list[PlacedGlyph]]) -> bool:
    """In an italic sentence, a and I are words."""
    line = lines[atom.glyphs[0].line]
    return atom.text not in "aAI" or 2 * sum([bool(glyph.span.style & ITALIC) for glyph in line]) < len(line) + 8


def _line_atoms(glyphs: list[PlacedGlyph], unicode_fonts: set[str]) -> Iterator[Atom]:
    run: list[PlacedGlyph] = []
    role = Role.PROSE
    for glyph in glyphs:
        span = glyph.span
        own = _role(glyph.text, span.font, span.style, span.font in unicode_fonts)
        if run and not (own is role and own in RUNNING and _touches(run[-1], glyph)):
            yield _atom(run, role)
            run = []
        if own:
            run.append(glyph)
            role = own
    if run:
        yield _atom(run, role)


OPERANDS = (Role.LETTER, Role.ITALIC, Role.WORD, Role.NUMBER, Role.RELATION)
RUNNING = (Role.WORD, Role.ITALIC, Role.NUMBER, Role.PROSE)


def _touches(before: PlacedGlyph, after: PlacedGlyph) -> bool:
    size = after.span.size
    is_alike = before.span.size == size and before.span.style == after.span.style
    return is_alike and abs(after.baseline - before.baseline) < 0.05 * size and after.x0 - before.x1 < LETTER_GAP * size


def _is_variable(letter: str, font: str, is_unicode_font: bool) -> bool:
    if letter.isascii():
        return is_maths_font(font) and not is_unicode_font and alphabet_of(font) is not None
    is_styled = latex.plain_letter(letter)[0] != letter and not "\uff00" <= letter <= "\uffef"
    return is_styled or (is_maths_font(font) and not GENERAL_SYMBOLS.search(font) and not is_unspaced(letter))


@lru_cache(maxsize=8192)
def _role(sign: str, font: str, style: int, is_unicode_font: bool) -> Role | None:
    """None for a space."""
    if sign.isspace() or sign in INVISIBLE:
        return None
    if CODE_FONT.search(font) and not is_maths_font(font):
        return Role.PROSE
    if (sign in latex.ACCENTS and sign != "~") or sign == "\u0338":
        return Role.ACCENT
    if sign in latex.BIG_OPERATORS:
        return Role.BIG_OPERATOR
    if sign.isalpha():
        if _is_variable(sign, font, is_unicode_font):
            return Role.LETTER
        if is_unspaced(sign):
            return Role.PROSE
        return Role.ITALIC if style & ITALIC or sign in latex.GREEK else Role.WORD
    if sign.isdecimal():
        return Role.NUMBER
    if sign in OPENING + CLOSING + BARS:
        return Role.BRACKET
    if sign in latex.RELATIONS or sign == "~":
        return Role.RELATION
    if sign in latex.OPERATORS or sign == "/":
        return Role.OPERATOR
    if sign in ".,;:!?":
        return Role.PUNCTUATION
    return Role.PROSE if is_unspaced(sign) or sign in '“”‘"«»—©®$€£' else Role.SYMBOL


def _atom(glyphs: list[PlacedGlyph], role: Role) -> Atom:
    first, span = glyphs[0], glyphs[0].span
    text = "".join(
        [latex.plain_letter(g.text)[0] if g.text >= "\U0001d400" or g.text == "ℎ" else g.text for g in glyphs]
    )
    top, bottom = min([glyph.top for glyph in glyphs]), max([glyph.bottom for glyph in glyphs])
    is_maths = role is Role.LETTER or (is_maths_font(span.font) and role is not Role.PROSE)
    written = _written("".join([glyph.text for glyph in glyphs]), role, span.font, span.style)
    if text in ("φ", "ϕ"):  # fonts disagree on which is which; the straight one has an ascender
        written = written.replace("varphi", "phi").replace(
            "phi", "phi" if first.baseline - top > 0.56 * span.size else "varphi"
        )
    atom = Atom(written, text, role, first.x0, glyphs[-1].x1, top, bottom, first.baseline, span.size, glyphs, is_maths)
    hangs = top > first.baseline - 0.15 * span.size and bottom - top > 0.5 * span.size  # as TeX's large glyphs do
    if role in (Role.BIG_OPERATOR, Role.BRACKET) and (hangs or bottom - top > TALL * span.size):
        return centre_on(atom, (top + bottom) / 2)
    return atom


@lru_cache(maxsize=8192)
def _written(signs: str, role: Role, font: str, style: int) -> str:
    is_bold = bool(style & BOLD or BOLD_FONT.search(font) or "Medium" in font)
    if role is Role.PROSE:
        return latex.text(signs)
    if signs in ("∣", "∥", "\\"):  # fonts name these for their other use
        return {"∣": "|", "∥": "\\|"}.get(signs, "\\setminus")
    if role is Role.WORD and signs.isascii():
        return f"\\{signs}" if signs in latex.FUNCTION_NAMES else f"\\{'mathbf' if is_bold else 'mathrm'}{{{signs}}}"
    if role is Role.WORD:
        return latex.text(signs)
    written = latex.joined(list(map(_symbol, signs)))
    if role is Role.LETTER and signs.isascii() and (alphabet := alphabet_of(font)):
        return f"\\{alphabet}{{{written}}}"
    return (
        f"\\boldsymbol{{{written}}}" if is_bold and role in (Role.LETTER, Role.ITALIC) and signs < "\u2100" else written
    )


def _symbol(sign: str) -> str:
    letter, *accents = list(unicodedata.normalize("NFD", sign) if sign.isalpha() else sign)
    if len(accents) == 1 and accents[0] in latex.ACCENTS:
        return f"{latex.ACCENTS[accents[0]]}{{{latex.symbol(letter)}}}"
    return UNMAPPED if "\ue000" <= sign <= "\uf8ff" else latex.symbol(sign)
