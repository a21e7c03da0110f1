"""A reader's note with its replies, as a pane shows it."""

from textual.content import Content

from inspector.document.model import Comment
from inspector.tui.styled import MUTED, NOTE, one_line, paragraphs, styled
from inspector.tui.wording.document import Notes


def comment_text(comment: Comment, depth: int = 0) -> Content:
    indent = "  " * depth
    about = " · ".join(filter(None, [one_line(comment.author), one_line(comment.date[:10])]))
    heading = styled((f"{indent}↳" if depth else f"✎ {Notes.KINDS[comment.kind]}", NOTE), (f" {about}", MUTED))
    quoted = styled(indent, (Notes.QUOTED.format(words=comment.quoted), "italic")) if comment.quoted else None
    replies = (comment_text(reply, depth + 1) for reply in comment.replies)
    return paragraphs(heading, quoted, styled(indent, comment.text) if comment.text else None, *replies, gap="\n")
