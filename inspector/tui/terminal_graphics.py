"""Asks the terminal what pictures it can draw, without waiting for it or losing a key.

textual-image would ask as it is imported, and read the answers itself. It fails on a key pressed meanwhile, and
leaves a late answer to be taken for keys. So we ask, and pick the answers out of the input whenever they come.
"""

import io
import os
import re
import struct
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any

from textual._xterm_parser import XTermParser

# For Kitty's graphics, the size of a cell, and the device's attributes, of which 4 is Sixel.
QUESTIONS = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t\x1b[c"
ANSWER = re.compile(r"\x1b_Gi=31;(?P<kitty>[^\x1b]*)\x1b\\|\x1b\[6;(?P<cell>\d+;\d+)t|\x1b\[\?(?P<device>[\d;]*)c")
# A slow link may cut an answer in two. The rest is waited for; no whole key ends like these.
ANSWER_START = re.compile(r"(?:\x1b_G[^\x1b]{0,200}\x1b?|\x1b\[6;[\d;]*|\x1b\[\?[\d;]*)\Z")


class TerminalGraphics:
    def __init__(self) -> None:
        self._answers: dict[str, str] = {}
        self._held = ""
        self._importing = threading.Lock()

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Textual has no hook for its input, and turns a sequence that it does not know into keys."""
        feed = XTermParser.feed

        def feed_keys(parser: XTermParser, data: str) -> Iterable[Any]:
            keys = self.without_answers(data)
            return feed(parser, keys) if keys or not data else ()  # an empty string means the end of input

        XTermParser.feed = feed_keys  # type: ignore[method-assign, assignment]
        try:
            yield
        finally:
            XTermParser.feed = feed  # type: ignore[method-assign]

    def without_answers(self, data: str) -> str:
        """Note the answers in this input, and return the rest."""
        data = self._held + data
        for answer in ANSWER.finditer(data):
            self._answers[str(answer.lastgroup)] = answer[str(answer.lastgroup)]
        data = ANSWER.sub("", data)
        self._held = start[0] if (start := ANSWER_START.search(data)) else ""
        return data.removesuffix(self._held)

    def image_widget(self) -> Any:
        """The best that the terminal has reported so far. The first call is slow."""
        with self._importing:
            library = _import_quietly(_cell_size() or self._answers.get("cell", ""))
        # Some terminals claim both, and draw only Sixel well.
        if "4" in self._answers.get("device", "").split(";"):
            return library.SixelImage
        return library.TGPImage if self._answers.get("kitty") == "OK" else library.HalfcellImage


@cache
def _import_quietly(cell: str) -> Any:
    """The library asks nothing where it sees no terminal, and then takes a cell's size from the environment."""
    os.environ["TEXTUAL_CELL_HEIGHT"], _, os.environ["TEXTUAL_CELL_WIDTH"] = cell.partition(";")
    terminal, sys.__stdout__ = sys.__stdout__, io.TextIOWrapper(io.BytesIO())  # type: ignore[misc]
    try:
        return import_module("textual_image.widget")
    finally:
        sys.__stdout__ = terminal  # type: ignore[misc]


def _cell_size() -> str:
    """Its height and width in pixels, if the system knows them."""
    with suppress(ImportError, OSError, ZeroDivisionError):
        import fcntl
        import termios

        rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8)))
        return f"{height // rows};{width // columns}" if width and height else ""
    return ""


GRAPHICS = TerminalGraphics()
