"""Reads and judges a file whose pages are not drawn: any but a PDF or an image."""

import re
from functools import partial
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from inspector.document.clean import clean_blocks, split_lines
from inspector.document.edit import select_pages, slice_block
from inspector.document.masking import split_reading
from inspector.document.model import Asset, Block, Document, Kind
from inspector.document.rewrite import rewrite_blocks
from inspector.files.content import content_of
from inspector.files.linked_sheets import read_style_sheet
from inspector.formats.magic_bytes import DAMAGED_ZIP_FILE, LOCKED_OFFICE_FILE, OFD_FILE
from inspector.formats.registry import EPUB, FORMATS, HTML, PDF, PICTURE_SUFFIXES, TIFF, Bytes
from inspector.model.diagnosis import Diagnosis, Verdict
from inspector.model.errors import CorruptError, InspectorError, LockedError, UnsupportedError
from inspector.model.hidden import Concealment
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.page import Page
from inspector.model.page_ranges import wanted_pages
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.pasted_scans import find_scans, is_wrapper, read_scan, unread_scan, with_scans
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Identity
from inspector.text.secrets import Secrets

# What a server says in place of a file that it does not hand out.
REFUSAL = re.compile(
    r"\b(?:40[0-9]|410|429|50[0-4]|error|not found|forbidden|denied|unavailable|unauthori[sz]ed|expired|captcha"
    r"|(?:log|sign) ?in|just a moment|redirect\w*)\b|错误|錯誤|不存在|找不到|登录|登入|验证",
    re.IGNORECASE,
)
LONGEST_REFUSAL = 1000
NEVER_TEXT = (*EPUB.suffixes, *TIFF.suffixes, *PICTURE_SUFFIXES, ".ofd")


class Assessment(Struct):
    """What a report says of the file."""

    diagnosis: Diagnosis
    unread: list[Message]
    concealments: list[Concealment]
    notices: list[Message]
    redacted: Secrets  # to mask in the file's name; never to be stored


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
    document, redacted = split_reading(_read(source, settings, identity))
    if _is_page_named_pdf(source, identity):
        raise _failed_download(identity)
    return _assess(document, find_scans(document), redacted)


def _open(source: Source, settings: Settings, identity: Identity, options: ExtractOptions) -> Opened:
    document, redacted = split_reading(_read(source, settings, identity))
    if options.pages is not None and not document.page_count:
        template = "this {format} file has no pages to choose from"
        raise InspectorError(Message.of("format-without-pages", template, format=identity.format))
    if _is_page_named_pdf(source, identity) and _is_refusal(document):
        raise _failed_download(identity)
    document.source, document.sha256 = source.name, identity.sha256
    document.title, document.author = " ".join(document.title.split()), " ".join(document.author.split())
    scans = find_scans(document)
    assessment = _assess(document, scans, redacted)
    if options.pages is not None:
        wanted = wanted_pages(options.pages, document.page_count or 0)
        document = rewrite_blocks(document, partial(select_pages, pages=wanted))
        document.assets = [asset for asset in document.assets if any(b.asset == asset.name for b in document.blocks)]
    return Opened(Parcel(document), [scan for scan in scans if scan in document.assets], assessment)


def _assess(document: Document, scans: list[Asset], redacted: Secrets) -> Assessment:
    pictured = Message.of("pictures-of-text", "pictures of text that need OCR: {count}", count=len(scans))
    if unread := [pictured] * bool(scans) + document.warnings:
        verdict = Verdict.OCR_REQUIRED if scans and is_wrapper(document) else Verdict.PARTIAL
        diagnosis = Diagnosis.of(verdict, Message.of("several-reasons", "{reasons}", reasons=unread))
    else:
        template = "the text of this {format} file can be used as it is"
        diagnosis = Diagnosis.of(Verdict.SKIP, Message.of("format-usable", template, format=document.format))
    reasons = {removal.reason for removal in document.removed} if document.hides_words else set()
    concealments = [each for each in Concealment if each in reasons]
    return Assessment(diagnosis, unread, concealments, document.notices, redacted)


def _finish(
    parcel: Parcel[Document], scans: dict[str, Page], settings: Settings, options: ExtractOptions
) -> Parcel[Document]:
    document = rewrite_blocks(with_scans(parcel.open(), scans), partial(_tidied, settings, options))
    if not options.figures:
        document.assets = []
        document.blocks = [replace(block, asset="") if block.asset else block for block in document.blocks]
    return Parcel(document)


def _tidied(settings: Settings, options: ExtractOptions, blocks: list[Block]) -> list[Block]:
    blocks = [part for block in blocks for part in _keeping_lines(block)]
    if options.clean:
        return clean_blocks(blocks, settings.cleaning)
    lines = (line for block in blocks for line in split_lines(block))
    return [line for line in lines if line.plain_text.strip() or line.kind is Kind.FIGURE]


def _keeping_lines(block: Block) -> list[Block]:
    """Verse that runs over a page is cut there, since only a paragraph on one page keeps its line breaks."""
    if not (block.turns and block.kind is Kind.PARAGRAPH and "\n" in block.text):
        return [block]
    offsets = [0, *(offset for offset, _ in block.turns), len(block.text)]
    return [slice_block(block, start, end) for start, end in pairwise(offsets)]


def _read(source: Source, settings: Settings, identity: Identity) -> Document:
    data, suffix = content_of(source, settings.limits).data, source.relative.suffix.lower()
    if format := FORMATS.get(identity.format):
        if not format.reader:
            template = "it is not a PDF but a {type} image: rename it to {suffix} to have it read as a scan"
            raise UnsupportedError(
                Message.of("image-named-pdf", template, type=format.label, suffix=format.suffixes[0])
            )
        if not format.is_binary and suffix in NEVER_TEXT:
            template = "it is named {suffix} but holds {type}, as a failed download leaves behind"
            raise CorruptError(Message.of("text-named-binary", template, suffix=suffix, type=format.label))
        if format is HTML:
            return _read_web_page(source, data, settings)
        return format.read(data, settings.limits)
    if identity.format == DAMAGED_ZIP_FILE and suffix in EPUB.suffixes:
        raise CorruptError(Message.of("epub-cut-short", "the EPUB is damaged or cut short: its ZIP file does not open"))
    if identity.format == OFD_FILE:
        template = "it is an OFD document (GB/T 33190), which cannot be read: export it as a PDF from an OFD reader"
        raise UnsupportedError(Message.of("ofd-unsupported", template))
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


def _read_web_page(source: Source, data: Bytes, settings: Settings) -> Document:
    from inspector.formats.readers.html import read_html

    kept, used = dict(source.style_sheets), {}

    def fetch(path: str) -> bytes | None:
        if (sheet := read_style_sheet(source, path) or kept.get(path)) is not None:
            used[path] = sheet
        return sheet

    return replace(read_html(data, settings.limits, fetch), style_sheets=used)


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
