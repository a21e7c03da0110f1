"""Lists the glyphs that pages draw, each with its font object, count, neighbours and mapped text."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from math import hypot
from statistics import median, quantiles
from typing import TypeVar

import pymupdf

from inspector.pdf.fonts.faces import Face
from inspector.pdf.fonts.font_objects import FontObject, find_fonts
from inspector.pdf.fonts.half_size import find_half_size
from inspector.pdf.fonts.text_runs import PageText, TextRun, items_by_font, read_text
from inspector.pdf.handle import handle_of
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf, take_warnings
from inspector.pdf.structs import CID, FIELDS, ITEM, NUMBER, UNICODE, character_of

mupdf = pymupdf.mupdf
T = TypeVar("T")

IDENTITY = 1, 0, 0, 1, 0, 0
SYMBOLIC = 4  # among the flags of a font descriptor
WORD_GAP = 0.16  # ems; wider than kerning and narrower than a space
LINE_GAP = 0.5  # ems off the baseline, or backwards
ASCENDER = 0.72  # ems that the tall letters of most faces reach
PLAUSIBLE_HEIGHTS = 0.3, 1.3  # of tall glyphs, in a Type 3 font whose unit is the em


class Glyph:
    """One glyph of one font object."""

    __slots__ = ("cid", "claim", "count", "font", "number", "pages", "step")

    def __init__(self, font: "DrawnFont", cid: int, number: int, claim: str) -> None:
        self.font = font
        self.cid = cid  # its code, unless a CMap comes between
        self.number = number  # in the font program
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

    def __init__(self, file: OpenPdf, declared: FontObject) -> None:
        self.identity = f"{file.content.sha256} {declared.key}"
        self._document = document = file.document  # a Type 3 font draws nothing once its document is closed
        pdf = handle_of(document)
        self.key, self.name, self.title, self.subtype = declared.key, declared.name, declared.title, declared.subtype
        scope = mupdf.pdf_resource_stack()
        scope.resources = declared.resources.m_internal
        self._loaded = mupdf.ll_pdf_load_font(pdf.m_internal, scope, declared.dictionary.m_internal)
        self.face = Face(mupdf.FzFont(mupdf.ll_fz_keep_font(self._loaded.font)))
        self.is_embedded = bool(self._loaded.is_embedded) or self.subtype == "Type3"
        self._has_map = bool(mupdf.pdf_dict_gets(declared.dictionary, "ToUnicode").m_internal)
        self.em = 1.0  # the share of its declared size at which it shows
        self.address = int(self._loaded.font.this)
        self.glyphs: dict[int, Glyph] = {}  # by CID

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
    def is_mapped_substitute(self) -> bool:
        """A text font that is not embedded, whose encoding names its glyphs and whose map may say otherwise."""
        is_named = self.subtype != "Type0" and not self._loaded.flags & SYMBOLIC
        return not self.is_embedded and is_named and self._has_map

    @property
    def commonest(self) -> list[Glyph]:
        return sorted(self.glyphs.values(), key=lambda glyph: -glyph.count)

    def by_code(self, texts: Mapping[Glyph, T]) -> dict[int, T]:
        """Values by glyph, turned into values by the codes that pages use."""
        if self.subtype != "Type0" or self._loaded.encoding.cmap_name.startswith("Identity-") or not texts:
            return {glyph.cid: text for glyph, text in texts.items()}
        by_cid, encoding = {glyph.cid: text for glyph, text in texts.items()}, self._loaded.encoding
        cids = ((code, mupdf.ll_pdf_lookup_cmap(encoding, code)) for code in range(1 << 16))
        return {code: by_cid[cid] for code, cid in cids if cid in by_cid}

    def find_em(self) -> None:
        """A Type 3 font may count in any unit, and upward or downward."""
        glyphs = self.glyphs.values() if self.subtype == "Type3" else ()
        extents = [extent for glyph in glyphs if (extent := self.face.extent(glyph.number))[1] > extent[0]]
        if not extents:
            return
        upward = 1 if median(bottom + top for bottom, top in extents) >= 0 else -1
        heights = [max(upward * bottom, upward * top) for bottom, top in extents]
        tall = quantiles(heights * 2, n=7, method="inclusive")[-1]
        is_em = tall <= 0 or PLAUSIBLE_HEIGHTS[0] < tall < PLAUSIBLE_HEIGHTS[1]
        self.face.scale = upward * (1 if is_em else ASCENDER / tall)


Run = tuple[Glyph, ...]  # glyphs side by side, with no gap between


class GlyphInventory:
    """What the fonts of some names draw on some pages.

    `with_runs` also finds which glyphs stand side by side, which takes several times as long. Without it, text that
    ActualText replaces is left out, and a page that is among the `recorded` ones is not run again.
    """

    def __init__(
        self,
        pdf: OpenPdf,
        names: Collection[str],
        numbers: Collection[int],
        with_runs: bool = True,
        is_wanted: Callable[[DrawnFont], bool] = bool,
        recorded: Mapping[int, PageText] | None = None,
    ) -> None:
        self._pdf, self._document = pdf, pdf.document
        self._names, self._is_wanted = names, is_wanted
        self._seen: set[int] = set()
        self._by_address: dict[int, DrawnFont] = {}
        self._unwanted: dict[int, DrawnFont] = {}
        self.runs: Counter[Run] = Counter()
        for number in sorted(numbers):
            self._load_fonts(number)
            if not self._by_address:
                continue
            with suppress(*MUPDF_ERRORS):  # reading the page reports the damage
                text = recorded.get(number) if recorded and not with_runs else None
                if not text or not self._has_loaded(text):
                    text = read_text(self._document, number, with_runs)
                texts = [
                    run for run in text.runs if run.span.font in self._by_address and (with_runs or not run.is_replaced)
                ]
                self._count(number, texts)
                if with_runs:
                    self.runs.update(self._side_by_side(texts))
        take_warnings()
        self.fonts = [font for font in self._by_address.values() if font.glyphs]
        for font in self.fonts:
            font.find_em()
        for font, em in find_half_size(self.fonts).items():
            font.em, font.face.scale = em, 1 / em

    def _load_fonts(self, number: int) -> None:
        """MuPDF keeps a font that is loaded, so the page then draws with the very same one."""
        for declared in find_fonts(self._document, [number], self._seen):
            if declared.name in self._names:
                with suppress(*MUPDF_ERRORS):
                    font = DrawnFont(self._pdf, declared)
                    (self._by_address if self._is_wanted(font) else self._unwanted).setdefault(font.address, font)

    def _has_loaded(self, text: PageText) -> bool:
        """False if MuPDF has let go of one of its fonts since it was recorded, so that ours is another copy."""
        unknown = text.fonts.keys() - self._by_address.keys() - self._unwanted.keys()
        return not any(text.name_of(address) in self._names for address in unknown)

    def _count(self, page: int, texts: list[TextRun]) -> None:
        for address, items in items_by_font(texts).items():
            font, fields = self._by_address[address], memoryview(items).cast("i")
            cids = fields[CID::FIELDS].tolist()
            place = 0
            for cid, count in Counter(cids).items():  # in the order in which they first occur
                if glyph := font.glyphs.get(cid) or _add_glyph(font, fields, place := cids.index(cid, place)):
                    glyph.count += count
                    glyph.pages.append(page)

    def _side_by_side(self, texts: list[TextRun]) -> Iterator[Run]:
        run: list[Glyph] = []
        end_x = end_y = float("inf")
        for text in texts:
            span, font = text.span, self._by_address[text.span.font]
            a, b, c, d, e, f = text.to_page or IDENTITY
            across, down = span.em[0] * a + span.em[1] * c, span.em[0] * b + span.em[1] * d
            size = hypot(across, down) or 1.0
            across, down = (-down / size, across / size) if span.is_vertical else (across / size, down / size)
            for x, y, _, number, _, cid in ITEM.iter_unpack(span.items):
                if number < 0 or not (glyph := font.glyphs.get(cid)):
                    continue
                x, y = x * a + y * c + e, x * b + y * d + f
                step = size if span.is_vertical else size * glyph.step
                em = 2 * abs(step) if font.subtype == "Type3" else size
                gap, rise = (x - end_x) * across + (y - end_y) * down, (x - end_x) * down - (y - end_y) * across
                if run and not (-LINE_GAP * em < gap < WORD_GAP * em and abs(rise) < LINE_GAP * em):
                    yield tuple(run)
                    run = []
                run.append(glyph)
                end_x, end_y = x + step * across, y + step * down
        if run:
            yield tuple(run)


def _add_glyph(font: DrawnFont, fields: memoryview, place: int) -> Glyph | None:
    """Add the glyph of the item at this place, with the further letters that follow it. None if it is such a letter."""
    start = end = place * FIELDS
    if fields[start + NUMBER] < 0:
        return None
    while (end := end + FIELDS) < len(fields) and fields[end + NUMBER] < 0:
        pass
    claim = "".join(map(character_of, fields[start + UNICODE : end : FIELDS]))
    glyph = font.glyphs[fields[start + CID]] = Glyph(font, fields[start + CID], fields[start + NUMBER], claim)
    return glyph
