"""Text from documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from inspector.api.export_result import Export
from inspector.api.renderer import Options, Renderer
from inspector.api.session import Passwords, Paths, as_passwords, as_paths, shared_workers
from inspector.document.model import Document
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.formats.writers.exports import Format, whole_file
from inspector.formats.writers.merge import Add, Write, merging
from inspector.model.options import ExtractOptions, Method
from inspector.model.page_ranges import parse_page_ranges
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.render import Rendered
from inspector.pipeline.runner import Job, Parcel
from inspector.workers.dispatch import Dispatcher
from inspector.workers.named_job import NamedJob
from inspector.workers.output_folder import OutputFolder
from inspector.workers.passed_over import PassedOver
from inspector.workers.scheduler import OnProgress, Outcome
from inspector.workers.sources import PathLike, find_sources


def extract(
    path: PathLike,
    *,
    pages: str | None = None,
    method: Method | str = Method.AUTO,
    ocr: bool = True,
    clean: bool = True,
    figures: bool = True,
    password: Passwords = (),
    settings: Settings | None = None,
) -> Document:
    """One file's text as blocks. Raises an `InspectorError` that names the cause if it cannot be read."""
    settings = settings or Settings()
    ranges = None if pages is None else parse_page_ranges(pages)
    job = extract_job(settings, ExtractOptions(ranges, Method(method), ocr=ocr, clean=clean, figures=figures))
    return shared_workers(None, settings.limits).run(job, Source.of(path, as_passwords(password))).open()


def extract_job(settings: Settings, options: ExtractOptions) -> Job[Parcel[Document]]:
    return NamedJob("inspector.pipeline.extract:extract_document", settings, options)


def export(
    paths: Paths,
    folder: PathLike,
    format: Format | str = Format.MD,
    *,
    merge: bool = False,
    method: Method | str = Method.AUTO,
    ocr: bool = True,
    clean: bool = True,
    figures: bool = True,
    password: Passwords = (),
    settings: Settings | None = None,
    jobs: int | None = None,
    passed_over: PassedOver | None = None,
) -> list[Outcome[Export]]:
    """Write files, and the documents in folders, into `folder`. The outcomes are in input order."""
    sources = find_sources(as_paths(paths), as_passwords(password), DOCUMENT_SUFFIXES, [Path(folder)], passed_over)
    options = ExtractOptions(method=Method(method), ocr=ocr, clean=clean, figures=figures)
    outcomes = export_sources(sources, Path(folder), Format(format), options, settings, merge=merge, jobs=jobs)
    return sorted(outcomes, key=lambda outcome: outcome.index)


def export_sources(
    sources: Iterable[Source],
    folder: Path,
    format: Format = Format.MD,
    options: Options = None,
    settings: Settings | None = None,
    *,
    merge: bool = False,
    jobs: int | None = None,
    workers: Dispatcher | None = None,
    on_progress: OnProgress | None = None,
) -> Iterator[Outcome[Export]]:
    """One file for each, with those that need no OCR first; or with `merge`, one for all, in input order."""
    renderer = Renderer(format, options, settings, jobs, workers, on_progress)
    outputs = OutputFolder(folder)
    inputs = outputs.inputs_among(sources)
    if merge:
        outputs.claim_for_batch(merged := f"merged.{format}")
        with outputs.writing_for_batch(merged) as file, merging(file.write, format) as add:
            yield from _add_each(renderer.render_for_merging(outputs, inputs, Path(merged)), add, folder / merged)
        return
    usual = [source.relative.parent / f"{source.relative.stem}.{format}" for source in inputs]
    names = [outputs.claim(source, name) for source, name in zip(inputs, usual, strict=True)]
    for outcome in renderer.render_into(outputs, inputs, names):
        name, displaced = names[outcome.index], usual[outcome.index]
        yield _exported(outcome, folder / name, folder / displaced if name != displaced else None)


def stream_sources(
    sources: Iterable[Source], write: Write, renderer: Renderer, merge: bool
) -> Iterator[Outcome[Export]]:
    """Pass the documents to `write` in input order."""
    outcomes = renderer.render(sources)
    if merge:
        with merging(write, renderer.format) as add:
            yield from _add_each(outcomes, add, None)
    else:
        yield from _add_each(outcomes, lambda rendering: write(whole_file(rendering, renderer.format)), None)


def _add_each(outcomes: Iterable[Outcome[Rendered]], add: Add, path: Path | None) -> Iterator[Outcome[Export]]:
    for outcome in outcomes:
        if outcome.value:
            add(outcome.value.rendering)
        yield _exported(outcome, path)


def _exported(outcome: Outcome[Rendered], path: Path | None, in_place_of: Path | None = None) -> Outcome[Export]:
    rendered = outcome.value
    done = Export(path, rendered.unread_pages, rendered.is_empty, in_place_of, rendered.warnings) if rendered else None
    return Outcome(outcome.index, outcome.source, done, outcome.error)
