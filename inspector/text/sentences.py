"""Where sentences and clauses end."""

import re

from inspector.text.numerals import SUPERSCRIPT_DIGITS

SENTENCE_ENDS = ".!?:。．！？：；…؟"
CLAUSE_ENDS = ".,;:。，；：、"
# Quotes and brackets that may follow a sentence's last mark.
CLOSERS = "\"'”’»)]）」』】》"
_CLOSED = f"[{re.escape(CLOSERS)}]*"
# These match within running text, up to the first character of the next sentence or clause.
SENTENCE_BREAK = re.compile(
    rf"[。！？…]+{_CLOSED}\s*|[.!?](?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|No|vs|cf|pp|al)\.)"
    rf"(?<!\b(?:Mrs|Fig|Vol|e\.g|i\.e)\.){_CLOSED}\s+(?![a-z])"
)
CLAUSE_BREAK = re.compile(r"[；，、：]\s*|[;,:]\s+")


def ends_sentence(text: str) -> bool:
    """Whether it ends in a stop, quotes and note marks aside. An empty text does."""
    return text.rstrip(CLOSERS + SUPERSCRIPT_DIGITS)[-1:] in SENTENCE_ENDS


def ends_statement(text: str) -> bool:
    """Whether it ends in a stop or a semicolon, as a typed paragraph or list item may. An empty text does not."""
    last = text.rstrip().rstrip(CLOSERS + SUPERSCRIPT_DIGITS)[-1:]
    return bool(last) and last in f"{SENTENCE_ENDS};"
