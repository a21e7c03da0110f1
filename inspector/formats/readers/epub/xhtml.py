"""Parses an EPUB's XHTML as HTML, which forgives the many books that are not well formed."""

import re
from html import escape

from lxml import etree
from lxml.etree import _Element as Element

from inspector.formats.readers.encodings import decode_page
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.elements import drop
from inspector.formats.readers.html.parse import parse_page
from inspector.formats.readers.markup import local_name

VOID_TAGS = ("br", "hr", "img", "meta", "link", "input", "col", "area", "base", "wbr")
SELF_CLOSED = re.compile(r"""<([a-zA-Z][\w:-]*+)((?:[^<>"']|"[^"<]*+"|'[^'<]*+')*?)/>""")
CHARACTER_DATA = re.compile(r"(<(style|script)\b[^<>]*+>.*?(?:</\2\s*>|\Z))|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
INNER_DEFINITIONS = re.compile(r"\A(.{0,1000}?<!DOCTYPE[^\[>]*+)\[.*?\]\s*>", re.DOTALL)
ENCODING_LABEL = re.compile(rb"<\?xml[^<>]*encoding|charset\s*=|\A(?:\xff\xfe|\xfe\xff)")
UTF8_LABEL = b'<?xml version="1.0" encoding="utf-8"?>'


def parse_xhtml(data: bytes, extras: Extras) -> Element:
    is_labelled = ENCODING_LABEL.search(data[:1024]) or data.decode(errors="ignore").encode() != data
    text = decode_page(data if is_labelled else UTF8_LABEL + data.removeprefix(b"\xef\xbb\xbf"), extras)
    text = SELF_CLOSED.sub(_with_end_tag, INNER_DEFINITIONS.sub(r"\1>", text))
    page = parse_page(CHARACTER_DATA.sub(_as_text, text) if "<![CDATA[" in text else text, extras)
    for switch in list(page.iter("epub:switch")):
        shown = next((form for form in switch if any(local_name(each) == "math" for each in form.iter())), None)
        for form in switch:
            if form is not shown and (shown is not None or form.tag != "epub:default"):
                drop(form)
    for element in page.iter("svg:svg", "svg:image", "svg:text", "svg:title"):
        element.tag = local_name(element)
    if page.find("body") is None:
        etree.SubElement(page, "body")
    return page


def types_of(element: Element) -> set[str]:
    """What the book says an element is, in EPUB's words or in ARIA's."""
    words = f"{element.get('epub:type', '')} {element.get('role', '')}".replace("doc-pagelist", "page-list").split()
    return {word.removeprefix("doc-") for word in words}


def _with_end_tag(tag: re.Match[str]) -> str:
    """To HTML, `<title/>` or `<a id="x"/>` would stay open."""
    return tag[0] if tag[1].lower() in VOID_TAGS else f"<{tag[1]}{tag[2]}></{tag[1]}>"


def _as_text(found: re.Match[str]) -> str:
    return found[1].replace("<![CDATA[", "").replace("]]>", "") if found[1] else escape(found[3])
