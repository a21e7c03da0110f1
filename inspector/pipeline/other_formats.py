"""Reads and judges a file which is not a PDF."""

import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from inspector.document.clean import clean_blocks, split_lines
from inspector.document.model import Asset, Document, Kind
from inspector.files.content import content_of
from inspector.formats.magic_bytes import LOCKED_OFFICE_FILE
from inspector.formats.registry import FORMATS, HTML, PDF
from inspector.model.diagnosis import Diagnosis, Verdict
from inspector.model.errors import CorruptError, InspectorError, LockedError, UnsupportedError
from inspector.model.hidden import Concealment
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.page import Page
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.pasted_scans import find_scans, is_wrapper, read_scan, unread_scan, with_scans
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Identity

# What a server says in place of a file that it does not hand out.
REFUSAL = re.compile(
    r"\b(?:40[0-9]|410|429|50[0-4]|error|not found|forbidden|denied|unavailable|unauthori[sz]ed|expired|captcha"
    r"|(?:log|sign) ?in|just a moment|redirect\w*)\b|错误|錯誤|不存在|找不到|登录|登入|验证",
    re.IGNORECASE,
)
LONGEST_REFUSAL = 1000


class Assessment(Struct):
    """What a report says of the file."""

    diagnosis: Diagnosis
    unread: list[Message]
    concealments: list[Concealment]


class Opened(Struct):
    document: Parcel[Document]
    scans: list[Asset]
    assessment: Assessment


def extract_other_format(
    source: Source, runner: Runner, settings: Settings, identity: Identity, options: ExtractOptions
) -> tuple[Parcel[Document], Assessment]:
    opened = runner.run(_open, source, settings, identity, options)
    if opened.scans and options.ocr:
        pages = runner.map(partial(read_scan, settings.ocr), opened.scans, "OCR", slow=True, failed=unread_scan)
    else:
        pages = list(map(unread_scan, opened.scans))
    by_name = {scan.name: page for scan, page in zip(opened.scans, pages, strict=True)}
    return runner.run(_finish, opened.document, by_name, settings, options), opened.assessment


def check_other_format(source: Source, settings: Settings, identity: Identity) -> Assessment:
    """Raises if it cannot be read, or is text named as a PDF: its owner believes that they have the PDF."""
    document = _read(source, settings, identity)
    if _is_page_named_pdf(source, identity):
        raise _failed_download(identity)
    return _assess(document, find_scans(document))


def _open(source: Source, settings: Settings, identity: Identity, options: ExtractOptions) -> Opened:
    document = _read(source, settings, identity)
    if options.pages is not None:
        template = "a {format} file has no pages to choose from"
        raise InspectorError(Message.of("format-without-pages", template, format=identity.format))
    if _is_page_named_pdf(source, identity) and _is_refusal(document):
        raise _failed_download(identity)
    document.source, document.sha256 = source.name, identity.sha256
    document.title, document.author = " ".join(document.title.split()), " ".join(document.author.split())
    scans = find_scans(document)
    return Opened(Parcel(document), scans, _assess(document, scans))


def _assess(document: Document, scans: list[Asset]) -> Assessment:
    pictured = Message.of("pictures-of-text", "pictures of text that need OCR: {count}", count=len(scans))
    if unread := [pictured] * bool(scans) + document.warnings:
        verdict = Verdict.OCR_REQUIRED if scans and is_wrapper(document) else Verdict.PARTIAL
        diagnosis = Diagnosis.of(verdict, Message.of("several-reasons", "{reasons}", reasons=unread))
    else:
        template = "the text of this {format} file can be used as it is"
        diagnosis = Diagnosis.of(Verdict.SKIP, Message.of("format-usable", template, format=document.format))
    reasons = {removal.reason for removal in document.removed} if document.hides_words else set()
    return Assessment(diagnosis, unread, [each for each in Concealment if each in reasons])


def _finish(
    parcel: Parcel[Document], scans: dict[str, Page], settings: Settings, options: ExtractOptions
) -> Parcel[Document]:
    document = with_scans(parcel.open(), scans)
    if options.clean:
        document.blocks = clean_blocks(document.blocks, settings.cleaning)
    else:
        lines = (line for block in document.blocks for line in split_lines(block))
        document.blocks = [line for line in lines if line.plain_text.strip() or line.kind is Kind.FIGURE]
    if not options.figures:
        document.assets = []
        document.blocks = [replace(block, asset="") if block.asset else block for block in document.blocks]
    return Parcel(document)


def _read(source: Source, settings: Settings, identity: Identity) -> Document:
    if format := FORMATS.get(identity.format):
        return format.read(content_of(source, settings.limits).data, settings.limits)
    if identity.format == "empty":
        raise CorruptError(Message.of("empty-file", "the file is empty"))
    if identity.format == LOCKED_OFFICE_FILE:
        template = "it is a password-protected Office file: save a copy without the password"
        raise LockedError(Message.of("locked-office-file", template))
    *others, last = (format.label for format in FORMATS.values())
    template = "unsupported type: {type}; {others} and {last} can be read"
    raise UnsupportedError(
        Message.of("unsupported-type", template, type=identity.format, others=", ".join(others), last=last)
    )


def _is_page_named_pdf(source: Source, identity: Identity) -> bool:
    return source.relative.suffix.lower() in PDF.suffixes and not FORMATS[identity.format].is_binary


def _is_refusal(document: Document) -> bool:
    text = " ".join([document.title, *(block.plain_text for block in document.blocks)])
    return not document.blocks or bool(REFUSAL.search(text if len(text) <= LONGEST_REFUSAL else document.title))


def _failed_download(identity: Identity) -> CorruptError:
    if identity.format == HTML.name:
        template = "it is not a PDF but an HTML page, as a failed download leaves behind"
        return CorruptError(Message.of("html-named-pdf", template))
    template = "it is not a PDF but plain text, as a failed download leaves behind"
    return CorruptError(Message.of("text-named-pdf", template))
