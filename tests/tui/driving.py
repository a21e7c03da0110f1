"""Drives the app as a person would. Every wait is for something to be seen, never for a length of time."""

import asyncio
import time
from contextlib import asynccontextmanager
from pathlib import Path

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key, key_to_character

from inspector.api.workbench.bench import Workbench
from inspector.tui.app import InspectorApp
from inspector.workers.processes import start_server

PATIENCE_SECONDS = 90
SAMPLES = Path(__file__).parents[2] / "library"
BOOK = "【R213】The Quiet Archive 安静的档案馆.pdf"


class Person:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.bench = app, pilot, app.bench
        self._told = []  # a toast may be gone before a busy machine gets to look at it
        notify = app.notify
        app.notify = lambda message, **options: (self._told.append(message), notify(message, **options))

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def titles(self):
        return [entry.title for entry in self.app.screen_stack[0].table.rows]

    @property
    def highlighted(self):
        return self.app.screen_stack[0].table.highlighted

    async def until(self, is_so):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            assert time.monotonic() < deadline and self.app.is_running, f"still waiting at:\n{self.text}"
            await asyncio.sleep(0.05)

    async def sees(self, *texts):
        await self.until(lambda: all(map(self.text.__contains__, texts)))

    async def misses(self, text):
        await self.until(lambda: text not in self.text)

    async def is_told(self, text):
        await self.until(
            lambda: any(text in told for told in self._told + [each.message for each in self.app._notifications])
        )
        self._told.clear()
        self.app.clear_notifications()

    async def press(self, *keys):
        """All at once, as a quick typist would. Returns when each has had its first effect."""
        for key in keys:
            name, character = (_character_to_key(key), key) if len(key) == 1 else (key, key_to_character(key))
            self.app.post_message(events.Key(name, character))
        await self.pilot.pause(0)
        await self.until(lambda: self.app.key_queue.is_idle or not self.app.is_running)

    async def opens(self, key, heading):
        """Press a key, and wait for what it brings up."""
        await self.press(key)
        await self.sees(heading)

    async def fill(self, **values):
        """Answer the form that is open."""
        fields = {widget.name: widget for widget in self.app.screen.query("Input, Chooser")}
        for name, value in values.items():
            fields[name].value = value
        await self.press("enter")

    async def clicks(self, text, times=1):
        """On the first place where that text stands."""
        await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if text in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y), times=times)

    async def checks_are_done(self):
        listing = self.bench.listing
        await self.until(lambda: not self.bench.scans and not listing.counts[None])
        first = self.app.screen_stack[0]
        await self.until(lambda: not first._is_filling() and first.table.rows == first.listing.arrangement().shown)
        await self.misses("waiting")
        await self.misses("Checking")

    async def jobs_are_done(self):
        await self.until(lambda: self.bench.queue.jobs and not self.bench.queue.unfinished)


@asynccontextmanager
async def app_on(*paths, size=(160, 48), wait=True, jobs=1, **options):
    start_server()
    bench = Workbench(Path("book_library"), jobs=jobs, **options)
    bench.add([str(path) for path in paths])
    app = InspectorApp(bench)
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            person = Person(app, pilot)
            if wait:
                await person.checks_are_done()
            yield person
    finally:
        bench.close()


@asynccontextmanager
async def document_of(path, tab=None, heading=None, **options):
    async with app_on(path, **options) as person:
        await person.opens("enter", "1 Findings")
        if tab:
            await person.opens(tab, heading)
        yield person
