"""Takes the text that a reader cannot see out of a page."""

from typing import Any

from inspector.model.dossier import HiddenWords
from inspector.model.forensics import Concealment, HiddenText
from inspector.model.page import Page
from inspector.pdf.pages import read_page


def drop_hidden_text(document: Any, page: Page) -> list[HiddenText]:
    """Changes `page.lines`. An OCR layer over its own scan stays."""
    seen, hidden = [], []
    for line in page.lines:
        if line.x1 > 0 and line.y1 > 0 and line.x0 < page.width and line.y0 < page.height:
            seen.append(line)
        else:
            hidden.append(HiddenText(page.number, line.box, Concealment.OFF_PAGE))
    page.lines = seen
    return hidden


def reveal_hidden_text(document: Any, number: int) -> list[HiddenWords]:
    page = read_page(document, number)
    words = {line.box: line.text for line in page.lines}
    return [HiddenWords(number, text.box, text.reason, words[text.box]) for text in drop_hidden_text(document, page)]
