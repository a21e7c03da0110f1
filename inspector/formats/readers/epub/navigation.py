"""An EPUB's contents and page list: from EPUB 3's navigation document, or from EPUB 2's NCX file."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lxml.etree import _Element as Element

from inspector.formats.readers.epub.container import Container
from inspector.formats.readers.epub.package import Package
from inspector.formats.readers.epub.xhtml import parse_xhtml, types_of
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.elements import text_of


class Target(NamedTuple):
    file: str
    id: str = ""


class Entry(NamedTuple):
    label: str
    level: int
    target: Target


class Navigation(NamedTuple):
    contents: list[Entry]
    pages: list[Entry]


def target_of(address: str, file: str, container: Container) -> Target:
    """Where an address in this file leads."""
    path, _, fragment = address.strip().partition("#")
    return Target(container.name_of(path, posixpath.dirname(file)) if path else file, unquote(fragment))


def read_navigation(container: Container, package: Package, extras: Extras) -> Navigation:
    contents: list[Entry] = []
    pages: list[Entry] = []
    for item in sorted(package.items.values(), key=lambda item: "nav" not in item.properties):
        if "nav" in item.properties:
            # What is wrong with it is told if it is also read as a part of the text.
            page = parse_xhtml(container.markup(item.name) or b"", Extras(extras.limits))
            contents = contents or list(_listed(page, "toc", item.name, container))
            pages = pages or list(_listed(page, "page-list", item.name, container))
        elif "dtbncx" in item.type or item.name.endswith(".ncx"):
            root = container.xml(item.name)
            contents = contents or list(_points(root, "{*}navPoint", item.name, container))
            pages = pages or list(_points(root, "{*}pageTarget", item.name, container))
        elif "page-map" in item.type:  # Adobe's form of the page list
            pages = pages or [
                Entry(each.get("name", "").strip(), 1, target_of(each.get("href", ""), item.name, container))
                for each in container.xml(item.name).iter("{*}page")
            ]
    return Navigation(contents, pages)


def _listed(page: Element, kind: str, file: str, container: Container) -> Iterator[Entry]:
    listing = next((nav for nav in page.iter("nav") if kind in types_of(nav)), None)
    for item in () if listing is None else listing.iter("li"):
        # A part's title may be no link, and then begins where its first chapter does.
        link = next((each for each in item.iter("a") if each.get("href")), None)
        if link is not None:
            label = link if next(link.iterancestors("li")) is item else item[0]
            level = len(list(item.iterancestors("li"))) + 1
            yield Entry(
                text_of(label) or label.get("title", ""), level, target_of(link.get("href", ""), file, container)
            )


def _points(root: Element, tag: str, file: str, container: Container) -> Iterator[Entry]:
    for point in root.iter(tag):
        label, content = point.find("{*}navLabel"), point.find("{*}content")
        if label is not None and content is not None:
            level = len(list(point.iterancestors(tag))) + 1
            yield Entry(text_of(label), level, target_of(content.get("src", ""), file, container))
