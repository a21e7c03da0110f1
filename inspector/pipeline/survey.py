"""The first half of every job on a PDF: read each page once, then decide its route."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from inspector import layout
from inspector.diagnosis.images import list_images
from inspector.diagnosis.page_facts import measure_page
from inspector.files.content import content_of
from inspector.fonts.tally import FontTally
from inspector.formats.identify import identify
from inspector.formats.registry import DRAWN_FORMATS, PDF
from inspector.layout.outline.landmarks import PageLandmarks, find_landmarks
from inspector.layout.outline.resolve import resolve_outline
from inspector.model.damage import Damage, merge_damage
from inspector.model.diagnosis import Diagnosis, PageFacts
from inspector.model.errors import LimitError
from inspector.model.facts import ImageFacts, Metadata
from inspector.model.fonts import FontFacts
from inspector.model.forensics import HiddenText
from inspector.model.messages import Message
from inspector.model.outline import Bookmarks, Outline
from inspector.model.page import Page, Route
from inspector.model.page_ranges import wanted_pages
from inspector.model.settings import MEGABYTE, Settings
from inspector.model.sketch import Sketch
from inspector.model.source import Source
from inspector.pdf.damage.finder import DamageFinder
from inspector.pdf.fonts.text_runs import PageText
from inspector.pdf.lines import refine_lines
from inspector.pdf.metadata import read_metadata
from inspector.pdf.navigation import read_bookmarks, read_labels
from inspector.pdf.open import OpenPdf, empty_store, open_pdf, take_warnings
from inspector.pdf.pages import trace_page
from inspector.pdf.structure.attachments import is_portfolio
from inspector.pdf.structure.bombs import refuse_bombs
from inspector.pdf.tags import read_tags
from inspector.pdf.visibility.covered_print import find_covered_print
from inspector.pdf.visibility.hidden_text import take_hidden_words, without_words
from inspector.pdf.visibility.traits import correct_layers
from inspector.pdf.widgets import take_fields
from inspector.pdf.xfa import has_xfa
from inspector.pipeline.damage_steps import excuse_fonts, note_losses, undamaged
from inspector.pipeline.font_steps import judge_fonts, survey_fonts
from inspector.pipeline.parts import parts_to_read
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.sketch_step import sketch_pages
from inspector.pipeline.verdict_step import diagnose

MOST_IMAGE_BYTES_KEPT = 16 * MEGABYTE


class Identity(Struct):
    format: str
    sha256: str
    size: int
    is_drawn: bool  # it is a PDF, or an image that is read as one


class Overview(Struct):
    """What a PDF declares about itself."""

    page_count: int
    metadata: Metadata
    bookmarks: Bookmarks
    labels: dict[int, str]
    is_portfolio: bool
    has_xfa: bool


class PartText(Struct):
    pages: Parcel[list[Page]]
    measures: layout.Measures


class Part(Struct):
    """What one reading of some pages gives."""

    numbers: range
    facts: list[PageFacts]
    fonts: FontTally
    images: list[ImageFacts]
    hidden: list[HiddenText]
    damage: list[Damage]
    landmarks: Parcel[list[PageLandmarks]]
    was_repaired: bool
    text: PartText | None  # only for a job that extracts
    sketch: Sketch | None = None  # only on request


class Survey(Struct):
    source: Source
    settings: Settings
    identity: Identity
    overview: Overview
    parts: list[Part]
    fonts: list[FontFacts]
    diagnosis: Diagnosis

    @property
    def is_sample(self) -> bool:
        return len(self.diagnosis.pages) < self.overview.page_count


def identify_source(source: Source, settings: Settings) -> Identity:
    content = content_of(source, settings.limits)
    format = identify(content.data, source.file_name)
    # An image named as a PDF is a failed download as often as a scan, and its owner believes that they have the PDF.
    is_misnamed = format != PDF.name and source.relative.suffix.lower() in PDF.suffixes
    return Identity(format, content.sha256, len(content.data), format in DRAWN_FORMATS and not is_misnamed)


def survey_pdf(
    source: Source,
    settings: Settings,
    identity: Identity,
    runner: Runner,
    keep_text: bool,
    pages: Sequence[range] | None = None,
    sketch: bool = False,
) -> Survey:
    """Given some `pages` of a long book, it reads only around them and a sample."""
    overview = runner.run(_read_overview, source, settings)
    is_sampled = pages is not None and not overview.is_portfolio and not overview.has_xfa
    ranges = parts_to_read(overview.page_count, wanted_pages(pages, overview.page_count) if is_sampled else None)
    parts = runner.map(partial(_read_part, source, settings, keep_text, sketch), ranges, "reading")
    fonts = runner.run(judge_fonts, source, settings, [part.fonts for part in parts])
    fonts = excuse_fonts(fonts, merge_damage(each for part in parts for each in part.damage))
    diagnosis = runner.run(diagnose, source, settings, [page for part in parts for page in part.facts], fonts)
    return Survey(source, settings, identity, overview, parts, fonts, diagnosis)


def read_visible(
    pdf: OpenPdf,
    document: Any,
    numbers: Iterable[int],
    for_text: bool = True,
    damage: DamageFinder | None = None,
    texts: dict[int, PageText] | None = None,
) -> tuple[list[Page], list[HiddenText]]:
    """Pages of the PDF's own document, or of a repaired copy, without their hidden text.

    `texts` receives the glyphs that each page draws.
    """
    pages, hidden, image_bytes = [], [], 0
    for number in numbers:
        correct_layers(document, number)
        page, trace = trace_page(document, number)
        if trace and texts is not None:
            texts[number] = trace.text
        for picture in page.pictures:
            if picture.width * picture.height > pdf.limits.image_megapixels * 1_000_000:
                template = "page {page} has an image of {width:,} × {height:,} pixels"
                what = Message.of("image-too-large", template, page=number, width=picture.width, height=picture.height)
                raise LimitError(what, "image_megapixels")
        if damage:
            damage.check_page(number)
        hidden += (words := take_hidden_words(document, page, trace)) + find_covered_print(document, page, words)
        page.route = Route.TEXT if document is pdf.document else Route.REPAIR
        refine_lines(document, page, for_text, trace)
        if for_text:
            page.tags = read_tags(document, number)
        page.fields = take_fields(document, page)
        pages.append(page)
        image_bytes += sum([picture.stored_bytes for picture in page.pictures])
        if image_bytes > MOST_IMAGE_BYTES_KEPT:
            image_bytes = 0
            empty_store()
            pdf.content.page_out()
    take_warnings()
    return pages, without_words(hidden, pages)


def outline_of(overview: Overview, landmarks: list[Parcel[list[PageLandmarks]]], unread: set[int]) -> Outline:
    pages = [page for part in landmarks for page in part.open()]
    return resolve_outline(overview.bookmarks, overview.labels, pages, unread)


def _read_overview(source: Source, settings: Settings) -> Overview:
    pdf = open_pdf(source, settings.limits)
    refuse_bombs(pdf)
    navigation = read_bookmarks(pdf), read_labels(pdf)
    return Overview(pdf.page_count, read_metadata(pdf), *navigation, is_portfolio(pdf.document), has_xfa(pdf.document))


def _read_part(source: Source, settings: Settings, keep_text: bool, sketch: bool, numbers: range) -> Part:
    pdf = open_pdf(source, settings.limits)
    damage, texts = DamageFinder(pdf), dict[int, PageText]()
    pages, hidden = read_visible(pdf, pdf.document, numbers, keep_text, damage, texts)
    facts = [measure_page(page, settings.thresholds) for page in pages]
    note_losses(pages, facts, hidden, damage.found, settings.thresholds)
    fonts, landmarks = survey_fonts(pdf, undamaged(pages, damage.found), texts), find_landmarks(pages)
    return Part(
        numbers,
        facts=facts,
        fonts=fonts,
        images=list_images(pages),
        hidden=hidden,
        damage=damage.found,
        landmarks=Parcel(landmarks),
        was_repaired=bool(pdf.document.is_repaired),
        text=PartText(Parcel(pages), layout.measure(pages)) if keep_text else None,
        sketch=sketch_pages(pages) if sketch else None,
    )
