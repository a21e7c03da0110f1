"""Finds the Message behind an English sentence.

Some sentences reach us already in words: from a triage, a finding's evidence, format version 1, Typer or the system.
"""

import re
from functools import cache, lru_cache
from string import Formatter
from typing import NamedTuple

from inspector.model.messages import Message
from inspector.model.phrases import joined
from inspector.translation.catalogue import CONTEXT_END, catalogues

# A template with fewer letters of its own, such as "{first} and {next}", fits sentences that are not its own.
FEWEST_LETTERS = 5
# The codes of those that are tried all the same. They count only if what they join is ours.
JOINING = frozenset({"active-content", "comments-by", "in-file", "list", "note-on-files"})
# Matching takes more than linear time, and we say nothing that is longer or more nested.
LONGEST_SENTENCE = 1000
DEEPEST = 8
NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?%?"
NUMBER_PARAMETERS = frozenset({"count", "line", "number", "object", "page"})
# These hold a user's text, even where it reads like ours. So does any in quotes.
USERS_PARAMETERS = frozenset(
    {"arguments", "authors", "doc_id", "field", "file", "folder", "font", "fonts", "key", "name", "names"}
    | {"path", "paths", "signer", "title", "value"}
)


class Written(str):
    """A value that is already written out, and so takes any format as it is."""

    def __format__(self, _: str) -> str:
        return str(self)


class Template(NamedTuple):
    code: str
    text: str
    literals: list[str]

    def is_users(self, parameter: str) -> bool:
        return parameter in USERS_PARAMETERS or f"“{{{parameter}}}”" in self.text


@lru_cache(maxsize=4096)
def recognised(sentence: str, language: str, depth: int = 0) -> Message | None:
    """The Message that accounts for most of the sentence, or None if it is not ours."""
    whole, with_fields = _templates(language)
    if sentence in whole:
        return Message(whole[sentence].code, whole[sentence].text)
    if depth > DEEPEST or len(sentence) > LONGEST_SENTENCE:
        return None
    if len(parts := sentence.split("; ")) > 1:
        clauses = [message for part in parts if (message := recognised(part, language, depth + 1))]
        if len(clauses) == len(parts):
            return joined(clauses)
    likely = (template for template in with_fields if all(part in sentence for part in template.literals))
    found = [message for template in likely if (message := _fitted(template, sentence, language, depth))]
    return min(found, key=_letters_left, default=None)


def _fitted(template: Template, sentence: str, language: str, depth: int) -> Message | None:
    if not (match := _pattern(template.text).match(sentence)):
        return None
    written = match.groupdict()
    inner = {
        name: recognised(text, language, depth + 1) for name, text in written.items() if not template.is_users(name)
    }
    if template.code in JOINING and not all(inner.values()):
        return None
    return Message(template.code, template.text, {name: inner.get(name) or Written(written[name]) for name in written})


def _letters_left(value: object) -> int:
    """Those that no template accounts for."""
    if isinstance(value, Message):
        return sum(map(_letters_left, value.parameters.values()))
    return sum(map(_letters_left, value)) if isinstance(value, list) else _letters(str(value))


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


@cache
def _templates(language: str) -> tuple[dict[str, Template], list[Template]]:
    """Those with no fields, by their text, and the others. They are the core's: the app stores no sentences."""
    whole, with_fields = {}, []
    for key in catalogues(language)[0].entries():
        code, _, text = key.rpartition(CONTEXT_END)
        parts = list(Formatter().parse(text))
        template = Template(code, text, [literal for literal, *_ in parts])
        if not any(name for _, name, _, _ in parts):
            if code != "evidence" and (not code or text not in whole):  # a word's plain sense comes first
                whole["".join(template.literals)] = template
        elif code in JOINING or _letters("".join(template.literals)) >= FEWEST_LETTERS:
            with_fields.append(template)
    return whole, with_fields


@cache
def _pattern(template: str) -> re.Pattern[str]:
    pattern = ""
    for literal, name, form, _ in Formatter().parse(template):
        pattern += re.escape(literal)
        if name:
            value = NUMBER if form or name in NUMBER_PARAMETERS else ".+?"
            pattern += f"(?P={name})" if f"(?P<{name}>" in pattern else f"(?P<{name}>{value})"
    return re.compile(pattern + r"\Z", re.DOTALL)
