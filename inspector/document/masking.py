"""Keeps hidden words out of what a document says beside its text: titles, bookmarks, links and comments."""

from collections.abc import Collection
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from inspector.document.model import Block, Cell, Document, Mark, MarkKind
from inspector.text.secrets import Secrets

T = TypeVar("T")

# Fields that hold our own words or a key, never a document's words.
OUR_FIELDS = frozenset(["code", "template", "format", "sha256", "source"])
# The text is what a reader sees, so it needs no mask. The others hold no words.
TEXT_FIELDS = frozenset(["blocks", "removed", "routes", "doubtful_glyphs", "assets"])


def mask_document(document: Document, secrets: Secrets) -> Document:
    if not secrets:
        return document
    blocks = [_masked_block(block, secrets) for block in document.blocks]
    return replace(masked(document, secrets, TEXT_FIELDS), blocks=blocks)


def secrets_of(document: Document, hidden: Collection[str]) -> Secrets:
    """The words of the `hidden` passages, except those that the document also shows."""
    if not hidden:
        return Secrets()
    visible = [block.plain_text for block in document.blocks] + [removal.text for removal in document.removed]
    return Secrets.of(hidden, visible)


def masked(value: T, secrets: Secrets, spared: Collection[str] = ()) -> T:
    """A copy with every string masked, however deep, so that a new field is safe by default."""
    copy: Any = value
    if type(value) is str:  # an enum's member is ours
        copy = secrets.masked(copy)
    elif isinstance(value, Struct):
        names = [name for name in value.__struct_fields__ if name not in OUR_FIELDS and name not in spared]
        copy = replace(value, **{name: masked(getattr(value, name), secrets) for name in names})
    elif isinstance(value, dict):
        copy = {key: masked(each, secrets) for key, each in value.items()}
    elif type(value) in (list, tuple):
        copy = type(copy)(masked(each, secrets) for each in copy)
    return copy  # type: ignore[no-any-return]


def _masked_block(block: Block, secrets: Secrets) -> Block:
    rows = [[replace(cell, marks=_safe_marks(cell, secrets)) for cell in row] for row in block.rows]
    return replace(block, rows=rows, marks=_safe_marks(block, secrets), description=secrets.masked(block.description))


def _safe_marks(holder: Block | Cell, secrets: Secrets) -> tuple[Mark, ...]:
    """A link with a mask in it would lead nowhere, so it goes."""
    return tuple(mark for mark in holder.marks if mark.kind is not MarkKind.LINK or not secrets.are_in(mark.value))
