"""Word's comments, with their replies and the words that they are attached to."""

from collections.abc import Callable

from lxml.etree import _Element as Element

from inspector.document.model import Comment, CommentKind
from inspector.formats.readers.docx.package import Package, W
from inspector.formats.readers.markup import attribute, local_name

# Characters. A comment on a whole chapter quotes how it begins.
LONGEST_QUOTE = 2000


class Comments:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._quotes: dict[str, str] = {}
        self._open: set[str] = set()

    def mark(self, edge: Element) -> None:
        """Takes the start or the end of a comment's range."""
        if local_name(edge) == "commentRangeStart":
            self._open.add(attribute(edge, "id"))
        else:
            self._open.discard(attribute(edge, "id"))

    def see(self, text: str) -> None:
        """Takes each piece of visible text in turn."""
        for key in list(self._open):
            self._quotes[key] = (self._quotes.get(key, "") + text)[:LONGEST_QUOTE]
            if len(self._quotes[key]) == LONGEST_QUOTE:
                self._open.remove(key)

    def read(self, text_of: Callable[[Element], str]) -> list[Comment]:
        """Once the body has been seen."""
        self._open.clear()
        threads = self._package.part(r"word/commentsExtended\d*\.xml")
        parents = {attribute(each, "paraId"): attribute(each, "paraIdParent") for each in threads}
        comments: list[Comment] = []
        first_of_thread: dict[str, Comment] = {}  # by the ID of each comment's last paragraph
        for element in self._package.part(r"word/comments\d*\.xml").iterchildren(f"{W}comment"):
            author, date = attribute(element, "author"), attribute(element, "date")
            comment = Comment(CommentKind.NOTE, " ".join(text_of(element).split()), author=author, date=date)
            key = attribute(element[-1], "paraId") if len(element) else ""
            if first := first_of_thread.get(parents.get(key) or "no parent"):
                first.replies.append(comment)
            else:
                comment.quoted = " ".join(self._quotes.get(attribute(element, "id"), "").split())
                comments.append(comment)
            first_of_thread[key] = first or comment
        return comments
