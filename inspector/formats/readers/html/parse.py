"""Parses a page, and takes out all that a browser would not show as text."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from inspector.document.model import Omission, Removal
from inspector.formats.readers.html.css import StyleSheet, rules_in
from inspector.formats.readers.html.invisible_text import drop_camouflaged
from inspector.formats.readers.markup import check_depth, too_deep
from inspector.model.forensics import Concealment
from inspector.model.settings import Limits

NEVER_TEXT = (
    *("script", "style", "noscript", "template", "iframe", "object", "embed", "svg", "canvas", "audio", "video"),
    *("select", "textarea", "input", "datalist", "map", "rt", "rp", "annotation", "annotation-xml", "del"),
)
# Old pages leave these open by the hundred, which is no real nesting.
LOOKS_ONLY = ("font", "b", "i", "u", "em", "strong", "big", "small", "nobr", "wbr")
# Browsers read on after these; libxml2 does not.
EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
PERMALINK_SIGNS = frozenset({"¶", "#", "§", "🔗", "↩", "↩︎", "↑", "^"})
# Some sites veil the whole article until a script has run. What is planted out of sight is a small part of a page.
LEAST_VEILED_SHARE = 0.6
LEAST_VEILED_PARAGRAPHS = 3


def parse_visible(text: str, limits: Limits, removed: list[Removal]) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(EARLY_END.sub("", text).replace("\0", "").encode(errors="replace"), parser)
    if any("depth" in problem.message for problem in parser.error_log):
        raise too_deep(limits)
    if page is None:
        return etree.Element("html")
    css = "\n".join([style.text or "" for style in page.iter("style") if style.get("media") != "print"])
    rules = list(rules_in(css))
    has_linked_sheet = "@import" in css or any(
        "stylesheet" in link.get("rel", "").lower() for link in page.iter("link")
    )
    removed += [Removal(None, Omission.DELETED, None) for _ in page.iter("del")]
    removed += [Removal(None, Omission.RUBY, None, text_of(ruby)) for ruby in page.iter("rt")]
    etree.strip_elements(page, *NEVER_TEXT, with_tail=False)
    _drop_hidden(page, StyleSheet(rules), removed)
    drop_camouflaged(page, rules, has_linked_sheet, removed)
    etree.strip_tags(page, *LOOKS_ONLY)
    check_depth(page, limits)
    return page


def text_of(element: Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split())


def drop(element: Element) -> None:
    """Empties it where it stands, so that the text after it stays."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]


def drop_boilerplate(element: Element, removed: list[Removal]) -> None:
    if text := " ".join(" ".join(element.itertext()).split()):  # type: ignore[arg-type]
        removed.append(Removal(None, Omission.BOILERPLATE, None, text))
    drop(element)


def _drop_hidden(page: Element, sheet: StyleSheet, removed: list[Removal]) -> None:
    whole = len(text_of(page))
    for element in page.findall("body//*"):
        if sheet.removes(element) or (sheet.veils(element) and not _is_whole_article(element, whole)):
            if text_of(element):
                removed.append(Removal(None, Concealment.INVISIBLE, None))
            drop(element)
        elif element.tag == "a" and "#" in element.get("href", "") and text_of(element) in PERMALINK_SIGNS:
            drop_boilerplate(element, removed)


def _is_whole_article(element: Element, whole: int) -> bool:
    paragraphs = len(element.findall(".//p"))
    return paragraphs >= LEAST_VEILED_PARAGRAPHS and len(text_of(element)) > LEAST_VEILED_SHARE * whole
