"""Finds the black bars that stand for words in a scan's sentences."""

import cv2
import numpy as np

from inspector.layout.lines.redactions import LOWEST, SHORTEST, TALLEST, is_in_sentence
from inspector.model.geometry import Box
from inspector.model.page import Line
from inspector.ocr.ink import opened
from inspector.ocr.recogniser import Grey

BLACK = 90
# In ems: no letter's stroke fills a square of this side. A bar is looked for in so many pixels to an em.
SOLID, PIXELS = 0.5, 10
# Of its bounds. A marker pen is not quite straight.
FILLED = 0.8


def find_black_bars(image: Grey, lines: list[Line], scale: float) -> list[Box]:
    """In points. `scale` is pixels to a point."""
    if not lines:
        return []
    em = float(np.median([line.main.size for line in lines]))
    step = max(1, int(em * scale / PIXELS))
    point, side = step / scale, max(1, round(SOLID * em * scale / step)) | 1
    black = (image[::step, ::step] < BLACK).astype(np.uint8)
    _, _, sizes, _ = cv2.connectedComponentsWithStats(opened(black, side, side))
    boxes = [
        (x * point, y * point, (x + width) * point, (y + height) * point)
        for x, y, width, height, filled in sizes[1:].tolist()
        if LOWEST * em < height * point < TALLEST * em
        and width * point > SHORTEST * em
        and filled > FILLED * width * height
    ]
    return [box for box in boxes if is_in_sentence(box, lines)]
