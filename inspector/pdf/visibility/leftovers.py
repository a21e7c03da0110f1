"""Tells what typesetters and printers leave out of sight from words that somebody hid."""

import re

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import enclosing
from inspector.model.hidden import Concealment
from inspector.model.page import RIGHTWARD, Page

# Four words in a row, or as many ideographs as say as much.
PROSE = re.compile(r"(?:\b[^\W\d_]+[,;:.]? +){3}[^\W\d_]|[\u2e80-\ud7af]{8}")
# What a job's slug line has: a file's name, a date or a time, a page or line number, or the name of an ink.
SLUG = re.compile(
    r"^\W*\d{1,4}\W*$|\w\.(?:ind[db]|qx[dp]|fm|dvi|tex|3d|pdf|e?ps|docx?|ai|sgm|xml|p65)\b|\d:\d\d\b"
    r"|\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\bpage:? \d+|^(?:cyan|magenta|yellow|black|[CMYK]{1,4})$",
    re.IGNORECASE,
)
# Shares of the page. A slug that is set in white stands within this margin.
MARGIN = 0.1
# More lines than this outside the crop box, other than numbers and slugs, are a part of the page that was cut off.
MOST_MARKS = 6


def is_prose(text: str) -> bool:
    return bool(PROSE.search(text)) and not SLUG.search(text)


def sort_cropped(found: list[HiddenWords], page: Page) -> list[HiddenWords]:
    """Of the lines outside the crop box, the print marks and line numbers become one entry."""
    others = [words for words in found if not SLUG.search(words.text)]
    if len(others) <= MOST_MARKS:
        others = [words for words in others if is_prose(words.text)]
    kept = set(map(id, others))
    if marks := [words for words in found if id(words) not in kept]:
        box, text = enclosing(words.box for words in marks), " ".join([words.text for words in marks])
        others.append(HiddenWords(page.number, box, Concealment.PRINT_MARK, text))
    return others


def excuse_leftovers(found: list[HiddenWords], page: Page) -> None:
    """Gives a harmless reason to slugs in the margins, and to lines that run off the page's edge."""
    marginal = [words for words in found if words.reason is Concealment.SAME_COLOUR and _is_in_margin(words, page)]
    if any(SLUG.search(words.text) for words in marginal):
        for words in marginal:
            if not is_prose(words.text) or any(map(str.isdigit, words.text)):
                words.reason = Concealment.PRINT_MARK
    for words in found:
        if words.reason is Concealment.OFF_PAGE and _overflows(words, page):
            words.reason = Concealment.CUT_OFF


def _is_in_margin(words: HiddenWords, page: Page) -> bool:
    x0, y0, x1, y1 = words.box
    return min(x1 / page.width, y1 / page.height, 1 - x0 / page.width, 1 - y0 / page.height) < MARGIN


def _overflows(words: HiddenWords, page: Page) -> bool:
    """Whether it goes on from text on the page, as the end of a table that is too wide or too long does."""
    x0, y0, _, y1 = words.box
    if page.height - (y1 - y0) < y0 < 2 * page.height:
        return any(
            line.y1 > page.height - 2 * (line.y1 - line.y0) and line.direction == RIGHTWARD for line in page.lines
        )
    if not (1 - MARGIN) * page.width < x0 < 2 * page.width:
        return False
    return any(line.y0 < y1 and y0 < line.y1 for line in page.lines)
