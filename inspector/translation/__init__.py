"""Puts what people read into their language. What is stored, or read by programs, never comes through here."""

from inspector.translation.language import language
from inspector.translation.wording import advice_of, message_of, reason_of, tr, tr_count, translatable, worded

__all__ = ["advice_of", "language", "message_of", "reason_of", "tr", "tr_count", "translatable", "worded"]
