"""Writes the atoms of one row in order, each with its superscripts and subscripts."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from inspector.layout.math.atoms import AXIS, Atom, Role, built
from inspector.model.page import UNMAPPED
from inspector.text import latex
from inspector.text.scripts import in_script

LEFT = attrgetter("x0")
# In ems: how far an atom may stray from the baseline of its row.
LEVEL, LEVEL_OF_SMALL, LEVEL_OF_LARGE = 0.16, 0.06, 0.35
# Against the size of its row.
SMALL = 0.88
# In ems: gaps that were put there on purpose, and the one between words.
QUAD, WORD_GAP = 0.9, 0.2
# In points: scripts of scripts get no smaller than this.
SMALLEST = 7.5
PRIMES = re.compile("'+")
SIMPLE = re.compile(r"[^\W_]+|\d+\.\d+|\([^()]*\)|.")
NEGATED = {"=": r"\neq", r"\in": r"\notin", r"\mid": r"\nmid", "|": r"\nmid"}
# TeX builds these from several glyphs.
COMPOSED = {
    "\\cdot\\cdot\\cdot": "\\cdots",
    "...": "\\ldots",
    "-\\to": "\\longrightarrow",
    "\\leftarrow-": "\\longleftarrow",
    "\\leftarrow\\to": "\\longleftrightarrow",
    "=\\Rightarrow": "\\Longrightarrow",
    "\\Leftarrow=": "\\Longleftarrow",
    "\\Leftarrow\\Rightarrow": "\\Longleftrightarrow",
    "\\mapsto\\to": "\\mapsto",
    "\\mapsto\\longrightarrow": "\\longmapsto",
    "\\hookrightarrow\\to": "\\hookrightarrow",
}
COMPOSITE = re.compile("|".join([re.escape(parts) + "(?![a-z])" * parts[-1].isalpha() for parts in COMPOSED]))


def rise_of(atom: Atom, baseline: float, size: float) -> float:
    """In ems: how far the atom stands above a row."""
    return (baseline - AXIS * size - atom.axis if atom.is_centred else baseline - atom.baseline) / size


def is_level(atom: Atom, baseline: float, size: float) -> bool:
    is_small = atom.size < SMALL * size and not atom.is_centred
    leeway = LEVEL_OF_SMALL if is_small else LEVEL_OF_LARGE if atom.role is Role.BIG_OPERATOR else LEVEL
    return abs(rise_of(atom, baseline, size)) < leeway


def main_line(atoms: Sequence[Atom]) -> tuple[float, float]:
    """The baseline and the size of the row that the atoms, in order, make."""
    # A pair of tall brackets comes from a font of one size, whatever it encloses.
    tall = [atom for atom in atoms if atom.is_centred and atom.role is Role.BRACKET]
    size = max([atom.size for atom in atoms if len(tall) < 2 or atom not in tall] or [tall[0].size])
    large = [atom for atom in atoms if atom.size >= SMALL * size or atom.is_centred]
    first = large[1] if len(large) > 1 and large[0].role is Role.BIG_OPERATOR else large[0]
    return first.axis + AXIS * size if first.is_centred else first.baseline, size


def linear(atoms: Sequence[Atom]) -> Atom:
    """One atom of a row's."""
    bases = with_scripts(atoms)
    return bases[0] if len(bases) == 1 else joined(bases)


def with_scripts(atoms: Sequence[Atom]) -> list[Atom]:
    """The atoms that stand on the row's baseline, each having taken in its scripts."""
    atoms = sorted(atoms, key=LEFT)
    baseline, size = main_line(atoms)
    groups: list[tuple[Atom | None, list[Atom], list[Atom]]] = []
    for atom in atoms:
        _, above, below = groups[-1] if groups else (None, [], [])
        host = next((side for side in (above, below) if side and _is_script_of(atom, side)), None)
        if host is not None:
            host.append(atom)
        elif is_level(atom, baseline, size):
            groups.append((atom, [], []))
        else:
            if not groups or (not above and not below and _leads_next(atom, groups[-1][0])):
                groups.append((None, [], []))
            _, above, below = groups[-1]
            (above if rise_of(atom, baseline, size) > 0 else below).append(atom)
    return [_scripted(*group, baseline, size) for group in groups]


def joined(bases: Sequence[Atom]) -> Atom:
    written, text = [bases[0].latex], bases[0].text
    size = max([atom.size for atom in bases])
    for before, atom in pairwise(bases):
        gap = (atom.x0 - before.x1) / size
        has_word = any(each.latex.startswith(("\\mathrm", "\\text")) for each in (before, atom))
        is_signed = any(each.role in (Role.RELATION, Role.OPERATOR, Role.PUNCTUATION) for each in (before, atom))
        if gap > QUAD or (gap > WORD_GAP and has_word and not is_signed):
            written.append("\\quad" if gap > QUAD else "\\ ")
        written.append(atom.latex)
        text += " " * (gap > LEVEL or (Role.BUILT in (before.role, atom.role) and not is_signed)) + atom.text
    whole = latex.joined(written)
    whole = COMPOSITE.sub(lambda found: COMPOSED[found[0]] + " ", whole)
    row = built(whole.rstrip(), text, Role.SYMBOL, bases, bases[0])
    (row.baseline, row.size), row.is_centred = main_line(bases), all(atom.is_centred for atom in bases)
    return row


def grouped(text: str) -> str:
    """A plain form in brackets, unless it is a single term."""
    return text if SIMPLE.fullmatch(text) else f"({text})"


def _is_script_of(atom: Atom, scripts: list[Atom]) -> bool:
    """A script of a script may cross the baseline."""
    size, last = scripts[0].size, scripts[-1]
    is_adjacent = -0.3 * size < atom.x0 - last.x1 < 0.3 * size
    is_smaller = atom.size < SMALL * size and not atom.is_centred and not scripts[0].is_centred
    return is_adjacent and is_smaller and -0.45 < rise_of(atom, scripts[0].baseline, size) < 0.6


def _leads_next(script: Atom, base: Atom | None) -> bool:
    """Whether it stands apart from the atom before it, as a mass number or a note's mark does."""
    return base is not None and script.x0 - base.x1 > WORD_GAP * base.size and base.role is not Role.BIG_OPERATOR


def _scripted(base: Atom | None, above: list[Atom], below: list[Atom], baseline: float, size: float) -> Atom:
    if base and not above and not below:
        return base
    parts = [*above, *below]
    if base is None:
        base = replace(parts[0], latex="{}", text="", role=Role.SYMBOL, glyphs=[], baseline=baseline, size=size)
        base.is_centred = False
    written, text = (
        (f"{{{base.latex}}}" if base.has_scripts or (base.latex[-1:] == "}" and base.latex[0] == "^") else base.latex),
        base.text,
    )
    scripts = [(sign, linear(side)) for sign, side in (("_", below), ("^", above)) if side]
    for sign, script in sorted(scripts, key=lambda each: not PRIMES.fullmatch(each[1].latex)):
        if sign == "^" and PRIMES.fullmatch(script.latex):
            written, text = written + script.latex, text + script.text
        else:
            inner = script.latex.replace("'", "\\prime ") if script.latex[0] == "'" else script.latex
            written += f"{sign}{{{inner.strip()}}}"
            text += in_script(script.text.replace(" ", ""), sign == "^") or sign + grouped(script.text)
    # A script as large as its symbol is a piece of another row.
    if any(part.size > 0.95 * size > SMALLEST and part.text.isalnum() and not part.is_centred for part in parts):
        written += UNMAPPED
    scripted = built(written, text, base.role, [base, *parts], base)
    scripted.has_scripts = True
    return scripted
