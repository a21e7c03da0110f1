"""Decides whether a row goes on from the one above it."""

import re
from functools import cached_property
from itertools import pairwise

from inspector.layout.blocks.draft_block import MOST_HEADING_ROWS
from inspector.layout.blocks.line_wraps import FLUSH, INDENT, differ_in_script, opens_item, same_size, wraps
from inspector.layout.blocks.passages import hangs_at, narrow_margin
from inspector.layout.order.gutters import Column
from inspector.layout.style.book_style import DISPLAY_SIZE, WIDEST_PITCH, BookStyle
from inspector.model.page import BOLD, Line
from inspector.text.divisions import DIVISION, SECTION_NUMBER, is_back_matter
from inspector.text.join_lines import is_unspaced
from inspector.text.markers import ADMONITION, CAPTION, ITEM, is_entry
from inspector.text.section_numbers import section_number
from inspector.text.sentences import CLAUSE_BREAK, ends_sentence

# Against the pitch: the least space between paragraphs, in print and on a scan.
SPACED, SPACED_ON_SCAN = 1.13, 1.3
# In ems: the widest pitch that display type is set with.
DISPLAY_PITCH = 1.75
# In ems: Word's grid for Chinese gives small type two of its lines.
LOOSEST_PITCH = 3.5
# In ems: the deepest hanging indent.
DEEPEST_HANG = 12
# Fewer English words than this are a name or a command that a Chinese paragraph quotes.
FEWEST_WORDS = 5
# In characters, as in "Acknowledgements:".
LONGEST_NAME = 24
# In ems: a name, or the name of an institute.
LONGEST_LABEL = 14
# In ems: the step from a caption down to the text that its figure has interrupted.
BELOW_CAPTION = 2.2
# More dots than any ellipsis has. They lead from a label to its value, which ends the line.
LONG_LEADER, SPACED_LEADER, RAISED_LEADER = "." * 10, ". " * 8, "·" * 10
PLAIN_WORD = re.compile("[a-z]{2,}[ ,]")
TURNS_OF_SPEECH = ("”“", "」「", "’‘")


class Paragraphs:
    """Where the paragraphs break in the rows of one column."""

    def __init__(self, rows: list[Line], column: Column, style: BookStyle, is_noisy: bool) -> None:
        self._rows, self._column, self._style = rows, column, style
        self._spaced = SPACED_ON_SCAN if is_noisy else SPACED
        self._is_justified = style.is_justified and not is_noisy

    def goes_on(self, start: int, index: int) -> bool:
        """Whether the row at `index` belongs to the paragraph that began at `start`."""
        upper, lower = self._rows[index - 1], self._rows[index]
        size, step = upper.main.size, lower.main.baseline - upper.main.baseline
        if index - start > 1 and self._is_plainly_wrapped(upper, lower, step):
            return True
        if size != lower.main.size and not _share_size(upper, lower):
            return False
        if step > LOOSEST_PITCH * size or step <= 0 or lower.x0 > upper.x1 or is_entry(upper.text):
            return False
        if step > WIDEST_PITCH * size and not (self._runs_on(index) and self._is_wide(upper)):
            return False
        is_far = step > BELOW_CAPTION * size and lower.text.isascii()
        if (is_far or lower.text[0] in "图表圖FT") and self._ends_caption(start, index, is_far):
            return False
        if _has_leader(upper.text):
            return False
        if size > DISPLAY_SIZE * self._style.size and index - start < MOST_HEADING_ROWS and step < DISPLAY_PITCH * size:
            return _continues_title(upper, lower) and (not ends_sentence(upper.text) or self._is_full(start, index))
        if step > self._spaced * self._style.pitch(size) and not self._is_loosely_set(start, index):
            return False
        if upper.text.isascii() != lower.text.isascii() and self._changes_language(start, index):
            return False
        if self._meets_heading(start, index):
            return False
        shift = (lower.x0 - upper.x0) / (size or 1)
        if opens_item(upper.text, lower.text, shift < -INDENT):
            return False
        if -INDENT < shift < INDENT:
            if self._is_full(start, index):
                return not self._is_indented_too(start, index)
            return lower.x0 - self._rows[start].x0 > INDENT * size and self._wraps_in_entry(index)
        if shift < 0 and is_unspaced(upper.text[-1]) and _is_narrower_and_centred(upper, lower):
            return False
        if shift > 0 and index - start == 1 and self._wraps_in_entry(index):
            return True
        if shift < 0 and index > 1 and not lower.text[0].islower() and self._ends_entry(start, index):
            return False
        if abs(upper.x0 + upper.x1 - lower.x0 - lower.x1) < size and self._column.right - lower.x1 > FLUSH * size:
            return (
                not ends_sentence(upper.text)
                and self._style.is_bold(upper) == self._style.is_bold(lower)
                and self._is_wide(upper)
            )
        if not self._is_full(start, index) or (index - start == 1 and self._is_signed_off(upper, lower)):
            return False
        if index - start > 1:  # text that flows round a picture also shifts
            return not ends_sentence(upper.text) and (lower.text[0].islower() or upper.text[-1] in "-,，、")
        return shift < 0 or (shift < DEEPEST_HANG and (not ends_sentence(upper.text) or self._hangs(index)))

    def _is_plainly_wrapped(self, upper: Line, lower: Line, step: float) -> bool:
        """The commonest case, which is spared the other tests: a full line of the body, and a word under it."""
        size = upper.main.size
        return (
            lower.x0 == upper.x0
            and size == lower.main.size <= self._style.size
            and self._column.right - upper.x1 < FLUSH * size
            and 0 < step <= min(self._spaced * self._style.pitch(size), WIDEST_PITCH * size)
            and upper.text[-1].isalpha()
            and PLAIN_WORD.match(lower.text) is not None
            and not is_entry(upper.text)
            and not _has_leader(upper.text)
        )

    def _is_full(self, start: int, index: int) -> bool:
        upper, lower, column = self._rows[index - 1], self._rows[index], self._column
        size, room = upper.main.size, column.right - upper.x1
        if room < FLUSH * size:
            return True
        if (
            self._style.is_bold(upper) != self._style.is_bold(lower)
            and index - start == 1
            and not lower.text[0].islower()
            and not _carries_lead_in(upper, lower)
        ):
            return False
        # Quotations and boxes have a narrower measure, which their other lines show.
        if self._is_wide(upper):
            if index - start > 1 and abs(self._rows[index - 2].x1 - upper.x1) < size / 2:
                return True
            if abs(lower.x1 - upper.x1) < size / 2 and not ends_sentence(upper.text):
                return True
        if wraps(upper.text, lower.text, room, column.right - column.left, size, self._is_justified):
            return True
        if ends_sentence(upper.text) and index - start == 1:
            return False
        margin = narrow_margin(self._rows, index, column.right)
        return margin is not None and wraps(upper.text, lower.text, margin - upper.x1, margin - upper.x0, size, False)

    def _ends_caption(self, start: int, index: int, is_far: bool) -> bool:
        """The text that a figure has interrupted may follow its caption, and so may the caption's translation."""
        first, lower = self._rows[start].text, self._rows[index].text
        if not CAPTION.match(first):
            return False
        return is_far or (first[0].isascii() != lower[0].isascii() and bool(CAPTION.match(lower)))

    def _wraps_in_entry(self, index: int) -> bool:
        """References hang, have a full stop every few words, and may be ragged in a justified paper."""
        upper, lower, column = self._rows[index - 1], self._rows[index], self._column
        room, measure = column.right - upper.x1, column.right - column.left
        is_full = wraps(upper.text, lower.text, room, measure, upper.main.size, False)
        return is_full and hangs_at(self._rows, index, lower.x0, column.right)

    def _ends_entry(self, start: int, index: int) -> bool:
        """Whether the row above hangs under an entry's first, so that an outdented one opens the next."""
        upper = self._rows[index - 1]
        is_hanging = upper.x0 - self._rows[start].x0 > INDENT * upper.main.size
        return is_hanging and hangs_at(self._rows, index, upper.x0, self._column.right)

    def _meets_heading(self, start: int, index: int) -> bool:
        """A heading in the body's size may follow a full line with no space, or be nearly full itself."""
        upper, lower = self._rows[index - 1], self._rows[index]
        if len(lower.text) < LONGEST_NAME and ends_sentence(upper.text) and is_back_matter(lower.text):
            return not lower.text[0].islower()
        if index - start > 1 or not upper.text[0].isdecimal() or CLAUSE_BREAK.search(upper.text):
            return False
        if not (number := section_number(upper.text)) or not number.path[1:] or lower.text[0].islower():
            return False
        is_short = self._column.right - upper.x1 > FLUSH * upper.main.size
        if index + 1 == len(self._rows):  # the paragraph's second line is in the next column
            return is_short and self._is_first_line(lower, upper)
        return is_short and self._opens(lower, self._rows[index + 1])

    def _changes_language(self, start: int, index: int) -> bool:
        """In a bilingual book, a sentence and its translation may follow each other with no space or indent."""
        upper, lower = self._rows[index - 1].text, self._rows[index].text
        if not ends_sentence(upper):
            return False
        first = self._rows[start].text
        return (first if upper.isascii() else lower).count(" ") + 1 >= FEWEST_WORDS and differ_in_script(first, lower)

    def _is_wide(self, row: Line) -> bool:
        return 2 * (row.x1 - row.x0) > self._column.right - self._column.left

    def _is_signed_off(self, upper: Line, lower: Line) -> bool:
        """A date or a signature that is set flush right reaches the margin without having wrapped."""
        return 2 * upper.x0 > self._column.left + self._column.right and not lower.text[0].islower()

    def _is_loosely_set(self, start: int, index: int) -> bool:
        """A sentence runs on over a wide step if a tall formula forced it, or if this passage has its own pitch."""
        upper, lower = self._rows[index - 1], self._rows[index]
        step = lower.main.baseline - upper.main.baseline
        if index - start > 1 and abs(upper.main.baseline - self._rows[index - 2].main.baseline - step) < 1:
            return True
        is_nudged = index - start > 1 and step < SPACED_ON_SCAN * self._style.pitch(upper.main.size)
        if is_nudged and len(lower.spans) > 1 and abs(lower.x0 - upper.x0) < 1 and not ends_sentence(upper.text):
            return self._column.right - upper.x1 < FLUSH * upper.main.size  # by a superscript
        return self._runs_on(index)

    def _runs_on(self, index: int) -> bool:
        """Whether the row above fills its line, and ends in the midst of a sentence."""
        upper, lower = self._rows[index - 1], self._rows[index]
        is_flush = self._column.right - upper.x1 < 2 * FLUSH * upper.main.size
        reads_on = lower.text[0].islower() or not (upper.text[-1].isascii() or CAPTION.match(lower.text))
        return is_flush and reads_on and not ends_sentence(upper.text)

    def _is_indented_too(self, start: int, index: int) -> bool:
        """After a paragraph of one full line, the next one's indent shows only against the second lines of others."""
        first, row = self._rows[start], self._rows[index]
        if index - start > 1 or row.x0 - self._column.left < INDENT * row.main.size:
            return False
        if ends_sentence(first.text):
            return round(row.x0) in self._first_line_starts or first.text[-1] + row.text[0] in TURNS_OF_SPEECH
        is_title = is_unspaced(first.text[-1]) and ITEM.match(first.text)
        return bool(is_title) and any(self._opens(row, below) for below in self._rows[index + 1 : index + 2])

    @cached_property
    def _first_line_starts(self) -> set[int]:
        return {round(upper.x0) for upper, lower in pairwise(self._rows) if self._opens(upper, lower)}

    def _opens(self, upper: Line, lower: Line) -> bool:
        """Whether they are the indented first line of a paragraph and its second."""
        is_next = lower.main.baseline - upper.main.baseline < self._spaced * self._style.pitch(upper.main.size)
        return is_next and self._is_first_line(upper, lower) and not ITEM.match(lower.text)

    def _is_first_line(self, row: Line, flush: Line) -> bool:
        """Whether it is full, and indented against the `flush` one."""
        return row.x0 - flush.x0 > INDENT * row.main.size and self._column.right - row.x1 < FLUSH * row.main.size

    def _hangs(self, index: int) -> bool:
        """Whether an indented second row hangs under the first, and does not open a paragraph."""
        upper, lower = self._rows[index - 1], self._rows[index]
        is_level = any(abs(below.x0 - lower.x0) < 1 for below in self._rows[index + 1 : index + 2])
        return is_level or bool(ITEM.match(upper.text)) or lower.text[0].islower()


def _has_leader(text: str) -> bool:
    return LONG_LEADER in text or SPACED_LEADER in text or RAISED_LEADER in text


def _share_size(upper: Line, lower: Line) -> bool:
    """Code, capitals or a formula may fill most of a line in another size."""
    if same_size(upper.main.size, lower.main.size):
        return True
    return any(span.size == lower.main.size and len(span.text) > 1 for span in upper.spans) or any(
        span.size == upper.main.size for span in lower.spans
    )


def _is_narrower_and_centred(upper: Line, lower: Line) -> bool:
    """Chinese wraps anywhere, so such a line was ended, as a name over its institute is."""
    left, right = upper.x0 - lower.x0, lower.x1 - upper.x1
    return abs(left - right) < upper.main.size / 4 and upper.x1 - upper.x0 < LONGEST_LABEL * upper.main.size


def _carries_lead_in(upper: Line, lower: Line) -> bool:
    """Whether the bold words that open a paragraph run on into its second line."""
    end, start = upper.spans[-1], lower.spans[0]
    return (end.font, end.style) == (start.font, start.style) and upper.text[-1].isalpha() and upper.text.isascii()


def _continues_title(upper: Line, lower: Line) -> bool:
    number = SECTION_NUMBER.match(lower.text)
    changes_weight = (upper.main.style ^ lower.main.style) & BOLD and upper.text.isascii()
    return not (
        (number and not lower.text[number.end() :][:1].islower())
        or ITEM.match(lower.text)
        or DIVISION.match(lower.text)
        or ADMONITION.fullmatch(upper.text)
        or changes_weight
    )
