"""What a comparison finds."""

from bisect import bisect_right

from msgspec import Struct

from inspector.model.codes import Code
from inspector.model.messages import Message

Span = tuple[int, int]  # of characters in a side's text
CONTEXT_CHARACTERS = 40
ON_ONE_LINE = str.maketrans("\n\t", "  ")


class Side(Struct):
    """One of the two documents."""

    name: str
    revision: int | None = None
    format: str = ""
    sha256: str = ""
    page_count: int | None = None
    text: str = ""  # a line for each block or table row, with the footnotes last
    pages: list[tuple[int, int]] = []  # (offset in `text`, the page that it is on from there)

    @property
    def title(self) -> Message:
        if self.revision is None:
            return Message.verbatim(self.name)
        return Message.of("revision-of", "{name}, revision {number}", name=self.name, number=self.revision)

    def page_at(self, offset: int) -> int | None:
        index = bisect_right(self.pages, offset, key=lambda turn: turn[0])
        return self.pages[max(0, index - 1)][1] if self.pages else None

    def around(self, span: Span) -> tuple[str, str]:
        """A few words before and after the span, on one line."""
        start, end = max(0, span[0] - CONTEXT_CHARACTERS), span[1] + CONTEXT_CHARACTERS
        before, after = (
            self.text[start : span[0]].translate(ON_ONE_LINE),
            self.text[span[1] : end].translate(ON_ONE_LINE),
        )
        if start > 0:
            before = "…" + before[before.find(" ", 0, CONTEXT_CHARACTERS // 2) + 1 :]
        if end < len(self.text):
            after = after[: cut if (cut := after.rfind(" ", CONTEXT_CHARACTERS // 2)) > 0 else None] + "…"
        return before, after


class WordChange(Struct):
    """Words that differ. One side is empty where words were added or removed, and its page is where they would be."""

    old: str
    new: str
    old_page: int | None  # None in a format without pages
    new_page: int | None
    old_span: Span = (0, 0)
    new_span: Span = (0, 0)
    is_moved: bool = False  # the passage stands elsewhere; what changed within it is listed too


class Subject(Code):
    FIGURE = Message.of("figures", "figures")
    METADATA = Message.of("metadata", "metadata")
    SIGNATURE = Message.of("signatures", "signatures")
    LINK = Message.of("links", "links")
    COMMENT = Message.of("comments", "comments")
    MARGIN = Message.of("margins", "running heads and watermarks")


class Fate(Code):
    ADDED = Message.of("added", "added")
    REMOVED = Message.of("removed", "removed")
    CHANGED = Message.of("changed", "changed")


class Difference(Struct):
    """Anything other than the words."""

    subject: Subject
    fate: Fate
    name: str  # a figure's caption, a field of the metadata, a signature's field, a link's words, or who commented
    old: Message | None = None
    new: Message | None = None
    old_page: int | None = None
    new_page: int | None = None
    old_picture: bytes = b""  # PNG, reduced
    new_picture: bytes = b""


class Comparison(Struct):
    old: Side
    new: Side
    changes: list[WordChange] = []  # in reading order
    differences: list[Difference] = []  # in the order of `Subject`
    ignored: int = 0  # places that differ only as two settings of one text do
    warnings: list[Message] = []
    is_complete: bool = True  # False if some of either document could not be read
    matches: list[tuple[int, int]] = []  # offsets at which the two texts are in step, for showing them side by side

    @property
    def summary(self) -> Message:
        if self.changes:
            return Message.of("words-differ", "changes to the words: {count:,}", count=len(self.changes))
        if not self.is_complete:
            return Message.of("same-as-far-as-read", "the words that could be read are the same")
        return Message.of("words-same", "the words are the same")
