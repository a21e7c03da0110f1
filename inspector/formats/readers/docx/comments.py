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
        self._seen: list[str] = []  # the visible text, from the first comment on
        self._starts: dict[str, int] = {}
        self._ends: dict[str, int] = {}

    def mark(self, edge: Element) -> None:
        """Takes the start or the end of a comment's range."""
        edges = self._starts if local_name(edge) == "commentRangeStart" else self._ends
        edges[attribute(edge, "id")] = len(self._seen)

    def see(self, text: str) -> None:
        """Takes each piece of visible text in turn."""
        if self._starts:
            self._seen.append(text)

    def read(self, text_of: Callable[[Element], str]) -> list[Comment]:
        """Once the body has been seen."""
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
                comment.quoted = self._quoted(attribute(element, "id"))
                comments.append(comment)
            first_of_thread[key] = first or comment
        return comments

    def _quoted(self, key: str) -> str:
        start = self._starts.get(key, len(self._seen))
        end = min(self._ends.get(key, start), start + LONGEST_QUOTE)
        return " ".join("".join(self._seen[start:end])[:LONGEST_QUOTE].split())
