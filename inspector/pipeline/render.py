"""The job that extracts a document and renders it in an export format."""

from msgspec import Struct
from msgspec.structs import replace

from inspector.document.counted_text import counted_lines
from inspector.document.model import Document, Kind
from inspector.formats.writers.exports import Format, Rendering, render
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.page import Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Parcel, Runner


class Rendered(Struct):
    rendering: Rendering
    unread_pages: list[int]
    notes: list[str]  # our own words in the text
    is_empty: bool
    warnings: list[Message]
    counted_lines: dict[str, str]  # of plain text, for a corpus


def render_document(
    source: Source,
    runner: Runner,
    settings: Settings,
    options: ExtractOptions,
    format: Format,
    asset_folder: str | None = None,
) -> Rendered:
    # Here, so that the process which only receives the result loads no PDF library.
    from inspector.pipeline.extract import extract_document

    options = replace(options, figures=options.figures and asset_folder is not None)
    return runner.run(_render, extract_document(source, runner, settings, options), options, format, asset_folder)


def _render(parcel: Parcel[Document], options: ExtractOptions, format: Format, asset_folder: str | None) -> Rendered:
    document = parcel.open()
    unread = [number for number, route in enumerate(document.routes, 1) if route is Route.UNREAD]
    if options.pages is not None:
        unread = [number for number in unread if any(number in pages for pages in options.pages)]
    notes = [block.text for block in document.blocks if block.kind is Kind.NOTE]
    counted = counted_lines(document.blocks) if format is Format.TXT else {}
    return Rendered(
        render(document, format, asset_folder), unread, notes, not document.blocks, document.warnings, counted
    )
