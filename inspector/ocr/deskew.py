"""Turns a page upright."""

from typing import NamedTuple, cast

import cv2
import numpy as np

from inspector.model.geometry import Matrix
from inspector.ocr.ink import Strip
from inspector.ocr.recogniser import Grey
from inspector.pdf.render import Raster

# Less moves the end of a line by under a point.
LEAST_SKEW = 0.1
# A shorter strip, in thicknesses, is a letter or two, whose outline says nothing of its direction.
LEAST_DIRECTED = 2.2


class Upright(NamedTuple):
    """A picture of a page after turning, and its strips."""

    image: Grey
    strips: list[Strip]
    angle: float = 0.0  # by which it was turned, in degrees anticlockwise


def prevailing_angle(strips: list[Strip]) -> float:
    """The strips' median angle, in which long lines count for most."""
    directed = sorted((each.angle, each.length**2) for each in strips if each.length > LEAST_DIRECTED * each.thickness)
    if not directed:
        return 0.0
    weights = np.cumsum([weight for _, weight in directed])
    return directed[int(np.searchsorted(weights, weights[-1] / 2))][0]


def straighten(image: Grey, strips: list[Strip], angle: float) -> Upright:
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
    matrix = _rotation(image.shape, upright.shape, angle)
    turned = []
    for strip in strips:
        x, y = (matrix @ (strip.x, strip.y, 1)).tolist()
        turned.append(Strip(x, y, strip.length, strip.thickness, (strip.angle - angle + 45) % 180 - 45))
    return Upright(upright, turned, angle)


def to_displayed(upright: Upright, raster: Raster) -> Matrix | None:
    """The transform from points on the upright picture to the displayed page. None where the two are the same."""
    if not (upright.angle % 360 or raster.left or raster.top):
        return None
    (a, c, e), (b, d, f) = _rotation(upright.image.shape, (raster.height, raster.width), -upright.angle).tolist()
    return a, b, c, d, raster.left + e / raster.scale, raster.top + f / raster.scale


def _rotation(before: tuple[int, ...], after: tuple[int, ...], angle: float) -> cv2.typing.MatLike:
    """The rotation that takes the middle of a picture of one shape to the middle of a picture of the other."""
    matrix = cv2.getRotationMatrix2D((before[1] / 2, before[0] / 2), angle, 1)
    matrix[:, 2] = matrix[:, 2] + np.subtract(after, before)[::-1] / 2
    return matrix
