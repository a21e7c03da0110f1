"""What differs between two documents, or between two revisions of a PDF."""

from typing import TYPE_CHECKING

from inspector.api.session import Passwords, as_passwords, shared_workers
from inspector.comparison.results import Comparison
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Job, Parcel
from inspector.workers.dispatch import Dispatcher
from inspector.workers.named_job import NamedJob
from inspector.workers.scheduler import OnProgress
from inspector.workers.sources import PathLike

if TYPE_CHECKING:
    from inspector.comparison.reading import Reading

Revisions = tuple[int | None, int | None]  # counted from 1; None is the latest


def compare(
    old: PathLike,
    new: PathLike | None = None,
    *,
    revisions: Revisions = (None, None),
    exact: bool = False,
    ocr: bool = True,
    password: Passwords = (),
    settings: Settings | None = None,
    jobs: int | None = None,
) -> Comparison:
    """Compare two documents of any format. With one PDF, compare its first revision with its latest.

    `exact` also lists other hyphens, spaces within words, shapes of quotes and dashes, and numbers of notes.
    """
    settings, passwords = settings or Settings(), as_passwords(password)
    return compare_sources(
        Source.of(old, passwords),
        None if new is None else Source.of(new, passwords),
        settings,
        revisions=revisions,
        readings=(ExtractOptions(ocr=ocr),) * 2,
        exact=exact,
        workers=shared_workers(jobs, settings.limits),
    )


def compare_sources(
    old: Source,
    new: Source | None,
    settings: Settings,
    *,
    revisions: Revisions = (None, None),
    readings: tuple[ExtractOptions, ExtractOptions] = (ExtractOptions(), ExtractOptions()),
    exact: bool = False,
    workers: Dispatcher | None = None,
    on_progress: OnProgress | None = None,
) -> Comparison:
    """Both are read at once. An error names the file that it is about."""
    workers = workers or shared_workers(None, settings.limits)
    if new is None and revisions[0] is None:
        revisions = 1, revisions[1]
    work: list[tuple[Job[Parcel[Reading]], Source]] = [
        (NamedJob("inspector.comparison.reading:read_side", settings, options, revision, new is None), source)
        for source, options, revision in zip((old, new or old), readings, revisions, strict=True)
    ]
    sides = []
    for outcome in workers.run_all(work, on_progress):
        if problem := outcome.error:
            problem.args = (
                Message.of("in-file", "{file}: {problem}", file=outcome.source.name, problem=problem.message),
            )
        sides.append(outcome.result())
    job: Job[Comparison] = NamedJob("inspector.comparison.job:compare_job", *sides, exact)
    (compared,) = workers.run_all([(job, old)])
    return compared.result()
