"""Verdicts for a whole collection."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Thread

from filelock import FileLock, Timeout

from inspector.api.session import Passwords, Paths, as_passwords, as_paths, workers_for
from inspector.files.folders import OUTPUT_MARK, make_output_folder
from inspector.files.reviews import load_reviews, load_withdrawals
from inspector.files.writing import unwritable
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.settings import Settings
from inspector.model.source import display_name
from inspector.triage.outputs import Extra, write_outputs
from inspector.triage.records import Result, Tally
from inspector.triage.run import Run
from inspector.triage.source_listing import Origin
from inspector.triage.store import Store, is_store, store_folder
from inspector.triage.summary import Summary
from inspector.workers.dispatch import Dispatcher
from inspector.workers.passed_over import PassedOver
from inspector.workers.sources import PathLike

LOCK_NAME = ".lock"


@dataclass(frozen=True)
class Triage:
    folder: Path
    tally: Tally  # of this run
    summary: Summary  # of the whole store

    def results(self) -> Iterator[Result]:
        with Store(self.folder) as store:
            yield from store.results()


def triage(
    sources: Paths,
    out: PathLike,
    *,
    deep: bool = False,
    extras: Iterable[Extra | str] = (),
    scheduler: str | None = None,
    password: Passwords = (),
    settings: Settings | None = None,
    jobs: int | None = None,
    on_file: Callable[[], object] = lambda: None,
    passed_over: PassedOver | None = None,
) -> Triage:
    """Check what is new or changed in folders, lists and buckets, and write the results into `out`.

    With no sources, the outputs are written again from the store.
    """
    settings, folder, wanted = settings or Settings(), store_folder(out), set(map(Extra, extras))
    account = PassedOver() if passed_over is None else passed_over
    origins = [Origin(os.fspath(source), as_passwords(password), folder, account) for source in as_paths(sources)]
    with ExitStack() as stack:
        store = stack.enter_context(_own_store(folder, create=bool(origins)))

        @cache
        def workers() -> Dispatcher:
            started = stack.enter_context(workers_for(scheduler, jobs, settings.limits))
            # The summary needs it, and loading it at the end would leave the workers' cores idle.
            Thread(target=import_module, args=["pandas"]).start()
            return started

        tally = Run(store, settings, deep, on_file).go(origins, workers)
        try:
            store.adopt_reviews(load_reviews(), load_withdrawals())
        except InspectorError as problem:
            tally.problems.append(str(problem))
        summary = Summary()
        write_outputs(store, wanted, settings.ocr.language, summary)
    return Triage(folder, tally, summary)


@contextmanager
def _own_store(folder: Path, create: bool) -> Iterator[Store]:
    name = display_name(folder)
    if not is_store(folder):
        if not create:
            raise UsageError(
                Message.of(
                    "triage-needs-source", "there is no triage in {folder}: give a SOURCE to start one", folder=name
                )
            )
        make_output_folder(folder)
        if any(not entry.name.startswith(".") for entry in folder.iterdir()) and not is_store(folder):
            raise UsageError(
                Message.of(
                    "triage-folder-in-use",
                    "{folder} holds other files, which the results could overwrite: choose a new folder",
                    folder=name,
                )
            )
        (folder / OUTPUT_MARK).touch()
    try:
        lock = FileLock(folder / LOCK_NAME, blocking=False).acquire()
    except Timeout:
        raise UsageError(
            Message.of("triage-running", "another triage is running in {folder}: wait for it to end", folder=name)
        ) from None
    except OSError as problem:
        raise unwritable(folder, problem) from None
    with lock, Store(folder, create) as store, store.guarded():
        yield store
