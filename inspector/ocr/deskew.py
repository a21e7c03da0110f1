"""Turns a page upright."""

from typing import cast

import cv2
import numpy as np

from inspector.ocr.ink import Strip
from inspector.ocr.recogniser import Grey

# Less moves the end of a line by under a point.
LEAST_SKEW = 0.1
# A shorter strip, in thicknesses, is a letter or two, whose outline says nothing of its direction.
LEAST_DIRECTED = 2.2


def prevailing_angle(strips: list[Strip]) -> float:
    """The median, in which long lines count for most."""
    directed = sorted((each.angle, each.length**2) for each in strips if each.length > LEAST_DIRECTED * each.thickness)
    if not directed:
        return 0.0
    weights = np.cumsum([weight for _, weight in directed])
    return directed[int(np.searchsorted(weights, weights[-1] / 2))][0]


def straighten(image: Grey, strips: list[Strip], angle: float) -> tuple[Grey, list[Strip]]:
    """Turn the page about its middle so that lines at this angle lie level, and the strips with it."""
    quarters = round(angle / 90)
    upright = np.ascontiguousarray(np.rot90(image, quarters))
    height, width = upright.shape
    if abs(skew := angle - 90 * quarters) < LEAST_SKEW:
        angle -= skew
    else:
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), skew, 1)
        paper = float(np.median(image[::8, ::8]))
        upright = cast(Grey, cv2.warpAffine(upright, matrix, (width, height), flags=cv2.INTER_CUBIC, borderValue=paper))
    matrix = cv2.getRotationMatrix2D((image.shape[1] / 2, image.shape[0] / 2), angle, 1)
    matrix[:, 2] += (width - image.shape[1]) / 2, (height - image.shape[0]) / 2
    turned = []
    for strip in strips:
        x, y = (matrix @ (strip.x, strip.y, 1)).tolist()
        turned.append(Strip(x, y, strip.length, strip.thickness, (strip.angle - angle + 45) % 180 - 45))
    return upright, turned
