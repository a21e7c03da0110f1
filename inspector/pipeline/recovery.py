"""Reads again just the pages whose text layer will not do."""

from collections.abc import Collection
from functools import partial

from msgspec import Struct

from inspector.model.fonts import DoubtfulGlyph, FontHealth, FontRepair
from inspector.model.options import ExtractOptions
from inspector.model.page import Page, Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.opening import open_pdf
from inspector.pipeline.fonts import open_repaired, repair_fonts
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Survey, read_visible


class Recovery(Struct):
    pages: dict[int, Parcel[Page]] = {}  # in place of those first read; each has its route and any problem
    doubtful_glyphs: list[DoubtfulGlyph] = []


def recover(survey: Survey, options: ExtractOptions, wanted: Collection[int], runner: Runner) -> Recovery:
    """Pages that need recovery and are not `wanted` come back empty, so that rubbish shapes no layout."""
    source, settings, recovery = survey.source, survey.settings, Recovery()
    pages = survey.diagnosis.pages
    if garbled := [page.number for page in pages if page.route is Route.REPAIR and page.number in wanted]:
        fonts = [font for font in survey.fonts if font.health is not FontHealth.SOUND]
        repair = runner.run(repair_fonts, source, settings, fonts, options.glyphs)
        recovery.doubtful_glyphs = repair.doubtful
        for found in runner.map(partial(_reread, source, settings, repair), [garbled], "repairing"):
            recovery.pages |= found
    for page in pages:
        if page.route is not Route.TEXT and page.number not in recovery.pages:
            unread = Page(page.number, page.width, page.height, route=Route.UNREAD, problem="it needs OCR")
            recovery.pages[page.number] = Parcel(unread)
    return recovery


def _reread(source: Source, settings: Settings, repair: FontRepair, numbers: list[int]) -> dict[int, Parcel[Page]]:
    pdf = open_pdf(source, settings.limits)
    pages, _ = read_visible(pdf, open_repaired(pdf, repair), numbers)
    for page in pages:
        page.route = Route.REPAIR
    return {page.number: Parcel(page) for page in pages}
