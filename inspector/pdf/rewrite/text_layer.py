"""Lays invisible words over a page, in a font whose glyphs paint nothing."""

import io
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import count
from math import dist
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name

from inspector.model.repair import Word
from inspector.pdf.rewrite.content_editor import page_matrix
from inspector.pdf.rewrite.unicode_maps import whole_map

FONT = "InspectorInvisible"
EM, ASCENT, DESCENT = 1000, 850, -200
# The font's glyphs by number: each character is drawn with the narrow one or the wide one.
GLYPHS = {".notdef": 500, "narrow": 500, "wide": 1000}
NARROW, WIDE = 1, 2


def add_layers(pdf: pikepdf.Pdf, reading: Any, layers: Mapping[int, Sequence[Word]]) -> None:
    """Each goes before its page's content, whose state it then neither meets nor changes."""
    characters = sorted({character for words in layers.values() for word in words for character in word.text})
    codes = {character: code for code, character in enumerate(characters, 1)}
    font = _add_font(pdf, characters)
    taken = {name for number in layers for name in _fonts_of(pdf.pages[number - 1]).keys()}  # noqa: SIM118
    name = next(name for index in count(1) if (name := f"/{FONT}{index}") not in taken)  # by an earlier repair
    for number, words in layers.items():
        page = pdf.pages[number - 1]
        _fonts_of(page)[name] = font
        shown = "\n".join([_shown(word, name, codes) for word in words if word.start != word.end])
        to_own_space = page_matrix(reading, number).inverse().encode()
        page.contents_add(b"q %s cm BT 3 Tr\n%s\nET Q\n" % (to_own_space, shown.encode()), prepend=True)


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _shown(word: Word, font: str, codes: Mapping[str, int]) -> str:
    """Stretched to the length of its print."""
    (x, y), length = word.start, dist(word.start, word.end)
    across, down = (word.end[0] - x) / length, (word.end[1] - y) / length
    natural = word.size * sum(1 if is_wide(character) else 0.5 for character in word.text)
    text = "".join([f"{codes[character]:04X}" for character in word.text])
    place = f"{across:.5f} {down:.5f} {down:.5f} {-across:.5f} {x:.2f} {y:.2f} Tm"
    return f"{font} {word.size:.2f} Tf {100 * length / natural:.2f} Tz {place} <{text}> Tj"


def _fonts_of(page: pikepdf.Page) -> pikepdf.Object:
    holder: pikepdf.Object = page.obj
    for key in "/Resources", "/Font":
        if not isinstance(holder.get(key), Dictionary):
            holder[key] = Dictionary()
        holder = holder[key]
    return holder


def _add_font(pdf: pikepdf.Pdf, characters: list[str]) -> pikepdf.Object:
    program, name = _font_program(), Name(f"/{FONT}")
    glyphs = [0] + [WIDE if is_wide(character) else NARROW for character in characters]
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=name,
        Flags=4,
        FontBBox=[0, DESCENT, EM, ASCENT],
        ItalicAngle=0,
        Ascent=ASCENT,
        Descent=DESCENT,
        CapHeight=700,
        StemV=80,
        FontFile2=pdf.make_stream(program, Length1=len(program)),
    )
    descendant = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=name,
        FontDescriptor=pdf.make_indirect(descriptor),
        W=[0, [[*GLYPHS.values()][glyph] for glyph in glyphs]],
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        CIDToGIDMap=pdf.make_stream(b"".join([glyph.to_bytes(2) for glyph in glyphs])),
    )
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        BaseFont=name,
        Encoding=Name("/Identity-H"),
        DescendantFonts=[pdf.make_indirect(descendant)],
        ToUnicode=pdf.make_stream(whole_map(dict(enumerate(characters, 1)), 2)),
    )
    return pdf.make_indirect(font)


def _font_program() -> bytes:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    builder = FontBuilder(EM)
    builder.setupGlyphOrder(list(GLYPHS))
    builder.setupCharacterMap({})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in GLYPHS})
    builder.setupHorizontalMetrics({name: (width, 0) for name, width in GLYPHS.items()})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    builder.setupNameTable({"familyName": FONT, "styleName": "Regular", "psName": FONT})
    builder.setupPost()
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)  # so that the same input gives the same copy
    builder.save(saved := io.BytesIO())
    return saved.getvalue()
