"""Tall brackets: joins their pieces, and builds the matrices, cases and binomials that they enclose."""

from collections import defaultdict

from inspector.layout.math.atoms import BARS, CLOSING, OPENING, Atom, Role, built, centre_on
from inspector.layout.math.linear import LEFT, SMALL, is_level, linear
from inspector.model.page import UNMAPPED
from inspector.text import latex

PIECES = {
    piece: whole
    for whole, pieces in {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎨⎩", "}": "⎫⎬⎭", "√": "⎷"}.items()
    for piece in pieces
} | {"⌠": "∫", "⌡": "∫"}
EXTENDERS = "⎪⏐⎮"
MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix"}
# In ems: the least height that holds two rows, the gap between columns, and the widest within a case.
TWO_ROWS, COLUMN_GAP, WIDEST_GAP = 1.15, 0.6, 6


def join_delimiter_pieces(atoms: list[Atom]) -> list[Atom]:
    columns: defaultdict[int, list[Atom]] = defaultdict(list)
    others: list[Atom] = []
    for atom in atoms:
        is_piece = atom.text in PIECES or atom.text in EXTENDERS or (atom.text in BARS and atom.is_maths)
        (columns[round(atom.x0)] if is_piece else others).append(atom)
    for pieces in columns.values():
        stacks: list[list[Atom]] = []
        for piece in sorted(pieces, key=lambda atom: atom.top):
            # Whole bars of two rows may touch, where those that make one tall bar overlap.
            is_whole = piece.text in BARS and piece.height > 0.8 * piece.size
            if stacks and piece.top < stacks[-1][-1].bottom + (-0.15 if is_whole else 0.06) * piece.size:
                stacks[-1].append(piece)
            else:
                stacks.append([piece])
        others += map(_stacked, stacks)
    return others


def _stacked(pieces: list[Atom]) -> Atom:
    if len(pieces) == 1 and pieces[0].role is Role.BRACKET:
        return pieces[0]
    sign = next(
        (PIECES[piece.text] for piece in pieces if piece.text in PIECES), "‖" if pieces[0].text in "‖∥" else "|"
    )
    role = Role.SYMBOL if sign == "√" else Role.BIG_OPERATOR if sign == "∫" else Role.BRACKET
    whole = built(latex.symbol(sign), sign, role, pieces, pieces[0])
    return centre_on(whole, (whole.top + whole.bottom) / 2)


def build_fenced(atoms: list[Atom]) -> list[Atom]:
    """The shortest brackets first, so that what they enclose is built before what encloses them."""
    tall = [atom for atom in atoms if atom.role is Role.BRACKET and atom.height > TWO_ROWS * atom.size]
    for opening in sorted(tall, key=lambda atom: (round(atom.height), -atom.x0 * (atom.text not in BARS), atom.x0)):
        if opening.text in CLOSING or opening not in atoms:
            continue
        right = sorted((atom for atom in atoms if _is_within(atom, opening)), key=LEFT)
        closing = next((atom for atom in right if _closes(atom, opening)), None)
        inside = [atom for atom in right if atom.x0 < closing.x0] if closing else _connected(right, opening)
        if inside and (whole := _fenced(opening, inside, closing)):
            gone = set(map(id, [opening, *inside, closing]))
            atoms = [*(atom for atom in atoms if id(atom) not in gone), whole]
    return atoms


def _is_within(atom: Atom, opening: Atom) -> bool:
    return (
        atom.middle > opening.x1
        and opening.top - 0.1 * atom.size < (atom.top + atom.bottom) / 2 < opening.bottom + 0.1 * atom.size
    )


def _closes(atom: Atom, opening: Atom) -> bool:
    is_kind = atom.text in CLOSING if opening.text in OPENING else atom.text == opening.text
    size = opening.size
    is_as_tall = atom.height > TWO_ROWS * size and abs(atom.height - opening.height) < 0.2 * size
    return is_kind and is_as_tall and abs(atom.axis - opening.axis) < 0.2 * size


def _connected(right: list[Atom], opening: Atom) -> list[Atom]:
    """Up to the first gap that is too wide, or to the first atom of another column or an equation's number."""
    end, inside = opening.x1, list[Atom]()
    last = opening.glyphs[0].index
    for atom in right if opening.text == "{" or opening.latex == UNMAPPED else ():
        gap = (atom.x0 - end) / opening.size
        is_after = atom.role is Role.PUNCTUATION and gap > -0.05 and is_level(atom, opening.baseline, opening.size)
        is_number = atom.text == "(" and gap > 1.5 and len(right) - len(inside) < 7
        if gap > WIDEST_GAP or is_number or is_after or (gap > COLUMN_GAP and abs(atom.glyphs[0].index - last) > 200):
            break
        inside.append(atom)
        end, last = max(end, atom.x1), atom.glyphs[0].index
    return inside


def _fenced(opening: Atom, inside: list[Atom], closing: Atom | None) -> Atom | None:
    rows = _rows(inside, opening)
    fences = [opening, *filter(None, [closing])]
    pair = "".join([fence.text for fence in fences]).replace("∣", "|").replace("∥", "‖")
    if len(rows) == 1:
        if closing is None:
            return None
        body = linear(inside)
        written, text = (
            latex.joined(["\\left" + opening.latex, body.latex, "\\right" + closing.latex]),
            pair[0] + body.text + pair[1],
        )
    else:
        cuts = _column_cuts(inside, opening.size)
        cells = [
            [_cell(row, start, end) for start, end in zip([-1e9, *cuts], [*cuts, 1e9], strict=True)] for row in rows
        ]
        grid = "\\\\ ".join([" & ".join([cell.latex if cell else "" for cell in row]) for row in cells])
        plain = "; ".join([", ".join([cell.text for cell in row if cell]) for row in cells])
        text = pair[0] + plain + (pair[1:] or "}")
        if not cuts:  # columns so close that their cells overlap in turn
            grid = grid.replace("\\quad", "&")
        if pair == "()" and len(rows) == 2 and "&" not in grid:
            written = "\\binom" + "".join([f"{{{cell.latex}}}" for row in cells for cell in row if cell])
        elif name := MATRICES.get(pair, "cases" if pair == "{" and len(cuts) < 2 else ""):
            written = latex.environment(name, grid)
        else:
            written = (
                f"\\left{opening.latex}{latex.environment('matrix', grid)}\\right{closing.latex if closing else '.'}"
            )
    whole = built(written, text, Role.BUILT, [*fences, *inside], opening)
    whole.has_scripts = False
    return centre_on(whole, (opening.top + opening.bottom) / 2)


def _rows(atoms: list[Atom], opening: Atom) -> list[list[Atom]]:
    """By the baselines of the largest atoms. The others go to the nearest."""
    size = max([atom.size for atom in atoms])
    heads: list[Atom] = []
    for atom in sorted(atoms, key=lambda atom: atom.is_centred):
        is_main = atom.size >= SMALL * size and atom.text not in "⋮⋱.·"
        if is_main and all(abs(atom.axis - head.axis) > 0.6 * size for head in heads):
            heads.append(atom)
    if len(heads) < 2 or (any(is_level(head, opening.baseline, opening.size) for head in heads) and len(heads) == 2):
        return [atoms]
    heads.sort(key=lambda head: head.axis)
    rows: list[list[Atom]] = [[] for _ in heads]
    for atom in atoms:
        rows[min(range(len(heads)), key=lambda at: abs(heads[at].axis - atom.axis))].append(atom)
    return rows


def _column_cuts(atoms: list[Atom], size: float) -> list[float]:
    cuts, end = [], atoms[0].x1
    for atom in atoms:
        if atom.x0 - end > COLUMN_GAP * size:
            cuts.append((atom.x0 + end) / 2)
        end = max(end, atom.x1)
    return cuts


def _cell(row: list[Atom], start: float, end: float) -> Atom | None:
    return linear(atoms) if (atoms := [atom for atom in row if start < atom.middle < end]) else None
