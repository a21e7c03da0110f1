"""The job that turns a file of any format into a Document."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from inspector import layout
from inspector.document.clean import clean_blocks
from inspector.document.edit import select_pages
from inspector.document.model import Block, Document, MarkKind, Removal
from inspector.layout.outline.landmarks import PageLandmarks, find_landmarks
from inspector.model.diagnosis import Verdict
from inspector.model.errors import CorruptError
from inspector.model.facts import Metadata
from inspector.model.geometry import Box, Matrix, inverse, transformed
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.page import Page, Route
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges, wanted_pages
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.damage_steps import loss_warnings
from inspector.pipeline.hidden_words import without_hidden_words
from inspector.pipeline.layout_steps import Content, compose
from inspector.pipeline.other_formats import extract_other_format
from inspector.pipeline.portfolio import read_portfolio
from inspector.pipeline.record_step import read_record, with_outline
from inspector.pipeline.recovery import Recovery, recover
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import PartText, Survey, identify_source, outline_of, survey_pdf
from inspector.pipeline.xfa_step import add_xfa_answers


class RecoveredPart(Struct):
    """A part with its recovered pages in place."""

    text: PartText
    landmarks: Parcel[list[PageLandmarks]]
    routes: dict[int, Route]


def extract_document(source: Source, runner: Runner, settings: Settings, options: ExtractOptions) -> Parcel[Document]:
    identity = runner.run(identify_source, source, settings)
    if not identity.is_drawn:
        return extract_other_format(source, runner, settings, identity, options)[0]
    survey = survey_pdf(source, settings, identity, runner, keep_text=True, pages=options.pages)
    return without_hidden_words(survey, document_of(survey, options, runner), runner).document


def document_of(survey: Survey, options: ExtractOptions, runner: Runner) -> Parcel[Document]:
    source, settings = survey.source, survey.settings
    if survey.overview.is_portfolio:
        cover = text_of_pages(survey, replace(options, pages=None), runner)
        return read_portfolio(cover, source, runner, settings, options, extract_document)
    document = text_of_pages(survey, options, runner)
    return runner.run(add_xfa_answers, document, source, settings, options) if survey.overview.has_xfa else document


def text_of_pages(
    survey: Survey, options: ExtractOptions, runner: Runner, recovery: Recovery | None = None
) -> Parcel[Document]:
    """Without a portfolio's documents or XFA answers. A caller that has made the `recovery` already gives it."""
    if survey.diagnosis.verdict is Verdict.CORRUPT:
        raise CorruptError(survey.diagnosis.message)
    overview = survey.overview
    wanted = wanted_pages(options.pages, overview.page_count)
    recovery = recovery or recover(survey, options, wanted, runner)
    revisions = _revise_parts(survey, recovery.pages, runner)
    read = {number: route for revision in revisions for number, route in revision.routes.items()}
    routes = [read.get(number, Route.UNREAD) for number in range(1, overview.page_count + 1)]
    unread = {number for number, route in read.items() if route is Route.UNREAD}
    landmarks = [revision.landmarks for revision in revisions]
    outline = runner.run(outline_of, overview, landmarks, unread)
    metadata = Metadata() if survey.is_sample else overview.metadata
    # Before layout, which changes the pages where it runs in the same process, and only there.
    record = runner.run(read_record, revisions[0].text.pages, metadata, survey.source, survey.settings)
    content = compose(
        survey.source, survey.settings, [each.text for each in revisions], outline, options, wanted, runner
    )
    if survey.is_sample:  # a page that was not read may hide words that the metadata or its bookmarks repeat
        outline = replace(outline, entries=[each for each in outline.entries if each.page in read])
    document = Document(
        survey.source.name,
        survey.identity.format,
        blocks=[],
        sha256=survey.identity.sha256,
        title=metadata.get("title"),
        author=metadata.get("author"),
        page_count=overview.page_count,
        routes=routes,
        outline=outline,
        removed=[Removal(text.page, text.reason, text.box) for part in survey.parts for text in part.hidden],
        record=with_outline(record, outline, overview.page_count),
        doubtful_glyphs=recovery.doubtful_glyphs,
        warnings=recovery.warnings + loss_warnings(survey.diagnosis.pages, wanted),
    )
    return runner.run(_finish, document, content, survey.settings, options, wanted)


def _revise_parts(survey: Survey, recovered: dict[int, Parcel[Page]], runner: Runner) -> list[RecoveredPart]:
    revisions, changes = [], {}
    for index, part in enumerate(survey.parts):
        assert part.text is not None
        revisions.append(RecoveredPart(part.text, part.landmarks, dict.fromkeys(part.numbers, Route.TEXT)))
        if replacements := {number: recovered[number] for number in part.numbers if number in recovered}:
            changes[index] = part.text.pages, replacements
    revised = runner.map(_revise, list(changes.values()), "measuring")
    for index, revision in zip(changes, revised, strict=True):
        revisions[index] = revision
    return revisions


def _revise(change: tuple[Parcel[list[Page]], dict[int, Parcel[Page]]]) -> RecoveredPart:
    first_read, replacements = change
    pages = first_read.open().copy()
    for index, page in enumerate(pages):
        if page.number in replacements:
            pages[index] = replacements[page.number].open()
            pages[index].problem = pages[index].problem or page.problem  # no second reading makes up for damage
            known = _upright(page.redactions, pages[index].to_displayed)
            pages[index].redactions = known + pages[index].redactions
    text = PartText(Parcel(pages), layout.measure(pages))
    return RecoveredPart(text, Parcel(find_landmarks(pages)), {page.number: page.route for page in pages})


def _upright(boxes: list[Box], to_displayed: Matrix | None) -> list[Box]:
    """Boxes of the displayed page, on that page as OCR has turned it."""
    return [transformed(box, inverse(to_displayed)) for box in boxes] if to_displayed else boxes


def _finish(
    document: Document,
    parcel: Parcel[Content],
    settings: Settings,
    options: ExtractOptions,
    wanted: Collection[int],
) -> Parcel[Document]:
    content = parcel.open()
    blocks, removed = content.blocks, content.removed
    document.assets, document.comments = content.assets, content.comments
    if options.clean:
        blocks = clean_blocks(blocks, settings.cleaning)
    document.blocks = blocks if options.pages is None else select_pages(blocks, wanted)
    removed = [removal for removal in document.removed + removed if removal.page in wanted]
    document.removed = sorted(removed, key=lambda removal: removal.page or 0)
    if pages := [page for block in document.blocks for page in _pages_with_symbols(block)]:
        template = "some signs are drawings, and each stands as [symbol] (pages: {pages})"
        listed = format_page_ranges(pages, MOST_PAGE_RANGES)
        document.warnings = [*document.warnings, Message.of("signs-drawn", template, pages=listed)]
    return Parcel(document)


def _pages_with_symbols(block: Block) -> list[int]:
    """All of the block's pages, if it has a drawn sign."""
    marks = [*block.marks, *(mark for row in block.rows for cell in row for mark in cell.marks)]
    has_symbol = any(mark.kind is MarkKind.DRAWN_SIGN for mark in marks)
    return [block.page, *(page for _, page in block.turns)] if has_symbol and block.page else []
