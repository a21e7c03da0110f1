"""Pauses a job that has more work than one worker should do alone, and keeps what its steps have returned."""

import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from inspector.files.content import stamp_of
from inspector.model.errors import InspectorError
from inspector.model.source import Source
from inspector.pipeline.runner import Fallback, Job, Runner

T = TypeVar("T")
Item = TypeVar("Item")
P = ParamSpec("P")


class Handover(BaseException):
    """Stops the job at a `map`. No `except Exception` may catch this."""

    def __init__(self, is_slow: bool) -> None:
        self.is_slow = is_slow


class Raised(NamedTuple):
    """Stands in place of a result, for a step that raised an error."""

    error: Exception


class Begun(NamedTuple):
    """Stands in place of the results of a `map` that was stopped part of the way."""

    results: list[Any]


@dataclass(frozen=True)
class PausedJob(Generic[T]):
    """A job and the results of its steps so far. Called like any job, it starts afresh."""

    job: Job[T]
    results: bytes = field(repr=False)  # pickled, since their types may need a PDF library
    is_slow: bool
    stamp: tuple[int, ...]  # of the file that they came from

    def __call__(self, source: Source, runner: Runner) -> T:
        return self.job(source, runner)

    def is_current(self, source: Source) -> bool:
        """False if the file has changed while the job waited."""
        return self.stamp == _stamp(source)


def run_or_pause(job: Job[T], source: Source, most_items: int, has_idle_cores: Callable[[], bool]) -> T | PausedJob[T]:
    """Run the job in this process, until it has slow work, over `most_items` items, or several while cores are idle."""
    runner, stamp = _RecordingRunner(most_items, has_idle_cores), _stamp(source)
    try:
        return job(source, runner)
    except Handover as handover:
        return PausedJob(job, pickle.dumps(runner.results, pickle.HIGHEST_PROTOCOL), handover.is_slow, stamp)


class _RecordingRunner:
    def __init__(self, most_items: int, has_idle_cores: Callable[[], bool]) -> None:
        self.results: list[Any] = []  # one for each call of `run` or `map`
        self._most_items, self._has_idle_cores = most_items, has_idle_cores

    def run(self, step: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            result = step(*args, **kwargs)
        except Exception as error:  # the job may catch it and go on
            self.results.append(Raised(error))
            raise
        self.results.append(result)
        return result

    def map(
        self,
        step: Callable[[Item], T],
        items: Sequence[Item],
        label: str,
        slow: bool = False,
        failed: Fallback[Item, T] | None = None,
    ) -> list[T]:
        if len(items) > (0 if slow else self._most_items):
            raise Handover(slow)
        done = self.run(self._until_cores_idle, step, items)
        if len(done) < len(items):
            self.results[-1] = Begun(done)
            raise Handover(is_slow=False)
        return list(done)

    def _until_cores_idle(self, step: Callable[[Item], T], items: Sequence[Item]) -> list[T]:
        done: list[T] = []
        for item in items:
            if len(items) - len(done) > 1 and self._has_idle_cores():
                break
            done.append(step(item))
        return done


def _stamp(source: Source) -> tuple[int, ...]:
    with suppress(InspectorError):  # the job names the cause, if it needs the file
        return stamp_of(source)
    return ()
