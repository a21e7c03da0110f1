"""What a search of the library finds."""

from msgspec import Struct


class Hit(Struct):
    doc_id: str
    edition: str  # empty for the first
    title: str
    chapter: str  # its file's name in chapters/
    chapter_title: str
    section: str
    page: int | None  # the physical page of the match itself; None in a format without pages
    printed_page: str | None
    snippet: str
    matches: list[tuple[int, int]]  # where they begin and end in the snippet
    block: int  # in the edition's stored document
    score: float
    is_comment: bool = False  # the match is in a reader's note, and `block` is the one that the note stands by
    is_partial: bool = False  # the passage lacks some of the query's words


class Gap(Struct):
    """Text that the library holds, and no search can find."""

    doc_id: str
    edition: str
    title: str
    pages: list[int]
    problem: str = ""  # why none of the book could be indexed


class Results(Struct):
    hits: list[Hit]  # best first
    unsearchable: list[Gap]

    @property
    def is_partial(self) -> bool:
        return any(hit.is_partial for hit in self.hits)
