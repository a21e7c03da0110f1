"""Finds the Message behind an English sentence.

Some sentences reach us already in words: from a store of format version 1, a CSV file, Typer or the system.
"""

import re
from functools import cache, lru_cache
from string import Formatter
from typing import NamedTuple

from inspector.model.messages import Message
from inspector.model.phrases import joined, listed
from inspector.translation.catalogue import CONTEXT_END, catalogues

# A template with fewer letters of its own, such as "{first} and {next}", fits sentences that are not its own.
FEWEST_LETTERS = 5
# Nothing that we say is longer, and matching takes more than linear time.
LONGEST_SENTENCE = 1000
NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?%?"
NUMBER_PARAMETERS = frozenset({"count", "number", "object", "page"})
# These hold a user's text, even where it reads like ours. So does any in quotes.
USERS_PARAMETERS = frozenset(
    {
        "arguments",
        "authors",
        "doc_id",
        "field",
        "file",
        "folder",
        "font",
        "fonts",
        "name",
        "names",
        "note",
        "path",
        "paths",
        "signer",
    }
)


class Template(NamedTuple):
    code: str
    text: str
    literals: list[str]

    @property
    def letters(self) -> int:
        return sum(map(str.isalpha, "".join(self.literals)))


class Written(str):
    """A value that is already written out, and so takes any format as it is."""

    def __format__(self, _: str) -> str:
        return str(self)


def recognised(sentence: str, language: str) -> Message | None:
    """None if it is not ours. What is said after a file's name and a colon is recognised too."""
    if len(sentence) > LONGEST_SENTENCE:
        return None
    if message := _message(sentence, language):
        return message
    name, _, said = sentence.partition(": ")
    problem = recognised(said, language) if said else None
    return problem and Message.of("in-file", "{file}: {problem}", file=name, problem=problem)


@lru_cache(maxsize=4096)
def _message(sentence: str, language: str) -> Message | None:
    """By the template that accounts for most of the sentence, or else as a list of ours."""
    whole, with_fields = _templates(language)
    if sentence in whole:
        return Message(whole[sentence].code, whole[sentence].text)
    if clauses := _each(sentence.split("; "), language):
        return joined(clauses)
    for template in with_fields:
        if all(part in sentence for part in template.literals) and (match := _pattern(template.text).match(sentence)):
            fields = match.groupdict().items()
            parameters = {name: _parameter(template, name, text, language) for name, text in fields}
            return Message(template.code, template.text, {**parameters})
    items = _each(sentence.split(", "), language)
    return listed(items, len(items)) if items else None


def _each(parts: list[str], language: str) -> list[Message]:
    """Empty unless there are several, and all are ours."""
    found = [message for part in parts if len(parts) > 1 and (message := _message(part, language))]
    return found if len(found) == len(parts) else []


def _parameter(template: Template, name: str, text: str, language: str) -> Message | str:
    is_users = name in USERS_PARAMETERS or f"“{{{name}}}”" in template.text
    return (None if is_users else _message(text, language)) or Written(text)


@cache
def _templates(language: str) -> tuple[dict[str, Template], list[Template]]:
    whole, with_fields = {}, []
    for key in catalogues(language)[0].entries():  # the core's: the app stores none of its sentences
        code, _, text = key.rpartition(CONTEXT_END)
        parts = list(Formatter().parse(text))
        template = Template(code, text, [literal for literal, *_ in parts])
        if not any(name for _, name, _, _ in parts):
            whole["".join(template.literals)] = template
        elif template.letters >= FEWEST_LETTERS:
            with_fields.append(template)
    return whole, sorted(with_fields, key=lambda template: -template.letters)


@cache
def _pattern(template: str) -> re.Pattern[str]:
    pattern = ""
    for literal, name, form, _ in Formatter().parse(template):
        pattern += re.escape(literal)
        if name:
            value = NUMBER if form or name in NUMBER_PARAMETERS else ".+?"
            pattern += f"(?P={name})" if f"(?P<{name}>" in pattern else f"(?P<{name}>{value})"
    return re.compile(pattern + r"\Z", re.DOTALL)
