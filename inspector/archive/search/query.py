"""Reads a query: words and quoted phrases, all of which must match. Nothing in it is an operator."""

import re
from dataclasses import dataclass
from functools import cached_property

from inspector.archive.search.questions import content_words, is_question, shorter_words
from inspector.archive.search.tokens import LETTER, PIECE, UNSPACED, closed_up, tokens
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.text.characters import normalize_characters
from inspector.text.inflections import inflections

TERM = re.compile(r'["“”「『＂]([^"“”」』＂]*)["“”」』＂]?|([^\s"“”「『＂]+)')
IS_UNSPACED = re.compile(f"[{UNSPACED}]")
# SQLite refuses a deeper expression.
MOST_TERMS = 100
# One character, or part of a word, says less than a word.
LESSER_WEIGHT = 0.5


@dataclass(frozen=True)
class Term:
    text: str
    forms: tuple[str, ...]  # any of which matches
    is_required: bool  # it is in quotes, so it is not inflected, and even a partial match has it
    weight: float

    @classmethod
    def of(cls, text: str, is_required: bool = False, weight: float = 1) -> "Term":
        word = closed_up(text).strip(",.;:!?()，。？")
        return cls(
            text, (text,) if is_required or not word.isalpha() else tuple(inflections(word)), is_required, weight
        )

    @cached_property
    def match(self) -> str:
        """For FTS5."""
        return f"({' OR '.join(map(_phrase, self.forms))})"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """To find it in folded text."""
        return _pattern(self.forms)


@dataclass(frozen=True)
class Query:
    text: str
    terms: list[Term]

    @property
    def is_question(self) -> bool:
        return is_question(self.text)

    @property
    def verbatim(self) -> Term:
        return Term.of(self.text, is_required=True)

    def content_terms(self) -> list[Term]:
        """The terms for a partial match. There are none where that would find no more, or only scattered characters."""
        terms = []
        for term in self.terms:
            if term.is_required or term.text.endswith("*"):
                terms.append(term)
            else:
                terms += [Term.of(word, weight=1 if word[1:] else LESSER_WEIGHT) for word in content_words(term.text)]
        loose = [term for term in terms if not term.is_required]
        terms += [Term.of(part, weight=LESSER_WEIGHT) for term in loose for part in shorter_words(term.text)]
        if not self.is_question and not any(term.text[1:] for term in terms):
            return []
        return list({term.match: term for term in reversed(terms)}.values())[::-1][:MOST_TERMS]


def parse_query(text: str) -> Query:
    readable = normalize_characters(text.encode(errors="replace").decode())
    terms = {text: bool(phrase) for phrase, word in TERM.findall(readable) if tokens(text := phrase or word)}
    if not terms:
        raise UsageError(Message.of("query-empty", "the query has no letters or digits to search for"))
    if len(terms) > MOST_TERMS:
        raise UsageError(
            Message.of(
                "query-too-long", "the query has over {most} words: put a long passage in quotes", most=MOST_TERMS
            )
        )
    return Query(readable, [Term.of(text, is_required=is_quoted) for text, is_quoted in terms.items()])


def _phrase(term: str) -> str:
    """A token holds no quote, so nothing needs escaping."""
    found = tokens(term)
    last = PIECE.findall(closed_up(term))[-1]
    if not IS_UNSPACED.match(last):
        return f'"{" ".join(found)}"{"*" * term.endswith("*")}'
    # In the text, the last character is indexed with whatever follows it.
    return f'"{" ".join(found[:-1])}"' if len(last) > 1 else f'"{" ".join(found)}"*'


def _pattern(forms: tuple[str, ...]) -> re.Pattern[str]:
    term, pieces = forms[0], PIECE.findall(closed_up(forms[0]))
    if IS_UNSPACED.match(pieces[-1]) or not pieces[-1][-1].isalnum():
        after = ""
    else:
        after = f"{LETTER}*" if term.endswith("*") else rf"(?!{LETTER}|\+\+)"
    spelled = [" ?".join(piece) if IS_UNSPACED.match(piece) else re.escape(piece) for piece in pieces]
    if IS_UNSPACED.match(pieces[0]):
        return re.compile(r"[\W_]*".join(spelled) + after)
    # The boundary is tested after the first letter, since a pattern that starts with a letter is ten times as fast.
    spellings = [r"[\W_]*".join(spelled), *forms[1:]]
    return re.compile(f"(?:{'|'.join(f'{each[0]}(?<!{LETTER}.){each[1:]}' for each in spellings)}){after}")
