"""Tells the words that a page keeps from its readers from those that it only folds away, such as its menus."""

import re

from lxml.etree import _Element as Element

from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.boilerplate import NAMES, ROLES, TAGS, words_of_names
from inspector.formats.readers.html.elements import text_of
from inspector.formats.readers.html.tags import BLOCKS, HEADINGS
from inspector.model.hidden import Concealment

CONTROLS = TAGS - {"aside"} | {"dialog", "select", "svg", "math", "noscript", "template"}
# Whole words of a class: text for screen readers, and what a page says of itself to search engines.
SPOKEN = re.compile(r"\b(?:sr only|screen ?reader|visually ?hidden|a y|assistive|vcard|author|tooltip|dropdown)\b")
# What a click opens.
PANEL = re.compile(r"\b(?:tabs?|tab ?(?:pane|panel|content)|accordion|collapse|carousel|slide)\b")
DATA_ATTRIBUTES = ("itemprop", "property")
# With a larger share of link text, it is a menu.
MOST_LINKS = 0.5


def note_hidden(element: Element, text: str, reason: Concealment, extras: Extras) -> None:
    """Records that the element's `text` is left out, and keeps it for masking unless it is only folded away."""
    extras.leave_out(reason)
    if reason.is_redaction or not _is_folded_away(element):
        extras.hide(text, reason)


def _is_folded_away(element: Element) -> bool:
    around = [each for each in (element, *element.iterancestors()) if each.tag not in ("html", "body")]
    holder = next((each for each in around if each.tag in BLOCKS), element)
    whole = text_of(element)
    if holder is not element and text_of(holder) != whole:  # a part of a sentence
        return any(map(_is_for_machines, around[: around.index(holder)])) or any(map(_is_control, around))
    if holder.tag in HEADINGS or whole == " ".join([text_of(each) for each in element.iter(*HEADINGS)]):
        return True  # a picture shows the title in its place
    linked = sum(len(text_of(link)) for link in element.iter("a"))
    is_menu = linked > MOST_LINKS * len(whole) or element.find(".//input") is not None
    return is_menu or _is_for_machines(element) or any(map(_is_control, around))


def _is_for_machines(element: Element) -> bool:
    has_data = any(name in element.attrib for name in DATA_ATTRIBUTES)
    return has_data or bool(SPOKEN.search(words_of_names(element.get("class", ""))))


def _is_control(element: Element) -> bool:
    if element.tag in CONTROLS or element.get("role") in (*ROLES, "tabpanel"):
        return True
    names = words_of_names(f"{element.get('class', '')} {element.get('id', '')}")
    is_named = NAMES.search(names) or PANEL.search(names)
    return bool(is_named) and element.find(".//h1") is None  # a wrapper may be named for its sidebar
