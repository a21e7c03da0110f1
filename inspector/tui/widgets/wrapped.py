"""Text that may break between Chinese characters. Textual breaks only at spaces, which leaves mixed text ragged."""

import re

from rich.cells import cell_len
from textual.app import RenderResult
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from inspector.text.file_titles import CJK, HAS_CJK

CLOSING = "，。、；：？！）》」』】”’"
# What stays on one line: a character or a word, with the marks that open and close it.
UNBROKEN = re.compile(rf"[（《「『【“‘]*(?:[{CJK}]|[^\s{CJK}{CLOSING}（《「『【“‘]+|.)[{CLOSING}]* *")


class Wrapped(Widget):
    def __init__(self, text: Content | None = None, id: str | None = None) -> None:
        super().__init__(id=id)
        self.text = text or Content()
        self._by_width: dict[int, Content] = {}

    def show(self, text: Content) -> None:
        self.text, self._by_width = text, {}
        self.clear_cached_dimensions()
        self.refresh(layout=True)

    def render(self) -> RenderResult:
        return self._at(self.size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._at(width).get_height({}, width) if width else 0

    def _at(self, width: int) -> Content:
        if width not in self._by_width:
            self._by_width[width] = wrapped(self.text, width)
        return self._by_width[width]


def wrapped(text: Content, width: int) -> Content:
    if not HAS_CJK.search(text.plain):
        return text
    breaks = []
    for line in re.finditer(".+", text.plain):
        used = 0
        for part in UNBROKEN.finditer(text.plain, *line.span()):
            if used and used + cell_len(part[0].rstrip()) > width:
                breaks.append(part.start())
                used = 0
            used += cell_len(part[0])
    return Content("\n").join(part.rstrip(" ") for part in text.divide(breaks))
