"""Follows marked elements into the blocks, for a contents list or a page list that points at them."""

from typing import NamedTuple

from lxml.etree import _Element as Element

from inspector.formats.readers.html.tags import PLACE


class Place(NamedTuple):
    block: int
    offset: int  # in its text, or among its rows


def places_within(element: Element) -> list[str]:
    holders = [element, *element.iterfind(f".//*[@{PLACE}]")] if len(element) else [element]
    return [name for holder in holders for name in holder.get(PLACE, "").split()]


class Places:
    """A place is where the first text after its element's start comes to stand."""

    def __init__(self) -> None:
        self.found: dict[str, Place] = {}
        self.waiting: list[str] = []  # no text has followed them yet
        self._offsets: dict[str, int] = {}  # in the text that is being gathered

    def reach_text(self, offset: int) -> None:
        self._offsets |= dict.fromkeys(self.waiting, offset)
        self.waiting = []

    def end_text(self, block: int, shift: int) -> None:
        """`shift` is how far the text has moved on its way into the block."""
        self.found |= {name: Place(block, offset + shift if offset else 0) for name, offset in self._offsets.items()}
        self._offsets = {}

    def reach_block(self, block: int, offset: int = 0) -> None:
        self.found |= dict.fromkeys(self.waiting, Place(block, offset))
        self.waiting = []
