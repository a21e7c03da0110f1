"""Finds the parts of a scanned page that are pictures and not text."""

import cv2
import numpy as np

from inspector.model.geometry import Box, united
from inspector.model.page import Line
from inspector.ocr.ink import ink_of, resized
from inspector.ocr.recogniser import Grey

# Pixels to an em of the page's text, at which a curve is still unbroken.
EM = 10
# All in ems: the least side of a picture, the gap between its parts, and the length of a rule.
LEAST_SIDE, GAP, RULE = 4, 1.5, 3
# Grey levels by which a photograph or a tint differs from paper.
TONE = 60
# Shares of a region. A frame or a ruled table has nothing in it but rules and text.
LEAST_DRAWN, MOST_TEXT = 0.004, 0.3
LEAST_BESIDE_TEXT = 0.1  # of the text's area: less is a signature or a column of brackets
# Of the page: what reaches this near to an edge, and along most of it, is the scanner's lid or the book's gutter.
EDGE, ALONG_EDGE = 0.02, 0.6


def find_picture_regions(image: Grey, lines: list[Line], scale: float) -> list[Box]:
    """On an upright page, in points. `scale` is pixels to a point."""
    em = float(np.median([line.main.size for line in lines])) if lines else 10.0
    zoom = min(EM / em, scale)
    small = resized(image, image.shape[1] / scale * zoom, image.shape[0] / scale * zoom)
    marks = ((ink_of(small) > 0) | (small < np.percentile(small, 75) - TONE)).astype(np.uint8)
    text = np.zeros_like(marks)
    for line in lines:
        left, top, right, bottom = (round(edge * zoom) for edge in line.box)
        text[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2] = 1
    marks[text > 0] = 0
    drawn = marks & ~_rules(marks, round(RULE * em * zoom))
    gap = np.ones((round(GAP * em * zoom) | 1,) * 2, np.uint8)
    joined = cv2.morphologyEx(_without_specks(marks, em * zoom), cv2.MORPH_CLOSE, gap)
    regions = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
        part = np.s_[y : y + height, x : x + width]
        is_large = min(width, height) >= LEAST_SIDE * em * zoom and not _is_border(x, y, width, height, small.shape)
        if (
            is_large
            and drawn[part].mean() >= max(LEAST_DRAWN, LEAST_BESIDE_TEXT * text[part].mean())
            and text[part].mean() <= MOST_TEXT
        ):
            regions.append((x / zoom, y / zoom, (x + width) / zoom, (y + height) / zoom))
    return united(regions)


def _rules(marks: Grey, length: int) -> Grey:
    """Long thin strokes, with their soft edges."""
    across, down, solid = (
        cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for shape in ((1, length), (length // 2 + 1, 1), (5, 5))
    )
    return np.asarray(cv2.dilate(cv2.subtract(cv2.max(across, down), solid), np.ones((5, 5), np.uint8)), np.uint8)


def _without_specks(marks: Grey, em: float) -> Grey:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks)
    is_kept = stats[:, 2:4].max(axis=1) > em / 3
    is_kept[0] = False
    return np.asarray(is_kept[labels], np.uint8)


def _is_border(x: int, y: int, width: int, height: int, shape: tuple[int, ...]) -> bool:
    down, across = shape
    at_side = min(x, across - x - width) < EDGE * across and height > ALONG_EDGE * down
    return at_side or (min(y, down - y - height) < EDGE * down and width > ALONG_EDGE * across)
