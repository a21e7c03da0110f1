"""From a picture of a page to its lines and rules, by the engine that can read it."""

from collections.abc import Sequence
from itertools import compress

from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings
from inspector.model.page import Page, Route
from inspector.ocr.deskew import Upright, to_displayed
from inspector.ocr.engines import tesseract_lack, with_english
from inspector.ocr.ink import grey_of
from inspector.ocr.line_metrics import mean_by_length, typeset
from inspector.ocr.rapid import find_upright, read_strips
from inspector.ocr.recogniser import Grey
from inspector.ocr.table_rules import find_rules
from inspector.pdf.render import Raster

# Below these, a line is a stain or a part of a picture. The first is RapidOCR's own limit.
LEAST_CONFIDENCE = {"rapidocr": 0.5, "tesseract": 0.3}
# RapidOCR's confidence in a whole page, below which it may be reading another script as Latin.
DOUBTFUL_PAGE = 0.93
# With a smaller share of its lines legible, a page gets a note; below the second, what is left is chance.
MOSTLY_READ = 0.8
HARDLY_READ = 0.4
REMEDY = Message.of("set-ocr-language", "if it is in another script, set ocr.language in inspector.toml")
ILLEGIBLE = Message.of("ocr-illegible", "OCR could not make it out; {remedy}", remedy=REMEDY)
PARTLY_ILLEGIBLE = Message.of("ocr-partly-illegible", "OCR could not make out all of it; {remedy}", remedy=REMEDY)


def recognise(raster: Raster, number: int, settings: OcrSettings, unread: Sequence[Box], may_turn: bool) -> Page:
    """Reads everything outside the `unread` boxes. If the page may be turned, it stands upright in the result."""
    image, ppi = grey_of(raster, without=unread), round(72 * raster.scale)
    engine, language, lack = settings.engine, settings.language, None
    if engine == "rapidocr":
        upright = find_upright(image, settings.models, may_turn)
        found = read_strips(upright.image, upright.strips, settings.models)
        if mean_by_length(found, [each.confidence for each in found]) < DOUBTFUL_PAGE:
            language = language or _foreign_language(upright.image, ppi)
            lack = tesseract_lack(language) if language else None
            engine = "tesseract" if language and not lack else engine
    if engine == "tesseract":
        from inspector.ocr.tesseract import read_with_tesseract, turn_upright

        upright = turn_upright(image, ppi) if may_turn else Upright(image, [])
        found = read_with_tesseract(upright.image, ppi, language or "eng")
    legible = [each.confidence >= LEAST_CONFIDENCE[engine] for each in found]
    share = mean_by_length(found, legible)
    lines = [] if lack or share < HARDLY_READ else typeset(list(compress(found, legible)), raster.scale)
    problem = lack or (None if share >= MOSTLY_READ else PARTLY_ILLEGIBLE if lines else ILLEGIBLE)
    height, width = (side / raster.scale for side in upright.image.shape)
    route = Route.UNREAD if problem and not lines else Route.OCR
    rules, transform = find_rules(upright.image, lines, raster.scale), to_displayed(upright, raster)
    return Page(number, width, height, lines, rules, route=route, problem=problem, to_displayed=transform)


def _foreign_language(image: Grey, ppi: int) -> str:
    if tesseract_lack("osd"):
        return ""
    from inspector.ocr.tesseract import foreign_language

    return with_english(foreign_language(image, ppi))
