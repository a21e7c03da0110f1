"""Parses a page, and takes out all that a browser would not show as text."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from inspector.document.clean import COLOUR_CODE
from inspector.document.model import Omission
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.controls import show_answers
from inspector.formats.readers.html.elements import drop_boilerplate, text_of
from inspector.formats.readers.html.equations import convert_equations, uncover_equations
from inspector.formats.readers.html.footnotes import tie_notes
from inspector.formats.readers.html.images import flatten_drawings, show_tick_icons
from inspector.formats.readers.html.style_sheets import Fetch, StyleSheets
from inspector.formats.readers.html.tags import BLOCKS, LOOKS, OUR_ATTRIBUTES, PLACE
from inspector.formats.readers.html.visibility import drop_hidden
from inspector.formats.readers.markup import check_depth, too_deep
from inspector.model.messages import Message

NEVER_TEXT = (
    *("script", "style", "noscript", "template", "iframe", "object", "embed", "canvas", "audio", "video"),
    *("select", "textarea", "input", "datalist", "map", "rt", "rp"),
)
HEAD_TAGS = ("title", "meta", "link", "base", "style", "script", "noscript", "template", "xml")
# Old pages leave these open by the hundred, which is no real nesting.
LOOKS_ONLY = ("font", "u", "big", "small", "nobr", "wbr")
FACES = ("b", "i", "em", "strong")
# Browsers read on after these; libxml2 does not.
EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
CONTROL = re.compile(COLOUR_CODE + r"|[\x00-\x08\x0b\x0e-\x1f\ufffe\uffff]")
PERMALINK_SIGNS = frozenset({"¶", "#", "§", "🔗", "↩", "↩︎", "↑", "^"})
RUNS = re.compile(r"|module|.*script.*", re.IGNORECASE)
SCRIPTS = Message.of("scripts-not-run", "it has scripts, which were not run")


def parse_visible(text: str, extras: Extras, fetch: Fetch | None = None) -> Element:
    """`fetch` gives the style sheets that the page links to."""
    page = parse_page(text, extras)
    sheets = StyleSheets(page, fetch)
    if sheets.missing:
        template = "style sheets that were not saved with it: {count}, first {name}"
        extras.notice(Message.of("sheets-unread", template, count=len(sheets.missing), name=sheets.missing[0][:80]))
    keep_visible(page, sheets, extras)
    tie_links(page, extras)
    return page


def parse_page(text: str, extras: Extras) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    text = CONTROL.sub("", EARLY_END.sub("", text)).replace("\f", " ")
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if any("depth" in problem.message for problem in parser.error_log):
        raise too_deep(extras.limits)
    if page is None:
        return etree.Element("html")
    _start_body(page)
    etree.strip_attributes(page, *OUR_ATTRIBUTES)
    return page


def keep_visible(page: Element, sheets: StyleSheets, extras: Extras) -> None:
    if any(RUNS.fullmatch(each.get("type", "")) for each in page.iter("script")):
        extras.notice(SCRIPTS)
    uncover_equations(page, extras)
    drop_hidden(page, sheets, extras)
    show_answers(page)
    flatten_drawings(page)
    show_tick_icons(page)
    for ruby in page.iter("rt"):
        extras.leave_out(Omission.RUBY, text_of(ruby))
    etree.strip_elements(page, *NEVER_TEXT, with_tail=False)
    _strip_looks(page)
    check_depth(page, extras.limits)
    convert_equations(page)


def tie_links(page: Element, extras: Extras) -> None:
    """Ties the notes to their references, and drops the links that only lead back or to their own heading."""
    tie_notes(page)
    for link in page.findall(".//a[@href]"):
        if "#" in link.get("href", "") and text_of(link) in PERMALINK_SIGNS:
            drop_boilerplate(link, extras)


def _start_body(page: Element) -> None:
    """Where a page has no body tag, libxml2 leaves elements such as <main> in its head. Browsers show them."""
    if strays := [each for each in page.iterfind("head/*") if each.tag not in HEAD_TAGS]:
        body = page.find("body")
        body = etree.SubElement(page, "body") if body is None else body
        strays[-1].tail, body.text = (strays[-1].tail or "") + (body.text or ""), None
        for stray in reversed(strays):
            body.insert(0, stray)


def _strip_looks(page: Element) -> None:
    """Takes out the tags that say nothing of meaning, and a face that is left open around blocks or itself."""
    for face in list(page.iter(*FACES)):
        if next(face.iterdescendants(face.tag, *BLOCKS), None) is not None:
            face.tag = "font"
    for element in page.iter(*LOOKS_ONLY):
        if LOOKS in element.attrib or PLACE in element.attrib:
            element.tag = "span"
    etree.strip_tags(page, *LOOKS_ONLY)
