"""Health reports."""

from collections.abc import Iterable, Iterator

from inspector.api.session import Passwords, Paths, as_passwords, as_paths, shared_workers
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Job
from inspector.workers.named_job import NamedJob
from inspector.workers.passed_over import PassedOver
from inspector.workers.scheduler import OnProgress
from inspector.workers.sources import PathLike, find_sources


def check(path: PathLike, *, deep: bool = False, password: Passwords = (), settings: Settings | None = None) -> Report:
    """Report on one file. A file that cannot be read gets a verdict, and raises nothing."""
    [report] = check_sources([Source.of(path, as_passwords(password))], deep=deep, settings=settings)
    return report


def check_all(
    paths: Paths,
    *,
    deep: bool = False,
    password: Passwords = (),
    settings: Settings | None = None,
    jobs: int | None = None,
    passed_over: PassedOver | None = None,
) -> Iterator[Report]:
    """Report on files, and on the PDFs in folders, in input order."""
    sources = find_sources(as_paths(paths), as_passwords(password), passed_over=passed_over)
    return check_sources(sources, deep=deep, settings=settings, jobs=jobs)


def check_sources(
    sources: Iterable[Source],
    *,
    deep: bool = False,
    settings: Settings | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> Iterator[Report]:
    settings = settings or Settings()
    job = check_job(settings, deep)
    for outcome in shared_workers(jobs, settings.limits).run_all(((job, s) for s in sources), on_progress):
        yield Report.of_error(outcome.source.name, outcome.error) if outcome.error else outcome.result()


def check_job(settings: Settings, deep: bool = False) -> Job[Report]:
    return NamedJob("inspector.pipeline.check:check_document", settings, deep)
