"""Keeps hidden words out of what a document says beside its text: titles, bookmarks, links and comments."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from inspector.document.model import Block, Cell, Document, Mark, MarkKind
from inspector.text.secrets import Secrets

T = TypeVar("T")

# Fields that hold our own words or a key, never a document's words.
OUR_FIELDS = frozenset(["code", "template", "format", "sha256", "source", "pages", "clause", "algorithm"])
# A time, or a level of PDF/A. Programs write these, and rules read them.
MACHINE_VALUE = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+Z-]+|\d[a-z]?")
# The text is what a reader sees, so it needs no mask. The others hold no words.
TEXT_FIELDS = frozenset(["blocks", "removed", "routes", "doubtful_glyphs", "assets", "style_sheets"])


class Passage(NamedTuple):
    """Words that are hidden."""

    text: str
    is_redacted: bool


class MaskedReading(Document):
    """A reader's document that still knows its redacted words, for the file's name. Never to be stored."""

    redacted: Secrets = Secrets()


def split_reading(reading: Document) -> tuple[Document, Secrets]:
    if isinstance(reading, MaskedReading):
        return Document(*astuple(reading)[:-1]), reading.redacted
    return reading, Secrets()


def mask_reading(document: Document, hidden: Collection[Passage]) -> Document:
    """What a reader returns: `split_reading` makes a plain Document of it."""
    secrets, redacted = secrets_of(hidden, visible_text(document) if hidden else [])
    document = mask_document(document, secrets)
    return MaskedReading(*astuple(document), redacted) if redacted else document  # type: ignore[call-arg]


def mask_document(document: Document, secrets: Secrets) -> Document:
    if not secrets:
        return document
    blocks = [_masked_block(block, secrets) for block in document.blocks]
    return replace(masked(document, secrets, TEXT_FIELDS), blocks=blocks)


def visible_text(document: Document) -> list[str]:
    return [block.plain_text for block in document.blocks] + [removal.text for removal in document.removed]


def secrets_of(hidden: Collection[Passage], visible: Collection[str]) -> tuple[Secrets, Secrets]:
    """The hidden words that are not also visible, and then the redacted ones alone."""
    groups = [each.text for each in hidden], [each.text for each in hidden if each.is_redacted]
    secrets, redacted = (Secrets.of(texts, visible) if texts else Secrets() for texts in groups)
    return secrets, redacted


def masked(value: T, secrets: Secrets, spared: Collection[str] = ()) -> T:
    """A copy with every string masked, however deep, so that a new field is safe by default."""
    copy: Any = value
    if type(value) is str:  # an enum's member is ours
        copy = value if MACHINE_VALUE.fullmatch(copy) else secrets.masked(copy)
    elif isinstance(value, Struct):
        names = [name for name in value.__struct_fields__ if name not in OUR_FIELDS and name not in spared]
        copy = replace(value, **{name: masked(getattr(value, name), secrets) for name in names})
    elif isinstance(value, dict):
        copy = {key: each if key == "pages" else masked(each, secrets) for key, each in value.items()}
    elif type(value) in (list, tuple):
        copy = type(copy)(masked(each, secrets) for each in copy)
    return copy  # type: ignore[no-any-return]


def _masked_block(block: Block, secrets: Secrets) -> Block:
    rows = [[replace(cell, marks=_safe_marks(cell, secrets)) for cell in row] for row in block.rows]
    return replace(block, rows=rows, marks=_safe_marks(block, secrets), description=secrets.masked(block.description))


def _safe_marks(holder: Block | Cell, secrets: Secrets) -> tuple[Mark, ...]:
    """A link with a mask in it would lead nowhere, so it goes."""
    return tuple(mark for mark in holder.marks if mark.kind is not MarkKind.LINK or not secrets.are_in(mark.value))
