"""What runs inside a worker."""

import gc
import os
from collections.abc import Callable
from typing import Any, TypeVar

from inspector.model.errors import InspectorError, WorkerError
from inspector.model.source import Source
from inspector.pipeline.runner import Handover, InlineRunner, Job

__all__ = ["InlineRunner", "run_step", "run_whole_job"]

T = TypeVar("T")


def run_whole_job(job: Job[T], source: Source, most_items: int) -> T | Handover:
    from inspector.files.content import forget_content
    from inspector.pdf.open import forget_pdf

    try:
        return job(source, InlineRunner(most_items))
    except Handover as handover:
        return handover
    finally:
        forget_pdf()
        forget_content()
        gc.collect(1)  # a few cycles hold whole documents, and are too few objects to set off a collection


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
