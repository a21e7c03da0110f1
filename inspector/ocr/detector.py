"""The network that finds lines of text, run at the smallest size at which it still tells them apart."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.ocr.ink import Strip, resized, strip_around
from inspector.ocr.models import load_model
from inspector.ocr.recogniser import Grey, as_planes

GRID = 32  # the network's input comes in multiples of this
# A larger picture goes through in tiles, which bounds memory. They overlap by more than a line's thickness.
TILE = 36 * GRID
OVERLAP = 2 * GRID
# The next three are the values that the model was trained for.
TEXT_LEVEL = 0.3
LEAST_SCORE = 0.5
UNSHRINK = 1.6


def detect_lines(image: Grey, scale: float, models: str) -> list[Strip]:
    """Strips in the image's own pixels, found in a copy `scale` times its size."""
    height, width = image.shape
    likelihood = _likelihood(resized(image, width * scale, height * scale), models)
    strips = []
    cores = (likelihood > TEXT_LEVEL).astype(np.uint8)
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, across, down = cv2.boundingRect(outline)
        area = np.s_[y : y + down, x : x + across]
        if min(across, down) >= 2 and likelihood[area][cores[area] > 0].mean() >= LEAST_SCORE:
            core = strip_around(outline)
            margin = UNSHRINK * core.length * core.thickness / (core.length + core.thickness)
            whole = Strip(core.x + 0.5, core.y + 0.5, core.length + margin, core.thickness + margin, core.angle)
            strips.append(whole.scaled(1 / scale))
    return strips


def _likelihood(image: Grey, models: str) -> NDArray[np.float32]:
    height, width = image.shape
    padded = np.pad(image, [(0, -height % GRID), (0, -width % GRID)], mode="edge")
    result = np.zeros(padded.shape, np.float32)
    for top, bottom in _spans(padded.shape[0]):
        for left, right in _spans(padded.shape[1]):
            y, x = max(0, top - OVERLAP), max(0, left - OVERLAP)
            tile = padded[y : bottom + OVERLAP, x : right + OVERLAP]
            found = load_model("det", models, quick=not models).run(None, {"x": as_planes(tile)})[0][0, 0]
            result[top:bottom, left:right] = found[top - y : bottom - y, left - x : right - x]
    return result[:height, :width]


def _spans(size: int) -> list[tuple[int, int]]:
    step = GRID * math.ceil(size / GRID / math.ceil(size / TILE))
    return [(start, min(size, start + step)) for start in range(0, size, step)]
