"""What runs inside a worker."""

import gc
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from inspector.files.content import forget_content
from inspector.files.error_log import logged
from inspector.model.errors import InspectorError, WorkerError
from inspector.model.messages import Message
from inspector.model.source import Source
from inspector.pipeline.runner import InlineRunner, Job, Parcel
from inspector.workers.handover import PausedJob, run_or_pause

__all__ = ["InlineRunner", "run_packed", "run_step", "run_whole_job"]

T = TypeVar("T")

# What a job has made. Python 3.14 has no middle generation, so there it takes a full collection.
RECENT_GENERATIONS = 1 if sys.version_info < (3, 14) else 2


def run_whole_job(job: Job[T], source: Source, most_items: int) -> T | PausedJob[T]:
    """Run the job until it ends or pauses, and then let go of its document."""
    from inspector.pdf.open import forget_pdf

    try:
        return run_or_pause(job, source, most_items)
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
