"""Tells what typesetters and printers leave out of sight from words that somebody hid."""

import re
from functools import cache
from itertools import pairwise

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import enclosing
from inspector.model.hidden import Concealment
from inspector.model.page import RIGHTWARD, Page
from inspector.text.misreadings import letters_of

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
MAY_REPEAT = (Concealment.OFF_PAGE, Concealment.SAME_COLOUR, Concealment.INVISIBLE)
# A shorter word, or a number, can change what a sentence says to a machine, wherever else it shows.
TELLING_LETTERS = 5
NEARBY_PAGES = 8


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
    reach = 2 * page.height
    for words in sorted(found, key=lambda words: words.box[1]):
        if words.reason is Concealment.OFF_PAGE and _overflows(words, page, reach):
            words.reason, reach = Concealment.CUT_OFF, max(reach, words.box[3] + page.height / 2)
        elif words.reason in MAY_REPEAT and _is_specimen(words.text):
            words.reason = Concealment.PRINT_MARK


def excuse_repeats(found: list[HiddenWords], pages: list[Page]) -> None:
    """Words that open a visible line nearby hide nothing, as the later steps of a slide do not."""
    by_number = {page.number: page for page in pages}

    @cache
    def openings(number: int) -> str:
        return "".join(["\n" + letters_of(line.text) for line in by_number[number].lines if line.main.alpha])

    for words in found:
        if words.reason in MAY_REPEAT and sum(map(str.isalpha, letters := letters_of(words.text))) >= TELLING_LETTERS:
            near = range(words.page - NEARBY_PAGES, words.page + NEARBY_PAGES + 1)
            if any("\n" + letters in openings(number) for number in near if number in by_number):
                words.reason = Concealment.REPEAT


def _is_specimen(text: str) -> bool:
    """An editor keeps a font's glyphs in the file by drawing each once, from z down."""
    return len(text) > TELLING_LETTERS and text.isalpha() and all(a > b for a, b in pairwise(text))


def _is_in_margin(words: HiddenWords, page: Page) -> bool:
    x0, y0, x1, y1 = words.box
    return min(x1 / page.width, y1 / page.height, 1 - x0 / page.width, 1 - y0 / page.height) < MARGIN


def _overflows(words: HiddenWords, page: Page, reach: float) -> bool:
    """Whether it goes on from text on the page, as the end of a table that is too wide or too long does."""
    x0, y0, x1, y1 = words.box
    if page.height - (y1 - y0) < y0 < reach:
        return any(
            line.y1 > page.height - 2 * (line.y1 - line.y0) and line.direction == RIGHTWARD for line in page.lines
        )
    is_side_note = -MARGIN * page.width < x1 < MARGIN * page.width and not is_prose(words.text)
    if not is_side_note and not (1 - MARGIN) * page.width < x0 < 2 * page.width:
        return False
    return any(line.y0 < y1 and y0 < line.y1 for line in page.lines)
