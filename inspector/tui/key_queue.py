"""Keys take turns.

Textual hands each key to whatever has the focus as it arrives, before the key ahead has had its effect. Typed
quickly, or over a slow link, `/quiet` would quit, and the letters of a password would act as commands.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

# A widget that is removed never answers.
LONGEST_WAIT_SECONDS = 1.0


class KeyQueue:
    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._keys: deque[events.Event] = deque()
        self._serving: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        return not self._serving or self._serving.done()

    def add(self, key: events.Event) -> None:
        self._keys.append(key)
        if self.is_idle:
            self._serving = asyncio.create_task(self._serve())

    async def _serve(self) -> None:
        while self._keys and self._app.is_running:
            self._app.call_later(self._deliver, self._keys.popleft())
            await _caught_up(self._app)
            settled = None
            while self._app.screen_stack and settled != (now := (self._app.screen, self._app.focused)):
                settled = now
                for node in (now[1] or now[0]).ancestors_with_self:
                    await _caught_up(node)
                await _caught_up(now[0])


async def _caught_up(node: MessagePump) -> None:
    done = asyncio.Event()
    if node.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), LONGEST_WAIT_SECONDS)
