"""Finds the rules of tables on an upright page."""

import cv2
import numpy as np

from inspector.model.page import Line, Shape
from inspector.ocr.ink import darkness
from inspector.ocr.recogniser import Grey

# Rules may be far fainter than print: their length sets them apart from noise.
RULE_CONTRAST = 10
# In ems of the page's text. No letter has so long a stroke.
LEAST_LENGTH = {"across": 3.0, "down": 1.6}
MOST_THICKNESS = 0.4
# Shares of the page within which a line is the edge of the paper or of the scanner's lid.
EDGE = 0.025


def find_rules(image: Grey, lines: list[Line], scale: float) -> list[Shape]:
    """In points. `scale` is pixels to a point."""
    if not lines:
        return []
    em = scale * float(np.median([line.main.size for line in lines]))
    dark = darkness(cv2.GaussianBlur(image, (3, 3), 0).astype(np.uint8))
    for line in lines:
        top, bottom = (line.y0 - 0.03 * line.main.size) * scale, line.y1 * scale
        dark[max(0, round(top)) : round(bottom), max(0, round(line.x0 * scale) - 1) : round(line.x1 * scale) + 1] = 0
    across = _strokes(dark, LEAST_LENGTH["across"] * em, MOST_THICKNESS * em)
    down = _strokes(np.ascontiguousarray(dark.T), LEAST_LENGTH["down"] * em, MOST_THICKNESS * em)
    down = [stroke for stroke in down if not any(_is_shadow(stroke, other, em) for other in down)]
    boxes = [(start, at, end, at) for start, end, at in across] + [(at, start, at, end) for start, end, at in down]
    return [
        Shape(x0 / scale - 0.25, y0 / scale - 0.25, x1 / scale + 0.25, y1 / scale + 0.25) for x0, y0, x1, y1 in boxes
    ]


def _is_shadow(stroke: tuple[int, int, float], rule: tuple[int, int, float], em: float) -> bool:
    """In a dark header, the ground between a rule and the light text beside it looks like a short second rule."""
    (start, end, at), (top, bottom, beside) = stroke, rule
    return end - start < 3 * em < bottom - top and top - em < start and end < bottom + em and abs(at - beside) < em


def _strokes(dark: Grey, least_length: float, most_thickness: float) -> list[tuple[int, int, float]]:
    """The start, end and row of each long, thin, level stroke."""
    reach = max(2, round(most_thickness))
    smooth = cv2.blur(dark, (2 * reach + 1, 1))
    ridges = cv2.morphologyEx(smooth, cv2.MORPH_TOPHAT, np.ones((reach + 1, 1), np.uint8)) > RULE_CONTRAST
    wavy = cv2.dilate(ridges.astype(np.uint8), np.ones((3, 1), np.uint8))
    long = cv2.morphologyEx(wavy, cv2.MORPH_OPEN, np.ones((1, round(least_length) | 1), np.uint8))
    strokes = []
    for outline in cv2.findContours(long, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, length, thickness = cv2.boundingRect(outline)
        if thickness < 2 * reach + length / 100 and EDGE < y / len(dark) < 1 - EDGE:
            strokes.append((x, x + length, y + thickness / 2))
    return strokes
