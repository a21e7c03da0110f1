"""The two lines above a document: which file it is, and its tabs."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.app import RenderResult
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget

from inspector.api.workbench.entries import Entry, Shelf
from inspector.tui.styled import KEY, MUTED, NOTE, SHELF_LOOKS, STRONG, condition_badge, one_line, styled, verdict_badge
from inspector.tui.wording.file_list import Files


class Heading(Widget):
    ALLOW_SELECT = False

    @dataclass
    class TabClicked(Message):
        index: int

    def __init__(self, entry: Entry, titles: Sequence[str]) -> None:
        super().__init__()
        self._entry = entry
        self._titles = titles
        self.active = 0

    def render(self) -> RenderResult:
        entry = self._entry
        sign, style = SHELF_LOOKS[entry.shelf]
        shelf = "" if entry.shelf is Shelf.NO else f"  {sign} {Files.SHELVES[entry.shelf]}"
        verdict = verdict_badge(entry.verdict) if entry.verdict else (Files.WAITING, MUTED)
        condition = styled("  ", condition_badge(entry.condition)) if entry.condition else ""
        state = styled("  ", verdict, condition, (shelf, style))
        doc_id = f"{one_line(entry.doc_id)} " if entry.doc_id not in ("", entry.title) else ""
        name = styled(" ", (doc_id, f"{STRONG} {NOTE}"), (one_line(entry.title), STRONG))
        room = max(0, self.size.width - state.cell_length - 1)
        return styled(
            name.truncate(room, ellipsis=True, pad=True), state, "\n", *map(self._tab, range(len(self._titles)))
        )

    def on_click(self, event: events.Click) -> None:
        if (index := event.style.meta.get("tab")) is not None:
            self.post_message(self.TabClicked(index))

    def _tab(self, index: int) -> Content:
        is_roomy = sum(cell_len(title) + len(" 1  ") for title in self._titles) <= self.size.width
        number, title = f"{' ' * is_roomy}{index + 1} ", self._titles[index] + " " * is_roomy
        if index == self.active:
            tab = styled((number + title, "bold $block-cursor-foreground on $block-cursor-background"))
        else:
            tab = styled((number, KEY), title)
        return Content(" " * (not is_roomy)) + tab.stylize(Style.from_meta({"tab": index}))
