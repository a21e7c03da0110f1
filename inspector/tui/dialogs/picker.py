"""Chooses files or a folder to put on the list."""

from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input

from inspector.api.workbench.path_input import FolderEntry, dropped_paths, places_in
from inspector.model.errors import InspectorError
from inspector.model.source import display_name
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import key
from inspector.tui.styled import NOTE
from inspector.tui.widgets.cells import Cell, Column
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.file_list import Picking
from inspector.tui.wording.key_labels import Keys


class PlaceTable(RowTable[FolderEntry]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "choose", Keys.CHOOSE, show=True),
        key("right,l", "screen.enter", Keys.ENTER_FOLDER, show=True),
        key("left,h,backspace", "screen.leave", Keys.LEAVE_FOLDER, show=True),
        key("tab", "app.focus('path')", Keys.TYPE_PATH, show=True),
    ]


class Picker(Dialog[list[str]]):
    AUTO_FOCUS = "PlaceTable"

    def __init__(self, heading: str = Picking.TITLE, file_from: Path | None = None) -> None:
        """With `file_from`, it is for one file, and begins in that folder."""
        super().__init__(heading)
        self._wants_file = bool(file_from)
        self._folder = file_from if file_from and file_from.is_dir() else Path.cwd()
        self._table = PlaceTable([], self._cells)

    def compose_body(self) -> ComposeResult:
        yield Input(placeholder=Picking.HINT, id="path", compact=True, select_on_focus=False)
        yield self._table

    def on_mount(self) -> None:
        self._list(self._folder)

    def on_key(self, event: events.Key) -> None:
        """What can only begin a path goes to the box, wherever the focus is."""
        if event.character in ("/", "~", ".") and self._table.has_focus:
            event.stop()
            box = self.query_one(Input)
            self.set_focus(box)
            box.insert_text_at_cursor(event.character)

    def action_enter(self) -> None:
        if (place := self._table.highlighted) and place.is_folder:
            self._list(place.path)

    def action_leave(self) -> None:
        self._list(self._folder.parent)

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        if self._wants_file and event.row.is_folder:
            self.action_enter()
        else:
            self.answer([str(event.row.path)])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.answer(dropped_paths(event.value))
        except InspectorError as problem:
            self.notify(worded(problem), severity="error")

    def _list(self, folder: Path) -> None:
        try:
            places = [FolderEntry(folder, True)] * (not self._wants_file) + places_in(folder)
        except InspectorError as problem:
            self.notify(worded(problem), severity="error")
            return
        came_from, self._folder = FolderEntry(self._folder, True), folder
        self._table.columns = [Column(display_name(folder), share=1)]
        self._table.show(places, places.index(came_from) if came_from in places else 0)

    def _cells(self, place: FolderEntry) -> list[Cell]:
        name = Picking.THIS_FOLDER if place.path == self._folder else display_name(place.path.name)
        return [(f"▸ {name}", NOTE) if place.is_folder else f"  {name}"]
