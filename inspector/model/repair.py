"""What is asked of a mended copy, and what was done to it."""

import re
from pathlib import Path

from msgspec import Struct

from inspector.model.condition import Condition
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.source import display_name

# The key of the Info dictionary, and of a page, under which a copy records what its original had lost.
LOSS_KEY = "ContentLost"
# Many maps give the radical ⽤ for the ideograph 用, which a search then misses.
RADICAL = re.compile("[\u2e80-\u2fd5]")


class RepairOptions(Struct, frozen=True, kw_only=True):
    sanitise: bool = False
    pdfa: bool = False
    unlock: bool = False
    always: bool = False  # also add bookmarks, labels, a title or signs to a file that needs no copy
    reading: ExtractOptions = ExtractOptions()  # with a person's glyph corrections and re-extractions
    title: str = ""  # in place of what the file says or shows
    author: str = ""


class Repair(Struct):
    """The account of one file."""

    changes: list[Message] = []  # empty when no copy was made
    unmended: list[Message] = []
    notes: list[Message] = []  # what else to know of the copy
    condition: Condition = Condition.UNKNOWN  # of the copy, or of the original if there is none
    falls_short: bool = False  # text or content is still missing, or PDF/A was asked for and not reached
    path: Path | None = None  # of the copy

    @property
    def summary(self) -> Message:
        if self.path:
            return Message.of("copy-written", "written to {path}", path=display_name(self.path))
        if self.unmended:
            return Message.of("nothing-mendable", "no copy was written, since none would mend it")
        return Message.of("needs-nothing", "it needs nothing")

    @property
    def details(self) -> list[Message]:
        unmended = [Message.of("not-mended", "not mended: {what}", what=each) for each in self.unmended]
        return [*self.changes, *unmended, *(Message.of("copy-note", "note: {what}", what=each) for each in self.notes)]


class Mended(Struct):
    repair: Repair
    data: bytes | None = None  # the copy, already checked
    safe_name: str = ""  # for a sanitised copy whose original's relative path holds redacted words


class Word(Struct, gc=False):
    """A word of an invisible text layer, in points on the displayed page."""

    text: str
    start: tuple[float, float]  # of its baseline
    end: tuple[float, float]
    size: float
