"""Titles and notes stand close to a table, even inside its frame, and are no part of it."""

import re

from inspector.text.markers import CAPTION

TABLE_WORD = re.compile("tab|таб|表|표", re.IGNORECASE)
NOTE = re.compile(
    r"(Sources?|Notes?|Abbreviations?|Quelle|注|註|(资料|数据|資料)[来來]源)\s*[:：.]|\(?continued\b", re.IGNORECASE
)
CONTINUED = re.compile(
    r"\b(continued|cont(’d|'d|d?\.)|suite|Fortsetzung)|[续續][表上前]?\s*[)）\d]|[续續]上?表|続き", re.IGNORECASE
)
# In characters: a longer text that has such a word, and is no table's title, is prose.
LONGEST_CONTINUED = 30


def says_continued(text: str) -> bool:
    """Whether it only announces the rest of a table, as "Table 3 (continued)" and 续表 do."""
    return bool((len(text) < LONGEST_CONTINUED or TABLE_WORD.match(text)) and CONTINUED.search(text))


def is_table_caption(text: str) -> bool:
    return bool(TABLE_WORD.match(text) and CAPTION.match(text))


def is_caption_or_note(text: str) -> bool:
    return bool(CAPTION.match(text) or NOTE.match(text))
