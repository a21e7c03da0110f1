"""Reads a page with RapidOCR's two networks."""

import math

import numpy as np

from inspector.recovery.ocr.detector import detect_lines
from inspector.recovery.ocr.ink import Strip, cut_out, glance
from inspector.recovery.ocr.pieces import Piece, pieces_of
from inspector.recovery.ocr.reading import Reading, read_line, read_once
from inspector.recovery.ocr.recogniser import Grey, Recogniser, load_recogniser
from inspector.recovery.ocr.straightening import LEAST_DIRECTED, prevailing_angle, straighten

# How thick the detector is shown the page's thinner rows of print, in pixels.
DETECTED_THICKNESS = 9
# Whatever the print, the page is shown with a side between these: small notes hide among large type.
DETECTED_SIDE = (736, 4000)
SAMPLED_LINES = 3
SAMPLE_LENGTH = 8  # in thicknesses
CERTAIN = 0.97
# RapidOCR's own limit. Below it are stains and parts of pictures.
LEAST_CONFIDENCE = 0.5


def read_with_rapidocr(image: Grey, models: str) -> tuple[Grey, list[tuple[Piece, Reading]]]:
    """The page turned upright, and what it says where."""
    recogniser = load_recogniser(models, quick=True)
    strips = detect_lines(image, _detection_scale(image), models)
    angle = prevailing_angle(strips)
    if is_upside_down(recogniser, image, [each for each in strips if abs(each.angle - angle) < 10]):
        angle += 180
    image, strips = straighten(image, strips, angle)
    found = []
    for strip in map(_levelled, strips):
        if strip.angle > 45 and is_upside_down(recogniser, image, [strip]):
            strip = strip._replace(angle=strip.angle - 180)
        found += [(piece, read_line(piece.image, models)) for piece in pieces_of(image, strip)]
    return image, [(piece, reading) for piece, reading in found if reading.confidence >= LEAST_CONFIDENCE]


def is_upside_down(recogniser: Recogniser, image: Grey, strips: list[Strip]) -> bool:
    lead = 0.0
    for strip in sorted(strips, key=lambda each: -each.length / each.thickness)[:SAMPLED_LINES]:
        sample = cut_out(image, strip._replace(length=min(strip.length, SAMPLE_LENGTH * strip.thickness)))
        as_it_is = read_once(recogniser, sample, 0.75)
        if as_it_is.confidence > CERTAIN and sum(map(str.isalpha, as_it_is.text)) >= 5:
            return False
        lead += read_once(recogniser, np.ascontiguousarray(sample[::-1, ::-1]), 0.75).confidence - as_it_is.confidence
    return lead > 0.1


def _detection_scale(image: Grey) -> float:
    rows = glance(image).rows
    side = math.sqrt(image.size)
    scale = DETECTED_THICKNESS / np.percentile([row.thickness for row in rows], 25) if len(rows) >= 3 else 0
    return float(np.clip(scale * side, *DETECTED_SIDE) / side)


def _levelled(strip: Strip) -> Strip:
    """On an upright page, a short strip lies level whatever its outline suggests."""
    if strip.angle > 45 and strip.length < LEAST_DIRECTED * strip.thickness:
        return Strip(strip.x, strip.y, strip.thickness, strip.length)
    is_about_level = abs(strip.length * math.sin(math.radians(strip.angle))) < 0.15 * strip.thickness
    return strip._replace(angle=0.0) if is_about_level or strip.length < LEAST_DIRECTED * strip.thickness else strip
