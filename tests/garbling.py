"""PDFs whose fonts have no map, or a false one."""

import random
import re
import textwrap
from functools import cache

import pymupdf

from inspector.pdf.fonts.font_objects import to_unicode_cmap
from tests.making import prose

CHINESE = (
    "图书馆的工作人员每天整理新到的资料，并且记录作者和出版时间。",
    "读者可以通过目录找到需要的内容，也可以直接输入问题进行查询。",
    "有些历史文献已经十分脆弱，必须保存在温度稳定的房间里面。",
)


@cache
def _program(face):
    if face == "noto":
        return pymupdf.Font(script=pymupdf.mupdf.UCDN_SCRIPT_LATIN).buffer
    return pymupdf.Font(face).buffer


def add_page(document, lines, face="noto", size=11):
    """Embeds the face as a Type0 font."""
    page = document.new_page()
    add_lines(page, lines, face, size)
    return page


def add_lines(page, lines, face="noto", size=11, top=120):
    page.insert_font(f"F{face}", fontbuffer=_program(face))
    for index, line in enumerate(lines):
        page.insert_text((72, top + 1.6 * size * index), line, fontname=f"F{face}", fontsize=size)


def draw_with(document, font, operators):
    """Adds text to the first page, where the font object of this number is called /Signs."""
    page = document[0]
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, "Font/Signs", f"{font} 0 R")
    last = page.get_contents()[-1]
    document.update_stream(last, document.xref_stream(last) + f"\nBT 72 400 Td {operators} ET".encode())


def english(seed=1, sentences=12):
    return textwrap.wrap(prose(seed, sentences), 72)


def typeset(lines, face="noto"):
    document = pymupdf.open()
    add_page(document, lines, face)
    return document


def true_maps(document):
    """For each Type0 font's object number, what the codes that are drawn mean."""
    maps = {}
    for page in document:
        numbers = {re.sub(r"^.{6}\+", "", font[3])[:8].replace(" ", ""): font[0] for font in page.get_fonts()}
        for span in page.get_texttrace():
            number = next(n for name, n in numbers.items() if span["font"].replace(" ", "").startswith(name[:5]))
            maps.setdefault(number, {}).update({glyph: chr(code) for code, glyph, *_ in span["chars"]})
    return maps


def remap(document, change, only="", keep_clues=False):
    """A copy in which `change(true map)` is each font's map. Subsetting takes away the programs' own clues."""
    maps = true_maps(document)
    if not keep_clues:
        document.subset_fonts()
    for number, meanings in maps.items():
        if only in document.xref_get_key(number, "BaseFont")[1]:
            stream = document.get_new_xref()
            document.update_object(stream, "<<>>")
            document.update_stream(stream, to_unicode_cmap(change(meanings)))
            document.xref_set_key(number, "ToUnicode", f"{stream} 0 R")
    return pymupdf.open(stream=document.tobytes(garbage=1))


def stripped(meanings):
    return {}


def shuffled(meanings):
    codes = [code for code, text in sorted(meanings.items()) if text.isalpha()]
    random.Random(0).shuffle(codes)
    return meanings | dict(zip(codes, [meanings[code] for code in codes[1:] + codes[:1]], strict=True))


def replaced(wrong):
    """`wrong` has the false text for each true one, or None for no text at all."""
    return lambda meanings: {
        code: wrong.get(text, text) for code, text in meanings.items() if wrong.get(text, text) is not None
    }


def without_programs(document):
    for number in range(1, document.xref_length()):
        if document.xref_get_key(number, "Type")[1] == "/FontDescriptor":
            for key in "FontFile2", "FontFile3":
                document.xref_set_key(number, key, "null")
    return document
