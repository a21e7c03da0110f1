"""The step that reads the pictures of text on a page that has text of its own, and sets their lines in their place."""

from functools import partial
from math import atan2, cos, pi, sin

from msgspec import Struct
from msgspec.structs import replace

from inspector.model.diagnosis import PageFacts
from inspector.model.errors import WorkerError
from inspector.model.geometry import Box, Matrix, area, intersection, transformed
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings
from inspector.model.page import Line, Page, Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pipeline.formula_step import rebuild_formulas
from inspector.pipeline.ocr_step import BEST_PPI, recognise_cached
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import read_visible

NEEDS_OCR = Message.of("picture-needs-ocr", "a picture on it holds text, and needs OCR")


class PastedRequest(Struct):
    facts: PageFacts
    ocr: OcrSettings | None  # None when OCR is switched off
    sound: Parcel[Page] | None = None  # the page's own text, where it has been read again


def read_pasted_text(
    source: Source, settings: Settings, requests: list[PastedRequest], runner: Runner
) -> dict[int, Parcel[Page]]:
    if not requests:
        return {}
    is_slow = any(request.ocr for request in requests)
    pages = runner.map(partial(_read, source, settings), requests, "OCR", slow=is_slow, failed=_failed)
    if again := [replace(each, ocr=None) for each, page in zip(requests, pages, strict=True) if page is None]:
        kept = iter(runner.map(partial(_read, source, settings), again, "rereading"))
        pages = [page or next(kept) for page in pages]
    return {each.facts.number: page for each, page in zip(requests, pages, strict=True) if page}


def _failed(_request: PastedRequest, _problem: WorkerError) -> Parcel[Page] | None:
    """The page is then read again without OCR, so that it keeps its own text."""
    return None


def _read(source: Source, settings: Settings, request: PastedRequest) -> Parcel[Page] | None:
    pdf, number = open_pdf(source, settings.limits), request.facts.number
    page = request.sound.open() if request.sound else read_visible(pdf, pdf.document, [number])[0][0]
    if request.ocr is None:
        page.problem = page.problem or NEEDS_OCR
        return Parcel(page)
    for box in request.facts.text_pictures:
        pictures = [each for each in page.pictures if area(intersection(each.box, box)) > area(each.box) / 2]
        ppi = min(BEST_PPI, max([each.ppi for each in pictures], default=BEST_PPI))
        known = [line.box for line in page.lines if area(intersection(line.box, box))]
        part = recognise_cached(
            pdf, request.facts, request.ocr, ppi if request.ocr.engine == "rapidocr" else BEST_PPI, known, box
        )
        page.problem = page.problem or part.problem
        if part.lines:
            if page.route is Route.TEXT:
                rebuild_formulas(pdf.document, [page])
            _set_in_place(page, part, box, max([each.order for each in pictures], default=0))
            page.pictures = [each for each in page.pictures if each not in pictures]
    return Parcel(page)


def _set_in_place(page: Page, part: Page, box: Box, order: int) -> None:
    """The picture's lines stay level, even if it was skewed."""
    matrix = _placement(part, box)
    lines = [_moved(line, matrix, order) for line in part.lines]
    page.lines = sorted(page.lines + lines, key=lambda line: line.order)
    for rule in part.shapes:
        x0, y0, x1, y1 = transformed(rule.box, matrix)
        page.shapes.append(replace(rule, x0=x0, y0=y0, x1=x1, y1=y1, order=order))
    page.picture_regions += [transformed(region, matrix) for region in part.picture_regions]
    page.formula_regions += [transformed(region, matrix) for region in part.formula_regions]
    page.read_pictures.append(box)
    page.route = Route.OCR


def _placement(part: Page, box: Box) -> Matrix:
    """The quarter turn about its middle that is nearest to how the picture lies."""
    across, down = (part.to_displayed or (1, 0))[:2]
    angle = round(atan2(down, across) / (pi / 2)) * pi / 2
    a, b, x, y = round(cos(angle)), round(sin(angle)), part.width / 2, part.height / 2
    return a, b, -b, a, (box[0] + box[2]) / 2 - (a * x - b * y), (box[1] + box[3]) / 2 - (b * x + a * y)


def _moved(line: Line, matrix: Matrix, order: int) -> Line:
    box, (across, down), span = transformed(line.box, matrix), line.direction, line.main
    _, baseline, _, _ = transformed((span.x0, span.baseline) * 2, matrix)
    span = replace(span, x0=box[0], x1=box[2], baseline=baseline)
    direction = matrix[0] * across + matrix[2] * down + 0.0, matrix[1] * across + matrix[3] * down + 0.0
    return Line(line.text, *box, [span], span, direction, order)
