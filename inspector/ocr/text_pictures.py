"""Tells a picture of prose or of a table from a chart, a diagram or a screenshot, with no model."""

from enum import Enum, auto
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model.geometry import Box
from inspector.ocr.deskew import prevailing_angle, straighten
from inspector.ocr.ink import colours_of, glance, grey_of, ink_of
from inspector.ocr.recogniser import Grey
from inspector.pdf.render import Raster

# Fewer letters are a label, a formula or a short quotation.
LEAST_PROSE, LEAST_TABLE = 160, 50
# With this many letters it is a page, which may have a letterhead and a signature.
A_PAGE = 600
LETTERS_IN_A_HEIGHT = 1.5
LEAST_LINES, LEAST_ROWS = 3, 4  # of prose, and of a table
MOST_PHRASES = 1500  # enough to judge by
# Shares of the ink. Arrows, curves, bars and icons are graphics; the rules and bands of a table are not.
MOST_GRAPHICS = 0.15
MOST_COLOURED = 0.2  # of prose: more is a web page or highlighted code
# Grey levels by which a panel or a bar differs from the ground of its row, and by which a colour's channels differ.
PANEL_CONTRAST, COLOURFUL = 30, 40
# In heights of a line.
TALLEST_LETTER, SHORTEST_RULE, CELL_GAP, LONG_LINE, ALIGNED = 2.2, 3.5, 1.2, 12, 0.6
# Shares of the text's length.
LEAST_IN_LONG_LINES, LEAST_IN_COLUMNS = 0.6, 0.8
CROSSING = 0.6  # of the picture: the length of a table's rule
# Of the height from the first row to the last. The labels of a diagram stand further apart.
LEAST_FILLED = 0.3


class Body(Enum):
    PROSE = auto()
    TABLE = auto()
    PRINT = auto()  # black on white in no clear layout, as a form is


class Layout(NamedTuple):
    phrases: NDArray[np.int32]  # the left, top, width and height of each run of words
    graphics: float
    has_bars: bool  # a band of another ground crosses it, as a table's header or a window's title bar does
    has_boxes: bool  # as a diagram has


def body_of_text(raster: Raster, known: list[Box] | None = None) -> Body | None:
    """What the picture holds outside the `known` boxes, if that is a body of text. The raster may be in colour."""
    image = grey_of(raster, without=known or ())
    seen = glance(image, enough=LEAST_PROSE)
    if seen.letters < LEAST_TABLE / 2 or np.median(image[::4, ::4]) < 128:
        return None
    upright = straighten(image, [], prevailing_angle(seen.rows)).image
    height = float(np.median([row.thickness for row in seen.rows]))
    phrases, graphics, has_bars, has_boxes = _layout(upright, height)
    widths = phrases[:, 2]
    letters = max(seen.letters, LETTERS_IN_A_HEIGHT * widths.sum() / height)
    if graphics > MOST_GRAPHICS * (2 if letters > A_PAGE else 1) or len(phrases) < LEAST_LINES or letters < LEAST_TABLE:
        return None
    is_cell, is_dense = _cells(phrases, height), _filled(phrases) >= LEAST_FILLED
    if is_dense and not has_boxes and widths[is_cell].sum() >= LEAST_IN_COLUMNS * widths.sum():
        return Body.TABLE
    if has_bars or letters < LEAST_PROSE or _coloured_share(raster, image) > MOST_COLOURED:
        return None
    is_long = widths > LONG_LINE * height
    is_prose = (
        max(widths[is_long].sum() / LEAST_IN_LONG_LINES, widths[is_long | is_cell].sum() / LEAST_IN_COLUMNS)
        >= widths.sum()
    )
    return Body.PROSE if is_prose and is_dense and not has_boxes else Body.PRINT


def _layout(image: Grey, height: float) -> Layout:
    grounds = np.median(image[:, ::4], axis=1).astype(np.uint8)
    panels = cv2.absdiff(image, np.repeat(grounds[:, None], image.shape[1], axis=1)) > PANEL_CONTRAST
    side = max(3, round(height))
    solid = cv2.morphologyEx(panels.astype(np.uint8), cv2.MORPH_OPEN, np.ones((side, side // 2 + 2), np.uint8))
    is_off = np.abs(grounds - np.median(grounds)) > PANEL_CONTRAST
    solid[np.convolve(is_off, np.ones(5), "same") > 0] = 0
    has_bars = bool(np.convolve(is_off, np.ones(side), "valid").max(initial=0) >= side)
    ink = ink_of(np.where(grounds[:, None] < 128, 255 - image, image).astype(np.uint8))
    shapes = (1, round(SHORTEST_RULE * height)), (round(TALLEST_LETTER * height), 1)
    across, down = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in shapes)
    _, _, wide, high = cv2.boundingRect(ink)
    has_boxes = _are_short(across, cv2.CC_STAT_WIDTH, wide) and _are_short(down, cv2.CC_STAT_HEIGHT, high)
    ink[cv2.dilate(cv2.max(across, down), np.ones((3, 3), np.uint8)) > 0] = 0
    ink[solid > 0] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    is_drawing = stats[:, 3] > TALLEST_LETTER * height
    is_drawing[0] = True  # the paper
    letters = (~is_drawing[labels.astype(np.int32)]).astype(np.uint8)
    joined = cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((1, round(CELL_GAP * height) | 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4].astype(np.int32)
    drawn = int(stats[1:][is_drawing[1:], 4].sum()) + int(solid.sum())
    graphics = drawn / max(drawn + int(letters.sum()), 1)
    return Layout(
        boxes[(boxes[:, 3] > height / 2) & (boxes[:, 2] > height / 4)][:MOST_PHRASES], graphics, has_bars, has_boxes
    )


def _are_short(rules: cv2.typing.MatLike, measure: int, whole: int) -> bool:
    """Whether most of the rules stop well short of crossing the picture, as the sides of a diagram's boxes do."""
    lengths = cv2.connectedComponentsWithStats(cv2.dilate(rules, np.ones((3, 3), np.uint8)))[2][1:, measure]
    return len(lengths) > LEAST_ROWS and lengths[lengths < CROSSING * whole].sum() > lengths.sum() / 2


def _filled(phrases: NDArray[np.int32]) -> float:
    rows = np.zeros((phrases[:, 1] + phrases[:, 3]).max(), np.bool_)
    for _, top, _, height in phrases.tolist():
        rows[top : top + height] = True
    return float(rows[phrases[:, 1].min() :].mean())


def _cells(phrases: NDArray[np.int32], height: float) -> NDArray[np.bool_]:
    """Which phrases stand both in a row with others and in a column with several, or go on from such cells."""
    left, top, width, tall = phrases.T
    reach = ALIGNED * height

    def near(places: NDArray[np.number]) -> NDArray[np.bool_]:
        return np.asarray(np.abs(places[:, None] - places[None, :]) < reach)

    in_row = near(top + tall / 2).sum(axis=1) > 1
    in_column = np.max([near(edge)[:, in_row].sum(axis=1) for edge in (left, left + width / 2, left + width)], axis=0)
    is_cell = in_row & (in_column >= LEAST_ROWS)
    is_wrapped = (in_column >= LEAST_ROWS) & (is_cell.sum() > len(left) / 2)
    return np.asarray(is_cell | is_wrapped)


def _coloured_share(raster: Raster, image: Grey) -> float:
    """Blurring takes out the coloured fringes that a screen gives to black letters."""
    inked = cv2.blur(colours_of(raster), (9, 3)).reshape(*image.shape, -1)[ink_of(image) > 0].astype(np.int16)
    paper = cv2.mean(colours_of(raster))[: inked.shape[1]]
    return float(np.mean(np.ptp(inked - np.array(paper), axis=1) > COLOURFUL)) if len(inked) else 0.0
