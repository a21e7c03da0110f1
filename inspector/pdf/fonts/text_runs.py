"""Gives a page's text as MuPDF hands it to a device: glyph numbers and codes, before any layout.

Every page is read this way once, so MuPDF's arrays are copied whole. PyMuPDF's own trace makes objects for each
glyph, and misses text that is a window onto a picture or a gradient.
"""

import sys
from collections import defaultdict
from typing import Any

import pymupdf
from msgspec import Struct

from inspector.model.geometry import Matrix
from inspector.pdf.devices import TEXT_OPERATIONS, Relay, run_device
from inspector.pdf.fonts.font_objects import span_name
from inspector.pdf.structs import FIELDS, UNICODE, TextSpan, font_name, text_spans

mupdf = pymupdf.mupdf
bindings = mupdf._mupdf

UNTIL_THE_END = sys.maxsize
# MuPDF's reading spells these out.
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}


class TextRun(Struct, gc=False):
    span: TextSpan
    is_replaced: bool  # by ActualText, so that the font's map is not used
    to_page: Matrix | None  # only on request


class Replacement(Struct, gc=False):
    """An ActualText, and the slice of the page's items that it stands for."""

    declared: str
    start: int
    end: int


class PageText(Struct):
    """All the text that one run of a page's content hands over, whether or not a clip lets it through."""

    runs: list[TextRun] = []  # those that paint
    items: list[bytes] = []  # of invisible text too, and only once where it is both filled and stroked
    replacements: list[Replacement] = []  # without those that lie within another
    fonts: dict[int, Any] = {}  # by address. They are held, so that no other font takes the address.

    def name_of(self, font: int) -> str:
        return span_name(font_name(font).decode("latin-1"))

    def drawn(self) -> str:
        """What the glyphs claim to say, without white space."""
        return _as_read(_claims(self.items))

    def declared(self) -> str:
        """The same, with each ActualText in the place of its glyphs."""
        parts, done = list[str](), 0
        for each in self.replacements:
            parts += _claims(self.items[done : each.start]), each.declared
            done = each.end
        return _as_read("".join(parts) + _claims(self.items[done:]))

    def replaced_by(self, replacement: Replacement) -> str:
        return _claims(self.items[replacement.start : replacement.end])


def _claims(items: list[bytes]) -> str:
    return memoryview(b"".join(items)).cast("i")[UNICODE::FIELDS].tobytes().decode("utf-32", "ignore")


def _as_read(text: str) -> str:
    for ligature, letters in LIGATURES.items():
        text = text.replace(ligature, letters)
    return "".join(text.split())


def items_by_font(runs: list[TextRun]) -> dict[int, bytes]:
    parts = defaultdict(list)
    for run in runs:
        parts[run.span.font].append(run.span.items)
    return {font: b"".join(items) for font, items in parts.items()}


def read_text(document: Any, number: int, with_places: bool) -> PageText:
    recorder = TextRecorder(mupdf.FzDevice2(), with_places)
    run_device(mupdf.fz_load_page(document.this, number - 1), recorder)
    return recorder.text


class TextRecorder(Relay):
    def __init__(self, onward: Any, with_places: bool = False) -> None:
        super().__init__(onward, (*TEXT_OPERATIONS, "begin_metatext", "end_metatext"))
        self.text = PageText()
        self._with_places = with_places
        self._replacing = [False]

    def fill_text(self, _: Any, text: Any, matrix: Any, *paint: Any) -> None:
        bindings.ll_fz_fill_text(self.onward, text, matrix, *paint)
        self.text.items += self._record(text, matrix)

    def stroke_text(self, _: Any, text: Any, pen: Any, matrix: Any, *paint: Any) -> None:
        bindings.ll_fz_stroke_text(self.onward, text, pen, matrix, *paint)
        if (items := self._record(text, matrix)) != self.text.items[-len(items) :]:
            self.text.items += items

    def clip_text(self, _: Any, text: Any, matrix: Any, scissor: Any) -> None:
        bindings.ll_fz_clip_text(self.onward, text, matrix, scissor)
        self.text.items += self._record(text, matrix)

    def clip_stroke_text(self, _: Any, text: Any, *rest: Any) -> None:
        bindings.ll_fz_clip_stroke_text(self.onward, text, *rest)
        self.text.items += [span.items for span in text_spans(text)]

    def ignore_text(self, _: Any, text: Any, matrix: Any) -> None:
        bindings.ll_fz_ignore_text(self.onward, text, matrix)
        self.text.items += [span.items for span in text_spans(text)]

    def begin_metatext(self, _: Any, kind: int, text: str | None) -> None:
        valid = text and text.encode("utf-8", "surrogateescape").decode(errors="replace")
        bindings.ll_fz_begin_metatext(self.onward, kind, valid)
        if is_outermost := kind == mupdf.FZ_METATEXT_ACTUALTEXT and not self._replacing[-1]:
            self.text.replacements.append(Replacement(valid or "", len(self.text.items), UNTIL_THE_END))
        self._replacing.append(self._replacing[-1] or is_outermost)

    def end_metatext(self, _: Any) -> None:
        bindings.ll_fz_end_metatext(self.onward)
        if len(self._replacing) > 1 and self._replacing.pop() and not self._replacing[-1]:
            self.text.replacements[-1].end = len(self.text.items)

    def _record(self, text: Any, matrix: Any) -> list[bytes]:
        to_page = (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f) if self._with_places else None
        runs, fonts, items = self.text.runs, self.text.fonts, []
        for span in text_spans(text):
            if span.font not in fonts:
                _hold_fonts(text, fonts)
            runs.append(TextRun(span, self._replacing[-1], to_page))
            items.append(span.items)
        return items


def _hold_fonts(text: Any, fonts: dict[int, Any]) -> None:
    span = text.head
    while span:
        if (address := int((font := span.font).this)) not in fonts:
            fonts[address] = mupdf.FzFont(bindings.ll_fz_keep_font(font))
        span = span.next
