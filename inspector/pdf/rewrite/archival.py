"""Makes the changes that PDF/A-2b asks for and that leave the look alone."""

import io
from contextlib import suppress

import pikepdf
import pymupdf
from fontTools import agl
from fontTools.cffLib import CFFFontSet
from fontTools.encodings.StandardEncoding import StandardEncoding
from fontTools.pens.basePen import NullPen
from pikepdf import Array, Dictionary, Name, pdfa, sanitize

from inspector.pdf.rewrite.catalog import dictionaries

CODECS = {"/WinAnsiEncoding": "cp1252", "/MacRomanEncoding": "mac_roman"}
SYMBOLIC, NOT_SYMBOLIC = 4, 32


def prepare_pdfa(pdf: pikepdf.Pdf) -> None:
    """Whether that was enough is for the validator to say."""
    sanitize.remove_javascript(pdf)
    programs: dict[str, pikepdf.Object] = {}
    for font in list(dictionaries(pdf)):
        if font.get("/Subtype") == Name.Type1 and not _is_embedded(font):
            _embed_standard_font(pdf, font, programs)
    intents = pdf.Root.get("/OutputIntents")
    own = [each for each in intents if isinstance(each, Dictionary)] if isinstance(intents, Array) else []
    for profile in (each.DestOutputProfile for each in own if "/DestOutputProfile" in each):
        with suppress(ValueError):  # a profile that PDF/A does not take
            pdfa.prepare(pdf, "2b", output_intent=profile.read_bytes())
            return
    pdfa.prepare(pdf, "2b")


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
    if "/Widths" not in font:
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
