"""Text that the ordinary reading leaves out: in hidden layers, outside the crop box, or clipped away."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, takewhile
from typing import Any

import pymupdf

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, area, enclosing, intersection, is_within
from inspector.model.hidden import Concealment
from inspector.model.page import RIGHTWARD, Page
from inspector.pdf.fonts.text_runs import PageText
from inspector.pdf.nodes import mupdf
from inspector.pdf.pages import EVERYWHERE, new_reading
from inspector.pdf.structs import characters
from inspector.pdf.visibility.characters import (
    Character,
    GlyphReader,
    blocks_of,
    box_of,
    count_letters,
    holds,
    lines_of,
)
from inspector.pdf.visibility.leftovers import is_prose, sort_cropped
from inspector.pdf.visibility.traits import Trait
from inspector.pdf.visibility.unseen import overlap

# A figure that was cut from another page loses more lines than this to its frame.
MOST_PLANTED_LINES = 5
# Of the page's height. A browser draws the line at a page break on both pages, and clips one away.
BREAK_MARGIN = 0.12
LONGEST_ENDING = 20  # letters of a word that is cut off
ELLIPSIS = "…"

Characters = list[tuple[str, Box]]


class BareReading:
    """The page read with no clipping, no ActualText and every layer shown. It mostly has the very same text."""

    def __init__(self, page: Page, reader: GlyphReader, traits: Trait) -> None:
        self._page, self._reader, self._traits = page, reader, traits
        self._bounds = 0.0, 0.0, page.width, page.height
        self._ordinary = "".join("".join([line.text for line in page.lines]).split())
        self.may_substitute = False  # set by `find_unread`
        self.drawn_text = ""

    @cached_property
    def _bare(self) -> Any:
        return self._read(0, None if Trait.HIDDEN_LAYER in self._traits else "View")

    def find_unread(self) -> list[HiddenWords]:
        """What is wholly out of sight. Where a line is cut short, its characters are marked in the reader."""
        if (trace := self._reader.trace) and self._has_all_of(trace.text):
            self.drawn_text = trace.text.drawn() if trace.text.replacements else self._ordinary
            self.may_substitute = self.drawn_text != self._ordinary
            return []
        is_cropped = Trait.CROPPED in self._traits
        found = self._cropped_away() if is_cropped else []
        if _text_of(self._bare, self._bounds if is_cropped else EVERYWHERE) == self._ordinary:
            return found
        shown = self._read(mupdf.FZ_STEXT_CLIP)
        self.drawn_text = _text_of(shown, EVERYWHERE)
        self.may_substitute = Trait.MARKED in self._traits and self.drawn_text != self._ordinary
        unclipped = self._bare
        if Trait.HIDDEN_LAYER in self._traits:
            unclipped = self._read(0)
            extras = [[each for each, is_shown in line if not is_shown] for line in _compare(unclipped, self._bare)]
            found += [self._words(extra, Concealment.LAYER) for extra in extras]
        if _text_of(unclipped, self._bounds if is_cropped else EVERYWHERE) == self.drawn_text:
            return found
        return found + self._clipped(list(_compare(shown, unclipped)), {words.box for words in found})

    def _has_all_of(self, text: PageText) -> bool:
        """Whether the ordinary reading lost no glyph. A short ActualText could cover for the loss of some."""
        if Trait.HIDDEN_LAYER in self._traits or text.declared() != self._ordinary:
            return False
        return all(count_letters(each.declared) >= count_letters(text.replaced_by(each)) for each in text.replacements)

    def _cropped_away(self) -> list[HiddenWords]:
        blocks = [each for each in blocks_of(self._bare) if not is_within(box_of(each.bbox), self._bounds)]
        lines = [line for line in lines_of(blocks) if not area(intersection(box_of(line.bbox), self._bounds))]
        found = [self._words(characters(line), Concealment.OFF_PAGE) for line in lines]
        return sort_cropped([words for words in found if words.text], self._page)

    def _clipped(self, lines: list[list[tuple[tuple[str, Box], bool]]], known: set[Box]) -> list[HiddenWords]:
        whole = []
        for line in lines:
            runs = [(shows, [each for each, _ in run]) for shows, run in groupby(line, lambda pair: pair[1])]
            if not any(shows and _joined(run).strip() for shows, run in runs):
                whole.append([each for each, _ in line])
                continue
            for index, (shows, run) in enumerate(runs):
                if not shows and _joined(run).strip():
                    self._mark_cut(runs[index - 1][1][-1] if index else runs[1][1][0], run, is_after=index > 0)
        if Trait.CROPPED in self._traits:
            whole = [line for line in whole if area(intersection(enclosing(box for _, box in line), self._bounds))]
        found = [words for line in whole if (words := self._words(line, Concealment.CUT_OFF)).box not in known]
        for words in filter(self._is_planted, found) if len(found) <= MOST_PLANTED_LINES else ():
            words.reason = Concealment.CLIPPED if overlap(words.box, self._bounds) else Concealment.OFF_PAGE
        return found

    def _is_planted(self, words: HiddenWords) -> bool:
        """Whether it is a sentence that stands apart, unlike the last line of a cell that is too small."""
        x0, y0, x1, y1 = words.box
        is_at_break = not BREAK_MARGIN < y0 / self._page.height < 1 - BREAK_MARGIN and overlap(words.box, self._bounds)
        reach = min(x1 - x0, y1 - y0) / 2
        is_overflow = any(overlap(line.box, (x0, y0 - reach, x1, y1 + reach)) for line in self._page.lines)
        return is_prose(words.text) and not is_at_break and not is_overflow

    def _mark_cut(self, neighbour: tuple[str, Box], lost: Characters, is_after: bool) -> None:
        """Parts the line from the next cell's text. A word is completed, and an ellipsis stands for the rest."""
        text, box = neighbour
        centre = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        for line in self._page.lines:
            glyphs = (
                self._reader.of(line) if holds(line.box, centre) or (text.isspace() and overlap(line.box, box)) else []
            )
            if (place := next((i for i, glyph in enumerate(glyphs) if glyph.box == box), None)) is None:
                continue
            last, rest = glyphs[place], _joined(lost)
            ending = "".join(takewhile(_is_spelt, rest[:LONGEST_ENDING])) if is_after and _is_spelt(text) else ""
            rest = rest[len(ending) :]
            if is_after and line.direction == RIGHTWARD:  # what is left of it lies within the cell
                last.box = box[0], box[1], box[0] + (box[2] - box[0]) / 4, box[3]
            mark = ELLIPSIS * bool(rest.strip())
            cut = Character(rest, enclosing(box for _, box in lost), last.span, Concealment.CUT_OFF)
            if is_after:
                glyphs[place + 1 : place + 1] = [Character(f"{ending}{mark} ", last.box, last.span), cut]
            else:
                glyphs[place:place] = [cut, Character(mark, last.box, last.span)]
            return

    def _words(self, line: Characters, reason: Concealment) -> HiddenWords:
        return HiddenWords(self._page.number, enclosing(box for _, box in line), reason, _joined(line).strip())

    def _read(self, flags: int, usage: str | None = "View") -> Any:
        """With no usage, every layer shows."""
        drawn, device = new_reading(flags | mupdf.FZ_STEXT_PRESERVE_WHITESPACE | mupdf.FZ_STEXT_IGNORE_ACTUALTEXT)
        page = mupdf.pdf_page_from_fz_page(self._reader.page)
        mupdf.pdf_run_page_with_usage(page, device, mupdf.FzMatrix(), usage, mupdf.FzCookie())
        mupdf.fz_close_device(device)
        return drawn


def _is_spelt(character: str) -> bool:
    """A letter of an alphabet. A number is never completed, since that would change what a reader sees it say."""
    return character.isalpha() and character < "\u0e00"


def _joined(line: Characters) -> str:
    return "".join([text for text, _ in line])


def _text_of(drawn: Any, within: Box) -> str:
    """Without white space."""
    area_read = drawn.m_internal.mediabox
    area_read.x0, area_read.y0, area_read.x1, area_read.y1 = within
    return "".join(pymupdf.TextPage(drawn).extractText().split())


def _key(raw_line: Any) -> tuple[Box, int]:
    """Its box and its length, which tell two readings of a line apart."""
    character, length = raw_line.first_char, 0
    while character:
        character, length = character.next, length + 1
    return box_of(raw_line.bbox), length


def _compare(fewer: Any, more: Any) -> Iterator[list[tuple[tuple[str, Box], bool]]]:
    """The lines that have more letters in the second reading, with whether the first has each character."""
    few, many = ({_key(line): line for line in lines_of(blocks_of(drawn))} for drawn in (fewer, more))
    changed = [line for key, line in many.items() if key not in few]
    shared = {character for key, line in few.items() if key not in many for character in characters(line)}
    for line in changed:
        marked = [(character, character in shared) for character in characters(line)]
        if any(not is_shown and not text.isspace() for (text, _), is_shown in marked):
            yield marked
