"""Quick looks at a page: whether it shows words, and what a few of them say."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from inspector.model.geometry import Box
from inspector.ocr.detector import detect_lines
from inspector.ocr.ink import SURE_LETTERS, Strip, cut_out, glance, grey_of
from inspector.ocr.read_line import LineReading, read_line
from inspector.ocr.recogniser import Grey
from inspector.ocr.scripts import script_of
from inspector.pdf.render import Raster
from inspector.text.languages import UNKNOWN_SCRIPT

# With this much plain ground, rows of marks are print. With less they may be a photograph's texture.
LEAST_PAPER = 0.7
DETECTED_PIXELS = 250_000
KEPT_MARGIN = 0.02  # of the page's longer side
LETTERS_IN_A_THICKNESS = 2.5
# In thicknesses of a row's ink: how much of it is read, and how much paper with it.
LINE_LENGTH = (5, 12)
LINE_THICKNESS = 1.4
# So many lines tell the script, each read for this many thicknesses.
SCRIPT_SAMPLES, SCRIPT_LENGTH = 3, 20
# A line read less surely proves nothing against a layer.
SURE = 0.9
LEAST_LETTERS = 6  # once the two at its ends, which the cut may have split, are gone


def contrast_of(raster: Raster) -> int:
    return int(np.ptp(grey_of(raster)))


def count_letters(raster: Raster, known: list[Box], needed: int, is_thorough: bool, models: str) -> int:
    """Roughly, outside the known boxes. The detector is asked only when a glance leaves `needed` in doubt."""
    image = grey_of(raster, without=known)
    seen = glance(image, enough := max(needed, SURE_LETTERS))
    is_print = seen.paper_share >= LEAST_PAPER
    if is_print and seen.letters >= enough:
        return seen.letters
    is_far_short = seen.letters < (needed / 2 if is_print else needed)
    if not np.ptp(image) or (is_far_short and not is_thorough):
        return seen.letters
    strips = detect_lines(_without_margins(image), math.sqrt(DETECTED_PIXELS / image.size), models)
    return round(LETTERS_IN_A_THICKNESS * sum(each.length / each.thickness - 1 for each in strips))


def read_some_lines(raster: Raster, count: int, spots: list[tuple[float, float]], models: str) -> Iterator[str]:
    """Parts of lines that read clearly: at these points of the page if there are any, or else spread over it."""
    image = grey_of(raster)
    rows = [row for row in glance(image).rows if row.length >= LINE_LENGTH[0] * row.thickness]
    if not rows:
        return
    usual = np.median([row.thickness for row in rows])
    rows.sort(key=lambda row: (not 0.75 < row.thickness / usual < 1.3, row.length < LINE_LENGTH[1] * row.thickness))
    points = [((x - raster.left) * raster.scale, (y - raster.top) * raster.scale) for x, y in spots]
    aimed = [part for point in points for row in rows if (part := _part_at(row, *point))]
    plain = [row._replace(length=min(row.length, LINE_LENGTH[1] * row.thickness)) for row in rows]
    read = turn = 0
    for strip in [*_evenly(aimed, count), *_evenly(plain[: len(plain) // 2 + count], count + 1)][: count + 1]:
        reading = _read(image, strip, turn, models)
        if reading.confidence < SURE and not read and (other := _read(image, strip, 180, models)).confidence >= SURE:
            reading, turn = other, 180
        if _is_clear(reading):
            yield reading.text
            read += 1
        if read == count:
            return


def foreign_script(raster: Raster, models: str) -> str:
    """As `scripts.script_of` names it, if most of a few lines are in one that the recogniser lacks. Otherwise empty."""
    image = grey_of(raster)
    rows = [row for row in glance(image).rows if row.length >= LINE_LENGTH[1] * row.thickness]
    scripts = []
    for row in _evenly(rows, SCRIPT_SAMPLES):
        strip = row._replace(length=min(row.length, SCRIPT_LENGTH * row.thickness))
        reading = _read(image, strip, 0, models)
        if (script := script_of(reading.text, reading.passed_over)) == UNKNOWN_SCRIPT:
            turned = _read(image, strip, 180, models)
            script = script_of(turned.text, turned.passed_over)
        scripts.append(script)
        if scripts[:2] == ["", ""]:
            break
    named = list(filter(None, scripts))
    return max(named, key=lambda script: script != UNKNOWN_SCRIPT) if 2 * len(named) > len(scripts) else ""


def read_at(raster: Raster, spots: list[tuple[float, float]], models: str) -> Iterator[str]:
    """The print around each of these points of the page, or nothing where it does not read clearly."""
    image = grey_of(raster)
    rows = [row for row in glance(image).rows if row.length >= LINE_LENGTH[0] * row.thickness]
    for x, y in spots:
        point = (x - raster.left) * raster.scale, (y - raster.top) * raster.scale
        strip = next(filter(None, (_part_at(row, *point) for row in rows)), None)
        reading = _read(image, strip, 0, models) if strip else LineReading("", 0)
        yield reading.text if _is_clear(reading) else ""


def _is_clear(reading: LineReading) -> bool:
    is_sure = reading.confidence >= SURE and script_of(reading.text, reading.passed_over) != UNKNOWN_SCRIPT
    return is_sure and sum(map(str.isalnum, reading.text)) >= LEAST_LETTERS


def _without_margins(image: Grey) -> Grey:
    """The detector's cost goes by area, and a picture is often a small part of a blank page."""
    left, top, width, height = cv2.boundingRect((image != image[0, 0]).view(np.uint8))
    spare = round(KEPT_MARGIN * max(image.shape))
    return image[max(0, top - spare) : top + height + spare, max(0, left - spare) : left + width + spare]


def _evenly(strips: list[Strip], count: int) -> list[Strip]:
    taken = min(count, len(strips))
    return [strips[(2 * index + 1) * len(strips) // (2 * taken)] for index in range(taken)]


def _part_at(row: Strip, x: float, y: float) -> Strip | None:
    """The stretch of the row around a point, if the point lies on it."""
    cos, sin = math.cos(math.radians(row.angle)), math.sin(math.radians(row.angle))
    along, across = (x - row.x) * cos + (y - row.y) * sin, (y - row.y) * cos - (x - row.x) * sin
    if abs(across) > row.thickness / 2 or abs(along) > row.length / 2:
        return None
    length = min(row.length, LINE_LENGTH[1] * row.thickness)
    along = math.copysign(min(abs(along), (row.length - length) / 2), along)
    return row._replace(x=row.x + along * cos, y=row.y + along * sin, length=length)


def _read(image: Grey, strip: Strip, turn: int, models: str) -> LineReading:
    line = cut_out(image, strip._replace(thickness=LINE_THICKNESS * strip.thickness, angle=strip.angle + turn))
    reading = read_line(line, models)
    return reading._replace(text=reading.text[1:-1])
