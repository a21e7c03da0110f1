"""Reads the documents of a portfolio, and numbers their pages on from its cover sheet."""

from collections.abc import Callable
from pathlib import PurePath

from msgspec.structs import replace

from inspector.document.edit import select_pages
from inspector.document.model import Block, Document, Kind
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.outline import Outline, OutlineEntry, OutlineSource
from inspector.model.page import Route
from inspector.model.settings import MEGABYTE, Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.structure.attachments import attachment_chunks, embedded_files
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.xfa_step import without_cover_sheet

# In characters: a cover sheet with more says something of its own.
LONGEST_PLACEHOLDER = 600
DEEPEST_HEADING = 6

Extract = Callable[[Source, Runner, Settings, ExtractOptions], Parcel[Document]]
Member = tuple[str, Parcel[Document] | Message]  # its name, and its text or why it has none


def read_portfolio(
    cover: Parcel[Document], source: Source, runner: Runner, settings: Settings, options: ExtractOptions, read: Extract
) -> Parcel[Document]:
    """`read` extracts one document of any format."""
    members: list[Member] = []
    # Corrections and methods for single pages name the fonts and pages of the portfolio's own file.
    whole = replace(options, pages=None, readings={}, glyphs={})
    for name, data in runner.run(unpack_members, source, settings):
        try:
            if isinstance(data, Message):
                raise InspectorError(data)
            member = replace(source, relative=PurePath(name), data=data)
            members.append((name, read(member, runner, settings, whole)))
        except InspectorError as problem:
            members.append((name, problem.message))
    return runner.run(_join, cover, members, options)


def unpack_members(source: Source, settings: Settings) -> list[tuple[str, bytes | Message]]:
    """Together they may be as large as one attachment. An inner portfolio is not opened: it could hold itself."""
    members: list[tuple[str, bytes | Message]] = []
    room = settings.limits.decompressed_mb * MEGABYTE
    for attachment, stream in embedded_files(open_pdf(source, settings.limits).document):
        data: bytes | Message
        if source.data is not None:
            data = Message.of("portfolio-nested", "it is in a portfolio within a portfolio")
        elif room <= 0:
            data = Message.of("portfolio-too-large", "the portfolio is over the limit decompressed_mb")
        else:
            try:
                data = b"".join(attachment_chunks(stream, settings.limits))
                room -= len(data)
            except InspectorError as problem:
                data, room = problem.message, room - settings.limits.decompressed_mb * MEGABYTE // 2
        members.append((attachment.name, data))
    return members


def _join(cover: Parcel[Document], members: list[Member], options: ExtractOptions) -> Parcel[Document]:
    whole = cover.open()
    is_placeholder = sum(len(block.plain_text) for block in whole.blocks) <= LONGEST_PLACEHOLDER
    if options.clean and is_placeholder and any(isinstance(member, Parcel) for _, member in members):
        whole = without_cover_sheet(whole)
    whole = replace(whole, blocks=[*whole.blocks], routes=[*whole.routes], outline=Outline([], OutlineSource.BOOKMARKS))
    for name, member in members:
        _append(whole, name, member.open() if isinstance(member, Parcel) else _unread(member))
    if options.pages is not None:
        wanted = {page for page in range(1, len(whole.routes) + 1) if any(page in pages for pages in options.pages)}
        whole.blocks = select_pages(whole.blocks, wanted)
        whole.removed = [removal for removal in whole.removed if removal.page in wanted]
    return Parcel(whole)


def _unread(why: Message) -> Document:
    note = Block(Kind.NOTE, f"[This document was not read: {why}.]")
    return Document("", "", [note], routes=[Route.UNREAD], warnings=[why])


def _append(whole: Document, name: str, member: Document) -> None:
    """A document without pages takes up one. Each page's label is its document's name and its number there."""
    before = len(whole.routes)

    def moved(page: int | None) -> int:
        return before + (page or 1)

    whole.blocks.append(Block(Kind.HEADING, name, moved(1), level=1))
    whole.blocks += [
        replace(
            block,
            page=moved(block.page),
            turns=[(offset, moved(page)) for offset, page in block.turns],
            level=min(block.level + 1, DEEPEST_HEADING) if block.kind is Kind.HEADING else block.level,
            asset=block.asset and f"d{before}-{block.asset}",
        )
        for block in member.blocks
    ]
    whole.routes += member.routes or [Route.TEXT]
    whole.page_count = len(whole.routes)
    whole.outline.entries.append(OutlineEntry(name, 1, moved(1)))
    for page in range(1, len(whole.routes) - before + 1):
        printed = member.outline.printed_pages.get(page, page)
        whole.outline.printed_pages[moved(page)] = f"{name}:{printed}" if member.page_count else name
    whole.removed = whole.removed + [replace(removal, page=moved(removal.page)) for removal in member.removed]
    whole.comments = whole.comments + [replace(comment, page=moved(comment.page)) for comment in member.comments]
    whole.assets = whole.assets + [replace(asset, name=f"d{before}-{asset.name}") for asset in member.assets]
    whole.warnings = whole.warnings + [
        Message.of("in-portfolio", "{name}: {warning}", name=name, warning=warning) for warning in member.warnings
    ]
