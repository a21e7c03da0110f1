"""Lifts a seal's coloured ink off the print that it was stamped over."""

import math

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from inspector.model.geometry import Box, transformed, united
from inspector.ocr.ink import colours_of
from inspector.ocr.recogniser import Grey
from inspector.pdf.render import Raster

# At this resolution a seal's rim is still whole.
SEAL_PPI = 108
SPARE = 0.04  # of its size, for ink that has spread
# Levels by which the channels of coloured ink differ, beyond those of the paper.
COLOURFUL = 35
# In points. A personal seal is 12 mm wide.
SMALLEST_SEAL = 30
LARGEST_SEAL = 0.6  # of the picture's longer side
MOST_ASPECT = 1.8  # of an oval
# Shares of a rim's length and of the area within it: a worn rim has gaps, and a disc or a photograph has no paper.
LEAST_RIM, MOST_INKED = 0.6, 0.6
# Shares of the area within the rim: its own lettering, and the black print that a square must lie on to be a seal.
LEAST_LETTERING, LEAST_PRINT = 0.03, 0.01
# Of its box, a circle fills 0.79.
ROUND = (0.72, 0.85)
MOST_SQUARE_ASPECT = 1.25
BLACK_PRINT = 110


def lift_seals(raster: Raster) -> Raster:
    """The picture with each pixel of a seal as light as its lightest channel."""
    if not (seals := find_seals(raster)):
        return raster
    colours = colours_of(raster).copy()
    for left, top, right, bottom in seals:
        seal = colours[int(top) : math.ceil(bottom), int(left) : math.ceil(right)]
        seal[:] = _without_ghost(seal.max(axis=2), np.ptp(seal, axis=2))[:, :, None]
    return replace(raster, samples=colours.tobytes())


def find_seals(raster: Raster) -> list[Box]:
    """In pixels. A raster in grey has none."""
    if (colours := colours_of(raster)).shape[2] == 1:
        return []
    shrink = min(1.0, SEAL_PPI / 72 / raster.scale)
    size = max(1, round(raster.width * shrink)), max(1, round(raster.height * shrink))
    channels = cv2.split(cv2.resize(colours, size, interpolation=cv2.INTER_AREA))
    lightest = np.maximum.reduce(channels)
    chroma = lightest - np.minimum.reduce(channels)
    coloured = (chroma > COLOURFUL + np.median(chroma[::8, ::8])).astype(np.uint8)
    rims = cv2.morphologyEx(coloured, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    least, most = SMALLEST_SEAL * raster.scale * shrink, LARGEST_SEAL * max(size)
    seals: list[Box] = []
    for outline in cv2.findContours(rims, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        part, spare = np.s_[y : y + height, x : x + width], SPARE * max(width, height)
        is_sized = least < min(width, height) and max(width, height) < most
        if is_sized and _is_seal(cv2.convexHull(outline - (x, y)), coloured[part], lightest[part]):
            box = max(0, x - spare), max(0, y - spare), x + width + spare, y + height + spare
            seals.append(transformed(box, (1 / shrink, 0, 0, 1 / shrink, 0, 0)))
    return united(seals)


def _is_seal(hull: cv2.typing.MatLike, coloured: NDArray[np.uint8], lightest: Grey) -> bool:
    _, sides, _ = cv2.minAreaRect(hull)
    aspect, share = max(sides) / max(min(sides), 1), cv2.contourArea(hull) / max(sides[0] * sides[1], 1)
    inside, rim = np.zeros_like(coloured), np.zeros_like(coloured)
    cv2.fillConvexPoly(inside, hull, 1)
    cv2.polylines(rim, [hull], True, 1)
    reach = np.ones((2 * round(0.1 * min(sides)) + 1,) * 2, np.uint8)
    core = cv2.erode(inside, reach, borderValue=0) > 0
    has_rim = cv2.dilate(coloured, np.ones((5, 5), np.uint8))[rim > 0].mean() >= LEAST_RIM
    if not (has_rim and core.any() and LEAST_LETTERING < coloured[core].mean() < MOST_INKED):
        return False
    if ROUND[0] < share < ROUND[1]:
        return aspect < MOST_ASPECT and cv2.connectedComponents(coloured * core)[0] > 4  # unlike a large letter O
    is_on_print = np.mean(lightest[core] < BLACK_PRINT) > LEAST_PRINT
    return bool(share > ROUND[1] and aspect < MOST_SQUARE_ASPECT and is_on_print)


def _without_ghost(lightest: Grey, chroma: Grey) -> Grey:
    """A dull ink is darker than paper even in its own channel, so the levels are stretched until it is not."""
    paper = float(np.percentile(lightest, 75))
    ink = float(np.percentile(lightest[chroma >= np.percentile(chroma, 95)], 25))
    return np.asarray(np.minimum(lightest * (paper / max(min(ink, paper), 1)), paper), np.uint8)
