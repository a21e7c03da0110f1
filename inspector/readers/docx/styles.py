"""What a paragraph is, by its style and its own properties."""

import re
from dataclasses import dataclass, replace

from lxml.etree import _Element as Element

from inspector.model.document import Kind
from inspector.readers.docx.package import W, child, switch, value
from inspector.readers.reading import whole_number

HEADING_NAME = re.compile(r"(?:heading|标题|標題) ?([1-9])|title")
CODE_NAME = re.compile(r"\bcode\b|preformatted|代码")
BODY_TEXT_LEVEL = 9


@dataclass(frozen=True)
class Style:
    kind: Kind = Kind.PARAGRAPH
    level: int = 0  # of a heading
    list_id: str = ""
    list_level: int = 0
    is_hidden: bool = False

    def with_properties(self, properties: Element | None) -> "Style":
        style = self
        if (outline := value(properties, "outlineLvl")) is not None:
            level = whole_number(outline, BODY_TEXT_LEVEL)
            if level < BODY_TEXT_LEVEL:
                style = replace(style, kind=Kind.HEADING, level=level + 1)
            elif style.kind is Kind.HEADING:
                style = replace(style, kind=Kind.PARAGRAPH, level=0)
        if (numbering := child(properties, "numPr")) is not None:
            list_level = whole_number(value(numbering, "ilvl"), style.list_level)
            style = replace(style, list_id=value(numbering, "numId") or style.list_id, list_level=list_level)
        return style


class Styles:
    def __init__(self, part: Element) -> None:
        self._definitions = {style.get(f"{W}styleId"): style for style in part.iterchildren(f"{W}style")}
        self._resolved: dict[str | None, Style] = {None: Style()}

    def of_paragraph(self, paragraph: Element) -> Style:
        properties = child(paragraph, "pPr")
        return self._named(value(properties, "pStyle")).with_properties(properties)

    def hides(self, run_properties: Element, paragraph: Style) -> bool:
        if (own := switch(run_properties, "vanish")) is not None:
            return own
        return paragraph.is_hidden or self._named(value(run_properties, "rStyle")).is_hidden

    def _named(self, style_id: str | None) -> Style:
        lineage: dict[str | None, Element | None] = {}
        ancestor = style_id
        while ancestor not in self._resolved and ancestor not in lineage:
            lineage[ancestor] = self._definitions.get(ancestor)
            ancestor = value(lineage[ancestor], "basedOn")
        style = self._resolved.get(ancestor, Style())
        for name, definition in reversed(lineage.items()):
            style = self._resolved[name] = _derived(style, definition, name or "")
        return style


def _derived(base: Style, definition: Element | None, style_id: str) -> Style:
    name = (value(definition, "name") or style_id).lower()
    style = base.with_properties(child(definition, "pPr"))
    if (is_hidden := switch(definition, "rPr", "vanish")) is not None:
        style = replace(style, is_hidden=is_hidden)
    if heading := HEADING_NAME.fullmatch(name):
        return replace(style, kind=Kind.HEADING, level=int(heading[1] or 1))
    if name == "subtitle":
        return replace(style, kind=Kind.PARAGRAPH, level=0)
    if "caption" in name:
        return replace(style, kind=Kind.CAPTION, level=0)
    return replace(style, kind=Kind.CODE, level=0) if CODE_NAME.search(name) else style
