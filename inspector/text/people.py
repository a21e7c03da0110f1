"""Splits a line of authors into names, as a citation needs them."""

import re
from typing import NamedTuple

from inspector.text.file_titles import CJK, HAS_CJK

BODY = re.compile(
    r"\b(?:agency|association|bank|board|bureau|cent(?:er|re)|commission|committee|company|consortium|corp(?:oration)?"
    r"|council|department|foundation|gmbh|group|inc|institute|llc|ltd|ministry|nations|office|organi[sz]ation|project"
    r"|society|team|university|academy|authors|contributors|developers|editors|library|museum)\b|^the\s",
    re.IGNORECASE,
)
PARTICLES = frozenset(["da", "de", "del", "della", "den", "der", "di", "du", "la", "le", "van", "von"])
CHINESE_NAMES = re.compile(rf"[{CJK}]{{2,3}}(?:\s+[{CJK}]{{2,3}})+")
# Such as the same name in another script.
ASIDE = re.compile(r"\s*[(（][^()（）]*[)）]")
INITIALS = re.compile(r"(?:[A-Z][-. ]*){1,3}")


class Name(NamedTuple):
    family: str  # all of a name that is not inverted: a Chinese one, or that of a body
    given: str = ""

    @property
    def inverted(self) -> str:
        return f"{self.family}, {self.given}" if self.given else self.family


def split_names(authors: str) -> list[Name]:
    groups = [group.strip() for group in re.split("[;；]", authors)]
    return [name for group in groups if group for name in ([Name(group)] if BODY.search(group) else _people(group))]


def _people(text: str) -> list[Name]:
    text = ASIDE.sub("", text) or text
    if CHINESE_NAMES.fullmatch(text):
        return list(map(Name, text.split()))
    names: list[Name] = []
    for group in re.split(r"\s+(?:and|&)\s+|[、，]", text):
        parts = list(filter(None, map(str.strip, group.split(","))))
        is_inverted = len(parts) == 2 and not HAS_CJK.search(group) and _is_family_name(parts[0])
        names += [Name(*parts)] if is_inverted else map(_person, parts)
    return names


def _is_family_name(text: str) -> bool:
    return PARTICLES.issuperset(text.lower().split()[:-1])


def _person(text: str) -> Name:
    words = text.split()
    if len(words) < 2 or HAS_CJK.search(text):
        return Name(text)
    if INITIALS.fullmatch(rest := " ".join(words[1:])):
        return Name(words[0], rest)
    start = next((index for index, word in enumerate(words[1:-1], 1) if word in PARTICLES), len(words) - 1)
    return Name(" ".join(words[start:]), " ".join(words[:start]))
