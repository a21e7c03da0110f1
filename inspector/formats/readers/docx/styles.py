"""What a paragraph is, by its style and its own properties."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from lxml.etree import _Element as Element

from inspector.document.model import Kind, MarkKind
from inspector.formats.readers.colours import TINY, blends_in, swallowed
from inspector.formats.readers.docx.package import W, child, switch, value
from inspector.formats.readers.markup import attribute, whole_number
from inspector.formats.readers.runs import Looks
from inspector.model.hidden import Concealment

HEADING_NAME = re.compile(r"(?:heading|标题|標題) ?([1-9])|title")
CODE_NAME = re.compile(r"\bcode\b|preformatted|代码")
# Word's own List Bullet 2 is a list by itself, which only its indent sets deeper.
LIST_NAME = re.compile(r"list (?:bullet|number) ([2-5])")
BODY_TEXT_LEVEL = 9
USUAL_HALF_POINTS = 22
UNKNOWN = "?"
QUOTE_NAME = re.compile(r"(?:intense )?quot(?:e|ations)|block text|(?:明显)?引用")
MONOSPACE = re.compile(r"courier|consol|menlo|monaco|\bmono\b|\bcode\b", re.IGNORECASE)
# Those whose names mean another colour in CSS.
HIGHLIGHTS = {"green": "lime", "darkBlue": "navy", "darkCyan": "teal", "darkGreen": "green", "darkRed": "maroon"}
HIGHLIGHTS |= {"darkMagenta": "purple", "darkYellow": "olive", "darkGray": "gray", "lightGray": "silver"}
# Half points, and characters. A few digits moved this far off the line by hand are an exponent or an index.
LEAST_RISE = 4
LONGEST_SHIFTED_SCRIPT = 3
NARROWEST = 10  # per cent of its width, below which no letter can be read


class Look(NamedTuple):
    """How characters are drawn. None leaves a thing to the style around them."""

    vanishes: bool | None = None
    half_points: int | None = None
    ink: str | None = None
    paper: str | None = None
    marker: str | None = None  # the highlight, which lies over the paper
    font: str | None = None
    is_bold: bool | None = None
    is_italic: bool | None = None
    is_struck: bool | None = None
    script: str | None = None  # superscript, subscript or baseline
    rise: str | None = None  # in half points
    cover: Concealment | None = None  # where a shape lies in front of them

    def over(self, base: "Look") -> "Look":
        return Look._make(theirs if ours is None else ours for ours, theirs in zip(self, base, strict=True))

    @property
    def concealment(self) -> Concealment | None:
        if self.vanishes:
            return Concealment.INVISIBLE
        if self.cover:
            return self.cover
        if self.half_points is not None and self.half_points <= 2 * TINY:
            return Concealment.TINY
        if self.marker not in (None, "none"):
            # Automatic ink turns white on dark shading, but stays black under a highlight.
            ink = "black" if self.ink in (None, "#auto") else self.ink
            return (
                Concealment.ON_A_BAR if blends_in(ink or "", HIGHLIGHTS.get(self.marker, self.marker or "")) else None
            )
        return swallowed(self.ink, self.paper) if self.ink and self.paper else None

    def marks(self, text: str) -> Looks:
        rise = whole_number((self.rise or "").lstrip("-"), 0)
        is_shifted = rise >= LEAST_RISE and len(text) <= LONGEST_SHIFTED_SCRIPT and text.lstrip("+-−").isdecimal()
        shifted = "subscript" if (self.rise or "").startswith("-") else "superscript"
        script = self.script or (shifted if is_shifted else "")
        states = {
            MarkKind.STRONG: self.is_bold,
            MarkKind.EMPHASIS: self.is_italic,
            MarkKind.STRUCK_OUT: self.is_struck,
            MarkKind.CODE: self.font and MONOSPACE.search(self.font),
            MarkKind.SUPERSCRIPT: script == "superscript",
            MarkKind.SUBSCRIPT: script == "subscript",
        }
        return tuple((kind, "") for kind, is_on in states.items() if is_on)


@dataclass(frozen=True)
class Style:
    kind: Kind = Kind.PARAGRAPH
    level: int = 0  # of a heading
    list_id: str = ""
    list_level: int = 0
    list_indent: int = 0
    numbered_style: str = ""  # the style that puts it in the list, where no level is given
    look: Look = Look()  # noqa: RUF009 (a tuple)

    def with_properties(self, properties: Element | None, style_id: str = "") -> "Style":
        style = self
        if paper := _shading(properties):
            style = replace(style, look=style.look._replace(paper=paper))
        if (outline := value(properties, "outlineLvl")) is not None:
            level = whole_number(outline, BODY_TEXT_LEVEL)
            if level < BODY_TEXT_LEVEL:
                style = replace(style, kind=Kind.HEADING, level=level + 1)
            elif style.kind is Kind.HEADING:
                style = replace(style, kind=Kind.PARAGRAPH, level=0)
        if (numbering := child(properties, "numPr")) is not None:
            list_level = whole_number(value(numbering, "ilvl"), style.list_level)
            style = replace(style, list_id=value(numbering, "numId") or style.list_id, list_level=list_level)
            style = replace(style, numbered_style=style_id if child(numbering, "ilvl") is None else "")
        return style


class Styles:
    def __init__(self, part: Element, document: Element) -> None:
        self.covered: dict[Element, Concealment] = {}  # the runs that are behind shapes
        self._definitions = {style.get(f"{W}styleId"): style for style in part.iterchildren(f"{W}style")}
        self._resolved: dict[str | None, Style] = {None: Style()}
        shaded = {name for name, style in self._definitions.items() if style.find(f".//{W}shd") is not None}
        self._unshaded = {None} | {
            name for name, style in self._definitions.items() if not shaded & {name, value(style, "basedOn")}
        }
        # White words on a cover lie over a picture or a shape, wherever that is anchored.
        has_backdrop = document.xpath("boolean(//*[@behindDoc='1' or contains(@style, 'z-index:-')])")
        self._paper = UNKNOWN if has_backdrop or child(document, "background") is not None else "white"

    def of_paragraph(self, paragraph: Element) -> Style:
        properties = child(paragraph, "pPr")
        return self._named(value(properties, "pStyle")).with_properties(properties)

    def of_run(self, run: Element, paragraph: Style) -> Look:
        """A face that the paragraph's style gives to all of it stresses nothing."""
        look = paragraph.look._replace(is_bold=None, is_italic=None)
        if (properties := child(run, "rPr")) is not None and len(properties):
            look = _look(properties).over(self._named(value(properties, "rStyle")).look).over(look)
        if look.ink and not look.paper:
            look = look._replace(paper=self._paper_behind(run))
        return look._replace(cover=self.covered[run]) if run in self.covered else look

    def _paper_behind(self, run: Element) -> str:
        for holder in run.iterancestors(f"{W}tc", f"{W}tbl", f"{W}txbxContent"):
            if paper := _shading(child(holder, "tcPr")) or _shading(child(holder, "tblPr")):
                return paper
            if holder.tag == f"{W}txbxContent" or value(holder, "tblPr", "tblStyle") not in self._unshaded:
                return UNKNOWN
        return self._paper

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
    style = base.with_properties(child(definition, "pPr"), style_id)
    style = replace(style, look=_look(child(definition, "rPr")).over(style.look))
    if (indented := LIST_NAME.fullmatch(name)) and not style.list_level:
        style = replace(style, list_indent=int(indented[1]) - 1)
    if heading := HEADING_NAME.fullmatch(name):
        return replace(style, kind=Kind.HEADING, level=int(heading[1] or 1))
    if name == "subtitle":
        return replace(style, kind=Kind.PARAGRAPH, level=0)
    if QUOTE_NAME.fullmatch(name):
        return replace(style, kind=Kind.QUOTE, level=0)
    if "caption" in name:
        return replace(style, kind=Kind.CAPTION, level=0)
    return replace(style, kind=Kind.CODE, level=0) if CODE_NAME.search(name) else style


def _look(properties: Element | None) -> Look:
    size, ink, marker = value(properties, "sz"), value(properties, "color"), value(properties, "highlight")
    fonts, strikes = child(properties, "rFonts"), [switch(properties, "strike"), switch(properties, "dstrike")]
    half_points = None if size is None else whole_number(size, USUAL_HALF_POINTS)
    return Look(
        _has_no_ink(properties) or switch(properties, "vanish"),
        half_points,
        ink and f"#{ink}",
        _shading(properties),
        marker,
        None if fonts is None else attribute(fonts, "ascii") or attribute(fonts, "hAnsi") or None,
        switch(properties, "b"),
        switch(properties, "i"),
        None if strikes == [None, None] else any(strikes),
        value(properties, "vertAlign"),
        value(properties, "position"),
    )


def _has_no_ink(properties: Element | None) -> bool:
    """Text effects can take away the fill, though an outline would still show, or squeeze the letters to nothing."""
    return whole_number(value(properties, "w"), 100) < NARROWEST or (
        properties is not None
        and properties.find("{*}textFill/{*}noFill") is not None
        and properties.find("{*}textOutline/{*}solidFill") is None
        and properties.find("{*}textOutline/{*}gradFill") is None
    )


def _shading(properties: Element | None) -> str | None:
    if (shading := child(properties, "shd")) is None:
        return None
    if shading.get(f"{W}val") == "solid":  # all of it in the pattern's colour
        return "black" if (colour := shading.get(f"{W}color", "auto")) == "auto" else f"#{colour}"
    if shading.get(f"{W}val") not in (None, "clear", "nil"):  # a pattern
        return UNKNOWN
    return None if (fill := shading.get(f"{W}fill", "auto")) == "auto" else f"#{fill}"
