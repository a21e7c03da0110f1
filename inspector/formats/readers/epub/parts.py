"""Joins an EPUB's files into one tree of what a reader is shown, so that links and notes can cross them."""

import posixpath
import re
from functools import cache, partial
from urllib.parse import quote

from lxml import etree
from lxml.etree import _Element as Element

from inspector.document.model import Omission
from inspector.formats.identify import BINARY, identify
from inspector.formats.readers.epub.container import DRM, Container
from inspector.formats.readers.epub.images import BookImages, unwrap_pictures
from inspector.formats.readers.epub.navigation import Entry, Navigation, Target, target_of
from inspector.formats.readers.epub.package import Item, Package
from inspector.formats.readers.epub.xhtml import parse_xhtml, types_of
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.elements import drop, put_in_place, set_attributes, text_of
from inspector.formats.readers.html.parse import keep_visible, tie_links
from inspector.formats.readers.html.style_sheets import StyleSheets
from inspector.formats.readers.html.tags import PLACE
from inspector.model.errors import CorruptError, LockedError
from inspector.model.messages import Message

NOTE_TYPES = frozenset(["footnote", "endnote", "rearnote", "note"])
NOTE_LIST_TYPES = frozenset(["footnotes", "endnotes", "rearnotes"])
# Characters. A page break that holds more has taken in some of the text.
LONGEST_PAGE_LABEL = 16
PAGE_WORDS = re.compile(r"^(?:page|pg|p(?=[. ]))\.? *|^第|[页頁]$", re.IGNORECASE)


def page_label(text: str) -> str:
    """The number alone, from `[Pg 12]`, `Page xii.` and the like."""
    return PAGE_WORDS.sub("", text.strip(" []{}().")).strip()


def place_name(target: Target) -> str:
    return quote(f"{target.file}#{target.id}")


class Parts:
    def __init__(self, container: Container, package: Package, navigation: Navigation, extras: Extras) -> None:
        self.tree = etree.Element("html")  # with a body for each file
        self.page_breaks: list[Entry] = []  # as the text itself marks them
        self.losses: dict[Target, Message] = {}  # by the start of each file that could not be read
        self._container, self._extras, self._images = container, extras, BookImages(container, extras)
        self._sheet = cache(container.markup)
        self._listed = {entry.target for entry in navigation.contents + navigation.pages}
        self._page_labels = {entry.target: entry.label for entry in navigation.pages}
        self._linked = set(self._listed)
        pages = {item.name: self._parse(item) for item in package.spine}
        if len(self.losses) == len(pages):
            template = "the EPUB is damaged: none of its text can be read"
            raise CorruptError(Message.of("epub-without-text", template))
        # Notes and answers are sometimes left out of the reading order, and reached only by links.
        files = {target.file for target in self._linked}
        others = [item for item in package.items.values() if item.is_markup and "nav" not in item.properties]
        pages |= {item.name: self._parse(item) for item in others if item.name in files and item.name not in pages}
        for file, page in pages.items():
            self._add(file, page)
        self._images.warn_of_losses()
        tie_links(self.tree, extras)

    def _parse(self, item: Item) -> Element:
        if self._container.is_encrypted(item.name):
            raise LockedError(DRM)
        page = parse_xhtml(self._markup(item), self._extras)
        self._linked |= {target_of(link.get("href", ""), item.name, self._container) for link in page.iter("a")}
        return page

    def _markup(self, item: Item) -> bytes:
        if item.is_picture and "svg" not in item.type:
            return f'<body><img src="{quote(posixpath.basename(item.name))}"/></body>'.encode()
        if item.is_markup or item.is_picture or not item.type:
            data = self._container.markup(item.name)
            if data is not None and (b"<body" in data or identify(data, "") != BINARY):
                return data
            if data and self._container.has_rights_file:
                raise LockedError(DRM)
            loss = Message.of("epub-part-lost", "the part {name} is missing or damaged", name=item.name)
        else:
            loss = Message.of("epub-part-foreign", "the part {name} is {type}", name=item.name, type=item.type)
        self.losses[Target(item.name)] = loss
        return b""

    def _add(self, file: str, page: Element) -> None:
        body = next(page.iterchildren("body"))
        self._mark_places(file, body)
        unwrap_pictures(body)
        keep_visible(page, StyleSheets(page, partial(self._fetch, posixpath.dirname(file))), self._extras)
        _spell_out_notes(body)
        self._images.attach(body, file)
        for element in body.iter():
            for key in "id", "name":
                if name := element.get(key):
                    element.set(key, place_name(Target(file, name)))
            if element.tag == "a" and (target := target_of(element.get("href", ""), file, self._container)).file:
                element.set("href", "#" + quote(place_name(target)))
        body.set(PLACE, f"{place_name(Target(file))} {body.get(PLACE, '')}")
        self.tree.append(body)

    def _fetch(self, folder: str, path: str) -> bytes:
        """A sheet that the book lacks hides nothing from its readers either."""
        return self._sheet(self._container.name_at(posixpath.normpath(posixpath.join(folder, path)))) or b""

    def _mark_places(self, file: str, body: Element) -> None:
        """Marks what the lists point at, takes out page numbers, and uncovers the notes that pop up."""
        for index, element in enumerate(list(body.iter())):
            name = element.get("id") or element.get("name")
            types = types_of(element) if "epub:type" in element.attrib or "role" in element.attrib else set()
            if not name and not types:
                continue
            target = Target(file, name or f" {index}")
            if target in self._listed or "pagebreak" in types:
                element.set(PLACE, place_name(target))
            if "pagebreak" in types or target in self._page_labels:
                self._take_page_number(element, target, "pagebreak" in types)
            elif element.tag == "nav" and (types & {"page-list", "landmarks"} or element.get("hidden") is not None):
                drop(element)
            elif types & NOTE_TYPES and target in self._linked:
                for holder in element, *(each for each in element.iterancestors() if types_of(each) & NOTE_LIST_TYPES):
                    holder.set("style", f"{holder.get('style', '')};display:block!important")

    def _take_page_number(self, element: Element, target: Target, is_break: bool) -> None:
        shown = text_of(element)
        label = self._page_labels.get(target) or element.get("title") or element.get("aria-label") or shown
        if is_break and len(label) <= LONGEST_PAGE_LABEL:
            self.page_breaks.append(Entry(label, 1, target))
        # A page list may also point at a chapter's number or a cell, which happens to be the same.
        is_marker = is_break or (element.tag in ("span", "a") and "page" in f"{element.values()}".lower())
        if shown and is_marker and len(shown) <= LONGEST_PAGE_LABEL and page_label(shown) == page_label(label):
            self._extras.leave_out(Omission.PAGE_NUMBER, shown)
            drop(element)


def _spell_out_notes(body: Element) -> None:
    """Chinese shops keep a note's words in an attribute of the picture that opens it."""
    for index, image in enumerate(list(body.iter("img"))):
        words = image.get("zy-footnote") or (image.get("alt") if "footnote" in image.get("class", "") else "")
        if words and next(image.iterancestors("a"), None) is None:
            put_in_place(image, "a", "")
            set_attributes(image, {"href": f"#pictured-note-{index}", "class": "noteref"})
            etree.SubElement(image, "img")
            put_in_place(note := etree.SubElement(body, "p"), "p", words)
            note.set("id", f"pictured-note-{index}")
