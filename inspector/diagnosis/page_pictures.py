"""Which pictures on a page of text are worth a look for a body of text."""

import re

from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.page import Page
from inspector.text.markers import CAPTION

# Of the page: three lines across it.
LEAST_SHARE = 0.05
# In points: the strips of one image meet this closely, and a caption stands this near.
SEAM, CAPTION_REACH = 1.0, 40
# More pictures than this are the tiles of a map, or the glyphs of a bitmap font.
MOST_PICTURES = 300
FIGURE_WORD = re.compile("fig|abb|plate|chart|рис|图(?!表)|圖|図|그림", re.IGNORECASE)


def large_pictures(page: Page) -> list[Box]:
    """Their boxes, with the strips of one image joined. One that lies within another is a picture of its own."""
    boxes: list[Box] = []
    for picture in page.pictures[:MOST_PICTURES]:
        box = intersection(picture.box, (0, 0, page.width, page.height))
        if boxes and _are_strips(boxes[-1], box):
            box = enclosing([boxes.pop(), box])
        boxes.append(box)
    large = [box for box in dict.fromkeys(boxes) if area(box) >= LEAST_SHARE * page.width * page.height]
    return sorted(large, key=area)


def is_captioned_as_figure(page: Page, box: Box) -> bool:
    x0, y0, x1, y1 = box
    near = (
        line
        for line in page.lines
        if line.x0 < x1 and x0 < line.x1 and min(abs(line.y0 - y1), abs(y0 - line.y1)) < CAPTION_REACH
    )
    return any(FIGURE_WORD.match(text := line.text.strip()) and CAPTION.match(text) for line in near)


def _are_strips(one: Box, other: Box) -> bool:
    left, top, right, bottom = (abs(a - b) <= SEAM for a, b in zip(one, other, strict=True))
    is_stacked = left and right and min(abs(one[3] - other[1]), abs(other[3] - one[1])) <= SEAM
    return is_stacked or (top and bottom and min(abs(one[2] - other[0]), abs(other[2] - one[0])) <= SEAM)
