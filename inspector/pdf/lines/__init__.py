"""Corrects and annotates a page's lines from the places of their single characters."""

from typing import Any

from inspector.model.page import Page
from inspector.pdf.lines.fragments import join_fragments
from inspector.pdf.lines.reader import LineReader
from inspector.pdf.lines.respell import respell_lines
from inspector.pdf.lines.stretches import mark_stretches
from inspector.pdf.lines.stroked_text import find_stroked_runs
from inspector.pdf.pages import Trace


def refine_lines(document: Any, page: Page, for_text: bool, trace: Trace | None = None) -> None:
    """What only the text needs is left out of a check."""
    reader = LineReader(document, page.number, trace)
    page.lines = join_fragments(page.lines, reader)
    respell_lines(page, reader)
    if for_text:
        mark_stretches(page, find_stroked_runs(document, page), reader)
