"""Parts a page's lines into its body, its furniture and the stamps that lie over it."""

from typing import NamedTuple

from inspector.document.model import Omission
from inspector.layout.furniture.line_numbers import find_line_numbers
from inspector.layout.furniture.running_heads import Furniture, split_furniture
from inspector.layout.furniture.watermarks import find_overlays, find_watermarks
from inspector.layout.lines.direction import Frame
from inspector.layout.style.book_style import BookStyle
from inspector.model.page import Line, Page


class SplitPage(NamedTuple):
    body: list[Line]
    furniture: Furniture
    stamps: list[Line]  # content, but outside the flow of the text


def split_page(frame: Frame, page: Page, style: BookStyle) -> SplitPage:
    lines = frame.page.lines
    furniture = [(Omission.LINE_NUMBER, line) for line in find_line_numbers(lines)]
    furniture += [
        (Omission.WATERMARK, line) for line in find_watermarks(frame, page.lines, style.watermarks, style.size)
    ]
    gone = {id(line) for _, line in furniture}
    stamps = [line for line in find_overlays(frame, lines, page.lines, style.size) if id(line) not in gone]
    gone.update(map(id, stamps))
    body, heads = split_furniture(
        frame, [line for line in lines if id(line) not in gone] if gone else lines, style.furniture
    )
    return SplitPage(body, heads + furniture, stamps)
