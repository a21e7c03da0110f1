"""Turns each way of putting a formula on a page into one `math` element, with its plain text and its LaTeX."""

import re
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.elements import drop, has_class, put_in_place, set_attributes, xml_safe
from inspector.formats.readers.html.tags import LATEX, PREFORMATTED, TEX_SOURCE
from inspector.formats.readers.math.formula import Formula
from inspector.formats.readers.math.mathml import from_mathml
from inspector.formats.readers.math.tex import BETWEEN_DOLLARS, from_tex, is_formula
from inspector.model.messages import Message

MATH_TAGS = ("math", "mml:math", "m:math")
# Each holds a drawing of a formula, and beside it the formula's MathML, hidden from the eye.
WRAPPERS = ("katex", "mwe-math-element", "MathJax", "MathJax_CHTML", "MathJax_SVG")
DRAWING = re.compile(r"\bMathJax|\bMJXc-display")
PICTURE_CLASSES = ("math", "tex", "latex", "ztext-math", "mathcode", "equation", "mwe-math-fallback-image-inline")
TYPESETTER = re.compile("mathjax|katex", re.IGNORECASE)
DELIMITED = re.compile(
    r"\\\(((?:(?!\\\().)+?)\\\)|\\\[((?:(?!\\\[).)+?)\\\]|\$\$([^$]+)\$\$"
    r"|(\\begin\{(equation|align|gather)(\*?)\}(?:(?!\\begin\{\5).)+?\\end\{\5\6\})",
    re.DOTALL,
)
DOLLARS = re.compile(f"{DELIMITED.pattern}|{BETWEEN_DOLLARS}", re.DOTALL)
DOLLARS_ENABLED = re.compile(r"""\[\s*["']\$["']\s*,|left\s*:\s*["']\$["']""")
TEX_COMMAND = re.compile(r"\\(?:[dt]?frac|sum|int|sqrt|displaystyle|times|cdot|pm|[lg]eq?)(?![a-z])")
QUERY_NAME = re.compile(r"^(?:latex|tex|math)=|&(?:bg|fg|s|c)=\w*")
SCRAPS = Message.of("formula-unread", "a formula could not be read, and is marked with \ufffd")


def uncover_equations(page: Element, extras: Extras) -> None:
    """Puts each formula's source in the place of its drawing. It comes before the styles, which hide the source."""
    scripts = " ".join([f"{script.get('src')} {script.text}" for script in page.iter("script")])
    for script in list(page.iter("script")):
        if (kind := script.get("type", "")).startswith("math/tex"):
            for drawing in script.itersiblings(preceding=True):
                if not DRAWING.search(drawing.get("class", "")) or (drawing.tail or "").strip():
                    break
                drop(drawing)
            _put_source(script, script.text or "", "display" in kind)
    for element in list(page.iter("span", "div", "mjx-container", "img")):
        if element.tag == "mjx-container" or has_class(element, *WRAPPERS):
            _unwrap(element, extras)
        elif element.tag == "img" and (source := _source_of_picture(element)):
            _put_source(element, source, False)
        elif has_class(element, "math", "arithmatex", "math-container"):
            _split_text(element, DOLLARS)
    if TYPESETTER.search(scripts) and (body := page.find("body")) is not None:
        _split_text(body, DOLLARS if DOLLARS_ENABLED.search(scripts) else DELIMITED)


def convert_equations(page: Element) -> None:
    """TeX that does not parse stays as it was written, as code."""
    for element in list(page.iter(*MATH_TAGS, TEX_SOURCE)):
        source, is_display = element.text or "", element.get("display") == "block" or element.get("mode") == "display"
        formula = from_tex(source) if element.tag == TEX_SOURCE else from_mathml(element)
        if formula is None:
            put_in_place(element, "code", source)
        else:
            put_in_place(element, "math", formula.plain.strip())
            set_attributes(element, {LATEX: formula.latex, "display": "block" if is_display else "inline"})


def formula_of(element: Element) -> Formula:
    return Formula(element.get(LATEX, ""), element.text or "")


def _unwrap(wrapper: Element, extras: Extras) -> None:
    math = next(wrapper.iter(*MATH_TAGS), None)
    if math is None:
        if wrapper.find(".//img") is None and len(wrapper):
            put_in_place(wrapper, "span", extras.unread_mark(SCRAPS))
        return
    parent = wrapper.getparent()
    if wrapper.get("display") == "true" or (parent is not None and has_class(parent, "katex-display")):
        math.set("display", "block")
    kept = {name: value for name in ("style", "hidden") if (value := wrapper.get(name)) is not None}
    drop(wrapper)
    wrapper.tag, math.tail = "span", None
    set_attributes(wrapper, kept)
    wrapper.append(math)


def _source_of_picture(picture: Element) -> str:
    """The TeX of a formula that is shown as a picture. A service that draws one takes the TeX in its address."""
    holders = [picture, *list(picture.iterancestors())[:2]]
    is_named = has_class(picture, *PICTURE_CLASSES) or any(has_class(holder, "math") for holder in holders)
    alt, query = picture.get("alt", "").strip(), unquote(picture.get("src", "").partition("?")[2])
    for text in alt, picture.get("data-latex", ""), picture.get("title", ""), QUERY_NAME.sub("", query):
        if wrapped := DOLLARS.fullmatch(text):
            return next(filter(None, wrapped.groups())) if any(wrapped.groups()[:4]) else text.strip("$")
        if TEX_COMMAND.search(text) or (is_named and text and text is alt):
            return text.strip("$")
    return ""


def _put_source(element: Element, source: str, is_display: bool) -> None:
    put_in_place(element, TEX_SOURCE, source)
    element.set("display", "block" if is_display else "inline")


def _split_text(root: Element, pattern: re.Pattern[str]) -> None:
    """Makes an element of each stretch of TeX between delimiters, outside code."""
    waiting = [root]
    while waiting:
        element = waiting.pop()
        if element.tag in (*PREFORMATTED, *MATH_TAGS, TEX_SOURCE, "code", "script", "style", "textarea"):
            continue
        waiting += element
        for child in list(element):
            if found := _sources_in(child.tail or "", pattern):
                child.tail = found[0]
                for source in reversed(found[1]):
                    child.addnext(source)
        if found := _sources_in(element.text or "", pattern):
            element.text = found[0]
            for source in reversed(found[1]):
                element.insert(0, source)


def _sources_in(text: str, pattern: re.Pattern[str]) -> tuple[str, list[Element]] | None:
    """The text before the first formula, and each formula with the text after it."""
    if "$" not in text and "\\" not in text:
        return None
    text = xml_safe(text)
    if not (
        matches := [each for each in pattern.finditer(text) if any(each.groups()[:4]) or is_formula(each[0][1:-1])]
    ):
        return None
    sources = []
    for match, end in zip(matches, [*(each.start() for each in matches[1:]), len(text)], strict=True):
        sources.append(source := etree.Element(TEX_SOURCE))
        _put_source(source, next(filter(None, match.groups())), any(match.groups()[1:4]))
        source.tail = text[match.end() : end]
    return text[: matches[0].start()], sources
