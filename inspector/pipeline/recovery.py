"""Reads again just the pages whose text layer will not do, each by the route that suits it."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial

from msgspec import Struct, field
from msgspec.structs import replace

from inspector.fonts.mending import list_doubts, mend, pages_to_mend, warn_of_doubts
from inspector.model.diagnosis import PageFacts, PageKind
from inspector.model.fonts import DoubtfulGlyph, FontRepair
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings
from inspector.model.options import ExtractOptions, Method, PageMethod
from inspector.model.page import Page, Route
from inspector.ocr.engines import tesseract_lack, with_english
from inspector.pipeline.font_steps import repair_fonts
from inspector.pipeline.ocr_step import OcrRequest, recognise_pages, unread_page
from inspector.pipeline.pasted_step import PastedRequest, read_pasted_text
from inspector.pipeline.reread import read_by_pdfminer, read_repaired, read_without_ocr, with_problem
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Survey

NOT_WANTED = Message.of("page-not-wanted", "it was not asked for")
NO_GLYPHS = Message.of(
    "font-missing-and-unmapped",
    "a font is neither embedded nor mapped, so nothing says what its words are; get a copy with its fonts",
)
MOST_DOUBTFUL = 200  # nobody reviews more; the commonest come first
HAS_NO_TEXT = (PageKind.SCAN, PageKind.OUTLINED)


class Recovery(Struct):
    pages: dict[int, Parcel[Page]] = {}  # in place of those first read; each has its route and any problem
    doubtful_glyphs: list[DoubtfulGlyph] = []
    warnings: list[Message] = []
    fonts: FontRepair = field(default_factory=FontRepair)


def recover(survey: Survey, options: ExtractOptions, wanted: Collection[int], runner: Runner) -> Recovery:
    """Pages that need recovery and are not `wanted` come back empty, so that rubbish shapes no layout."""
    source, settings, recovery = survey.source, survey.settings, Recovery()
    routed: dict[Route, list[PageFacts]] = defaultdict(list)
    misread = pages_to_mend(survey.fonts)
    for page in survey.diagnosis.pages:
        if page.number in wanted and not page.problem:
            routed[_route(page, options, page.number in misread)].append(page)
        elif page.route is not Route.TEXT:
            recovery.pages[page.number] = Parcel(unread_page(page, page.problem or NOT_WANTED))
    # First, because slow work hands the job over to all the workers.
    requests = [OcrRequest(page, _engine(page.number, options, settings.ocr)) for page in routed[Route.OCR]]
    recovery.pages |= recognise_pages(source, settings, requests, runner)
    if routed[Route.REPAIR]:
        _repair(survey, options, routed[Route.REPAIR], recovery, runner)
    for route, step in (Route.PDFMINER, read_by_pdfminer), (Route.UNREAD, read_without_ocr):
        for pages in runner.map(partial(step, source, settings), _in_parts(survey, routed[route]), "rereading"):
            recovery.pages |= pages
    pasted = [
        page
        for route in routed
        if route not in (Route.OCR, Route.UNREAD)
        for page in routed[route]
        if page.text_pictures
    ]
    pictures = [
        PastedRequest(page, _engine_for_pictures(page.number, options, settings.ocr), recovery.pages.get(page.number))
        for page in pasted
    ]
    recovery.pages |= read_pasted_text(source, settings, pictures, runner)
    return recovery


def _route(page: PageFacts, options: ExtractOptions, is_misread: bool) -> Route:
    method = options.readings.get(page.number, PageMethod(options.method)).method
    usual = Route.TEXT if page.text_pictures and page.route is Route.OCR else page.route  # its pictures come after
    usual = Route.REPAIR if is_misread and usual is Route.TEXT else usual
    route = usual if method is Method.AUTO else Route(method.value)
    if route is Route.OCR:
        return route if _may_recognise(page.number, options) else Route.UNREAD
    return Route.UNREAD if page.kind in HAS_NO_TEXT else route


def _may_recognise(number: int, options: ExtractOptions) -> bool:
    """What is asked for one page outweighs what is asked for all."""
    return options.ocr or number in options.readings


def _engine(number: int, options: ExtractOptions, usual: OcrSettings) -> OcrSettings:
    chosen = options.readings.get(number, PageMethod()).ocr
    return replace(chosen, models=chosen.models or usual.models) if chosen else usual


def _engine_for_pictures(number: int, options: ExtractOptions, usual: OcrSettings) -> OcrSettings | None:
    method = options.readings.get(number, PageMethod(options.method)).method
    is_wanted = _may_recognise(number, options) and method in (Method.AUTO, Method.REPAIR)
    return _engine(number, options, usual) if is_wanted else None


def _in_parts(survey: Survey, pages: list[PageFacts]) -> list[list[PageFacts]]:
    by_number = {page.number: page for page in pages}
    parts = [[by_number[number] for number in part.numbers if number in by_number] for part in survey.parts if pages]
    return [part for part in parts if part]


def _repair(
    survey: Survey, options: ExtractOptions, pages: list[PageFacts], recovery: Recovery, runner: Runner
) -> None:
    source, settings = survey.source, survey.settings
    forced = {
        page.number
        for page in pages
        if options.readings.get(page.number, PageMethod(options.method)).method is Method.REPAIR
    }
    whole = {font.name: font for font in survey.fonts if font.needs_repair or not forced.isdisjoint(font.pages)}
    repair = runner.run(repair_fonts, source, settings, [*whole.values()], options.glyphs) if whole else FontRepair()
    maps, doubtful = mend([font for font in survey.fonts if font.name not in whole], options.glyphs)
    ems = {font.name: font.em for font in survey.fonts if font.em != 1}
    repair = replace(repair, maps=repair.maps | maps, doubtful=repair.doubtful + doubtful, ems=ems)
    recovery.fonts = repair
    recovery.doubtful_glyphs = list_doubts(repair.doubtful, MOST_DOUBTFUL)
    recovery.warnings += warn_of_doubts(repair.doubtful, {page.number for page in pages})
    for found in runner.map(partial(read_repaired, source, settings, repair), _in_parts(survey, pages), "repairing"):
        recovery.pages |= found
    requests, lost = [], set(repair.unread_pages)
    for page in (page for page in pages if page.number in lost):
        ocr = _engine(page.number, options, settings.ocr)
        if repair.language:
            ocr = OcrSettings("tesseract", ocr.language or with_english(repair.language))
        if obstacle := _obstacle(page.number, repair, ocr, options):
            recovery.pages[page.number] = with_problem(recovery.pages[page.number], obstacle)
        else:
            requests.append(OcrRequest(page, ocr, recovery.pages[page.number]))
    recovery.pages |= recognise_pages(source, settings, requests, runner)


def _obstacle(number: int, repair: FontRepair, ocr: OcrSettings, options: ExtractOptions) -> Message | None:
    """Why OCR cannot make up for the words that repair left unread on this page."""
    if number in repair.substitute_pages:
        return NO_GLYPHS
    if not _may_recognise(number, options):
        return Message.of("font-beyond-repair-ocr-off", "a font is beyond repair, and OCR is switched off")
    if ocr.engine == "tesseract" and (lack := tesseract_lack(ocr.language)):
        return Message.of("font-beyond-repair", "a font is beyond repair, and {lack}", lack=lack)
    return None
