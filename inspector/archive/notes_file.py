"""Readers' highlights and comments as a Markdown file."""

from collections.abc import Iterator

from inspector.document.markdown import to_markdown
from inspector.document.model import Block, Comment, Document, Kind
from inspector.text.titles import plain_line


def notes_file(title: str, document: Document) -> bytes:
    blocks = [Block(Kind.HEADING, f"Readers' notes on {title}", level=1)]
    for comment in document.comments:
        printed = document.outline.printed_pages.get(comment.page or 0)
        page = f"Page {comment.page}" + f" (printed {printed})" * bool(printed) if comment.page else ""
        kind = comment.kind.value.replace("_", "-")
        blocks.append(Block(Kind.HEADING, _listed(page, kind, comment.author, comment.date), comment.page, level=2))
        texts = [(Kind.QUOTE, comment.quoted), *((Kind.PARAGRAPH, line) for line in comment.text.splitlines())]
        blocks += [Block(kind, plain_line(text), comment.page) for kind, text in texts if plain_line(text)]
        blocks += _replies(comment, comment.page, 1)
    return to_markdown(blocks).encode()


def _replies(comment: Comment, page: int | None, level: int) -> Iterator[Block]:
    for reply in comment.replies:
        text = f"{_listed(reply.author, reply.date) or 'Reply'}: {plain_line(reply.text)}"
        yield Block(Kind.LIST_ITEM, text, page, level=level)
        yield from _replies(reply, page, level + 1)


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, map(plain_line, parts)))
