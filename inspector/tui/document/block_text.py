"""Extracted text, as a pane shows it."""

import re
from collections.abc import Iterable
from itertools import pairwise

from textual.content import Content

from inspector.document.model import Block, Document, Kind, Mark, MarkKind, Omission, Removal
from inspector.document.plain_text import spelling_signs
from inspector.model.forensics import Concealment
from inspector.translation import about, worded
from inspector.tui.styled import MARKED, MUTED, NOTE, STRONG, WARN, StyledText, one_line, paragraphs, styled
from inspector.tui.wording.document import Pages

CODE, FORMULA = "$text-accent", "italic $text-success"
STYLES = {
    Kind.HEADING: f"{STRONG} {NOTE}",
    Kind.CODE: CODE,
    Kind.FOOTNOTE: MUTED,
    Kind.CAPTION: "italic",
}
MARK_STYLES = {
    MarkKind.LINK: f"underline {NOTE}",
    MarkKind.NOTE_REFERENCE: NOTE,
    MarkKind.STRUCK_OUT: "strike",
    MarkKind.STRONG: STRONG,
    MarkKind.EMPHASIS: "italic",
    MarkKind.FORMULA: FORMULA,
    MarkKind.CODE: CODE,
    MarkKind.DRAWN_SIGN: NOTE,
}
STORED_NOTE = re.compile(r"\[(?P<lead>(?:Page (?P<page>\d+))?[^:]+): (?P<cause>.+)\.\]")
REASONS: dict[str, str] = {reason.value: reason for reason in (*Omission, *Concealment)}


def blocks_text(blocks: Iterable[Block], pictured: Block | None = None) -> Content:
    """`pictured` is the block whose picture stands beside the text."""
    return paragraphs(*(_block_text(block, block == pictured) for block in blocks))


def removals_text(removals: list[Removal]) -> Content:
    lines = [
        styled((about(one_line(_reason(removal)), ""), WARN), one_line(removal.text) or (Pages.WORDS_IN_HISTORY, MUTED))
        for removal in removals
    ]
    return paragraphs(styled((Pages.LEFT_OUT if lines else Pages.NOTHING_LEFT_OUT, STRONG)), *lines, gap="\n")


def warnings_text(document: Document) -> Content:
    return paragraphs(*(styled((f"! {one_line(worded(warning))}", WARN)) for warning in document.warnings), gap="\n")


def _reason(removal: Removal) -> str:
    return worded(REASONS.get(removal.reason, removal.reason))


def _block_text(block: Block, is_pictured: bool) -> Content:
    if block.rows:
        rows = (styled((" │ ", MUTED)).join(marked_text(cell.text, cell.marks) for cell in row) for row in block.rows)
        return Content("\n").join(rows)
    if block.kind is Kind.FIGURE or (block.asset and not block.marks):
        label = f"▣ {Pages.PICTURES.get(block.kind, Pages.PICTURES[Kind.FIGURE])}"
        words = "  ".join(filter(None, [block.description, block.text]))
        return styled((label, MARKED if is_pictured else f"{STRONG} {NOTE}"), "  " * bool(words), (words, MUTED))
    if block.kind is Kind.NOTE:
        return styled((_note_text(block.text), WARN))
    text = marked_text(block.text, block.marks).stylize_before(STYLES.get(block.kind, ""))
    if block.kind is Kind.FORMULA:  # its plain form may flatten what the LaTeX keeps
        latex = " ".join(mark.value for mark in block.marks if mark.kind is MarkKind.FORMULA)
        return styled("    ", text, (f"\n    {latex}" if latex and latex != block.text else "", MUTED))
    return styled(_opening(block), text)


def _note_text(stored: str) -> str:
    if (note := STORED_NOTE.fullmatch(stored)) and (wording := Pages.NOTES.get(re.sub(r"\d+", "#", note["lead"]))):
        return wording.format(page=note["page"], cause=worded(note["cause"]))
    return stored


def _opening(block: Block) -> StyledText:
    if block.kind is Kind.LIST_ITEM:
        return "  " * max(0, block.level - 1) + ("• " if block.number is None else f"{block.number}. ")
    return "▌ " if block.kind is Kind.QUOTE else "", MUTED


def marked_text(text: str, marks: tuple[Mark, ...], shows_addresses: bool = True) -> Content:
    """Marks that change the meaning are spelled out too, since a terminal cannot raise text and may not strike it."""
    if not marks:
        return styled(text)
    signs = {at: sign.replace("[struck out: ", Pages.STRUCK_OUT) for at, sign in spelling_signs(text, marks).items()}
    for mark in marks if shows_addresses else ():
        if mark.kind is MarkKind.LINK and not mark.value.rstrip("/").endswith(text[mark.start : mark.end].rstrip("/")):
            signs[mark.end] = f" <{mark.value}>{signs.get(mark.end, '')}"
    cuts = sorted({0, len(text), *(edge for mark in marks for edge in (mark.start, mark.end))})
    parts: list[StyledText | Content] = []
    for start, end in pairwise(cuts):
        stretch = styled(text[start:end])
        for mark in marks:
            if mark.start <= start < mark.end:
                stretch = stretch.stylize(MARK_STYLES.get(mark.kind, ""))
        parts += (signs.get(start, ""), MUTED), stretch
    return styled(*parts, (signs.get(len(text), ""), MUTED))
