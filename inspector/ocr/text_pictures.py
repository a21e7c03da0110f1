"""Tells a picture of prose or of a table from a chart, a diagram or a screenshot, with no model."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model.geometry import Box
from inspector.ocr.deskew import prevailing_angle, straighten
from inspector.ocr.ink import colours_of, glance, grey_of, ink_of, opened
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


class Layout(NamedTuple):
    phrases: NDArray[np.int32]  # the left, top, width and height of each run of words
    graphics: float
    has_bars: bool  # a band of another ground crosses it, as a table's header or a window's title bar does
    has_boxes: Callable[[], bool]  # as a diagram has


def holds_text(raster: Raster, known: Sequence[Box] = (), in_any_layout: bool = False) -> bool:
    """Whether the picture is prose or a table outside the `known` boxes. The raster may be in colour.

    `in_any_layout` also takes black print on white that is neither, as a form is.
    """
    image = grey_of(raster, without=known)
    seen = glance(image, enough=LEAST_PROSE)
    if seen.letters < LEAST_TABLE / 2 or np.median(image[::4, ::4]) < 128:
        return False
    upright = straighten(image, [], prevailing_angle(seen.rows)).image
    height = float(np.median([row.thickness for row in seen.rows]))
    phrases, graphics, has_bars, has_boxes = _layout(upright, height)
    widths = phrases[:, 2]
    letters = max(seen.letters, LETTERS_IN_A_HEIGHT * widths.sum() / height)
    if graphics > MOST_GRAPHICS * (2 if letters > A_PAGE else 1) or len(phrases) < LEAST_LINES or letters < LEAST_TABLE:
        return False
    is_cell, is_long, whole = _cells(phrases, height), widths > LONG_LINE * height, widths.sum()
    is_table = widths[is_cell].sum() >= LEAST_IN_COLUMNS * whole
    is_prose = (
        widths[is_long].sum() >= LEAST_IN_LONG_LINES * whole
        or widths[is_long | is_cell].sum() >= LEAST_IN_COLUMNS * whole
    )
    is_plain = not has_bars and letters >= LEAST_PROSE
    is_body = (is_table or (is_prose and is_plain)) and _filled(phrases) >= LEAST_FILLED and not has_boxes()
    if is_body and is_table:
        return True
    return bool(is_plain and (is_body or in_any_layout) and _coloured_share(raster, image) <= MOST_COLOURED)


def _layout(image: Grey, height: float) -> Layout:
    grounds = np.median(image[:, ::4], axis=1).astype(np.uint8)
    panels = cv2.absdiff(image, np.repeat(grounds[:, None], image.shape[1], axis=1)) > PANEL_CONTRAST
    side = max(3, round(height))
    solid = opened(panels.view(np.uint8), side // 2 + 2, side)
    is_off = np.abs(grounds - np.median(grounds)) > PANEL_CONTRAST
    solid[np.convolve(is_off, np.ones(5), "same") > 0] = 0
    has_bars = bool(np.convolve(is_off, np.ones(side), "valid").max(initial=0) >= side)
    ink = ink_of(np.where(grounds[:, None] < 128, 255 - image, image).astype(np.uint8))
    across, down = opened(ink, round(SHORTEST_RULE * height), 1), opened(ink, 1, round(TALLEST_LETTER * height))
    _, _, wide, high = cv2.boundingRect(ink)

    def has_boxes() -> bool:
        return _are_short(across, cv2.CC_STAT_WIDTH, wide) and _are_short(down, cv2.CC_STAT_HEIGHT, high)

    ink[cv2.dilate(cv2.max(across, down), np.ones((3, 3), np.uint8)) > 0] = 0
    ink[solid > 0] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    is_drawing = stats[:, 3] > TALLEST_LETTER * height
    is_drawing[0] = True  # the paper
    letters = (~is_drawing).view(np.uint8).take(np.asarray(labels, np.int32))
    joined = cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((1, round(CELL_GAP * height) | 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4].astype(np.int32)
    drawn = int(stats[1:][is_drawing[1:], 4].sum()) + cv2.countNonZero(solid)
    graphics = drawn / max(drawn + cv2.countNonZero(letters), 1)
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
