"""Turns a page's markup into comments, with the words that each one marks."""

from typing import Any

from inspector.document.model import Comment, CommentKind
from inspector.model.geometry import Box
from inspector.model.page import Page
from inspector.pdf.lines.reader import LineReader
from inspector.pdf.markup import Markup, read_markup
from inspector.pdf.visibility.characters import holds, text_of
from inspector.text.characters import normalize_characters
from inspector.text.join_lines import join_lines

KINDS = {
    "Highlight": CommentKind.HIGHLIGHT,
    "Underline": CommentKind.UNDERLINE,
    "Squiggly": CommentKind.UNDERLINE,
    "StrikeOut": CommentKind.STRIKE_OUT,
}


def take_comments(document: Any, page: Page) -> list[Comment]:
    """A note that is written on the page leaves the page's lines."""
    if not (found := read_markup(document, page.number)):
        return []
    reader = LineReader(document, page.number)
    comments = {
        each.number: Comment(
            KINDS.get(each.subtype, CommentKind.NOTE),
            each.text,
            _quoted(each.areas, page, reader),
            each.author,
            each.date,
            page.number,
            each.box,
        )
        for each in found
    }
    parents = {each.number: each.replies_to for each in found if each.replies_to in comments}
    roots = {number: _root(number, parents) for number in comments}
    for number, root in roots.items():
        if root != number:
            comments[root].replies.append(comments[number])
    for note in (each for each in found if each.subtype == "FreeText" and not each.is_typed_in):
        page.lines = [line for line in page.lines if not _is_written_by(note, line.text, line.box)]
    return sorted(
        (comments[n] for n, root in roots.items() if root == n), key=lambda each: each.box[1] if each.box else 0
    )


def _root(number: int, parents: dict[int, int]) -> int:
    """The comment that a thread hangs from. In a loop of replies, each stands alone."""
    at = number
    for _ in range(len(parents) + 1):
        if at not in parents:
            return at
        at = parents[at]
    return number


def _quoted(areas: list[Box], page: Page, reader: LineReader) -> str:
    """From the page's visible lines, so that no hidden word is quoted."""
    parts = []
    for x0, y0, x1, y1 in areas:
        for line in page.lines:
            if y0 < line.main.baseline - line.main.size / 4 < y1 and line.x0 < x1 and x0 < line.x1:
                is_whole = x0 < line.x0 + 1 and line.x1 - 1 < x1
                parts.append(
                    line.text if is_whole else text_of([c for c in reader.characters(line) if x0 < c.centre[0] < x1])
                )
    return normalize_characters(join_lines(parts))


def _is_written_by(note: Markup, text: str, box: Box) -> bool:
    middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return holds(note.box, middle) and "".join(text.split()) in "".join(note.text.split())
