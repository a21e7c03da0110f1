"""From a picture of a page to its lines and rules, by the engine that can read it."""

from collections.abc import Sequence

from inspector.model.geometry import Box
from inspector.model.ocr import OcrSettings
from inspector.model.page import Page, Route
from inspector.pdf.rendering import Raster
from inspector.recovery.ocr.ink import grey_of
from inspector.recovery.ocr.programs import tesseract_lack
from inspector.recovery.ocr.rapid import find_upright, read_strips
from inspector.recovery.ocr.recogniser import Grey
from inspector.recovery.ocr.rulings import find_rules
from inspector.recovery.ocr.typesetting import Found, typeset

# Below these, a line is a stain or a part of a picture. The first is RapidOCR's own limit.
LEAST_CONFIDENCE = {"rapidocr": 0.5, "tesseract": 0.3}
# RapidOCR's confidence in a whole page. Below the first it may be reading another script as Latin.
DOUBTFUL_PAGE = 0.93
ILLEGIBLE_PAGE = 0.7
# In thicknesses of a line: less than this in all is no text to miss.
LEAST_TEXT = 15
ILLEGIBLE = "OCR could not make it out; if it is in another script, set ocr.language in inspector.toml"


def recognise(raster: Raster, number: int, settings: OcrSettings, unread: Sequence[Box], may_turn: bool) -> Page:
    """Everything outside the `unread` boxes. If the page may be turned, it stands upright in the result."""
    image, ppi, engine = grey_of(raster, without=unread), round(72 * raster.scale), settings.engine
    problem = ""
    if engine == "rapidocr":
        upright, strips = find_upright(image, settings.models, may_turn)
        found = read_strips(upright, strips, settings.models)
        if (confidence := _confidence(found)) < DOUBTFUL_PAGE:
            language = settings.language or _foreign_language(upright, ppi)
            if language and not (problem := tesseract_lack(language)):
                settings, engine = OcrSettings("tesseract", language), "tesseract"
            elif language or confidence < ILLEGIBLE_PAGE:
                found, problem = [], problem or ILLEGIBLE
    if engine == "tesseract":
        from inspector.recovery.ocr.tesseract import read_with_tesseract, turn_upright

        upright = turn_upright(image, ppi) if may_turn else image
        found = read_with_tesseract(upright, ppi, settings.language or "eng")
    lines = typeset([each for each in found if each.confidence >= LEAST_CONFIDENCE[engine]], raster.scale)
    if not lines and not problem and _confidence(found) < 1:
        problem = ILLEGIBLE
    height, width = (side / raster.scale for side in upright.shape)
    route = Route.UNREAD if problem else Route.OCR
    return Page(number, width, height, lines, find_rules(upright, lines, raster.scale), route=route, problem=problem)


def _confidence(found: list[Found]) -> float:
    """Over the length of the lines, so that one read as nothing counts for as much as it shows."""
    lengths = [each.strip.length / max(each.strip.thickness, 1) for each in found]
    if sum(lengths) < LEAST_TEXT:
        return 1.0
    return sum(each.confidence * length for each, length in zip(found, lengths, strict=True)) / sum(lengths)


def _foreign_language(image: Grey, ppi: int) -> str:
    if tesseract_lack("osd"):
        return ""
    from inspector.recovery.ocr.tesseract import foreign_language

    return foreign_language(image, ppi)
