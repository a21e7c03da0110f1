"""Requests to show something else. They rise to the screen or the app, so that a dialog or a tab imports no screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.message import Message

from inspector.api.workbench.entries import Entry
from inspector.model.geometry import Box


@dataclass
class GoToPage(Message):
    page: int
    boxes: dict[int, list[Box]] = field(default_factory=dict)  # to frame in the pictures, by page


@dataclass
class ShowDocument(Message):
    entry: Entry
    page: int | None = None  # None opens its findings
    sought: Sequence[str] = ()  # words to mark on the page


@dataclass
class ShowBook(Message):
    """In the reader: at a block, at a page, or else where it was left."""

    doc_id: str
    edition: str
    block: int | None = None
    page: int | None = None
    sought: Sequence[str] = ()


class ShowFiles(Message):
    """The list of files, from wherever the person is."""
