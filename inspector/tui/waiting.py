"""Waits for the workbench's tasks without holding up the screen."""

import asyncio
from typing import TypeVar

from inspector.api.workbench.tasks import Task

T = TypeVar("T")

# How often the screen looks at work that is under way.
SECONDS_BETWEEN_LOOKS = 0.15


async def result_of(task: Task[T], may_stop: bool = True) -> T:
    """Raises the task's `InspectorError`. When the waiting is given up, so is the task, if it `may_stop`."""
    future = asyncio.wrap_future(task.future)
    future.add_done_callback(lambda done: done.cancelled() or done.exception())  # or asyncio would log it as lost
    try:
        return await asyncio.shield(future)
    finally:
        if may_stop and not task.future.done():
            task.cancel()
