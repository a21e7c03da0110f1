"""Titles and notes stand close to a table, even inside its frame, and are no part of it."""

import re

LABEL = r"\s*([A-Z]{0,3}[-–. ]?\d|[IVX]+\b)"
TABLE_WORDS = r"Table|Tab\.|Tabelle|Tableau|Tabla|Таблица|[附续續]?表|표"
TABLE_CAPTION = re.compile(f"({TABLE_WORDS}){LABEL}", re.IGNORECASE)
CAPTION = re.compile(rf"({TABLE_WORDS}|Exhibit|Figure|Fig\.|Chart|Listing|[图圖図]){LABEL}", re.IGNORECASE)
NOTE = re.compile(
    r"(Sources?|Notes?|Abbreviations?|Quelle|注|註|(资料|数据|資料)[来來]源)\s*[:：.]|\(?continued\b", re.IGNORECASE
)


def is_caption_or_note(text: str) -> bool:
    return bool(CAPTION.match(text) or NOTE.match(text))
