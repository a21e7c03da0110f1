"""Reads a query: words and quoted phrases, all of which must match. Nothing in it is an operator."""

import re
from dataclasses import dataclass

from inspector.archive.search.tokens import LETTER, UNSPACED, WORD, closed_up, tokens
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.text.characters import normalize_characters

TERM = re.compile(r'["“”「『＂]([^"“”」』＂]*)["“”」』＂]?|([^\s"“”「『＂]+)')
IS_UNSPACED = re.compile(f"[{UNSPACED}]")
PIECE = re.compile(f"[{UNSPACED}]+|{WORD}")
# SQLite refuses a deeper expression.
MOST_TERMS = 100


@dataclass(frozen=True)
class Query:
    match: str  # for FTS5
    patterns: list[re.Pattern[str]]  # one for each term, to find it in folded text


def parse_query(text: str) -> Query:
    readable = normalize_characters(text.encode(errors="replace").decode())
    terms = dict.fromkeys(term for phrase, word in TERM.findall(readable) if tokens(term := phrase or word))
    if not terms:
        raise UsageError(Message.of("query-empty", "the query has no letters or digits to search for"))
    if len(terms) > MOST_TERMS:
        raise UsageError(
            Message.of(
                "query-too-long", "the query has over {most} words: put a long passage in quotes", most=MOST_TERMS
            )
        )
    return Query(" ".join(map(_phrase, terms)), [_pattern(term) for term in terms])


def _phrase(term: str) -> str:
    """A token holds no quote, so nothing needs escaping."""
    found = tokens(term)
    last = PIECE.findall(closed_up(term))[-1]
    if not IS_UNSPACED.match(last):
        return f'"{" ".join(found)}"{"*" * term.endswith("*")}'
    # In the text, the last character is indexed with whatever follows it.
    return f'"{" ".join(found[:-1])}"' if len(last) > 1 else f'"{" ".join(found)}"*'


def _pattern(term: str) -> re.Pattern[str]:
    pieces = PIECE.findall(closed_up(term))
    before = "" if IS_UNSPACED.match(pieces[0]) else f"(?<!{LETTER})"
    if IS_UNSPACED.match(pieces[-1]) or not pieces[-1][-1].isalnum():
        after = ""
    else:
        after = f"{LETTER}*" if term.endswith("*") else rf"(?!{LETTER}|\+\+)"
    spelled = [" ?".join(piece) if IS_UNSPACED.match(piece) else re.escape(piece) for piece in pieces]
    return re.compile(before + r"[\W_]*".join(spelled) + after)
