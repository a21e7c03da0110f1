"""The step that probes the pages in doubt, and settles each page's route and the file's verdict."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

from inspector.diagnosis.page_kinds import A_WORD, Judge
from inspector.diagnosis.verdicts import judge
from inspector.model.diagnosis import Diagnosis, PageFacts, PageKind
from inspector.model.fonts import FontFacts
from inspector.model.messages import Message
from inspector.model.page import Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.structure.damage import is_content_lost
from inspector.pipeline.page_probe import Prober
from inspector.text.languages import UNKNOWN_SCRIPT, language_of

T = TypeVar("T")

# Once this many pages of a file with text have proved to need OCR, the others in doubt are taken to need it too.
SCANS_TO_BE_SURE = 3
FIGURE_PAGES_TO_BE_SURE = 20  # for a page whose picture leaves margins, which is more often a figure
# About half a minute's work. Pages still in doubt after it go to OCR, which loses nothing.
MOST_PAGES_PROBED = 400
# The first, the middle and the last.
SAMPLED_PAGES = 3
PROBED_LINES = 6
# The pages of a good layer that are looked at for a false one: those whose lines fit their print worst.
MOST_LAYERS_PROBED = 12


def diagnose(source: Source, settings: Settings, pages: list[PageFacts], fonts: list[FontFacts]) -> Diagnosis:
    pdf = open_pdf(source, settings.limits)
    for page in pages:
        is_empty = not (page.visible_characters or page.invisible_characters or page.image_ratio or page.curves)
        if is_empty and is_content_lost(pdf.document, page.number):
            page.problem = Message.of("content-lost", "its content is missing or damaged")
    prober, kinds = Prober(pdf, settings), Judge(pages, settings.thresholds)
    _probe_pictures(prober, kinds, pages)
    _probe_pasted(prober, kinds, pages)
    garbled = {number for font in fonts for number in font.garbled_pages}
    layered = [page for page in kinds.layered if page.number not in garbled]
    _probe_layer(prober, kinds, layered)
    _probe_each_layer(prober, Judge(pages, settings.thresholds), layered)
    _probe_script(prober, kinds, pages)
    return judge(pages, fonts, settings.thresholds)


def name_language(source: Source, settings: Settings, diagnosis: Diagnosis) -> str:
    """Tesseract's name for it, or "". From sound text where there is some, and otherwise from a probe."""
    prober = Prober(open_pdf(source, settings.limits), settings)
    plenty = settings.thresholds.plenty_of_characters
    sound = [page for page in diagnosis.pages if page.route is Route.TEXT]
    if worded := [page for page in sound if page.body_characters + page.invisible_characters >= plenty]:
        return language_of(" ".join(map(prober.text_of, islice(spread(worded), SAMPLED_PAGES))))
    if script := next(filter(None, [page.foreign_script for page in diagnosis.pages]), ""):
        return "" if script == UNKNOWN_SCRIPT else script
    pictured = [page for page in diagnosis.pages if page.route in (Route.OCR, Route.REPAIR)]
    return language_of(next(filter(None, map(prober.sample_words, islice(spread(pictured), SAMPLED_PAGES))), ""))


def spread(items: Sequence[T]) -> Iterator[T]:
    """The middle, the first and the last, then the middles of what lies between."""
    if not items:
        return
    middle, last = len(items) // 2, len(items) - 1
    yield from (items[index] for index in dict.fromkeys((middle, 0, last)))
    gaps = deque([(0, middle), (middle, last)])
    while gaps:
        before, after = gaps.popleft()
        if after - before > 1:
            middle = (before + after) // 2
            yield items[middle]
            gaps += [(before, middle), (middle, after)]


def _probe_pictures(prober: Prober, kinds: Judge, pages: list[PageFacts]) -> None:
    in_doubt = [page for page in pages if kinds.letters_needed(page)]
    scans = 0
    for index, page in enumerate(spread(in_doubt)):
        if prober.pages_drawn >= MOST_PAGES_PROBED:
            return
        if scans >= (
            FIGURE_PAGES_TO_BE_SURE if kinds.is_figure_page(page) else SCANS_TO_BE_SURE if kinds.has_text else 1
        ):
            continue
        needed = kinds.letters_needed(page)
        is_thorough = needed == A_WORD and index < SAMPLED_PAGES
        page.pictured_letters = prober.count_letters(page, needed, kinds.is_cover(page), is_thorough)
        if page.pictured_letters >= needed and kinds.is_figure_page(page) and prober.shows_only_figures(page):
            page.pictured_letters = 0
        scans += page.pictured_letters >= needed


def _probe_pasted(prober: Prober, kinds: Judge, pages: list[PageFacts]) -> None:
    """The pictures that are left when the budget runs out stay figures."""
    for page in spread(list(filter(kinds.may_have_pasted_text, pages))):
        if prober.pages_drawn < MOST_PAGES_PROBED:
            page.text_pictures = prober.find_text_pictures(page)


def _probe_script(prober: Prober, kinds: Judge, pages: list[PageFacts]) -> None:
    scans = [page for page in pages if kinds.kind_of(page) in (PageKind.SCAN, PageKind.OUTLINED)]
    for page in islice(spread(scans), 1):
        page.foreign_script = prober.foreign_script(page)


def _probe_each_layer(prober: Prober, kinds: Judge, pages: list[PageFacts]) -> None:
    trusted = [page for page in spread(pages) if kinds.kind_of(page) is PageKind.SCAN_WITH_LAYER]
    for page in sorted(trusted, key=lambda page: -page.misfit_share)[:MOST_LAYERS_PROBED]:
        if page.misfits or not page.layer_agreements:
            page.has_false_layer = prober.is_layer_false(page)


def _probe_layer(prober: Prober, kinds: Judge, pages: list[PageFacts]) -> None:
    sample = list(islice(spread(pages), SAMPLED_PAGES))
    agreements: list[float] = []
    for page in sample:
        for share in prober.check_layer(page, PROBED_LINES // len(sample), kinds.is_layer_suspect):
            page.layer_agreements += (share,)
            agreements.append(share)
            if kinds.is_layer_beyond_hope(agreements, PROBED_LINES):
                return
