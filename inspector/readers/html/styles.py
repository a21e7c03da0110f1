"""Which elements a page's own styles hide. Only selectors made of a tag, an ID and classes are followed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.etree import _Element as Element

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
COMPOUND = re.compile(r"(?:[a-z]\w*)?(?:[.#][\w-]+)+")
NAME = re.compile(r"[.#]?[\w-]+")
DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*([\w-]+)", re.IGNORECASE)
ZERO = r"0*\.?0+[a-z%]*\s*(?:[;!]|$)"
VEILED = re.compile(
    rf"(?<![\w-])(?:visibility\s*:\s*hidden|opacity\s*:\s*{ZERO}|(?:left|top|text-indent)\s*:\s*-\d{{4,}})",
    re.IGNORECASE,
)
NO_SIZE = re.compile(rf"font-size\s*:\s*{ZERO}", re.IGNORECASE)
# What the common frameworks call hidden, for a page saved without its style sheets.
HIDING_CLASSES = frozenset({".hidden", ".d-none", ".sr-only", ".visually-hidden", ".screen-reader-text"})
SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")

Selector = frozenset[str]


class StyleSheet:
    def __init__(self, sheets: list[str]) -> None:
        # Each rule is filed under one of its names, and ranked as the cascade would.
        self._display: dict[str, dict[Selector, tuple[tuple[int, int, int], str]]] = defaultdict(dict)
        self._veiling: dict[str, set[Selector]] = defaultdict(set)
        for place, (selector, declarations) in enumerate(_rules("\n".join(sheets))):
            if display := DISPLAY.search(declarations):
                rank = sum(name[0] == "#" for name in selector), len(selector), place
                self._display[min(selector)][selector] = rank, display[1].lower()
            if VEILED.search(declarations):
                self._veiling[min(selector)].add(selector)

    def removes(self, element: Element) -> bool:
        if not element.attrib:
            return element.tag == "dialog"
        style = element.get("style", "")
        # A size of nothing on a container only closes the gaps between children that have sizes of their own.
        if element.get("hidden") not in (None, "until-found") or (not len(element) and NO_SIZE.search(style)):
            return True
        if inline := DISPLAY.findall(style):
            return bool(inline[-1].lower() == "none")
        names = _names(element)
        rules = [rule for name in names for wanted, rule in self._display.get(name, {}).items() if wanted <= names]
        if rules:
            return max(rules)[1] == "none"
        return not HIDING_CLASSES.isdisjoint(names) and not SHOWN_WHEN_WIDE.search(element.get("class", ""))

    def veils(self, element: Element) -> bool:
        """It keeps its place on the page, but cannot be seen."""
        if VEILED.search(element.get("style", "")):
            return True
        names = _names(element) if self._veiling else set()
        return any(selector <= names for name in names for selector in self._veiling.get(name, ()))


def _names(element: Element) -> set[str]:
    return {element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}


def _rules(css: str) -> Iterator[tuple[Selector, str]]:
    """Those outside any @media block, which holds only for some screens."""
    depth, selectors = 0, ""
    pieces = re.split("([{}])", COMMENT.sub("", css))
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            depth, selectors = depth + 1, "" if depth else text.rpartition(";")[2]
            continue
        for selector in selectors.split(","):
            if COMPOUND.fullmatch(selector.strip()):
                yield frozenset(NAME.findall(selector)), text
        depth, selectors = max(depth - 1, 0), ""
