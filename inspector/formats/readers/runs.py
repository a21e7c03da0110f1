"""Gathers runs of text, each with its looks, into marked text."""

from collections import Counter
from collections.abc import Iterable

from inspector.document.edit import MarkedText, join, marks_within, tidy_marks
from inspector.document.inline_markdown import SAFE_LINK
from inspector.document.model import Block, Kind, Mark, MarkKind
from inspector.formats.readers.direction_override import without_overrides
from inspector.formats.readers.math.formula import Formula
from inspector.text.scripts import in_script
from inspector.text.secrets import MASK

Looks = tuple[tuple[MarkKind, str], ...]  # the kind and the value of each mark

SCRIPTS = (MarkKind.SUPERSCRIPT, MarkKind.SUBSCRIPT)
FACES = (MarkKind.STRONG, MarkKind.EMPHASIS, MarkKind.CODE)
# A face that has this share of a document of some length is the body's own, and stresses nothing.
BODY_SHARE = 0.7
SHORTEST_BODY = 300


class Runs:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self._marks: list[Mark] = []
        self.length = 0

    def add(self, text: str, looks: Looks = ()) -> None:
        if text := without_overrides(text):
            start, self.length = self.length, self.length + len(text)
            self.texts.append(text)
            self._marks += [Mark(start, self.length, kind, value) for kind, value in looks]

    def add_formula(self, formula: Formula, looks: Looks = ()) -> None:
        plain = " ".join(formula.plain.split())
        if plain[:1].isdigit() and self.texts and self.texts[-1][-1].isdigit():
            self.add(" ")  # or 1 and a half would be 11/2
        kept = tuple(look for look in looks if look[0] in (MarkKind.LINK, MarkKind.STRUCK_OUT))
        self.add(plain, (*kept, (MarkKind.FORMULA, formula.latex)))

    def finish(self) -> MarkedText:
        """Scripts that Unicode has characters for are written in those, and lose their marks."""
        text = "".join(self.texts)
        if not self._marks:
            return MarkedText(text)
        marks, characters = [], list(text)
        for mark in tidy_marks(text, self._marks):
            if mark.kind in SCRIPTS and (script := in_script(text[mark.start : mark.end], mark.kind is SCRIPTS[0])):
                characters[mark.start : mark.end] = script
            else:
                marks.append(mark)
        return MarkedText("".join(characters), tuple(marks))


def stripped(marked: MarkedText, characters: str | None = None) -> MarkedText:
    start, end = len(marked.text) - len(marked.text.lstrip(characters)), len(marked.text.rstrip(characters))
    return MarkedText(marked.text[start:end], marks_within(marked.marks, start, end))


def redaction_mark(words: str) -> str:
    """What stands for them in their sentence. It keeps the white space around them."""
    return words.replace(words.strip(), MASK) if words.strip() else words


def link_to(address: str) -> Looks:
    address = address.strip()
    return ((MarkKind.LINK, address),) if SAFE_LINK.match(address) else ()


def note_reference(note_id: str) -> Looks:
    return ((MarkKind.NOTE_REFERENCE, note_id),)


def formula_block(formula: Formula) -> Block:
    plain = " ".join(formula.plain.split())
    return Block(Kind.FORMULA, plain, marks=(Mark(0, len(plain), MarkKind.FORMULA, formula.latex),))


def run_together(blocks: Iterable[Block]) -> MarkedText:
    """The text of several blocks in one, as for a cell or a note. Figures give none, and a table keeps its columns."""
    parts = []
    for block in blocks:
        if block.rows:
            rows = [join([MarkedText(cell.text, cell.marks) for cell in row], " | ") for row in block.rows]
            parts.append(join(rows, "; "))
        elif block.kind is not Kind.FIGURE:
            parts += [MarkedText(f"{block.number}.")] * (block.number is not None)
            parts.append(MarkedText(block.text, block.marks))
    return join(parts, " ")


def settle_marks(blocks: list[Block]) -> None:
    """Drops bold in headings, a face that is the body's, and references to notes that were left out."""
    covered: Counter[MarkKind] = Counter()
    for block in blocks:
        for mark in block.marks:
            covered[mark.kind] += mark.end - mark.start
    length = sum(len(block.text) for block in blocks)
    usual = {kind for kind in FACES if length >= SHORTEST_BODY and covered[kind] > BODY_SHARE * length}
    notes = {block.note_id for block in blocks}
    for block in blocks:
        unwanted = usual | {MarkKind.STRONG} if block.kind is Kind.HEADING else usual
        cells = [cell for row in block.rows for cell in row]
        for cell in cells:
            cell.marks = _without(cell.marks, unwanted, notes)
        block.marks = _without(block.marks, unwanted, notes)


def _without(marks: tuple[Mark, ...], kinds: set[MarkKind], notes: set[str]) -> tuple[Mark, ...]:
    return marks and tuple(
        mark
        for mark in marks
        if mark.kind not in kinds and (mark.kind is not MarkKind.NOTE_REFERENCE or mark.value in notes)
    )
