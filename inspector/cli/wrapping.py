"""Wraps and pads by the columns that text takes up. Chinese takes two a character, and has no spaces to break at."""

import re

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
OPENING = "（“‘《「【"
CLOSING = "，。、；：？！）”’》」】…"
# What stays together: a wide character or a word, with the marks that may not end or begin a line.
UNIT = re.compile(rf"[{OPENING}]*(?:[{WIDE}]|[^\s{WIDE}{OPENING}]+)[{CLOSING}]*|\S")


def line_starts(text: str, width: int) -> list[int]:
    """Where each line after the first begins. A word that is too wide gets a line to itself."""
    starts = [0]
    for unit in UNIT.finditer(text):
        if cell_len(text[starts[-1] : unit.end()]) > width and text[starts[-1] : unit.start()].strip():
            starts.append(unit.start())
    return starts[1:]


def wrapped(text: str, width: int) -> list[str]:
    starts = line_starts(text, width)
    return [text[start:end].rstrip() for start, end in zip([0, *starts], [*starts, len(text)], strict=True)]


class Paragraph:
    """Text for rich to draw, which would otherwise treat a whole Chinese sentence as one word."""

    def __init__(self, text: Text) -> None:
        self._text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if not re.search(f"[{WIDE}]", self._text.plain):
            yield self._text
            return
        for line in self._text.divide(line_starts(self._text.plain, options.max_width)):
            line.rstrip()
            yield line

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self._text)
