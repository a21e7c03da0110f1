"""Gives the images of a book's text their files, and marks those that stand for words."""

import posixpath
import re

from lxml.etree import _Element as Element

from inspector.formats.readers.epub.container import Container
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.elements import put_in_place, set_attributes, text_of
from inspector.formats.readers.html.images import figure_of, stand_in
from inspector.formats.readers.html.tags import ASSET, BLOCKS
from inspector.model.messages import Message

# What converters write where the author gave no description.
NO_DESCRIPTION = re.compile(r"(?i)(?:alt|img|image|picture|graphic|inline|图像?|图片|[\w/-]+\.(?:png|jpe?g|gif|svg))?")
PICTURED_WORD = Message.of(
    "epub-pictured-word", "a character, a sign or a formula is only a small picture, and is marked with \ufffd"
)


def unwrap_pictures(page: Element) -> None:
    """Covers and plates are often an SVG that only scales one image."""
    for drawing in list(page.iter("svg")):
        images = list(drawing.iter("image"))
        if len(images) == 1 and drawing.find(".//text") is None:
            address = images[0].get("xlink:href") or images[0].get("href", "")
            put_in_place(drawing, "img", "")
            set_attributes(drawing, {"src": address})


class BookImages:
    def __init__(self, container: Container, extras: Extras) -> None:
        self._container, self._extras = container, extras
        self._assets: dict[str, str | None] = {}  # by member: "" for a drawing, None for one that is lost
        self._labels: dict[str, str] = {}  # of the drawings
        self._lost: list[str] = []

    def attach(self, body: Element, file: str) -> None:
        for image in body.iter("img"):
            if NO_DESCRIPTION.fullmatch(image.get("alt", "").strip()):
                image.set("alt", "")
            address = image.get("src", "")
            if address == "svg" or not (name := self._container.name_of(address, posixpath.dirname(file))):
                continue
            asset = self._asset(name)
            is_within_line = _has_words_beside(image)
            if asset or not is_within_line:
                image.set(ASSET, asset or "")
            if labels := self._labels.get(name):
                set_attributes(image, {"alt": image.get("alt") or labels})
            if figure_of(image, self._extras.pictures, is_within_line):
                self._lost += [name] * (asset is None and name not in self._lost)
            elif is_within_line and not stand_in(image) and next(image.iterancestors("a"), None) is None:
                description = image.get("alt")
                put_in_place(
                    image, "span", f"[{description}]" if description else self._extras.unread_mark(PICTURED_WORD)
                )

    def warn_of_losses(self) -> None:
        if self._lost:
            template = "pictures that are missing, damaged or too large: {count}, first {name}"
            self._extras.warn(Message.of("epub-pictures-lost", template, count=len(self._lost), name=self._lost[0]))

    def _asset(self, name: str) -> str | None:
        if name not in self._assets and name.lower().endswith(".svg"):  # it may hold scripts, so it gets no file
            drawing = self._container.xml(name)
            self._labels[name] = " ".join(map(text_of, drawing.iter("{*}title", "{*}text")))
            self._assets[name] = "" if len(drawing) else None
        elif name not in self._assets:
            self._assets[name] = self._extras.pictures.add(self._container.read(name) or b"") or None
        return self._assets[name]


def _has_words_beside(image: Element) -> bool:
    """Whether it is within a sentence. A picture that opens or ends a paragraph is more often an ornament."""
    element = image
    for parent in image.iterancestors():
        if parent.tag in BLOCKS or len(parent) > 1 or (parent.text or element.tail or "").strip():
            break
        element = parent
    before, after = element.getprevious(), element.getnext()
    preceding = next(element.iterancestors()).text if before is None else (before.tail or "").strip() or _inline(before)
    return bool((preceding or "").strip() and ((element.tail or "").strip() or _inline(after)))


def _inline(element: Element | None) -> str:
    return "" if element is None or element.tag in BLOCKS else text_of(element)
