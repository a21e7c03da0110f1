"""The step that reads one page by OCR."""

from functools import partial

from msgspec import Struct

from inspector.model.diagnosis import PageFacts
from inspector.model.errors import InspectorError, WorkerError
from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings
from inspector.model.page import Line, Page, Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.ocr.cache import load_page, store_page
from inspector.ocr.engines import PARTLY_ILLEGIBLE, UNSURE, tesseract_lack
from inspector.ocr.models import model_path
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf, empty_store, open_pdf, take_warnings
from inspector.pdf.render import RenderingError, render
from inspector.pdf.visibility.hidden_text import marked_boxes
from inspector.pdf.visibility.notes import wordless_notes_aside
from inspector.pipeline.runner import Parcel, Runner

# More gains nothing on print, unless the page is declared smaller than it was scanned.
BEST_PPI = 300
# A page is drawn with at least this many pixels along its longer side, if its image has them.
LEAST_SIDE = 2400
SEAL_PIXELS = 3_000_000  # for a first look in colour


class OcrRequest(Struct):
    """A page to recognise."""

    facts: PageFacts
    ocr: OcrSettings
    sound: Parcel[Page] | None = None  # the part of its text that is good already, which is kept and not read


def recognise_pages(
    source: Source, settings: Settings, requests: list[OcrRequest], runner: Runner
) -> dict[int, Parcel[Page]]:
    if not requests:
        return {}
    pages = runner.map(partial(_recognise, source, settings), requests, "OCR", slow=True, failed=_failed)
    return {request.facts.number: page for request, page in zip(requests, pages, strict=True)}


def unread_page(facts: PageFacts, problem: Message, lines: list[Line] | None = None) -> Page:
    return Page(facts.number, facts.width, facts.height, lines or [], route=Route.UNREAD, problem=problem)


def _failed(request: OcrRequest, problem: WorkerError) -> Parcel[Page]:
    why = Message.of("ocr-failed", "OCR failed: {cause}", cause=problem.message)
    return Parcel(unread_page(request.facts, why, request.sound.open().lines if request.sound else None))


def _recognise(source: Source, settings: Settings, request: OcrRequest) -> Parcel[Page]:
    pdf = open_pdf(source, settings.limits)
    sound = request.sound.open() if request.sound else None
    known = [line.box for line in sound.lines] if sound else []
    page = recognise_cached(pdf, request.facts, request.ocr, _resolution(request.facts, request.ocr), known)
    if sound and known:
        page.lines, page.shapes, page.pictures = sound.lines + page.lines, sound.shapes, sound.pictures
    return Parcel(page)


def recognise_cached(
    pdf: OpenPdf, facts: PageFacts, ocr: OcrSettings, ppi: float, known: list[Box], clip: Box | None = None
) -> Page:
    """Reads a page, or one picture on it, outside the `known` boxes."""
    key = facts.number, ocr, _engine_version(ocr), known, clip
    page = None if pdf.needs_password else load_page(pdf.content.sha256, key)
    if page is None:
        page = _read(pdf, facts, ocr, ppi, known, clip)
        if not pdf.needs_password and page.problem in (
            None,
            PARTLY_ILLEGIBLE,
            UNSURE,
        ):  # the others may pass with an install
            store_page(pdf.content.sha256, key, page)
    return page


def _engine_version(ocr: OcrSettings) -> list[tuple[str, int]]:
    """Raises if the engine is missing: that is no fault of one page, and every other would meet it too."""
    if ocr.engine == "rapidocr":
        paths = model_path("det", ocr.models), model_path("rec", ocr.models)
        return [(path.name, path.stat().st_size) for path in paths]
    if lack := tesseract_lack(ocr.language):
        raise InspectorError(lack)
    return []


def _read(pdf: OpenPdf, facts: PageFacts, ocr: OcrSettings, ppi: float, known: list[Box], clip: Box | None) -> Page:
    from inspector.ocr.read_page import recognise
    from inspector.ocr.seals import SEAL_PPI, find_seals

    try:
        with wordless_notes_aside(pdf.document, facts.number):
            has_seal = bool(find_seals(render(pdf.document, facts.number, SEAL_PPI, clip, SEAL_PIXELS, colour=True)))
            raster = render(pdf.document, facts.number, ppi, clip, colour=has_seal)
    except (RenderingError, *MUPDF_ERRORS):
        return unread_page(facts, Message.of("undrawable", "it is too damaged to draw"))
    finally:
        empty_store()
        take_warnings()
    unread = known + marked_boxes(pdf.document, facts.number)
    return recognise(raster, facts.number, ocr, unread, may_turn=bool(clip) or not known)


def _resolution(facts: PageFacts, ocr: OcrSettings) -> float:
    """A scan is drawn at its own: MuPDF enlarges in blocks, which read worse than a smooth enlargement of each line."""
    most = max(BEST_PPI, 72 * LEAST_SIDE / max(facts.width, facts.height, 1))
    is_only_image = facts.image_ppi and not facts.visible_characters and not facts.outlined_letters
    return min(facts.image_ppi, most) if is_only_image and ocr.engine == "rapidocr" else most
