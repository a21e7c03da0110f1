"""Titles and notes stand close to a table, even inside its frame, and are no part of it."""

import re

from inspector.text.markers import CAPTION

TABLE_WORD = re.compile("tab|таб|表|표", re.IGNORECASE)
NOTE = re.compile(
    r"(Sources?|Notes?|Abbreviations?|Quelle|注|註|(资料|数据|資料)[来來]源)\s*[:：.]|\(?continued\b", re.IGNORECASE
)


def is_table_caption(text: str) -> bool:
    return bool(TABLE_WORD.match(text) and CAPTION.match(text))


def is_caption_or_note(text: str) -> bool:
    return bool(CAPTION.match(text) or NOTE.match(text))
