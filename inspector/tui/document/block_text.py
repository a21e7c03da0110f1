"""Extracted text, as a pane shows it."""

from collections.abc import Iterable

from textual.content import Content

from inspector.document.model import Block, Document, Kind, Removal
from inspector.model.forensics import Concealment
from inspector.tui.styled import MUTED, NOTE, STRONG, WARN, one_line, paragraphs, styled
from inspector.tui.wording import Pages

STYLES = {Kind.HEADING: f"{STRONG} {NOTE}", Kind.CODE: "$text-accent", Kind.FOOTNOTE: MUTED, Kind.NOTE: WARN}
HIDDEN_REASONS = {reason.value: reason.message for reason in Concealment}


def blocks_text(blocks: Iterable[Block]) -> Content:
    return paragraphs(*map(_block_text, blocks))


def removals_text(removals: list[Removal]) -> Content:
    lines = [
        styled((f"{one_line(_reason(removal))}: ", WARN), one_line(removal.text) or (Pages.WORDS_IN_HISTORY, MUTED))
        for removal in removals
    ]
    return paragraphs(styled((Pages.LEFT_OUT if lines else Pages.NOTHING_LEFT_OUT, STRONG)), *lines, gap="\n")


def warnings_text(document: Document) -> Content:
    return paragraphs(*(styled((f"! {one_line(str(warning))}", WARN)) for warning in document.warnings), gap="\n")


def _reason(removal: Removal) -> str:
    return str(HIDDEN_REASONS.get(removal.reason, removal.reason))


def _block_text(block: Block) -> Content:
    if block.rows:
        rows = (styled((" │ ", MUTED)).join(styled(cell.text) for cell in row) for row in block.rows)
        return Content("\n").join(rows)
    bullet = "• " if block.kind is Kind.LIST_ITEM and block.number is None else ""
    return styled((bullet + block.plain_text, STYLES.get(block.kind, "")))
