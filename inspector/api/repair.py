"""Mended, sanitised and archival copies of PDFs."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePath

from msgspec.structs import replace

from inspector.api.session import Passwords, Paths, as_passwords, as_paths, shared_workers
from inspector.formats.registry import PDF
from inspector.model.errors import InspectorError
from inspector.model.fonts import GlyphCorrections
from inspector.model.options import ExtractOptions
from inspector.model.repair import Mended, Repair, RepairOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Job
from inspector.workers.dispatch import Dispatcher
from inspector.workers.named_job import NamedJob
from inspector.workers.output_folder import OutputFolder
from inspector.workers.passed_over import PassedOver
from inspector.workers.scheduler import OnProgress, Outcome
from inspector.workers.sources import PathLike, find_sources


def repair(
    paths: Paths,
    folder: PathLike,
    *,
    sanitise: bool = False,
    pdfa: bool = False,
    unlock: bool = False,
    always: bool = False,
    ocr: bool = True,
    glyphs: GlyphCorrections | None = None,
    title: str = "",
    author: str = "",
    password: Passwords = (),
    settings: Settings | None = None,
    jobs: int | None = None,
    passed_over: PassedOver | None = None,
) -> list[Outcome[Repair]]:
    """Write into `folder` a checked copy of each PDF that needs one. The outcomes are in input order."""
    sources = find_sources(as_paths(paths), as_passwords(password), PDF.suffixes, [Path(folder)], passed_over)
    reading = ExtractOptions(ocr=ocr, glyphs=glyphs or {})
    options = RepairOptions(
        sanitise=sanitise, pdfa=pdfa, unlock=unlock, always=always, reading=reading, title=title, author=author
    )
    outcomes = repair_sources(sources, Path(folder), lambda _: options, settings or Settings(), jobs=jobs)
    return sorted(outcomes, key=lambda outcome: outcome.index)


def repair_sources(
    sources: Iterable[Source],
    folder: Path,
    options_of: Callable[[Source], RepairOptions],
    settings: Settings,
    *,
    jobs: int | None = None,
    workers: Dispatcher | None = None,
    on_progress: OnProgress | None = None,
    stem: str = "",
) -> Iterator[Outcome[Repair]]:
    """Each as soon as it is done. No input is overwritten, nor any file that we did not write for that input."""
    outputs = OutputFolder(folder)
    inputs = outputs.inputs_among(sources)
    names = [_claim(outputs, source, source.relative.with_name(stem or source.relative.stem)) for source in inputs]
    work = ((repair_job(settings, options_of(source)), source) for source in inputs)
    for outcome in (workers or shared_workers(jobs, settings.limits)).run_all(work, on_progress, False):
        try:
            mended, name = outcome.result(), names[outcome.index]
            if mended.safe_name and not stem:
                name = _claim(outputs, outcome.source, PurePath(mended.safe_name))
            if mended.data is not None:
                outputs.write(name, outcome.source, mended.data)
        except InspectorError as problem:
            yield Outcome(outcome.index, outcome.source, error=problem)
        else:
            path = None if mended.data is None else folder / name
            yield Outcome(outcome.index, outcome.source, replace(mended.repair, path=path))


def _claim(outputs: OutputFolder, source: Source, stem: PurePath) -> PurePath:
    """`a.pdf` if that is free; otherwise `a_mended.pdf`, `a_mended-2.pdf` and so on."""
    return outputs.claim(replace(source, relative=PurePath(f"{stem}_mended")), PurePath(f"{stem}.pdf"))


def repair_job(settings: Settings, options: RepairOptions) -> Job[Mended]:
    return NamedJob("inspector.mend.job:repair_document", settings, options)
