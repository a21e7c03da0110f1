"""Textual's command palette, in the reader's language."""

from textual.command import CommandList, CommandPalette
from textual.widgets.option_list import Option

from inspector.tui.wording.dialogs import Palette


class CommandFinder(CommandPalette):
    def __init__(self) -> None:
        super().__init__(placeholder=Palette.HINT, id="--command-palette")

    def _start_no_matches_countdown(self, search_value: str) -> None:
        """Textual's own words for this cannot be replaced."""
        if search_value:
            self.query_one(CommandList).add_option(Option(Palette.NONE, disabled=True, id=self._NO_MATCHES))
        self._list_visible = bool(search_value)
