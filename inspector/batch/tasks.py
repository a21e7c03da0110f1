"""What runs inside a worker."""

import os
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar

from inspector.model.errors import InspectorError, WorkerError
from inspector.model.source import Source
from inspector.pipeline.runner import Job

T = TypeVar("T")
Item = TypeVar("Item")
P = ParamSpec("P")


class Handover(BaseException):
    """The job has more work than one worker should do alone. No `except Exception` may stop this."""

    def __init__(self, is_slow: bool) -> None:
        super().__init__(is_slow)
        self.is_slow = is_slow


class InlineRunner:
    """Runs a job's steps in this process, with nothing pickled between them."""

    def __init__(self, most_items: int | None = None) -> None:
        self._most_items = most_items

    def run(self, step: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return step(*args, **kwargs)

    def map(self, step: Callable[[Item], T], items: Sequence[Item], label: str, slow: bool = False) -> list[T]:
        if self._most_items is not None and len(items) > (0 if slow else self._most_items):
            raise Handover(slow)
        return [step(item) for item in items]


def run_whole_job(job: Job[T], source: Source, most_items: int) -> T | Handover:
    from inspector.files.content import forget_content
    from inspector.pdf.opening import forget_pdf

    try:
        return job(source, InlineRunner(most_items))
    except Handover as handover:
        return handover
    finally:
        forget_pdf()
        forget_content()


def run_step(step: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any]) -> T:
    """Whatever goes wrong leaves the worker as an error of ours, which the caller can unpickle and show."""
    try:
        return step(*args, **kwargs)
    except InspectorError:
        raise
    except MemoryError:
        raise WorkerError("reading it ran out of memory") from None
    except Exception as problem:
        if os.environ.get("INSPECTOR_DEBUG"):
            import traceback

            traceback.print_exc()
        detail = " ".join(str(problem).split())[:200]
        raise WorkerError(f"reading it failed with {type(problem).__name__}: {detail}") from None
