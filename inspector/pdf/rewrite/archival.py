"""Makes the changes that PDF/A-2b asks for and that leave the look alone."""

import io
from contextlib import suppress

import pikepdf
import pymupdf
from fontTools import agl
from fontTools.cffLib import CFFFontSet
from fontTools.encodings.StandardEncoding import StandardEncoding
from fontTools.pens.basePen import NullPen
from pikepdf import Array, Dictionary, Name, Stream, pdfa, sanitize

from inspector.pdf.pdfa.entries import Entry, descend
from inspector.pdf.pdfa.interactive import ACTIONS
from inspector.pdf.pdfa.review import Review
from inspector.pdf.pdfa.xmp import conforms_alone
from inspector.pdf.rewrite.catalog import dictionaries, discard

CODECS = {"/WinAnsiEncoding": "cp1252", "/MacRomanEncoding": "mac_roman"}
SYMBOLIC, NOT_SYMBOLIC = 4, 32


def prepare_pdfa(pdf: pikepdf.Pdf) -> None:
    """Whether that was enough is for the validator to say."""
    sanitize.remove_javascript(pdf)
    programs: dict[str, pikepdf.Object] = {}
    discard(pdf.Root, "/Version")
    _tidy_layers(pdf.Root.get("/OCProperties"))
    for each in list(dictionaries(pdf)):
        if each.get("/Subtype") == Name.Type1 and not _is_embedded(each):
            _embed_standard_font(pdf, each, programs)
        _tidy_font(each)
        _tidy_interaction(each)
        is_part = isinstance(packet := each.get("/Metadata"), Stream) and each.objgen != pdf.Root.objgen
        if is_part and not conforms_alone(Review("2b", pdf), Entry(packet)):
            discard(each, "/Metadata")
    intents = pdf.Root.get("/OutputIntents")
    own = [each for each in intents if isinstance(each, Dictionary)] if isinstance(intents, Array) else []
    for profile in (each.DestOutputProfile for each in own if "/DestOutputProfile" in each):
        with suppress(ValueError):  # a profile that PDF/A does not take
            pdfa.prepare(pdf, "2b", output_intent=profile.read_bytes())
            return
    pdfa.prepare(pdf, "2b")


def _tidy_font(font: pikepdf.Object) -> None:
    """The lists of a subset's glyphs are often wrong, and part 2 can do without them."""
    if "/FontName" in font:
        discard(font, "/CharSet", "/CIDSet")
    if font.get("/Subtype") == Name.CIDFontType2 and "/CIDToGIDMap" not in font and _is_embedded(font):
        font.CIDToGIDMap = Name.Identity


def _tidy_interaction(holder: pikepdf.Object) -> None:
    for key in "/A", "/OpenAction":
        kind = action.get("/S") if isinstance(action := holder.get(key), Dictionary) else None
        if isinstance(kind, Name) and (str(kind)[1:] not in ACTIONS[1] or holder.get("/Subtype") == Name.Widget):
            discard(holder, key)
    if "/Rect" in holder and isinstance(looks := holder.get("/AP"), Dictionary):
        discard(looks, "/D", "/R")  # how it looks under the mouse


def _tidy_layers(layers: pikepdf.Object | None) -> None:
    entry = Entry(layers)
    configurations = [each for each in (entry["D"], *entry["Configs"].elements()) if each.is_dictionary]
    names: set[str] = set()
    for index, configuration in enumerate(configurations, 1):
        if not (name := configuration["Name"].text) or name in names:
            configuration.raw.Name = name = f"{name or 'Layers'} {index}"
        names.add(name)
        discard(configuration.raw, "/AS")
        if isinstance(order := configuration["Order"].raw, Array):
            listed = {group.number for group in descend([configuration["Order"]])}
            order.extend([group.raw for group in entry["OCGs"].elements() if group and group.number not in listed])


def _is_embedded(font: pikepdf.Object) -> bool:
    descriptor = font.get("/FontDescriptor")
    return isinstance(descriptor, Dictionary) and any(key.startswith("/FontFile") for key in descriptor.keys())  # noqa: SIM118


def _embed_standard_font(pdf: pikepdf.Pdf, font: pikepdf.Object, programs: dict[str, pikepdf.Object]) -> None:
    """One of the 14 fonts that every reader has gets MuPDF's own design of it, which has the same widths."""
    name = str(font.get("/BaseFont", ""))[1:]
    if name not in pymupdf.Base14_fontnames:
        return
    face, fonts = pymupdf.Font(name), CFFFontSet()
    fonts.decompile(io.BytesIO(face.buffer), None)
    program, is_symbolic = fonts[0], name in ("Symbol", "ZapfDingbats")
    if name not in programs:
        programs[name] = pdf.make_stream(face.buffer, Subtype=Name.Type1C)
    if not isinstance(font.get("/Widths"), Array):
        built_in = program.Encoding if is_symbolic else StandardEncoding
        widths = []
        for glyph in _glyph_names(font.get("/Encoding"), list(built_in)):
            outline = program.CharStrings[glyph if glyph in program.CharStrings else ".notdef"]
            outline.draw(NullPen())
            widths.append(outline.width)
        font.FirstChar, font.LastChar, font.Widths = 0, 255, Array(widths)
    font.FontDescriptor = pdf.make_indirect(
        Dictionary(
            Type=Name.FontDescriptor,
            FontName=font.BaseFont,
            Flags=SYMBOLIC if is_symbolic else NOT_SYMBOLIC,
            FontBBox=Array(program.FontBBox),
            ItalicAngle=program.ItalicAngle,
            Ascent=round(1000 * face.ascender),
            Descent=round(1000 * face.descender),
            CapHeight=700,
            StemV=80,
            FontFile3=programs[name],
        )
    )


def _glyph_names(encoding: pikepdf.Object | None, names: list[str]) -> list[str]:
    table = encoding if isinstance(encoding, Dictionary) else Dictionary()
    if codec := CODECS.get(str(encoding if isinstance(encoding, Name) else table.get("/BaseEncoding"))):
        text = bytes(range(256)).decode(codec, "replace").replace("\xa0", " ").replace("\xad", "-")
        legacy = {"²": "twosuperior", "³": "threesuperior", "¹": "onesuperior", "ﬁ": "fi", "ﬂ": "fl"}
        names = [legacy.get(character) or agl.UV2AGL.get(ord(character), ".notdef") for character in text]
    code = 0
    for each in list(table.get("/Differences", Array())):
        if isinstance(each, Name) and 0 <= code < len(names):
            names[code] = str(each)[1:]
        code = each if isinstance(each, int) else code + 1
    return names
