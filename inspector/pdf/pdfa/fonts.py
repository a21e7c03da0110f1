"""The requirements on the fonts that text is shown in. pikepdf's validator reads their programs."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import pikepdf

from inspector.model.messages import Message
from inspector.pdf.damage.page_objects import FONT_FILES
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.objects import check_utf8
from inspector.pdf.pdfa.review import Review
from inspector.pdf.pdfa.support import has_pdfa_support

# It would log each oddity of each font.
logging.getLogger("fontTools").setLevel(logging.CRITICAL)

FONT_RULE = re.compile(r"ISO_19005_1:(6\.3[.\d]*|6\.1\.12)-|ISO_19005_[23]:(6\.2\.11[.\d]*|6\.1\.13)-")
# A /CharSet must list every glyph, and may list more.
LISTS_TOO_MANY = re.compile("/CharSet [^;]*; not in program: [^;]*")
SUBSET = re.compile(r"[A-Z]{6}\+")
SYMBOLIC, NONSYMBOLIC = 4, 32
GLYPH_WIDTH = re.compile(rb"\s*([-+]?(?:\d+\.?\d*|\.\d+))[-+.\d\s]*d[01]")
# In glyph units.
WIDTH_TOLERANCE = 1
# A predefined CMap's name tells its character collection.
COLLECTIONS = {
    "GB1": re.compile("GB|UniGB"),
    "CNS1": re.compile("B5|HKscs|ETen|CNS|UniCNS"),
    "Korea1": re.compile("KSC|UniKS"),
    "Japan1": re.compile(".*RKSJ|EUC|UniJIS|[HV]$"),
}
# Far below the limit on a string's length.
CODES_IN_A_STRING = 4096


@dataclass
class FontUse:
    font: Entry
    page: int | None
    strings: tuple[set[bytes], set[bytes]] = field(default_factory=lambda: (set(), set()))  # invisible, visible
    glyphs: dict[int, Entry] | None = None  # of a Type 3 font, by code


class FontUses:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._uses: dict[object, FontUse] = {}

    def add(self, font: Entry, strings: list[bytes], is_visible: bool) -> list[Entry]:
        """Returns the glyphs' content streams, for a Type 3 font."""
        if not font.is_dictionary:
            return []
        key = font.number or font.raw.unparse()
        if not (use := self._uses.get(key)):
            use = self._uses[key] = FontUse(font, self._review.page, glyphs=_type_3_glyphs(font))
        use.strings[is_visible].update(strings)
        return [use.glyphs[code] for code in {*b"".join(strings)} if code in use.glyphs] if use.glyphs else []

    def check(self) -> None:
        for use in self._uses.values():
            self._review.page = use.page
            _check_font(self._review, use)
        self._review.page = None


def _check_font(review: Review, use: FontUse) -> None:
    font = use.font
    drawn = next(iter(font["DescendantFonts"].elements()), font)
    name = font["BaseFont"].name
    check_utf8(review, font["BaseFont"])
    _check_collection(review, font, drawn)
    if review.level in ("a", "u") and not font["ToUnicode"] and drawn["CIDSystemInfo/Ordering"].text == "Identity":
        message = Message.of("pdfa-no-unicode", "the font {name} has no map to Unicode", name=name)
        review.fail(("6.3.8", "6.2.11.7"), font, message)
    if use.glyphs is not None:
        _check_type_3(review, use)
    elif any(drawn["FontDescriptor"][key].is_stream for key in FONT_FILES):
        _check_cid_set(review, use, drawn)
        _check_program(review, use, name)
    elif use.strings[True]:
        message = Message.of("pdfa-font-not-embedded", "the font {name} is not embedded", name=name)
        review.fail(("6.3.4", "6.2.11.4.1"), font, message)


def _check_program(review: Review, use: FontUse, name: str) -> None:
    """pikepdf gives up on a page at the first feature that it does not know, so each font gets a page to itself."""
    unchecked = Message.of("pdfa-font-unchecked", "the glyphs of {name}", name=name)
    if not has_pdfa_support():
        review.skip(unchecked)
        return
    from pikepdf import pdfa

    with pikepdf.new() as specimen:
        font = specimen.copy_foreign(
            use.font.raw if use.font.number else review.pdf.make_indirect(pikepdf.Dictionary(use.font.raw))
        )
        _simplify(Entry(font))
        page = specimen.add_blank_page()
        page.obj.Resources = pikepdf.Dictionary(Font=pikepdf.Dictionary(F=font))
        page.obj.Contents = specimen.make_stream(b"BT /F 9 Tf\n%b\nET" % b"\n".join(_showing(use)))
        findings = pdfa.check(specimen, f"{min(review.part, 3)}b").findings
    for finding in findings:
        if LISTS_TOO_MANY.fullmatch(finding.message):
            continue
        if finding.kind == "violation" and (rule := FONT_RULE.match(finding.rule)):
            clause, problem = rule[1] or rule[2], finding.message.partition(": <pikepdf")[0]
            message = Message.of("pdfa-font", "in the font {name}, {problem}", name=name, problem=problem)
            review.fail((clause, clause), use.font, message)
        elif finding.kind == "unsupported" and "Font" in finding.where:
            review.skip(unchecked)


def _simplify(font: Entry) -> None:
    """Rewrites, in the copy, what pikepdf declines to judge and what makes no difference to the requirements."""
    if font["Encoding"].name == "Identity-V":
        font.raw.Encoding = pikepdf.Name("/Identity-H")
    if font["Subtype"].name == "MMType1":
        font.raw.Subtype = pikepdf.Name.Type1
    if (flags := font["FontDescriptor/Flags"].real) is not None:
        font["FontDescriptor"].raw.Flags = int(flags) & SYMBOLIC or NONSYMBOLIC


def _showing(use: FontUse) -> Iterator[bytes]:
    size = 1 if use.font["Subtype"].name != "Type0" else 2 if use.font["Encoding"].name.startswith("Identity") else 0
    for mode, strings in zip((3, 0), use.strings, strict=True):
        yield b"%d Tr" % mode
        if size:
            codes = sorted(_codes(strings, size))
            strings = {b"".join(codes[at : at + CODES_IN_A_STRING]) for at in range(0, len(codes), CODES_IN_A_STRING)}
        yield from (b"<%b> Tj" % string.hex().encode() for string in strings)


def _codes(strings: set[bytes], size: int) -> set[bytes]:
    return {string[at : at + size] for string in strings for at in range(0, len(string) - size + 1, size)}


def _check_collection(review: Review, font: Entry, drawn: Entry) -> None:
    cmap, ordering = font["Encoding"].name, drawn["CIDSystemInfo/Ordering"].text
    wanted = next((name for name, pattern in COLLECTIONS.items() if pattern.match(cmap)), ordering)
    if font["Subtype"].name == "Type0" and wanted != ordering:
        message = Message.of("pdfa-collection", "the CMap {name} is for another character collection", name=cmap)
        review.fail(("6.3.3.1", "6.2.11.3.1"), font, message)


def _check_cid_set(review: Review, use: FontUse, drawn: Entry) -> None:
    """pikepdf leaves out TrueType subsets. What is drawn, at least, must be listed."""
    listed = drawn["FontDescriptor/CIDSet"]
    if listed and SUBSET.match(drawn["BaseFont"].name) and use.font["Encoding"].name.startswith("Identity"):
        bits, cids = listed.data(), map(int.from_bytes, _codes(use.strings[True], 2))
        if any(cid and (cid // 8 >= len(bits) or not bits[cid // 8] & 0x80 >> cid % 8) for cid in cids):
            message = Message.of("pdfa-cid-set", "the /CIDSet of {name} lacks glyphs", name=drawn["BaseFont"].name)
            review.fail(("", "6.2.11.4.2"), listed, message)


def _type_3_glyphs(font: Entry) -> dict[int, Entry] | None:
    if font["Subtype"].name != "Type3":
        return None
    glyphs, code = {}, 0
    for each in font["Encoding/Differences"].elements():
        if each.real is not None:
            code = int(each.real)
            continue
        if glyph := font["CharProcs"].named(each.raw):
            glyphs[code] = glyph
        code += 1
    return glyphs


def _check_type_3(review: Review, use: FontUse) -> None:
    font, glyphs = use.font, use.glyphs or {}
    review.require(("6.3.2", "6.2.11.2"), font, "Type", "FirstChar", "LastChar", "Widths")
    widths = dict(enumerate(font["Widths"].elements(), int(font["FirstChar"].real or 0)))
    for code in {*b"".join(use.strings[True])}:
        if code not in glyphs:
            message = Message.of("pdfa-type-3-glyph", "a Type 3 font lacks the glyph for code {code}", code=code)
            review.fail(("6.3.5", "6.2.11.4.1"), font, message)
        elif code in widths and not _has_width(glyphs[code], widths[code].real or 0):
            message = Message.of("pdfa-type-3-width", "a Type 3 font's /Widths disagree with its glyphs")
            review.fail(("6.3.6", "6.2.11.5"), font, message)


def _has_width(glyph: Entry, width: float) -> bool:
    stated = GLYPH_WIDTH.match(glyph.data())
    return not stated or abs(float(stated[1]) - width) <= WIDTH_TOLERANCE
