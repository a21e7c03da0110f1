"""Resumes a paused job in a process of its own, whose steps the calling process passes on to the workers.

The job's code imports the PDF library, which the calling process must not load. In a worker, it would hold a place
in the pool while it waited for the others, and run into the time limit of one step.
"""

import pickle
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing import Pipe
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

from inspector.model.errors import InspectorError, WorkerError
from inspector.model.source import Source
from inspector.pipeline.runner import Fallback, Parcel, Runner
from inspector.workers.handover import Begun, PausedJob, Raised
from inspector.workers.pool import crashed
from inspector.workers.processes import WorkerProcess, prepare_worker
from inspector.workers.worker_calls import run_packed, run_step

T = TypeVar("T")
Item = TypeVar("Item")
P = ParamSpec("P")


class StepCalls(NamedTuple):
    """What a coordinator asks of the workers. The answer is a Parcel or a Raised for each call, or one Raised."""

    calls: list[Parcel[Callable[[], Any]]]
    label: str = ""
    slow: bool = False
    may_fail: bool = False


def resume(paused: PausedJob[T], source: Source, runner: Runner) -> T:
    """Finish the job, with `runner` for the steps that it has not run yet."""
    ours, theirs = Pipe()
    with theirs:
        process = WorkerProcess(target=_coordinate, args=[theirs], daemon=True)
        process.start()
    try:
        with ours:
            ours.send((paused, source))
            while isinstance(message := ours.recv(), StepCalls):
                ours.send(_answer(message, runner))
    except (EOFError, ConnectionError):
        process.join()
        raise crashed(process.exitcode or 0) from None
    finally:
        process.kill()
        process.join()
    return cast(T, _unless_raised(message))


def _answer(asked: StepCalls, runner: Runner) -> object:
    step: Callable[[Any], Any] = run_packed
    try:
        return runner.map(step, asked.calls, asked.label, asked.slow, _as_raised if asked.may_fail else None)
    except InspectorError as problem:
        return Raised(problem)


def _as_raised(_: object, problem: WorkerError) -> Raised:
    return Raised(problem)


def _unless_raised(result: Any) -> Any:
    if isinstance(result, Raised):
        raise result.error
    return result


def _coordinate(connection: Any) -> None:
    """Run in the coordinator: receive the job, finish it, and send back its result or its error."""
    prepare_worker()

    def finish() -> None:
        paused, source = connection.recv()
        connection.send(paused.job(source, _ResumingRunner(pickle.loads(paused.results), connection)))

    try:
        run_step(finish, (), {})
    except InspectorError as problem:
        connection.send(Raised(problem))


class _ResumingRunner:
    """Gives the recorded results first, and then asks for the remaining steps to be run."""

    def __init__(self, recorded: list[Any], connection: Any) -> None:
        self._recorded = deque(recorded)
        self._connection = connection

    def run(self, step: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._recorded:
            return cast(T, _unless_raised(self._recorded.popleft()))
        [result] = self._ask(StepCalls([Parcel(partial(step, *args, **kwargs))]))
        return cast(T, result.open())

    def map(
        self,
        step: Callable[[Item], T],
        items: Sequence[Item],
        label: str,
        slow: bool = False,
        failed: Fallback[Item, T] | None = None,
    ) -> list[T]:
        recorded = self._recorded.popleft() if self._recorded else Begun([])
        if not isinstance(recorded, Begun):
            return list(_unless_raised(recorded))
        items = items[len(recorded.results) :]
        results = self._ask(StepCalls([Parcel(partial(step, item)) for item in items], label, slow, bool(failed)))
        return recorded.results + [
            failed(item, cast(WorkerError, result.error)) if failed and isinstance(result, Raised) else result.open()
            for item, result in zip(items, results, strict=True)
        ]

    def _ask(self, calls: StepCalls) -> Any:
        self._connection.send(calls)
        return _unless_raised(self._connection.recv())
