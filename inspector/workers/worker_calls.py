"""What runs inside a worker."""

import gc
import sys
from collections.abc import Callable
from ctypes import c_int
from typing import Any, TypeVar

from inspector.files.content import forget_content
from inspector.files.error_log import logged
from inspector.model.errors import InspectorError, WorkerError
from inspector.model.messages import Message
from inspector.model.source import Source
from inspector.pipeline.runner import InlineRunner, Job, Parcel
from inspector.workers.handover import PausedJob, run_or_pause
from inspector.workers.processes import prepare_worker

__all__ = ["InlineRunner", "join_pool", "run_packed", "run_step", "run_whole_job"]

T = TypeVar("T")

# What a job has made. Python 3.14 has no middle generation, so there it takes a full collection.
RECENT_GENERATIONS = 1 if sys.version_info < (3, 14) else 2


_idle_workers = c_int(0)  # in a worker, a count that its pool keeps in shared memory


def join_pool(idle_workers: c_int) -> None:
    global _idle_workers
    _idle_workers = idle_workers
    prepare_worker()


def run_whole_job(job: Job[T], source: Source, most_items: int) -> T | PausedJob[T]:
    """Run the job until it ends or pauses, and then let go of its document."""
    from inspector.pdf.open import forget_pdf

    try:
        return run_or_pause(job, source, most_items, lambda: _idle_workers.value > 0)
    finally:
        forget_pdf()
        forget_content()
        gc.collect(RECENT_GENERATIONS)  # a few cycles hold whole documents, too few objects to set off a collection


def run_packed(call: Parcel[Callable[[], T]]) -> Parcel[T]:
    """Run a step of a resumed job. The process that passes it on unpacks neither the step nor its result."""
    return Parcel(call.open()())


def run_step(step: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any]) -> T:
    """Call the step, and turn any exception into an error of ours, which the caller can unpickle and show."""
    try:
        return step(*args, **kwargs)
    except InspectorError:
        raise
    except MemoryError:
        raise WorkerError(Message.of("out-of-memory", "reading it ran out of memory")) from None
    except Exception as problem:
        raise logged(problem) from None
