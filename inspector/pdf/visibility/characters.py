"""Single characters, read only for the lines that are in doubt, and lines put together from them again."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise
from math import dist
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from inspector.model.geometry import Box, enclosing
from inspector.model.hidden import Concealment
from inspector.model.page import UNMAPPED, Line, Span
from inspector.pdf.nodes import mupdf
from inspector.pdf.pages import READING, Trace, new_reading, run_page
from inspector.pdf.structs import characters


class Character(Struct):
    text: str
    box: Box
    span: Span
    hidden: Concealment | None = None

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


class GlyphReader:
    """Reads a line's characters once and keeps them, so that several tests can mark the same ones."""

    def __init__(self, document: Any, number: int, flags: int = READING, trace: Trace | None = None) -> None:
        self.trace = trace  # of the run in which the lines were read
        self.flags = flags  # with which the lines were read
        self.document = document
        self.number = number
        self._read: dict[int, list[Character]] = {}
        self._lines: dict[int, dict[Box, Any]] = {}

    @cached_property
    def page(self) -> Any:
        return self.trace.page if self.trace else mupdf.fz_load_page(self.document.this, self.number - 1)

    def of(self, line: Line) -> list[Character]:
        if id(line) not in self._read:
            self._read[id(line)] = self._glyphs(line)
        return self._read[id(line)]

    def whole(self, line: Line) -> list[Character]:
        """The line as a single Character, which spares reading it when all of it is hidden."""
        return self._read.setdefault(id(line), [Character(line.text, line.box, line.main)])

    @property
    def has_hidden(self) -> bool:
        return any(glyph.hidden for glyphs in self._read.values() for glyph in glyphs)

    def is_stencil(self, line: Line) -> bool:
        """Whether it clips what is painted next, as the letters of a title filled with a picture do."""
        return bool((raw := self._raw(line)) and raw.first_char.flags & mupdf.FZ_STEXT_CLIPPED)

    def has_type_3(self, line: Line) -> bool:
        character = (raw := self._raw(line)) and raw.first_char
        while character and not character.font.t3procs:
            character = character.next
        return bool(character)

    def if_read(self, line: Line) -> list[Character]:
        return self._read.get(id(line), [])

    @cached_property
    def _blocks(self) -> list[Any]:
        self._drawn = self.trace.drawn if self.trace else run_page(self.page, self.flags)  # which owns the blocks
        return blocks_of(self._drawn)

    def count_own_blocks(self) -> int:
        """Where the page's own content ends in the painting order, and its annotations begin."""
        self.block(0)  # read while every annotation shows
        drawn, device = new_reading(self.flags)
        mupdf.fz_run_page_contents(self.page, device, mupdf.FzMatrix(), mupdf.FzCookie())
        mupdf.fz_close_device(device)
        return len(blocks_of(drawn))

    def block(self, order: int) -> Any:
        return mupdf.FzStextBlock(self._blocks[order]) if order < len(self._blocks) else None

    def _raw(self, line: Line) -> Any:
        block = self.block(line.order)
        if block is None or block.m_internal.type != mupdf.FZ_STEXT_BLOCK_TEXT:
            return None
        if line.order not in self._lines:
            self._lines[line.order] = {box_of(each.bbox): each for each in lines_of([block.m_internal])}
        lines = self._lines[line.order]
        return lines.get(line.box) or lines[min(lines, key=lambda box: dist(box, line.box))]

    def _glyphs(self, line: Line) -> list[Character]:
        if not (raw := self._raw(line)):
            return self.whole(line)
        spans, found = [span for span in line.spans for _ in span.text], characters(raw)
        if len(found) != len(spans):
            return [Character(text, box, spans[min(index, len(spans) - 1)]) for index, (text, box) in enumerate(found)]
        return [Character(text, box, span) for text, (_, box), span in zip(line.text, found, spans, strict=True)]


def blocks_of(drawn: Any) -> list[Any]:
    """The raw blocks of structured text, which are valid as long as that is."""
    return _chain(drawn.m_internal.first_block)


def lines_of(blocks: list[Any]) -> list[Any]:
    """The raw lines of those blocks that are text."""
    texts = (mupdf.FzStextBlock(block) for block in blocks if block.type == mupdf.FZ_STEXT_BLOCK_TEXT)
    return [line for block in texts for line in _chain(block.begin().m_internal)]


def _chain(first: Any) -> list[Any]:
    """At a fifth of the cost of the bindings' iterators."""
    found = []
    while first:
        found.append(first)
        first = first.next
    return found


def box_of(rect: Any) -> Box:
    return rect.x0, rect.y0, rect.x1, rect.y1


def holds(box: Box, point: tuple[float, float]) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def count_letters(text: str) -> int:
    return sum(character.isalnum() or character == UNMAPPED for character in text)


def text_of(glyphs: Sequence[Character]) -> str:
    return "".join([glyph.text for glyph in glyphs])


def runs_of(glyphs: list[Character]) -> list[tuple[Concealment | None, list[Character]]]:
    """Stretches that are seen, or hidden in one way. A space is hidden only between hidden characters."""
    inked = [index for index, glyph in enumerate(glyphs) if not glyph.text.isspace()]
    for before, after in zip([None, *inked], [*inked, None], strict=True):
        sides = [glyphs[index].hidden for index in (before, after) if index is not None]
        for space in glyphs[0 if before is None else before + 1 : after]:
            space.hidden = sides[0] if sides and all(sides) else None
    for before_it, glyph in pairwise(glyphs):  # the first letter may be on one bar and the rest under another
        if before_it.hidden and glyph.hidden and before_it.hidden.is_redaction and glyph.hidden.is_redaction:
            glyph.hidden = before_it.hidden
    return [(reason, list(run)) for reason, run in groupby(glyphs, lambda glyph: glyph.hidden)]


def line_of(glyphs: list[Character], whole: Line) -> Line:
    spans = []
    for _, group in groupby(glyphs, lambda glyph: id(glyph.span)):
        part = list(group)
        left, _, right, _ = enclosing(glyph.box for glyph in part)
        spans.append(replace(part[0].span, text=text_of(part), x0=left, x1=right))
    x0, y0, x1, y1 = enclosing(glyph.box for glyph in glyphs)
    main = max(spans, key=lambda span: len(span.text))
    return replace(whole, text=text_of(glyphs), x0=x0, y0=y0, x1=x1, y1=y1, spans=spans, main=main)
