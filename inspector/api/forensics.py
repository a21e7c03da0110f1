"""One file's history, signatures and hidden content."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from inspector.api.session import Passwords, as_passwords, shared_workers
from inspector.model.dossier import Dossier, Extractable, PdfObject
from inspector.model.errors import InspectorError
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Job
from inspector.workers.named_job import NamedJob
from inspector.workers.sources import PathLike

T = TypeVar("T")


def forensics(
    path: PathLike,
    *,
    reveal: bool = True,
    pictures: bool = False,
    password: Passwords = (),
    settings: Settings | None = None,
    jobs: int | None = None,
) -> Dossier:
    """The timeline, the changes in each revision and, with `reveal`, the hidden words themselves."""
    settings = settings or Settings()
    return _run(dossier_job(settings, reveal, pictures), path, password, settings, jobs)


def dossiers(
    sources: Iterable[Source], settings: Settings, pictures: bool = False, jobs: int | None = None
) -> Iterator[tuple[Source, Dossier | InspectorError]]:
    """In input order. A file that cannot be examined gives its error."""
    job = dossier_job(settings, True, pictures)
    for outcome in shared_workers(jobs, settings.limits).run_all((job, source) for source in sources):
        yield outcome.source, outcome.error or outcome.result()


def save_part(source: Source, what: Extractable, number: int, folder: Path, settings: Settings) -> Path:
    return shared_workers(None, settings.limits).run(save_job(settings, what, folder, number), source)


def pdf_object(
    path: PathLike, number: int = 0, *, password: Passwords = (), settings: Settings | None = None
) -> PdfObject:
    """An object with its references and the start of its decoded stream. Number 0 is the trailer."""
    settings = settings or Settings()
    return _run(object_job(settings, number), path, password, settings)


def save_from(
    path: PathLike,
    what: Extractable | str,
    number: int = 1,
    *,
    folder: PathLike = ".",
    password: Passwords = (),
    settings: Settings | None = None,
) -> Path:
    """Save a "revision", an "attachment" or a "working copy" as a new file in `folder`, and return its path."""
    settings = settings or Settings()
    return _run(save_job(settings, Extractable(what), Path(folder), number), path, password, settings)


def dossier_job(settings: Settings, reveal: bool = False, pictures: bool = False) -> Job[Dossier]:
    return NamedJob("inspector.forensics.jobs:compile_dossier", settings, reveal, pictures)


def object_job(settings: Settings, number: int) -> Job[PdfObject]:
    return NamedJob("inspector.forensics.jobs:browse_object", settings, number)


def save_job(settings: Settings, what: Extractable, folder: Path, number: int = 1) -> Job[Path]:
    return NamedJob("inspector.forensics.jobs:save_part", settings, what, folder.absolute(), number)


def _run(job: Job[T], path: PathLike, password: Passwords, settings: Settings, jobs: int | None = None) -> T:
    return shared_workers(jobs, settings.limits).run(job, Source.of(path, as_passwords(password)))
