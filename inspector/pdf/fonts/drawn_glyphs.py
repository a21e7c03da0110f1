"""Lists the glyphs that pages draw, each with its font object, count, neighbours and mapped text."""

from collections import Counter
from collections.abc import Collection, Container, Iterable
from contextlib import suppress
from statistics import median, quantiles
from typing import Any

import pymupdf

from inspector.model.page import UNMAPPED
from inspector.pdf.fonts.faces import Face
from inspector.pdf.fonts.font_objects import FontObject, find_fonts
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf, take_warnings

mupdf = pymupdf.mupdf

WORD_GAP = 0.16  # ems; wider than kerning and narrower than a space
LINE_GAP = 0.5  # ems off the baseline, or backwards
ASCENDER = 0.72  # ems that the tall letters of most faces reach
PLAUSIBLE_HEIGHTS = 0.3, 1.3  # of tall glyphs, in a Type 3 font whose unit is the em


class Glyph:
    """One glyph of one font object."""

    __slots__ = ("claim", "count", "font", "number", "pages", "step")

    def __init__(self, font: "DrawnFont", number: int, claim: str) -> None:
        self.font = font
        self.number = number
        self.claim = claim  # what the text layer says it is
        self.step = font.face.advance(number)
        self.count = 0
        self.pages: list[int] = []

    @property
    def advance(self) -> float:
        """In ems."""
        return abs(self.step * self.font.face.scale)


class DrawnFont:
    """A font object, loaded."""

    def __init__(self, document: Any, declared: FontObject) -> None:
        self._document = document  # a Type 3 font draws nothing once its document is closed
        pdf = mupdf.pdf_specifics(document.this)
        self.key, self.name, self.title, self.subtype = declared.key, declared.name, declared.title, declared.subtype
        scope = mupdf.pdf_resource_stack()
        scope.resources = declared.resources.m_internal
        self._loaded = mupdf.ll_pdf_load_font(pdf.m_internal, scope, declared.dictionary.m_internal)
        self.face = Face(mupdf.FzFont(mupdf.ll_fz_keep_font(self._loaded.font)))
        self.is_embedded = bool(self._loaded.is_embedded) or self.subtype == "Type3"
        self.glyphs: dict[int, Glyph] = {}

    def __del__(self) -> None:
        if hasattr(self, "_loaded"):
            mupdf.ll_pdf_drop_font(self._loaded)

    @property
    def shows_chance_glyphs(self) -> bool:
        """A substitute's glyphs, picked by the numbers of a program that is not there or by its unproven map."""
        chooser = self._loaded.to_ttf_cmap
        by_ordering = chooser and chooser.cmap_name.endswith("-UCS2")
        return not self.is_embedded and self.subtype == "Type0" and not by_ordering

    @property
    def commonest(self) -> list[Glyph]:
        return sorted(self.glyphs.values(), key=lambda glyph: -glyph.count)

    def label(self, label: str) -> None:
        """Make traced text name this object, since many can share a name."""
        self._loaded.font.name = label

    def by_code(self, texts: dict[int, str]) -> dict[int, str]:
        """Texts by glyph number, turned into texts by the codes that pages use."""
        loaded = self._loaded
        codes: Iterable[int] = range(256)
        if self.subtype == "Type0":
            is_identity = loaded.encoding.cmap_name.startswith("Identity-") and not loaded.to_ttf_cmap
            codes = (range(loaded.cid_to_gid_len) or texts) if is_identity else range(1 << 16)
        cids = ((code, mupdf.ll_pdf_lookup_cmap(loaded.encoding, code)) for code in codes)
        numbers = ((code, mupdf.ll_pdf_font_cid_to_gid(loaded, cid)) for code, cid in cids if cid >= 0)
        return {code: texts[number] for code, number in numbers if number in texts}

    def find_em(self) -> None:
        """A Type 3 font may count in any unit, and upward or downward."""
        extents = [extent for number in self.glyphs if (extent := self.face.extent(number))[1] > extent[0]]
        if self.subtype != "Type3" or not extents:
            return
        upward = 1 if median(bottom + top for bottom, top in extents) >= 0 else -1
        heights = [max(upward * bottom, upward * top) for bottom, top in extents]
        tall = quantiles(heights * 2, n=7, method="inclusive")[-1]
        is_em = tall <= 0 or PLAUSIBLE_HEIGHTS[0] < tall < PLAUSIBLE_HEIGHTS[1]
        self.face.scale = upward * (1 if is_em else ASCENDER / tall)


Run = tuple[Glyph, ...]  # glyphs side by side, with no gap between


class GlyphInventory:
    """What the fonts of some names draw on some pages. It works on a copy of the document."""

    def __init__(self, pdf: OpenPdf, names: Collection[str], numbers: Collection[int]) -> None:
        self._document = pdf.open_copy()
        self._names = names
        self._seen: set[int] = set()
        self._labelled: dict[str, DrawnFont] = {}
        self._labels: dict[str, str] = {}
        self.runs: Counter[Run] = Counter()
        for number in sorted(numbers):
            self._load_fonts(number)
            with suppress(*MUPDF_ERRORS):  # reading the page reports the damage
                self._add(number, _trace(self._document, number, self._labelled))
        take_warnings()
        self.fonts = [font for font in self._labelled.values() if font.glyphs]
        for font in self.fonts:
            font.find_em()

    def _load_fonts(self, number: int) -> None:
        for declared in find_fonts(self._document, [number], self._seen):
            if declared.name in self._names:
                try:
                    font = DrawnFont(self._document, declared)
                except MUPDF_ERRORS:
                    continue
                label = self._labels.setdefault(font.key, f"#{len(self._labels)}")
                font.label(label)
                self._labelled.setdefault(label, font)

    def _add(self, page: int, spans: list[dict[str, Any]]) -> None:
        runs: list[list[Glyph]] = []
        end_x = end_y = float("inf")
        for span in spans:
            font = self._labelled.get(span["font"])
            if font is None:
                continue
            glyphs, size, is_vertical, new = font.glyphs, span["size"], span["wmode"], None
            across, down = (-span["dir"][1], span["dir"][0]) if is_vertical else span["dir"]
            for code, number, (x, y), _ in span["chars"]:
                if number < 0:  # a further letter of a ligature
                    if new:
                        new.claim += _character(code)
                    continue
                glyph, new = glyphs.get(number), None
                if glyph is None:
                    glyph = new = glyphs[number] = Glyph(font, number, _character(code))
                step = size if is_vertical else size * glyph.step
                em = 2 * abs(step) if font.subtype == "Type3" else size
                gap, rise = (x - end_x) * across + (y - end_y) * down, (x - end_x) * down - (y - end_y) * across
                if -LINE_GAP * em < gap < WORD_GAP * em and abs(rise) < LINE_GAP * em:
                    runs[-1].append(glyph)
                else:
                    runs.append([glyph])
                end_x, end_y = x + step * across, y + step * down
        self.runs.update(map(tuple, runs))
        for glyph, count in Counter([glyph for run in runs for glyph in run]).items():
            glyph.count += count
            glyph.pages.append(page)


class _TextRelay(mupdf.FzDevice2):  # type: ignore[name-defined,misc]
    """Passes on the text that shows. PyMuPDF's own trace misses text that is a window onto a picture or gradient."""

    def __init__(self, target: Any, labels: Container[str]) -> None:
        super().__init__()
        self._target = target
        self._labels = labels
        self.use_virtual_fill_text()
        self.use_virtual_stroke_text()
        self.use_virtual_clip_text()

    def fill_text(self, context: Any, text: Any, matrix: Any, *paint: Any) -> None:
        span = text.head
        while span and span.font.name not in self._labels:
            span = span.next
        if span:
            mupdf.ll_fz_ignore_text(self._target.m_internal, text, matrix)

    def stroke_text(self, context: Any, text: Any, stroke: Any, matrix: Any, *paint: Any) -> None:
        self.fill_text(context, text, matrix)

    clip_text = fill_text


def _trace(document: Any, number: int, labels: Container[str]) -> list[dict[str, Any]]:
    """At least the text in the fonts of these labels."""
    spans: list[dict[str, Any]] = []
    tracer = pymupdf.extra.JM_new_texttrace_device(spans)
    relay = _TextRelay(tracer, labels)
    mupdf.fz_run_page(mupdf.fz_load_page(document.this, number - 1), relay, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(relay)
    mupdf.fz_close_device(tracer)
    return spans


def _character(code: int) -> str:
    return chr(code) if 0 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF else UNMAPPED
