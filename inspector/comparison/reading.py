"""The job that reads one side of a comparison."""

from msgspec import Struct
from msgspec.structs import replace

from inspector.comparison.flat_text import FlatText, flatten
from inspector.document.masking import masked
from inspector.document.model import Comment, Document
from inspector.files.content import content_of
from inspector.model.errors import UsageError
from inspector.model.facts import Metadata
from inspector.model.forensics import Forensics, Signature
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.page import Route
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.model.phrases import listed
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.history.revisions import revision_sizes
from inspector.pipeline.extract import document_of
from inspector.pipeline.forensic_step import gather_forensics
from inspector.pipeline.hidden_words import MaskedDocument, without_hidden_words
from inspector.pipeline.other_formats import extract_other_format
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import identify_source, survey_pdf

# Where XMP and the Info dictionary disagree on these, each is compared.
DESCRIPTIVE = "title", "author", "subject", "keywords"


class Reading(Struct):
    flat: FlatText
    metadata: dict[str, str]
    signatures: list[Signature]
    comments: list[Comment]
    warnings: list[Message]
    is_complete: bool
    hides_words: bool


def read_side(
    source: Source, runner: Runner, settings: Settings, options: ExtractOptions, revision: int | None, is_alone: bool
) -> Parcel[Reading]:
    """`revision` counts from 1. `is_alone`: the file is compared with itself, so it must have several."""
    identity = runner.run(identify_source, source, settings)
    if revision is not None or is_alone:
        revision, data = runner.run(_revision, source, settings, identity.format, revision, is_alone)
        source = replace(source, data=data)
        identity = runner.run(identify_source, source, settings)
    if not identity.is_drawn:
        document, assessment = extract_other_format(source, runner, settings, identity, options)
        text = MaskedDocument(document, redacted=assessment.redacted)
        return runner.run(_reading, text, revision, Metadata(), Forensics(), set())
    survey = survey_pdf(source, settings, identity, runner, keep_text=True)
    text = without_hidden_words(survey, document_of(survey, options, runner), runner)
    forensics = runner.run(gather_forensics, source, settings, [each for part in survey.parts for each in part.hidden])
    damaged = {page.number for page in survey.diagnosis.pages if page.loss}
    return runner.run(_reading, text, revision, survey.overview.metadata, forensics, damaged)


def _revision(
    source: Source, settings: Settings, format: str, number: int | None, is_alone: bool
) -> tuple[int, bytes | None]:
    """Its number, and its bytes unless it is the latest."""
    data = content_of(source, settings.limits).data
    sizes = (revision_sizes(data) if format == "pdf" else []) or [len(data)]
    if is_alone and len(sizes) == 1:
        raise UsageError(Message.of("one-revision", "it has only one revision: name a second file to compare it with"))
    if not 1 <= (number := len(sizes) if number is None else number) <= len(sizes):
        template = "there is no revision {number}: the file has {count}"
        raise UsageError(Message.of("no-such-revision", template, number=number, count=len(sizes)))
    return number, source.data if number == len(sizes) else bytes(data[: sizes[number - 1]])


def _reading(
    text: MaskedDocument, revision: int | None, metadata: Metadata, forensics: Forensics, damaged: set[int]
) -> Parcel[Reading]:
    document, secrets = text.document.open(), text.secrets
    flat = flatten(document, revision)
    flat.side.name = text.redacted.masked(flat.side.name)
    fields = metadata.xmp | metadata.info
    fields |= {
        f"xmp:{name}": value for name, value in metadata.xmp.items() if name in DESCRIPTIVE and value != fields[name]
    }
    fields |= {"title": document.title, "author": document.author}
    for attachment in forensics.attachments:
        fields[f"attachment:{secrets.masked(attachment.name)}"] = f"sha256:{attachment.sha256}"
    warnings = list(document.warnings)
    unread = {page for _, page in flat.unread if page} | _pages(document, Route.UNREAD) | damaged
    if unread:
        template = "not all could be read, so not all was compared (pages: {pages})"
        warnings.append(
            Message.of("not-all-compared", template, pages=format_page_ranges(sorted(unread), MOST_PAGE_RANGES))
        )
    if scanned := _pages(document, Route.OCR):
        template = "read by OCR, so a change may be a misreading (pages: {pages})"
        warnings.append(
            Message.of("compared-by-ocr", template, pages=format_page_ranges(sorted(scanned), MOST_PAGE_RANGES))
        )
    if forensics.faults:
        warnings.append(
            Message.of("not-examined-for-comparing", "could not be examined: {what}", what=listed(forensics.faults))
        )
    fields, signatures = masked((fields, forensics.signatures), secrets)
    hides_words = forensics.hides_words or document.hides_words
    is_complete = not (unread or flat.unread)
    return Parcel(Reading(flat, fields, signatures, document.comments, warnings, is_complete, hides_words))


def _pages(document: Document, route: Route) -> set[int]:
    return {number for number, each in enumerate(document.routes, 1) if each is route}
