"""Reads a page with RapidOCR's two networks."""

import math

import numpy as np

from inspector.ocr.column_gaps import split_at_gutters
from inspector.ocr.deskew import LEAST_DIRECTED, Upright, prevailing_angle, straighten
from inspector.ocr.detector import detect_lines
from inspector.ocr.ink import Strip, cut_out, glance, ink_of
from inspector.ocr.line_metrics import Found
from inspector.ocr.line_segments import LineSegment, segments_of, without_overlaps
from inspector.ocr.lone_marks import find_strays
from inspector.ocr.read_line import LineReading, is_upside_down, read_line, read_lines
from inspector.ocr.recogniser import Grey

# How thick the detector is shown the page's thinner rows of print, in pixels.
DETECTED_THICKNESS = 9
# Whatever the print, the page is shown with a side between these: small notes hide among large type.
DETECTED_SIDE = (900, 4000)
SURE_OF_A_STRAY = 0.8
SCRAP = 2  # characters
HUGE = 4  # times the usual line's thickness
SHORTEST_ONE = 0.6  # of the usual line's thickness
SOLID = 0.7  # a disc fills 0.79 of its box


def find_upright(image: Grey, models: str, may_turn: bool) -> Upright:
    """The page turned upright, and where its lines are."""
    strips = detect_lines(image, _detection_scale(image), models)
    angle = prevailing_angle(strips) if may_turn else 0
    if may_turn and is_upside_down(image, [each for each in strips if abs(each.angle - angle) < 10], models):
        angle += 180
    return straighten(image, strips, angle)


def read_strips(image: Grey, strips: list[Strip], models: str) -> list[Found]:
    segments, ink = [], ink_of(image)
    for strip in map(_levelled, split_at_gutters(ink, strips)):
        if strip.angle > 45 and is_upside_down(image, [strip], models):
            strip = strip._replace(angle=strip.angle - 180)
        segments += segments_of(image, strip)
    segments = without_overlaps(image, segments)
    readings = read_lines(image, [segment.with_margin for segment in segments], models)
    found = [
        Found(reading.text, reading.confidence, segment.strip, segment.ink, reading.passed_over)
        for segment, reading in zip(segments, readings, strict=True)
    ]
    return _with_dashes(_without_scraps(found + _read_strays(image, find_strays(ink, strips), models)))


def _without_scraps(found: list[Found]) -> list[Found]:
    """Leaves out a letter that was also read with its line, and a picture that was read as one huge character."""
    if not found:
        return found
    level = [each.strip for each in found if len(each.text) > SCRAP and abs(each.strip.angle) < 45]
    usual = np.median([each.strip.thickness for each in found])

    def is_scrap(each: Found) -> bool:
        x, y, _, thickness, _ = each.strip
        is_within = any(abs(x - line.x) < line.length / 2 and abs(y - line.y) < line.thickness / 2 for line in level)
        return is_within or (thickness > HUGE * usual and each.confidence < SURE_OF_A_STRAY)

    return [each for each in found if not (0 < len(each.text) <= SCRAP and is_scrap(each))]


def _with_dashes(found: list[Found]) -> list[Found]:
    """Seen alone, a hyphen is the ideograph for one. Only its length beside the page's print tells them apart."""
    usual = np.median([each.strip.thickness for each in found if len(each.text) > 1] or [0])
    return [
        each._replace(text="-") if each.text == "一" and each.strip.length < SHORTEST_ONE * usual else each
        for each in found
    ]


def _read_strays(image: Grey, strays: list[Strip], models: str) -> list[Found]:
    found = []
    for strip in strays:
        for segment in segments_of(image, strip):
            text, confidence, *_ = _plain_mark(segment) or read_line(cut_out(image, strip), models)
            if confidence > SURE_OF_A_STRAY and len(text) == 1:
                found.append(Found(text, confidence, segment.strip, segment.ink))
    return found


def _plain_mark(segment: LineSegment) -> LineReading | None:
    """The recogniser needs neighbours to make anything of a solid dash or dot."""
    height, width = segment.ink.shape
    if segment.ink.mean() < SOLID or height > 1.25 * width:
        return None
    return LineReading("-" if width > 1.6 * height else "•", 1.0)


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
