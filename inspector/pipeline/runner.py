"""How a job's steps get run. A job is written once, and runs in one worker or across all of them."""

import pickle
from collections.abc import Callable, Sequence
from typing import Any, Generic, ParamSpec, Protocol, TypeVar, cast

from inspector.model.errors import WorkerError
from inspector.model.source import Source

T = TypeVar("T")
Item = TypeVar("Item")
P = ParamSpec("P")
Fallback = Callable[[Item, WorkerError], T]


class Runner(Protocol):
    """Steps are module-level functions on picklable values. Only a step may open a document.

    Each step runs once, but the job's own code may run twice, the second time on the recorded results of its steps.
    So that code changes nothing on disk, and nothing that a step has returned.
    """

    def run(self, step: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...

    def map(
        self,
        step: Callable[[Item], T],
        items: Sequence[Item],
        label: str,
        slow: bool = False,
        failed: Fallback[Item, T] | None = None,
    ) -> list[T]:
        """Run the step on each item. Documents with `slow` work wait for the others in their batch.

        `failed` gives the result for an item whose worker crashed or ran out of time.
        """
        ...


Job = Callable[[Source, Runner], T]


class InlineRunner:
    """Runs a job's steps in this process, with nothing pickled between them."""

    def run(self, step: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return step(*args, **kwargs)

    def map(
        self,
        step: Callable[[Item], T],
        items: Sequence[Item],
        label: str,
        slow: bool = False,
        failed: Fallback[Item, T] | None = None,
    ) -> list[T]:
        return [step(item) for item in items]


class Parcel(Generic[T]):
    """A large value on its way from one step to another. A process in between handles only its bytes."""

    def __init__(self, value: T | None, packed: bytes | None = None) -> None:
        self._value = value
        self._packed = packed

    def open(self) -> T:
        return cast(T, self._value if self._packed is None else pickle.loads(self._packed))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._packed is None:
            self._value, self._packed = None, pickle.dumps(self._value, pickle.HIGHEST_PROTOCOL)
        return Parcel, (None, self._packed)
