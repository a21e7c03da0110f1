"""Which elements a page's own styles hide. Only selectors made of a tag, an ID and classes are followed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
COMPOUND = re.compile(r"\w*(?:[.#][\w-]+)*")
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
NAME = re.compile(r"[.#]?[\w-]+")
DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*([\w-]+)", re.IGNORECASE)
ZERO = r"0*\.?0+[a-z%]*\s*(?:[;!]|$)"
VEILED = re.compile(
    rf"(?<![\w-])(?:visibility\s*:\s*hidden|opacity\s*:\s*{ZERO}|(?:left|top|text-indent)\s*:\s*-\d{{4,}})",
    re.IGNORECASE,
)
# What the common frameworks call hidden, for a page saved without its style sheets.
HIDING_CLASSES = frozenset({".hidden", ".d-none", ".sr-only", ".visually-hidden", ".screen-reader-text"})
SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")

Selector = frozenset[str]


class CssRule(NamedTuple):
    subject: str  # the tag, ID and classes of the element that it styles
    declarations: str
    is_certain: bool  # it asks for no ancestor, state or kind of screen


class StyleSheet:
    def __init__(self, rules: list[CssRule]) -> None:
        # Each rule is filed under one of its names, and ranked as the cascade would.
        self._display: dict[str, dict[Selector, tuple[tuple[int, int, int], str]]] = defaultdict(dict)
        self._veiling: dict[str, set[Selector]] = defaultdict(set)
        for place, (subject, declarations, is_certain) in enumerate(rules):
            if not is_certain or subject.isalnum():
                continue
            selector = frozenset(NAME.findall(subject))
            if display := DISPLAY.search(declarations):
                self._display[min(selector)][selector] = rank_of(selector, place), display[1].lower()
            if VEILED.search(declarations):
                self._veiling[min(selector)].add(selector)

    def removes(self, element: Element) -> bool:
        if not element.attrib:
            return element.tag == "dialog"
        if element.get("hidden") not in (None, "until-found"):
            return True
        if inline := DISPLAY.findall(element.get("style", "")):
            return bool(inline[-1].lower() == "none")
        names = names_of(element)
        rules = [rule for name in names for wanted, rule in self._display.get(name, {}).items() if wanted <= names]
        if rules:
            return max(rules)[1] == "none"
        return not HIDING_CLASSES.isdisjoint(names) and not SHOWN_WHEN_WIDE.search(element.get("class", ""))

    def veils(self, element: Element) -> bool:
        """It keeps its place on the page, but cannot be seen."""
        if VEILED.search(element.get("style", "")):
            return True
        names = names_of(element) if self._veiling else set()
        return any(selector <= names for name in names for selector in self._veiling.get(name, ()))


def names_of(element: Element) -> set[str]:
    return {element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}


def rank_of(selector: Selector, place: int) -> tuple[int, int, int]:
    return sum(name[0] == "#" for name in selector), sum(name[0] == "." for name in selector), place


def rules_in(css: str) -> Iterator[CssRule]:
    depth, selectors = 0, ""
    pieces = re.split("([{}])", COMMENT.sub("", css))
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            depth, selectors = depth + 1, text.rpartition(";")[2].strip()
            continue
        for selector in filter(None, map(str.strip, BRACKETED.sub(":", selectors).split(","))):
            subject = COMPOUND.match(re.split(r"[\s>+~]", selector)[-1])
            if subject and selector[0] != "@":
                yield CssRule(subject[0], text, depth == 1 and subject[0] == selector)
        depth, selectors = max(depth - 1, 0), ""
