"""The cascade: which value each of a page's own styles gives to each element."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect
import tinycss2
from lxml import etree
from lxml.etree import _Element as Element

from inspector.formats.readers.html.counters import content_value
from inspector.formats.readers.html.media import holds_on_screen
from inspector.formats.readers.html.selectors import PageIndex

Style = dict[str, str]
Declaration = tuple[str, str, bool]  # its property, its value, and whether it is !important

# Those that can hide text or change its meaning. Rules with none of them are never matched.
PROPERTIES = re.compile(
    r"--.*|content|counter-.*|display|(?:content-)?visibility|opacity|filter|position|left|top|right|margin-(?:left|top)|text-indent"
    r"|(?:max-)?(?:width|height)|overflow(?:-[xy])?|padding(?:-top|-bottom)?|clip(?:-path)?|transform|scale|animation.*"
    r"|color(?:-scheme)?|(?:-webkit-)?(?:background-clip|text-(?:fill-color|stroke.*))|background(?:-color|-image)?"
    r"|text-shadow|font(?:-family|-size|-weight|-style)?|text-decoration(?:-line)?|vertical-align|list-style(?:-type)?"
    r"|direction|unicode-bidi|-webkit-text-security"
)
ALIASES = {"text-decoration-line": "text-decoration", "list-style-type": "list-style", "font": "font-size"}
ALIASES |= {"background-color": "background", "overflow-x": "overflow", "overflow-y": "overflow"}
# Nested rules multiply their parents' selectors. No real sheet comes near these.
DEEPEST_RULE = 8
LONGEST_SELECTOR = 2000
SELECTOR_ERRORS = (cssselect.SelectorError, etree.XPathError, RecursionError)


def declared_styles(page: Element, sheets: list[str]) -> dict[Element, Style]:
    ranked: dict[Element, list[tuple[tuple[Any, ...], str, str]]] = defaultdict(list)
    rules = _rules_of(tuple(sheets))
    index = PageIndex(page) if rules else None
    for selectors, depth, declarations in rules:
        for specificity, pseudo, elements in _matches(selectors, index) if index else ():
            entries = [
                ((is_important, False, -depth if is_important else depth, specificity), pseudo + name, value)
                for name, value, is_important in declarations
            ]
            for element in elements:
                ranked[element] += entries
    for element in page.iterfind(".//*[@style]"):
        ranked[element] += [((first, True), name, value) for name, value, first in _inline(element.get("style", ""))]
    return {
        element: {name: value for _, name, value in sorted(entries, key=lambda entry: entry[0])}
        for element, entries in ranked.items()
    }


def inline_style(element: Element) -> Style:
    return {name: value for name, value, _ in _inline(element.get("style", ""))}


@lru_cache(maxsize=4)  # a book's chapters share theirs
def _rules_of(sheets: tuple[str, ...]) -> list[tuple[list[cssselect.Selector], int, list[Declaration]]]:
    """Each with the place of its layer, from the weakest."""
    sheet = _Sheet()
    rules = [rule for text in sheets for rule in sheet.rules(tinycss2.parse_stylesheet(text, skip_comments=True))]
    return [
        (list(_parsed(selectors)), sheet.layers.index(layer) if layer else len(sheet.layers), declarations)
        for selectors, layer, declarations in rules
    ]


class _Sheet:
    def __init__(self) -> None:
        self.layers: list[str] = []  # the weakest first

    def rules(
        self, nodes: list[Any], selectors: tuple[str, ...] = (), layer: str = "", depth: int = 0
    ) -> Iterator[tuple[tuple[str, ...], str, list[Declaration]]]:
        if selectors and (declarations := _declarations(nodes)):
            yield selectors, layer, declarations
        for node in nodes if depth < DEEPEST_RULE else ():
            if node.type not in ("qualified-rule", "at-rule"):
                continue
            prelude, inner, inner_layer = _text(node.prelude), selectors, layer
            if node.type == "qualified-rule":
                inner = _nested(selectors, node.prelude)
            elif node.lower_at_keyword == "layer":
                names = [f"{layer}.{name.strip() or len(self.layers)}" for name in prelude.split(",")]
                self.layers += [name for name in names if name not in self.layers]
                inner_layer = names[0]
            elif not _applies(node.lower_at_keyword, prelude):
                continue
            if node.content:
                yield from self.rules(tinycss2.parse_blocks_contents(node.content), inner, inner_layer, depth + 1)


def _applies(keyword: str, condition: str) -> bool:
    if keyword == "supports":
        return not condition.lower().startswith("not")
    return keyword == "media" and holds_on_screen(condition)


def _nested(parents: tuple[str, ...], prelude: list[Any]) -> tuple[str, ...]:
    groups: list[list[Any]] = [[]]
    for token in prelude:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    own = tuple(map(_text, groups))
    if not parents:
        return own
    if len("".join(parents)) * len("".join(own)) > LONGEST_SELECTOR**2 // 100:
        return ()
    return tuple(each.replace("&", parent) if "&" in each else f"{parent} {each}" for parent in parents for each in own)


def _parsed(selectors: tuple[str, ...]) -> Iterator[cssselect.Selector]:
    for text in selectors:
        with suppress(*SELECTOR_ERRORS):
            yield from cssselect.parse(text) if len(text) <= LONGEST_SELECTOR else ()


def _matches(
    selectors: list[cssselect.Selector], index: PageIndex
) -> Iterator[tuple[tuple[int, int, int], str, set[Element]]]:
    """With the prefix that the properties of a ::before or an ::after get in its element's style."""
    for selector in selectors:
        if (pseudo := selector.pseudo_element) in (None, "before", "after"):
            with suppress(*SELECTOR_ERRORS):
                if elements := index.select(selector.parsed_tree):
                    yield selector.specificity(), f"{pseudo}:" if pseudo else "", elements


@lru_cache(maxsize=1024)
def _inline(style: str) -> list[Declaration]:
    return _declarations(tinycss2.parse_blocks_contents(style, skip_comments=True))


def _declarations(nodes: list[Any]) -> list[Declaration]:
    return [
        (ALIASES.get(node.lower_name, node.lower_name), _value(node), node.important)
        for node in nodes
        if node.type == "declaration" and PROPERTIES.fullmatch(node.lower_name)
    ]


def _value(declaration: Any) -> str:
    if declaration.lower_name == "content":
        return content_value(declaration.value)
    return _text(declaration.value).lower()


def _text(tokens: list[Any]) -> str:
    try:
        return str(tinycss2.serialize(tokens)).strip()
    except RecursionError:
        return ""
