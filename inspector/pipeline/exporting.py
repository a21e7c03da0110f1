"""The job that extracts a document and writes it out."""

from pathlib import Path

from inspector.files.writing import write_whole
from inspector.model.document import Document
from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.extracting import extract_document
from inspector.pipeline.runner import Parcel, Runner
from inspector.writers.formats import Format, render


def export_document(
    source: Source,
    runner: Runner,
    settings: Settings,
    options: ExtractOptions,
    format: Format,
    target: Path | None,
) -> bytes:
    return runner.run(_write, extract_document(source, runner, settings, options), format, target)


def _write(document: Parcel[Document], format: Format, target: Path | None) -> bytes:
    data = render(document.open(), format)
    if target is None:
        return data
    write_whole(target, data)
    return b""
