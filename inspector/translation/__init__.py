"""Puts what people read into their language. What is stored, or read by programs, never comes through here."""

from inspector.translation.language import language
from inspector.translation.phrases import about, commas, on_pages
from inspector.translation.wording import (
    advice_of,
    message_of,
    phrase,
    reason_of,
    tr,
    tr_count,
    translatable,
    translated,
    worded,
)

__all__ = [
    "about",
    "advice_of",
    "commas",
    "language",
    "message_of",
    "on_pages",
    "phrase",
    "reason_of",
    "tr",
    "tr_count",
    "translatable",
    "translated",
    "worded",
]
