"""Finds the Message behind an English sentence.

Some sentences reach us already in words: from a store of format version 1, a CSV file, Typer or the system.
"""

import re
from functools import cache, lru_cache
from string import Formatter
from typing import NamedTuple

from inspector.model.messages import Message
from inspector.translation.catalogue import CONTEXT_END, catalogues

# A template with fewer letters of its own, such as "{first} and {next}", fits sentences that are not its own.
FEWEST_LETTERS = 5
# Nothing that we say is longer, and matching takes more than linear time.
LONGEST_SENTENCE = 1000
NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?%?"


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


@lru_cache(maxsize=4096)
def recognised(sentence: str, language: str) -> Message | None:
    """By the template that accounts for most of the sentence."""
    whole, with_fields = _templates(language)
    if sentence in whole:
        return Message(whole[sentence].code, whole[sentence].text)
    if len(sentence) > LONGEST_SENTENCE:
        return None
    for template in with_fields:
        if all(part in sentence for part in template.literals) and (match := _pattern(template.text).match(sentence)):
            fields = match.groupdict().items()
            return Message(template.code, template.text, {name: Written(text) for name, text in fields})
    return None


@cache
def _templates(language: str) -> tuple[dict[str, Template], list[Template]]:
    whole, with_fields = {}, []
    for key in (key for catalogue in catalogues(language) for key in catalogue.entries()):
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
            pattern += f"(?P={name})" if f"(?P<{name}>" in pattern else f"(?P<{name}>{NUMBER if form else '.+?'})"
    return re.compile(pattern + r"\Z", re.DOTALL)
