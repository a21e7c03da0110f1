"""Finds the elements that a CSS selector matches, in time that is linear in the page."""

from collections import defaultdict
from typing import Any, cast

from cssselect import HTMLTranslator, parser
from lxml.etree import _Element as Element


class PageIndex:
    """The library's XPath for a selector would search the whole page once for each of a sheet's thousands of rules."""

    def __init__(self, page: Element) -> None:
        self._page = page
        self._named: dict[str, set[Element]] = defaultdict(set)
        self._found: dict[str, set[Element]] = {}
        for element in page.iter():
            classes = [f".{name}" for name in element.get("class", "").split()]
            for name in "*", element.tag, f"#{element.get('id', '')}", *classes:
                self._named[name].add(element)

    def select(self, selector: Any) -> set[Element]:
        """Raises `SelectorError` for what the library cannot evaluate."""
        if isinstance(selector, parser.Element):
            return self._named[(selector.element or "*").lower()]
        if not (before := self.select(selector.selector)):
            return before
        if isinstance(selector, parser.Class):
            return before & self._named[f".{selector.class_name}"]
        if isinstance(selector, parser.Hash):
            return before & self._named[f"#{selector.id}"]
        if isinstance(selector, parser.CombinedSelector):
            return _related(before, selector.combinator, self.select(selector.subselector))
        if isinstance(selector, parser.Attrib) and selector.namespace:  # parsed as HTML, epub:type is a plain name
            selector.namespace, selector.attrib = None, f"{selector.namespace}:{selector.attrib}"
        path = f"descendant-or-self::{HTMLTranslator().xpath(selector)}"
        if path not in self._found:
            self._found[path] = set(cast(list[Element], self._page.xpath(path)))
        return self._found[path]


def _related(before: set[Element], combinator: str, candidates: set[Element]) -> set[Element]:
    if combinator == ">":
        return {each for each in candidates if each.getparent() in before}
    if combinator == "+":
        return {each for each in candidates if each.getprevious() in before}
    if combinator == " ":
        return {each for each in candidates if not before.isdisjoint(each.iterancestors())}
    later: set[Element] = set()
    for element in before:
        for sibling in element.itersiblings():
            if sibling in later:
                break
            later.add(sibling)
    return later & candidates
