"""What a reader gathers beside the blocks."""

from inspector.document.masking import Passage
from inspector.document.model import Block, Document, Kind, Removal
from inspector.formats.readers.pictures import Pictures
from inspector.formats.readers.runs import settle_marks
from inspector.model.hidden import Concealment
from inspector.model.messages import Message
from inspector.model.page import UNMAPPED
from inspector.model.settings import Limits


class Extras:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.pictures = Pictures(limits)
        self.removed: list[Removal] = []
        self.warnings: list[Message] = []
        self.notices: list[Message] = []
        self.hidden: list[Passage] = []  # for `mask_reading`

    def leave_out(self, reason: str, text: str = "") -> None:
        self.removed.append(Removal(None, reason, None, text))

    def hide(self, words: str, reason: Concealment, goes_on: bool = False) -> None:
        """Keeps them for masking. With `goes_on`, they follow the last without a break."""
        before = self.hidden.pop() if goes_on and self.hidden else Passage("", False)
        self.hidden.append(Passage(before.text + words, before.is_redacted or reason.is_redaction))

    def warn(self, warning: Message) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def notice(self, notice: Message) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def unread_mark(self, warning: Message) -> str:
        """Warns, and gives the character that stands for what could not be read."""
        self.warn(warning)
        return UNMAPPED

    def unread_note(self, warning: Message) -> Block:
        """Warns, and gives the block that stands for what could not be read."""
        self.warn(warning)
        return Block(Kind.NOTE, f"[Not read: {warning}.]")

    def document(self, format: str, blocks: list[Block], title: str = "", author: str = "") -> Document:
        settle_marks(blocks)
        document = Document("", format, blocks, title=title, author=author)
        document.removed, document.warnings, document.notices = self.removed, self.warnings, self.notices
        document.assets = self.pictures.shown_in(blocks)
        return document
