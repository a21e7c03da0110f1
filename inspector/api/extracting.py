"""Text from documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from inspector.api.session import Passwords, as_passwords, shared_workers
from inspector.batch.jobs import NamedJob
from inspector.batch.sources import PathLike
from inspector.batch.workers import OnProgress, Outcome
from inspector.files.folders import make_output_folder
from inspector.model.document import Document
from inspector.model.options import ExtractOptions, Method
from inspector.model.page_ranges import parse_page_ranges
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Job, Parcel
from inspector.writers.formats import Format


def extract(
    path: PathLike,
    *,
    pages: str | None = None,
    method: Method | str = Method.AUTO,
    ocr: bool = True,
    clean: bool = True,
    password: Passwords = (),
    settings: Settings | None = None,
) -> Document:
    """One file's text as blocks. Raises an `InspectorError` that names the cause if it cannot be read."""
    settings = settings or Settings()
    ranges = None if pages is None else parse_page_ranges(pages)
    job = extract_job(settings, ExtractOptions(ranges, Method(method), ocr=ocr, clean=clean))
    return shared_workers(None, settings.limits).run(job, Source.of(path, as_passwords(password))).open()


def extract_job(settings: Settings, options: ExtractOptions) -> Job[Parcel[Document]]:
    return NamedJob("inspector.pipeline.extracting:extract_document", settings, options)


def export_sources(
    sources: Iterable[Source],
    folder: Path | None,
    format: Format,
    options: ExtractOptions,
    settings: Settings,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> Iterator[Outcome[bytes]]:
    """Write each source into `folder`; without one, each outcome holds the bytes."""
    if folder:
        make_output_folder(folder)

    def job(source: Source) -> Job[bytes]:
        target = folder.absolute() / source.relative.with_suffix(f".{format}") if folder else None
        return NamedJob("inspector.pipeline.exporting:export_document", settings, options, format, target)

    work = ((job(source), source) for source in sources)
    return shared_workers(jobs, settings.limits).run_all(work, on_progress, in_order=folder is None)
