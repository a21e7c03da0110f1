"""Lays invisible words over a page, in a font whose glyphs paint nothing."""

import io
import unicodedata
from collections.abc import Mapping, Sequence
from math import dist
from typing import Any

import pymupdf

from inspector.model.repair import Word
from inspector.pdf.nodes import mupdf, page_node
from inspector.pdf.rewrite.unicode_maps import whole_map

FONT = "InspectorInvisible"
EM, ASCENT, DESCENT = 1000, 850, -200
# The font's glyphs by number: each character is drawn with the narrow one or the wide one.
GLYPHS = {".notdef": 500, "narrow": 500, "wide": 1000}
NARROW, WIDE = 1, 2


def add_layers(document: Any, layers: Mapping[int, Sequence[Word]]) -> None:
    characters = sorted({character for words in layers.values() for word in words for character in word.text})
    codes = {character: code for code, character in enumerate(characters, 1)}
    font = mupdf.pdf_new_indirect(mupdf.pdf_specifics(document.this), _add_font(document, characters), 0)
    for number, words in layers.items():
        name = f"{FONT}{mupdf.pdf_to_num(font)}"  # the page may have the font of an earlier repair
        mupdf.pdf_dict_putp(_resources(document, number), f"Font/{name}", font)
        shown = "\n".join([_shown(word, name, codes) for word in words if word.start != word.end])
        draw_on(document.load_page(number - 1), f"BT 3 Tr\n{shown}\nET")


def draw_on(page: Any, operators: str) -> None:
    """Appends content whose coordinates are those of the displayed page."""
    matrix = mupdf.FzMatrix()
    mupdf.pdf_page_transform(mupdf.pdf_page_from_fz_page(page.this), mupdf.FzRect(), matrix)
    m = mupdf.fz_invert_matrix(matrix)
    page.wrap_contents()
    content = f"\nq {m.a:f} {m.b:f} {m.c:f} {m.d:f} {m.e:f} {m.f:f} cm\n{operators}\nQ\n"
    pymupdf.TOOLS._insert_contents(page, content.encode(), True)


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _shown(word: Word, font: str, codes: Mapping[str, int]) -> str:
    """Stretched to the length of its print."""
    (x, y), length = word.start, dist(word.start, word.end)
    across, down = (word.end[0] - x) / length, (word.end[1] - y) / length
    natural = word.size * sum(1 if is_wide(character) else 0.5 for character in word.text)
    text = "".join([f"{codes[character]:04X}" for character in word.text])
    place = f"{across:.5f} {down:.5f} {down:.5f} {-across:.5f} {x:.2f} {y:.2f} Tm"
    return f"/{font} {word.size:.2f} Tf {100 * length / natural:.2f} Tz {place} <{text}> Tj"


def _resources(document: Any, number: int) -> Any:
    page = page_node(document, number)
    found = page.inherited("Resources")
    if found.is_dictionary:
        return found.owned()
    return mupdf.pdf_dict_put_dict(page.owned(), mupdf.PDF_ENUM_NAME_Resources, 1)


def _add_font(document: Any, characters: list[str]) -> int:
    def add(source: str, stream: bytes | None = None) -> int:
        number: int = document.get_new_xref()
        document.update_object(number, source)
        if stream is not None:
            document.update_stream(number, stream)
        return number

    program = _font_program()
    glyphs = [0] + [WIDE if is_wide(character) else NARROW for character in characters]
    widths = " ".join([str([*GLYPHS.values()][glyph]) for glyph in glyphs])
    descriptor = add(
        f"<</Type/FontDescriptor/FontName/{FONT}/Flags 4/FontBBox[0 {DESCENT} {EM} {ASCENT}]/ItalicAngle 0"
        f"/Ascent {ASCENT}/Descent {DESCENT}/CapHeight 700/StemV 80"
        f"/FontFile2 {add(f'<</Length1 {len(program)}>>', program)} 0 R>>"
    )
    descendant = add(
        f"<</Type/Font/Subtype/CIDFontType2/BaseFont/{FONT}/FontDescriptor {descriptor} 0 R/W[0[{widths}]]"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        f"/CIDToGIDMap {add('<<>>', b''.join([glyph.to_bytes(2) for glyph in glyphs]))} 0 R>>"
    )
    meanings = add("<<>>", whole_map(dict(enumerate(characters, 1)), 2))
    return add(
        f"<</Type/Font/Subtype/Type0/BaseFont/{FONT}/Encoding/Identity-H"
        f"/DescendantFonts[{descendant} 0 R]/ToUnicode {meanings} 0 R>>"
    )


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
    builder.save(saved := io.BytesIO())
    return saved.getvalue()
