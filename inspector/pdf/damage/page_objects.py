"""The objects that drawing a page takes, each with what it is for."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from inspector.pdf.nodes import Node, mupdf

NAME = re.compile(rb"/([^\s\0/()<>\[\]%]+)")
ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
FONT_FILES = ("FontFile", "FontFile2", "FontFile3")


class Role(Enum):
    PAGE = auto()
    RESOURCES = auto()
    CONTENT = auto()
    FORM = auto()  # also a pattern, an annotation's appearance, or an XObject that is missing
    IMAGE = auto()
    FONT = auto()
    FONT_PROGRAM = auto()
    GLYPHS = auto()  # a Type 3 glyph, or a table of glyph numbers
    CHARACTER_MAP = auto()


class Used(NamedTuple):
    node: Node
    role: Role
    owner: Node | None = None  # the font of a font's part; the page or form of resources


def parts_of(used: Used, only_named: bool) -> Iterator[Used]:
    """What an object refers to. With `only_named`, resources that the content does not name are left out."""
    node = used.node
    match used.role:
        case Role.PAGE:
            yield from (Used(stream, Role.CONTENT) for stream in content_streams(node))
            yield Used(node.inherited("Resources"), Role.RESOURCES, node)
            for annotation in node["Annots"].elements():
                if (look := annotation["AP/N"]) and look.is_stream:
                    yield Used(look, Role.FORM)
        case Role.FORM:
            yield Used(node["Resources"], Role.RESOURCES, node)
        case Role.RESOURCES:
            yield from _resources(node, _names_in(used.owner) if only_named and used.owner else None)
        case Role.IMAGE:
            yield from (Used(mask, Role.IMAGE) for key in ("SMask", "Mask") if (mask := node[key]) and mask.is_stream)
        case Role.FONT:
            yield from _font_parts(node)


def content_streams(owner: Node) -> list[Node]:
    """Of a page or a form."""
    if owner.is_stream:
        return [owner]
    contents = owner["Contents"]
    return contents.elements() or [contents] * bool(contents.is_missing or contents.is_stream)


def decoded_content(owner: Node) -> bytes:
    """As much as can be read."""
    streams = [stream.owned() for stream in content_streams(owner) if stream.is_stream]
    return b"\n".join(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_stream(stream)) for stream in streams)


def _resources(resources: Node, names: set[str] | None) -> Iterator[Used]:
    def listed(kind: str) -> list[Node]:
        if names is None:
            return resources[kind].values()
        return [node for name, node in resources[kind].entries() if name in names or not name.isascii()]

    yield from (Used(font, Role.FONT, font) for font in listed("Font"))
    yield from (Used(each, Role.IMAGE if each["Subtype"].name == "Image" else Role.FORM) for each in listed("XObject"))
    yield from (Used(pattern, Role.FORM) for pattern in listed("Pattern") if pattern.is_stream)


def _names_in(owner: Node) -> set[str]:
    names = set(NAME.findall(decoded_content(owner)))
    return {ESCAPE.sub(lambda code: bytes.fromhex(code[1].decode()), name).decode("latin-1") for name in names}


def _font_parts(font: Node) -> Iterator[Used]:
    for each in font, *font["DescendantFonts"].elements():
        if each.is_missing:
            yield Used(each, Role.FONT, font)
        files = [each["FontDescriptor"][key] for key in FONT_FILES]
        yield from (Used(file, Role.FONT_PROGRAM, font) for file in files if file)
        glyphs = [each["CIDToGIDMap"], *each["CharProcs"].values()]
        yield from (Used(stream, Role.GLYPHS, font) for stream in glyphs if stream and stream.is_stream)
    maps = font["ToUnicode"], font["Encoding"]
    yield from (Used(stream, Role.CHARACTER_MAP, font) for stream in maps if stream and stream.is_stream)
