"""What counting words gives."""

from pathlib import Path

from msgspec import Struct

from inspector.model.messages import Message


class Context(Struct):
    """One use of a word."""

    before: str
    word: str
    after: str
    page: int | None = None
    source: str = ""


class CorpusEntry(Struct, omit_defaults=True):
    source: str
    file: str = ""  # within the corpus's folder
    error: str = ""
    read_as: str = ""  # a digest of the input's state and of the choices that shaped its text
    unread_pages: list[int] = []
    notes: list[str] = []  # our own lines in the text, which are not counted
    counted_lines: dict[str, str] = {}  # what counts of each line with a formula or a figure, by its digest
    warnings: list[Message] = []


class Corpus(Struct):
    folder: Path
    entries: list[CorpusEntry]  # in input order
    extracted: int = 0  # in this run; the other texts were there already
    top: list[tuple[str, int]] = []
    total_words: int = 0
    distinct_words: int = 0

    @property
    def documents(self) -> int:
        return sum(not entry.error for entry in self.entries)

    @property
    def failures(self) -> list[tuple[str, str]]:
        return [(entry.source, entry.error) for entry in self.entries if entry.error]
