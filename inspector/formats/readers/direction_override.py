"""Puts text whose direction is forced into the order in which a reader sees it."""

import re
import unicodedata

from inspector.text.characters import RIGHT_TO_LEFT

MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
LEFT_TO_RIGHT_RUN = re.compile(r"[0-9A-Za-zÀ-ԯ]+(?:[ .,:/-][0-9A-Za-zÀ-ԯ]+)*")
RIGHT_TO_LEFT_RUN = re.compile(f"{RIGHT_TO_LEFT.pattern}+(?: {RIGHT_TO_LEFT.pattern}+)*")
# From an override character to the one that ends it, or to the end of its line.
OVERRIDDEN = re.compile("([\u202d\u202e])([^\u202a-\u202e\n]*)\u202c?")


def is_reversed(text: str, is_leftward: bool) -> bool:
    """Whether it is forced against the direction of most of its letters."""
    return is_leftward != (2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text)))


def as_seen(text: str, is_leftward: bool, backwards: bool) -> str:
    """`backwards` is what `is_reversed` says of the whole passage. Within Hebrew or Arabic, numbers run rightward."""
    if backwards:
        clusters: list[str] = []
        for character in text:
            clusters.append(clusters.pop() + character if clusters and unicodedata.combining(character) else character)
        text = "".join(reversed(clusters)).translate(MIRRORED)
    other_script = LEFT_TO_RIGHT_RUN if backwards != is_leftward else RIGHT_TO_LEFT_RUN
    return other_script.sub(lambda run: run[0][::-1], text)


def without_overrides(text: str) -> str:
    """For the characters that do what `<bdo>` does."""

    def seen(found: re.Match[str]) -> str:
        is_leftward = found[1] == "\u202e"
        return as_seen(found[2], is_leftward, is_reversed(found[2], is_leftward))

    return text if text.isascii() else OVERRIDDEN.sub(seen, text)
