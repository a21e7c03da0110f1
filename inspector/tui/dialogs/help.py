"""The keys of the screen beneath, the verdicts and the filter language."""

from collections.abc import Iterable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from inspector.model.condition import Condition
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import offered
from inspector.tui.styled import NOTE, STRONG, StyledText, condition_badge, paragraphs, styled, verdict_badge
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.dialogs import Help

TERM_WIDTH = 19


class HelpDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q", "close", show=False)]

    def __init__(self, beneath: Screen[Any]) -> None:
        super().__init__(Help.TITLE)
        self._intro = beneath.HELP or Help.INTRO
        moves = {binding.action for binding in RowTable.BINDINGS if isinstance(binding, Binding) and binding.id}
        actions = sorted(offered(beneath), key=lambda pair: pair[1].binding.action in moves)
        self._keys = [((keys, NOTE), active.binding.tooltip) for keys, active in actions]

    def compose_body(self) -> ComposeResult:
        verdicts = [(verdict_badge(verdict), meaning) for verdict, meaning in Help.VERDICTS.items()]
        conditions = [(condition_badge(each), worded(each.meaning)) for each in Condition]
        filters = [((term, NOTE), meaning) for term, meaning in Help.FILTERS.items()]
        sections = {
            Help.KEYS: self._keys,
            Help.VERDICTS_TITLE: verdicts,
            Help.CONDITIONS_TITLE: conditions,
            Help.FILTERS_TITLE: filters,
        }
        yield Prose(paragraphs(styled(self._intro), *(_section(title, rows) for title, rows in sections.items())))


def _section(title: str, rows: Iterable[tuple[StyledText, str]]) -> Content:
    lines = [styled(styled(term).truncate(TERM_WIDTH, pad=True), meaning) for term, meaning in rows]
    return paragraphs(styled((title, STRONG)), *lines, gap="\n")
