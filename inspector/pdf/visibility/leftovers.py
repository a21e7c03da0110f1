"""Tells what typesetters and printers leave out of sight from words that somebody hid."""

import re
from functools import cache
from itertools import pairwise

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, area, enclosing, is_within
from inspector.model.hidden import Concealment
from inspector.model.page import RIGHTWARD, WHITE, Page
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
# Of the page's width: how far beyond its side a marginal note ends or begins.
NOTE_REACH = 0.15
# In points: lines of one column begin this near to each other, and type over this size is no label of a small figure.
SAME_COLUMN, BODY_SIZE = 24, 8
# Of the page, and in characters on one page.
LARGEST_FIGURE, MOST_LABEL_PROSE = 0.25, 100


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
    _excuse_labels([words for words in found if words.reason is Concealment.TINY], page)
    reach = 2 * page.height
    for words in sorted(found, key=lambda words: words.box[1]):
        if words.reason is Concealment.OFF_PAGE and _overflows(words, page, reach):
            words.reason, reach = Concealment.CUT_OFF, max(reach, words.box[3] + page.height / 2)
        elif words.reason in MAY_REPEAT and _is_specimen(words.text):
            words.reason = Concealment.PRINT_MARK


def excuse_long_overflow(found: list[HiddenWords], pages: list[Page]) -> None:
    """A column that has run on for over a page below the edge may go on far down, and below the next page too."""
    heights, last = {page.number: page.height for page in pages}, None
    for words in sorted(found, key=lambda words: (words.page, words.box[1])):
        if words.box[1] < 2 * heights[words.page]:
            continue
        goes_on = last and words.page - last.page <= 1 and abs(words.box[0] - last.box[0]) < SAME_COLUMN
        if words.reason is Concealment.CUT_OFF or (words.reason is Concealment.OFF_PAGE and goes_on):
            words.reason, last = Concealment.CUT_OFF, words


def _excuse_labels(tiny: list[HiddenWords], page: Page) -> None:
    """A figure that is scaled down takes its labels with it. Much prose in one may be a message."""
    labels = [words for words in tiny if is_in_figure(words.box, page)]
    if sum(len(words.text) for words in labels if PROSE.search(words.text)) <= MOST_LABEL_PROSE:
        for words in labels:
            words.reason = Concealment.FIGURE_LABEL


def is_in_figure(box: Box, page: Page) -> bool:
    """Whether it lies on a picture, or on a ground with a drawing, that holds no print of a size to be read."""
    drawn = [each.box for each in page.shapes if each.color != WHITE and each.alpha]
    grounds = [
        ground
        for ground in drawn
        if is_within(box, ground) and any(other != ground and is_within(other, ground) for other in drawn)
    ]
    grounds += [each.box for each in page.pictures if is_within(box, each.box)]
    return area(box) > 0 and any(
        area(ground) < LARGEST_FIGURE * page.width * page.height
        and not any(line.main.size > BODY_SIZE and is_within(line.box, ground) for line in page.lines)
        for ground in grounds
    )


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
    is_beside = min(abs(x1), abs(x0 - page.width)) < NOTE_REACH * page.width and y0 > 0 and y1 < page.height
    if is_beside and not is_prose(words.text):
        return True  # a marginal note, for which the page has no room
    is_in_row = any(line.y0 < y1 and y0 < line.y1 for line in page.lines)
    return is_in_row and (1 - MARGIN) * page.width < x0 < 2 * page.width
