"""An EPUB's package file: its reading order, and what it says of the book."""

import posixpath
import re
from typing import NamedTuple

from lxml.etree import _Element as Element

from inspector.formats.readers.epub.container import Container
from inspector.formats.readers.html.elements import text_of
from inspector.formats.readers.markup import attribute, local_name
from inspector.model.errors import CorruptError
from inspector.model.messages import Message
from inspector.model.record import AUTHOR_SEPARATOR, Record
from inspector.text.identifiers import checked_isbn
from inspector.text.titles import is_leftover, is_nobody

MARKUP_TYPES = re.compile(r"html|dtbook|oeb1-document|/xml")
ISBN = re.compile(r"(?:urn:)?(?:isbn\W{0,2})?((?:97[89][- ]?)?(?:\d[- ]?){9}[\dX])", re.IGNORECASE)
DOI = re.compile(r"(?:(?:urn:)?doi:|https?://(?:dx\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
# Calibre writes the year 101 where it knows none.
YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d")
ADDRESS = re.compile(r"\s*<[^<>]*@[^<>]*>")


class Item(NamedTuple):
    name: str
    type: str
    properties: list[str]
    fallback: str

    @property
    def is_markup(self) -> bool:
        return not self.is_picture and bool(MARKUP_TYPES.search(self.type) or re.search(r"\.x?html?$", self.name))

    @property
    def is_picture(self) -> bool:
        return self.type.startswith("image/")


class Package:
    def __init__(self, container: Container) -> None:
        listed = [each.get("full-path", "") for each in container.xml("META-INF/container.xml").iter("{*}rootfile")]
        names = [*map(container.name_at, listed), *container.names()]
        name = next((each for each in names if each.lower().endswith(".opf") and each in container.names()), "")
        name = name or next(map(container.name_at, listed), "")
        self._root, folder = container.xml(name), posixpath.dirname(name)
        self.items = {
            item.get("id", ""): Item(
                container.name_of(item.get("href", ""), folder),
                item.get("media-type", "").lower(),
                item.get("properties", "").split(),
                item.get("fallback", ""),
            )
            for item in self._root.iter("{*}item")
        }
        keys = [each.get("idref", "") for each in self._root.iter("{*}itemref")]
        self.spine = list({item.name: item for item in map(self._readable, keys)}.values())
        if not self.spine:
            template = "the EPUB is damaged: its package file is missing, or lists nothing to read"
            raise CorruptError(Message.of("epub-without-spine", template))
        self._refinements = {
            (meta.get("refines", "").removeprefix("#"), meta.get("property")): text_of(meta)
            for meta in self._root.iter("{*}meta")
        }

    def _readable(self, key: str) -> Item:
        """The item or, if it is of a type that we do not read, what the book offers in its place."""
        first = item = self.items.get(key, Item(key, "", [], ""))
        seen = set()
        while not item.is_markup and item.fallback in self.items and item.fallback not in seen:
            seen.add(item.fallback)
            item = self.items[item.fallback]
        return item if item.is_markup else first

    def record(self) -> Record:
        identifiers = [text_of(each) for each in self._fields("identifier")]
        # The source is the printed book, whose pages a page list gives.
        isbns = map(_isbn, [*self._fields("identifier"), *self._fields("source")])
        creators = [each for each in self._fields("creator") if not is_nobody(text_of(each))]
        authors = [each for each in creators if self._detail(each, "role") in ("", "aut")] or creators
        dates = [each for each in self._fields("date") if not re.match("modif|creat|conver", attribute(each, "event"))]
        dates.sort(key=lambda date: "original" in attribute(date, "event"))
        return Record(
            title=self._title(),
            author=AUTHOR_SEPARATOR.join(dict.fromkeys([ADDRESS.sub("", text_of(each)) for each in authors])),
            year=next((year[0] for date in dates if (year := YEAR.search(text_of(date)[:20]))), ""),
            publisher=next((name for name in map(text_of, self._fields("publisher")) if not is_nobody(name)), ""),
            doi=next((doi[1] for doi in map(DOI.fullmatch, identifiers) if doi), ""),
            isbn=next(filter(None, isbns), ""),
        )

    def _title(self) -> str:
        titles = [(self._detail(each, "title-type"), text_of(each)) for each in self._fields("title")]
        by_type = dict(reversed(titles))
        main = by_type.get("main") or by_type.get("") or next((text for _, text in titles), "")
        if is_leftover(main) or is_nobody(main):
            return ""
        subtitle = by_type.get("subtitle", main)
        return main if subtitle in main else f"{main}{': ' if main[-1].isascii() else '：'}{subtitle}"

    def _fields(self, name: str) -> list[Element]:
        fields = (each for holder in self._root.iter("{*}metadata") for each in holder.iter("{*}*"))
        return [each for each in fields if local_name(each).lower() == name and text_of(each)]

    def _detail(self, field: Element, name: str) -> str:
        """EPUB 2 gives it as an attribute, and EPUB 3 in an element of its own."""
        return attribute(field, name) or self._refinements.get((field.get("id", " "), name), "")


def _isbn(field: Element) -> str:
    """One in eleven numbers of ten digits has a right check digit, so such a one must be called an ISBN."""
    if not (found := ISBN.fullmatch(text_of(field))):
        return ""
    isbn = checked_isbn(found[1].upper())
    return isbn if len(isbn) == 13 or "isbn" in f"{found[0]} {field.values()}".lower() else ""
