"""The step that settles each page's route and the file's verdict."""

from inspector.model.diagnosis import Diagnosis, PageFacts, PageKind, Verdict
from inspector.model.fonts import FontFacts, FontHealth
from inspector.model.page import Route
from inspector.model.settings import Settings
from inspector.model.source import Source


def diagnose(source: Source, settings: Settings, pages: list[PageFacts], fonts: list[FontFacts]) -> Diagnosis:
    garbled = {page for font in fonts if font.health is not FontHealth.SOUND for page in font.pages}
    for page in pages:
        scanned = page.kind is PageKind.SCAN
        page.route = Route.OCR if scanned else Route.REPAIR if page.number in garbled else Route.TEXT
    scans = [page.number for page in pages if page.route is Route.OCR]
    if garbled:
        return Diagnosis(Verdict.GARBLED, "a font's text does not say what the page shows", 1, pages, scans)
    if scans:
        verdict = Verdict.OCR_REQUIRED if len(scans) == len(pages) else Verdict.PARTIAL
        return Diagnosis(verdict, "pages are scanned", 2, pages, scans)
    return Diagnosis(Verdict.SKIP, "the text layer can be used as it is", 1, pages)
