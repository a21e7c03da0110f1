"""Joins what stands over or under a symbol to it: accents, the stroke of a negation, and limits."""

import unicodedata

from inspector.layout.math.atoms import Atom, Role, built
from inspector.layout.math.linear import LEFT, NEGATED, SMALL, grouped, linear
from inspector.text import latex

# In ems: how far over its letter an accent stands, and a limit from its operator.
ACCENT_GAP, LIMIT_GAP = 0.45, 0.55
# In ems: how far off centre a limit may be, and the widest gap within one.
OFF_CENTRE, WIDEST_GAP = 0.22, 0.4
# In ems: an accent that is wider covers several letters.
WIDE_ACCENT = 0.75
MOST_LIMIT_ROWS = 3
COMPOUND_NAMES = {"liminf": r"\liminf", "limsup": r"\limsup", "argmax": r"\arg\max", "argmin": r"\arg\min"}
WIDE = {"\\hat": "\\widehat", "\\tilde": "\\widetilde", "\\bar": "\\overline", "\\vec": "\\overrightarrow"}
COMBINING = {command: sign for sign, command in latex.ACCENTS.items() if unicodedata.combining(sign)} | {
    "\\bar": "\u0304"
}


def attach_accents(atoms: list[Atom]) -> list[Atom]:
    _place_combining_marks(atoms)
    for accent in [atom for atom in atoms if atom.role is Role.ACCENT or atom.text in ("→", "/", "~")]:
        others = [each for each in atoms if each is not accent and abs(each.axis - accent.axis) < 1.5 * accent.size]
        if accent.text in "\u0338/":
            made = _negated(accent, others)
        else:
            made = _accented(accent, [atom for atom in others if _is_under(atom, accent)])
        if made and accent in atoms:
            atoms = replaced(atoms, [accent, *made[1]], made[0])
    return atoms


def _place_combining_marks(atoms: list[Atom]) -> None:
    """MuPDF puts one at the end of the glyph before it. TeX draws it before its letter, and Word after."""
    drawn = sorted(atoms, key=lambda atom: atom.glyphs[0].index)
    marks = [
        (before, mark, after)
        for before, mark, after in zip([None, *drawn], drawn, [*drawn[1:], None], strict=False)
        if mark.role is Role.ACCENT and mark.x1 - mark.x0 < 0.05 * mark.size
    ]

    def suits(atom: Atom | None, mark: Atom) -> bool:
        roles = (Role.RELATION,) if mark.text == "\u0338" else (Role.LETTER, Role.ITALIC, Role.WORD, Role.NUMBER)
        is_near = atom is not None and max(atom.x0 - mark.x1, mark.x0 - atom.x1) < mark.size
        return is_near and atom is not None and atom.role in roles and atom.size >= SMALL * mark.size

    comes_first = sum([suits(after, mark) - suits(before, mark) for before, mark, after in marks]) >= 0
    for before, mark, after in marks:
        for base in (after, before) if comes_first else (before, after):
            if base and suits(base, mark):
                mark.x0 = mark.x1 = base.middle
                break


def replaced(atoms: list[Atom], parts: list[Atom], whole: Atom) -> list[Atom]:
    gone = set(map(id, parts))
    return [*(atom for atom in atoms if id(atom) not in gone), whole]


def _negated(stroke: Atom, others: list[Atom]) -> tuple[Atom, list[Atom]] | None:
    reach = 0.45 * stroke.size if stroke.text != "/" else 0.2 * stroke.size
    struck = [
        atom
        for atom in others
        if (atom.role is Role.RELATION or (atom.text in "|∣∃" and stroke.text != "/"))
        and abs(atom.baseline - stroke.baseline) < 0.2 * stroke.size
        and abs(atom.middle - stroke.middle) < reach + (stroke.x1 - stroke.x0 < 0.1) * 0.2 * stroke.size
    ]
    if not struck:
        return None
    sign = min(struck, key=lambda atom: abs(atom.middle - stroke.middle))
    text = unicodedata.normalize("NFC", sign.text + "\u0338")
    whole = built(
        NEGATED.get(sign.latex, latex.joined(["\\not", sign.latex])), text, Role.RELATION, [sign, stroke], sign
    )
    whole.x0, whole.x1 = sign.x0, sign.x1
    return whole, [sign]


def _is_under(atom: Atom, accent: Atom) -> bool:
    size = accent.size
    if atom.role in (Role.ACCENT, Role.PUNCTUATION) or not -0.2 * size < atom.top - accent.bottom < ACCENT_GAP * size:
        return False
    if accent.x1 - accent.x0 > WIDE_ACCENT * size:
        return accent.x0 < atom.middle < accent.x1
    return atom.x0 - 0.05 * size < accent.middle < atom.x1 + 0.15 * size


def _accented(accent: Atom, under: list[Atom]) -> tuple[Atom, list[Atom]] | None:
    is_wide = accent.x1 - accent.x0 > WIDE_ACCENT * accent.size
    if not under or (accent.text == "→" and min([atom.top for atom in under]) - accent.bottom > 0.2 * accent.size):
        return None
    under = under if is_wide else [min(under, key=lambda atom: abs(atom.middle + 0.1 * atom.size - accent.middle))]
    base, command = linear(under), latex.ACCENTS.get(accent.text, "\\vec")
    if base.role in (Role.WORD, Role.PROSE) and len(base.text) > 1 and not is_wide:
        return None
    text = unicodedata.normalize("NFC", base.text + COMBINING[command])
    command = WIDE.get(command, command) if len(under) > 1 else command
    whole = built(f"{command}{{{base.latex}}}", text, base.role, [base, accent], base)
    whole.x0, whole.x1 = base.x0, base.x1
    return whole, under


def attach_limits(atoms: list[Atom]) -> list[Atom]:
    """Small rows that are centred over or under an operator, a name such as lim, or a relation."""
    atoms = _with_compound_names(atoms)
    for base in [atom for atom in atoms if _takes_limits(atom)]:
        if base not in atoms:
            continue
        small = [atom for atom in atoms if atom.size < SMALL * base.size and abs(atom.axis - base.axis) < 4 * base.size]
        under, over = _limit(base, small, atoms, False), _limit(base, small, atoms, True)
        if under or over:
            atoms = replaced(
                atoms, [base, *(atom for row in under + over for atom in row)], _limited(base, under, over)
            )
    return atoms


def _with_compound_names(atoms: list[Atom]) -> list[Atom]:
    """lim inf and arg max are each one operator."""
    for first in [atom for atom in atoms if atom.text in ("lim", "arg")]:
        for second in atoms:
            is_next = abs(second.baseline - first.baseline) < 0.1 and 0 < second.x0 - first.x1 < 0.4 * first.size
            if is_next and (name := first.text + second.text) in COMPOUND_NAMES:
                whole = built(COMPOUND_NAMES[name], name, Role.WORD, [first, second], first)
                atoms = replaced(atoms, [first, second], whole)
                break
    return atoms


def _takes_limits(atom: Atom) -> bool:
    is_name = atom.role is Role.WORD and atom.text.removeprefix("arg") in latex.LIMIT_NAMES
    return is_name or atom.role in (Role.BIG_OPERATOR, Role.RELATION)


def _limit(base: Atom, small: list[Atom], atoms: list[Atom], is_over: bool) -> list[list[Atom]]:
    """Its rows, from the nearest outwards."""
    rows: list[list[Atom]] = []
    edge, size = base.top if is_over else base.bottom, base.size
    while len(rows) < MOST_LIMIT_ROWS:
        reach = LIMIT_GAP * size if base.role is not Role.RELATION else 0.35 * size
        near = [atom for atom in small if -0.1 * size < (edge - atom.bottom if is_over else atom.top - edge) < reach]
        near = [atom for atom in near if atom.x0 < base.x1 and base.x0 < atom.x1]
        if not near:
            return rows
        seed = max(near, key=lambda atom: (atom.size, atom.height))
        beyond = [
            atom for atom in small if (atom.bottom < edge + 0.1 * size if is_over else atom.top > edge - 0.1 * size)
        ]
        row = _centred_run([atom for atom in beyond if abs(atom.axis - seed.axis) < 0.6 * seed.size], seed, base)
        if not row or _is_script(row[0], atoms) or _is_cut(row, small):
            return rows
        rows.append(row)
        if base.role is not Role.BIG_OPERATOR:
            return rows
        edge = min([atom.top for atom in row]) if is_over else max([atom.bottom for atom in row])
        small = [atom for atom in small if atom not in row]
    return rows


def _centred_run(level: list[Atom], seed: Atom, base: Atom) -> list[Atom]:
    """The longest run around the seed that is centred on the base. The next operator's limit may nearly touch it."""
    level.sort(key=LEFT)
    at, size = level.index(seed), base.size
    gaps = [9.0, *((level[i].x0 - max(a.x1 for a in level[:i])) / size for i in range(1, len(level))), 9.0]
    starts, ends = [], []
    for index in range(at, -1, -1):
        starts += [index] * (gaps[index] > 0.12)
        if gaps[index] > WIDEST_GAP:
            break
    for index in range(at + 1, len(level) + 1):
        ends += [index] * (gaps[index] > 0.12)
        if gaps[index] > WIDEST_GAP:
            break
    slant = 0.3 * size * (base.text in "∫∬∭∮")
    runs = [level[start:end] for start in starts for end in ends]
    centred = [run for run in runs if abs((run[0].x0 + run[-1].x1) / 2 - base.middle) < OFF_CENTRE * size + slant]
    return max(centred, key=len, default=[])


def _is_cut(row: list[Atom], small: list[Atom]) -> bool:
    """Whether it is only the start of a script, as where one tucks under an integral sign."""
    last = row[-1]
    return any(
        atom not in row and abs(atom.baseline - last.baseline) < 0.1 and -0.1 < (atom.x0 - last.x1) / last.size < 0.12
        for atom in small
    )


def _is_script(first: Atom, atoms: list[Atom]) -> bool:
    """Whether it belongs to a symbol of the next line."""
    return any(
        first.size < SMALL * atom.size
        and -0.1 * atom.size < first.x0 - atom.x1 < 0.12 * atom.size
        and -0.35 * atom.size < atom.baseline - first.baseline < 0.5 * atom.size
        and atom.role is not Role.RELATION
        for atom in atoms
    )


def _limited(base: Atom, under: list[list[Atom]], over: list[list[Atom]]) -> Atom:
    written, text, parts = base.latex, base.text, [base]
    for sign, setter, rows in ("_", "underset", under), ("^", "overset", over[::-1]):
        if limits := list(map(linear, rows)):
            inner = "\\\\".join([limit.latex for limit in limits])
            inner = f"\\substack{{{inner}}}" if len(limits) > 1 else inner
            written = (
                f"\\{setter}{{{inner}}}{{{written}}}" if base.role is Role.RELATION else f"{written}{sign}{{{inner}}}"
            )
            text += sign + grouped(", ".join([limit.text for limit in limits]))
            parts += limits
    whole = built(written, text, Role.RELATION if base.role is Role.RELATION else Role.BIG_OPERATOR, parts, base)
    whole.has_scripts = whole.is_maths = True
    return whole
