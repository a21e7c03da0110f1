"""Finds the displayed formulas of a scanned page, which OCR reads only as scraps."""

import re

import numpy as np

from inspector.model.geometry import Box, enclosing
from inspector.ocr.line_metrics import Found

WORDS = re.compile(r"[^\W\d_Α-ω]{3,},? [^\W\d_Α-ω]{2,} [^\W\d_Α-ω]|[^\W\d_Α-ω]{7,}|[\u3400-\u9fff]{2}")
RELATION = re.compile("[=≤≥≈≡∝]")
MATHEMATICS = re.compile("[∑∏∫√∂∇∞Α-ω]")
EQUATION_NUMBER = re.compile(r"[(（] ?[A-Z]?\.?\d+(?:[-.]\d+)*[a-z]? ?[)）]")
# In heights of the page's lines: the gaps between the parts of one formula, and the room around it in its row.
GAP_ALONG, GAP_DOWN, CLEAR = 1.5, 0.45, 1.5
# A line of another column is at least this long. Anything shorter in the row makes it a table's.
LEAST_COLUMN = 12
# A part this much lower than a line is a limit or an index.
SCRIPT = 0.65
MARGIN = 0.3
# More scraps than this are a map or a table of figures.
MOST_SCRAPS = 600


def find_formula_regions(found: list[Found], scale: float) -> list[Box]:
    """On an upright page of prose, in points. Each has a relation, stands alone in its row, and has no words."""
    level = [each for each in found if abs(each.strip.angle) < 45]
    prose = [each for each in level if WORDS.search(each.text)]
    numbers = [each for each in level if EQUATION_NUMBER.fullmatch(each.text)]
    taken = set(map(id, prose + numbers))
    scraps = [each for each in level if id(each) not in taken]
    if not prose or len(scraps) > MOST_SCRAPS or not any(RELATION.search(each.text) for each in scraps):
        return []
    height = float(np.median([each.strip.thickness for each in prose]))
    regions = []
    for parts in _clusters(scraps, height):
        text, box = " ".join([each.text for each in parts]), enclosing(map(_box, parts))
        own = set(map(id, parts + numbers))
        beside = [each for each in level if id(each) not in own and box[1] < each.strip.y < box[3]]
        is_alone = all(
            each.strip.length > LEAST_COLUMN * height and _gap(box, _box(each)) > CLEAR * height for each in beside
        )
        is_numbered = any(box[1] < each.strip.y < box[3] and each.strip.x > box[2] for each in numbers)
        is_stacked = len(parts) > 2 and any(each.strip.thickness < SCRIPT * height for each in parts)
        if RELATION.search(text) and is_alone and (is_numbered or is_stacked or MATHEMATICS.search(text)):
            x0, y0, x1, y1 = (edge / scale for edge in box)
            margin = MARGIN * height / scale
            regions.append((x0 - margin, y0 - margin, x1 + margin, y1 + margin))
    return regions


def _clusters(scraps: list[Found], height: float) -> list[list[Found]]:
    clusters: list[tuple[Box, list[Found]]] = []
    for scrap in scraps:
        box, parts = _box(scrap), [scrap]
        while near := [each for each in clusters if _are_near(box, each[0], height)]:
            clusters = [each for each in clusters if not _are_near(box, each[0], height)]
            box = enclosing([box, *(other for other, _ in near)])
            parts += [part for _, others in near for part in others]
        clusters.append((box, parts))
    return [parts for _, parts in clusters]


def _are_near(one: Box, other: Box, height: float) -> bool:
    return _gap(one, other) < GAP_ALONG * height and max(one[1] - other[3], other[1] - one[3]) < GAP_DOWN * height


def _gap(one: Box, other: Box) -> float:
    return max(one[0] - other[2], other[0] - one[2])


def _box(found: Found) -> Box:
    x, y, length, thickness, _ = found.strip
    return x - length / 2, y - thickness / 2, x + length / 2, y + thickness / 2
