"""The numbers that CSS counters draw before headings, clauses and captions."""

import re
from collections import defaultdict
from typing import Any

from inspector.formats.readers.html.lists import FORMATS
from inspector.formats.readers.number_formats import spell

# In a `content` value, a call stands as its name and arguments between these, which no page's text holds.
CALL = re.compile("\x01([^\x01]*)\x01")
CHANGE = re.compile(r"([^\s\d-][^\s]*)(?:\s+(-?\d{1,9}))?")
NUMBER_FORMATS = FORMATS | {"decimal-leading-zero": "00", "none": "none"}


def content_value(tokens: list[Any]) -> str:
    """The strings of a `content` property, with its counters still to be filled in."""
    parts = []
    for token in tokens:
        if token.type == "string":
            parts.append(re.sub("[\x01\x02]", "", token.value))
        elif token.type == "function" and token.lower_name in ("counter", "counters"):
            arguments = [each.value for each in token.arguments if each.type in ("ident", "string")]
            parts.append("\x01" + "\x02".join([token.lower_name, *arguments]) + "\x01")
    return "".join(parts)


class Counters:
    """Is told of each displayed element, in the order of the page."""

    def __init__(self) -> None:
        self._open: defaultdict[str, list[list[int]]] = defaultdict(list)  # the depth and the value of each

    def enter(self, style: dict[str, str], depth: int, prefix: str = "") -> None:
        """A counter lasts to the end of the element around the one that began it."""
        for counters in self._open.values():
            while counters and counters[-1][0] > depth:
                counters.pop()
        for action, default in ("reset", 0), ("increment", 1), ("set", 0):
            for name, number in CHANGE.findall(style.get(f"{prefix}counter-{action}", "")):
                counters, amount = self._open[name], int(number or default)
                if not counters or (action == "reset" and counters[-1][0] < depth):
                    counters.append([depth, 0])
                counters[-1][1] = amount + counters[-1][1] * (action == "increment")

    def filled_in(self, content: str) -> str:
        return CALL.sub(self._number, content).replace("\x01", "")

    def _number(self, call: re.Match[str]) -> str:
        function, name, *rest = (str(call[1]) + "\x02" * 3).split("\x02")
        values = [number for _, number in self._open[name.lower()]]
        separator, style = (rest[0], rest[1]) if function == "counters" else ("", rest[0])
        shown = values if function == "counters" else values[-1:]
        return separator.join([spell(number, NUMBER_FORMATS.get(style, "decimal")) or "" for number in shown])
