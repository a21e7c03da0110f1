"""From a picture of a page to its lines and rules, by the engine that can read it."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings
from inspector.model.page import UNMAPPED, Page, Route
from inspector.ocr.black_bars import find_black_bars
from inspector.ocr.deskew import Upright, to_displayed
from inspector.ocr.engines import ILLEGIBLE, PARTLY_ILLEGIBLE, UNSURE, tesseract_lack, with_english
from inspector.ocr.formula_regions import find_formula_regions
from inspector.ocr.ink import grey_of, outline_of
from inspector.ocr.line_metrics import Found, mean_by_length, typeset
from inspector.ocr.picture_regions import find_picture_regions
from inspector.ocr.rapid import find_upright, read_strips
from inspector.ocr.recogniser import Grey
from inspector.ocr.scripts import FOREIGN_PAGE, find_foreign, is_long
from inspector.ocr.seals import lift_seals
from inspector.ocr.table_rules import find_rules
from inspector.pdf.render import Raster

# Below these, a line is a stain or a part of a picture. The first is RapidOCR's own limit.
LEAST_CONFIDENCE = {"rapidocr": 0.5, "tesseract": 0.3}
# RapidOCR's confidence in a whole page, below which it may be reading another script as Latin.
DOUBTFUL_PAGE = 0.93
# Below this confidence in what was read, several words of each line are wrong.
UNSURE_PAGE = 0.88
# With a smaller share of its lines legible, what is left of a page is chance.
HARDLY_READ = 0.4
# Times the usual line. Anything thicker that reads as nothing is a part of a picture.
THICKEST_LINE = 2.5


class PageReading(NamedTuple):
    upright: Upright
    read: list[Found]
    unread: list[Found]
    lack: Message | None = None  # what would have to be installed to read the rest


def recognise(raster: Raster, number: int, settings: OcrSettings, unread: Sequence[Box], may_turn: bool) -> Page:
    """Reads everything outside the `unread` boxes. If the page may be turned, it stands upright in the result.

    A raster in colour has its seals lifted off first. A line that cannot be read is given as U+FFFD.
    """
    image, ppi, scale = grey_of(lift_seals(raster), without=unread), round(72 * raster.scale), raster.scale
    if settings.engine == "rapidocr":
        upright, read, lost, lack = _read_by_rapidocr(image, ppi, settings, may_turn)
    else:
        upright, read, lost, lack = _read_by_tesseract(image, ppi, settings.language or "eng", may_turn)
    if not lack and mean_by_length(read + lost, [True] * len(read) + [False] * len(lost)) < HARDLY_READ:
        read, lost = [], read + lost
    thickest = THICKEST_LINE * np.median([each.strip.thickness for each in read]) if read else np.inf
    long = [
        each._replace(text=UNMAPPED) for each in lost if lack or (is_long(each) and each.strip.thickness < thickest)
    ]
    regions = find_picture_regions(upright.image, typeset(read + long, scale), scale)
    outside = [each for each in read + lost if not any(_holds(box, each, scale) for box in regions)]
    formulas = find_formula_regions(outside, scale)
    gaps = [each for each in long if not any(_holds(box, each, scale) for box in regions + formulas)]
    lines = typeset(read + gaps, scale) if read else []
    problem = lack or (None if not gaps else PARTLY_ILLEGIBLE if lines else ILLEGIBLE)
    if not problem and mean_by_length(read, [each.confidence for each in read]) < UNSURE_PAGE:
        problem = UNSURE
    height, width = (side / scale for side in upright.image.shape)
    return Page(
        number,
        width,
        height,
        lines,
        find_rules(upright.image, lines, scale),
        route=Route.UNREAD if problem and not lines else Route.OCR,
        problem=problem,
        picture_regions=regions,
        formula_regions=formulas,
        to_displayed=to_displayed(upright, raster),
        redactions=find_black_bars(upright.image, lines, scale),
    )


def _read_by_rapidocr(image: Grey, ppi: int, settings: OcrSettings, may_turn: bool) -> PageReading:
    """Lines in a script that it lacks go to Tesseract, and so does all of a page that is mostly such."""
    upright = find_upright(image, settings.models, may_turn)
    found = read_strips(upright.image, upright.strips, settings.models)
    is_foreign, language = find_foreign(found)
    is_doubtful = mean_by_length(found, [each.confidence for each in found]) < DOUBTFUL_PAGE
    foreign, others = list(compress(found, is_foreign)), list(compress(found, np.logical_not(is_foreign)))
    reading = _sorted_out(upright, others, "rapidocr")
    if not (foreign or is_doubtful):
        return reading
    is_whole = not foreign or mean_by_length(found, is_foreign) >= FOREIGN_PAGE
    doubted = upright.image if is_whole else _only(upright.image, foreign)
    language = settings.language or with_english(language or _foreign_language(doubted, ppi))
    if not language or (lack := tesseract_lack(language)):
        if language and not foreign:  # it has read another script as Latin
            return PageReading(upright, [], found, lack)
        return PageReading(upright, reading.read, reading.unread + foreign, lack if language else None)
    if is_whole:
        return _read_by_tesseract(image, ppi, language, may_turn)
    second = _read_by_tesseract(doubted, ppi, language, may_turn=False)
    return PageReading(
        upright, reading.read + second.read, reading.unread + (second.unread if second.read else foreign)
    )


def _read_by_tesseract(image: Grey, ppi: int, language: str, may_turn: bool) -> PageReading:
    from inspector.ocr.tesseract import read_with_tesseract, turn_upright

    upright = turn_upright(image, ppi) if may_turn else Upright(image, [])
    return _sorted_out(upright, read_with_tesseract(upright.image, ppi, language), "tesseract")


def _sorted_out(upright: Upright, found: list[Found], engine: str) -> PageReading:
    least = LEAST_CONFIDENCE[engine]
    read = [each for each in found if each.confidence >= least]
    return PageReading(upright, read, [each for each in found if each.confidence < least])


def _only(image: Grey, lines: list[Found]) -> Grey:
    """The picture with all else painted out."""
    kept = np.zeros_like(image)
    for line in lines:
        spare = line.strip.thickness / 2
        wider = line.strip._replace(length=line.strip.length + spare, thickness=line.strip.thickness + spare)
        cv2.fillConvexPoly(kept, outline_of(wider), 1)
    return np.where(kept, image, np.uint8(np.median(image[::8, ::8])))


def _holds(box: Box, line: Found, scale: float) -> bool:
    return box[0] < line.strip.x / scale < box[2] and box[1] < line.strip.y / scale < box[3]


def _foreign_language(image: Grey, ppi: int) -> str:
    if tesseract_lack("osd"):
        return ""
    from inspector.ocr.tesseract import foreign_language

    return foreign_language(image, ppi)
