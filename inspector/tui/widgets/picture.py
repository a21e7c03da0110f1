"""A picture, in the terminal's own graphics where it has any, and otherwise in half blocks."""

import asyncio
import io
import logging
import sys
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any

from textual.app import App, SuspendNotSupported
from textual.containers import VerticalScroll

LIBRARY = "textual_image.widget"


class Picture(VerticalScroll):
    def __init__(self) -> None:
        super().__init__(can_focus=False)
        self.png: bytes | None = None

    async def show(self, png: bytes | None) -> None:
        if png == self.png and bool(png) == bool(self.children):
            return
        self.png = png
        widget = await _image_widget(self.app) if png else None
        async with self.batch():
            await self.remove_children()
            if png and widget:
                await self.mount(widget(io.BytesIO(png), classes="image"))


async def _image_widget(app: App[Any]) -> Any:
    """Importing the library asks the terminal what it can draw, which cannot be done while Textual reads the keys.

    Before the app starts, that would double the wait for the list. So the app steps aside for it, once.
    """
    if LIBRARY not in sys.modules:
        for heavy in "numpy", "PIL.PngImagePlugin":
            await asyncio.to_thread(import_module, heavy)
    if LIBRARY not in sys.modules:
        logging.getLogger("textual_image").addHandler(logging.NullHandler())  # a silent terminal is no fault
        with ExitStack() as aside:
            with suppress(SuspendNotSupported):
                aside.enter_context(app.suspend())
            import_module(LIBRARY)
    library = sys.modules[LIBRARY]
    return library.HalfcellImage if app.is_headless else library.Image
