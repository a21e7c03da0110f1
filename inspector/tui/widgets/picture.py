"""A picture, in the terminal's own graphics where it has any, and otherwise in half blocks."""

import asyncio
import io

from textual.containers import VerticalScroll

from inspector.tui.terminal_graphics import GRAPHICS


class Picture(VerticalScroll):
    def __init__(self) -> None:
        super().__init__(can_focus=False)
        self.png: bytes | None = None

    async def show(self, png: bytes | None) -> None:
        if png == self.png and bool(png) == bool(self.children):
            return
        self.png = png
        widget = await asyncio.to_thread(GRAPHICS.image_widget) if png else None
        async with self.batch():
            await self.remove_children()
            if png and widget:
                await self.mount(widget(io.BytesIO(png), classes="image"))
