"""Reads an XFA form's wording and answers, which are kept as XML and not on its pages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from inspector.model.fields import TICKED, UNTICKED
from inspector.model.settings import Limits
from inspector.pdf.nodes import page_node, trailer_of
from inspector.pdf.structure.attachments import attachment_chunks

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

CONTAINERS = ("subform", "subformSet", "area")
UNSHOWN = ("hidden", "invisible", "inactive")
LAST_NAME = re.compile(r"([^.\[\]$]+)(\[[^\]]*\])?$")
# In characters: a longer value with such long words is a picture or a signature, in base 64.
LONGEST_CODE, LONGEST_MEAN_WORD = 500, 50


class Entry(NamedTuple):
    label: str  # or, with no answer, some of the form's own wording
    answer: str = ""


def has_xfa(document: Any) -> bool:
    return bool(trailer_of(document)["Root/AcroForm/XFA"])


def is_built_on_opening(document: Any) -> bool:
    """Whether its one page is a placeholder, with no fields."""
    root = trailer_of(document)["Root"]
    is_dynamic = root["NeedsRendering"] and root["NeedsRendering"].source() == "true"
    return bool(is_dynamic) and document.page_count == 1 and not page_node(document, 1)["Annots"].elements()


def read_xfa(document: Any, limits: Limits) -> list[Entry]:
    """In the template's order, and then the data that no field of it shows."""
    from lxml import etree

    xfa = trailer_of(document)["Root/AcroForm/XFA"]
    streams = [node for node in xfa.elements() or [xfa] if node.is_stream]
    template = data = None
    for stream in streams:
        content = b"".join(attachment_chunks(stream, limits)).strip()
        parser = etree.XMLParser(recover=True, resolve_entities=False, remove_comments=True, remove_pis=True)
        if content.startswith(b"<") and (root := etree.fromstring(content, parser)) is not None:
            template = next(root.iter("{*}template"), None) if template is None else template
            data = next((found for sets in root.iter("{*}datasets") for found in sets.iterfind("{*}data")), data)
    unused = {leaf: None for leaf in ([] if data is None else data.iter("{*}*")) if _is_value(leaf)}
    entries = [] if template is None else list(_entries(template, data, unused))
    return entries + [Entry(_name(leaf), _text(leaf)) for leaf in unused if _is_answer(_text(leaf))]


def _entries(container: Element, data: Element | None, unused: dict[Element, None]) -> Iterator[Entry]:
    for node in container.iterchildren("{*}*"):
        kind = _name(node)
        if kind in CONTAINERS:
            records: list[Element | None] = [record for record in _bound(node, data) if len(record)]
            for record in records or ([] if node.get("presence") in UNSHOWN else [data]):
                yield from _entries(node, record, unused)
        elif kind == "draw" and node.get("presence") not in UNSHOWN:
            yield from (Entry(text) for value in node.iterfind("{*}value") if _is_answer(text := _text(value)))
        elif kind in ("field", "exclGroup"):
            leaf = next((leaf for leaf in _bound(node, data) if leaf in unused), None)
            if leaf is not None:
                del unused[leaf]
            if node.get("presence") not in UNSHOWN and node.find("{*}ui/{*}button") is None:
                yield from _field_entries(node, _text(node.find("{*}value") if leaf is None else leaf))


def _bound(node: Element, data: Element | None) -> list[Element]:
    """The data of that name. A field may skip levels of the data, as the template may."""
    bind = node.find("{*}bind")
    reference = LAST_NAME.search(("" if bind is None else bind.get("ref")) or node.get("name") or "")
    if data is None or not reference:
        return []
    tag = "{*}" + reference[1]
    return list(data.iterchildren(tag)) or list(data.iterdescendants(tag))


def _field_entries(field: Element, value: str) -> Iterator[Entry]:
    caption = _text(field.find("{*}caption/{*}value"))
    label = caption or _text(field.find("{*}assist/{*}toolTip")) or field.get("name") or ""
    lists = {items.get("save") == "1": list(map(_text, items)) for items in field.iterfind("{*}items")}
    if _name(field) == "exclGroup":
        yield from [Entry(caption)] if caption else []
        for option in field.iterfind("{*}field"):
            yield from _field_entries(option, value)
    elif field.find("{*}ui/{*}checkButton") is not None:
        when_ticked = next((items[0] for items in lists.values() if items), "1")
        yield Entry(label, TICKED if value == when_ticked else UNTICKED)
    elif _is_answer(value) and field.find("{*}ui/{*}passwordEdit") is None:
        yield Entry(label, dict(zip(lists.get(True, []), lists.get(False, []), strict=False)).get(value, value))
    elif caption:
        yield Entry(caption)


def _is_value(element: Element) -> bool:
    """Rich text is XHTML within the value."""
    is_rich = ["xhtml" in str(each.tag) for each in (element, *islice(element, 1))]
    return not is_rich[0] and (len(element) == 0 or is_rich[-1])


def _is_answer(text: str) -> bool:
    return bool(text) and (
        len(text) < LONGEST_CODE or len(text) < LONGEST_MEAN_WORD * text.count(" ") or not text.isascii()
    )


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join(" ".join(map(str, element.itertext())).split())
