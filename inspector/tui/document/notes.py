"""The highlights and comments that readers have left."""

from textual.app import ComposeResult

from inspector.document.model import Comment
from inspector.model.report import Report
from inspector.tui.document.comment_text import comment_text
from inspector.tui.document.tab import Tab
from inspector.tui.navigation import GoToPage
from inspector.tui.styled import MUTED, NOTE
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Notes, Tabs
from inspector.tui.wording.key_labels import Keys


class NotesTab(Tab):
    TITLE = Tabs.NOTES

    def compose_body(self) -> ComposeResult:
        self.table = RowTable(columns(Notes.COLUMNS, "4>", "10", "12", "20+1"), _cells, Keys.GO_TO_PAGE)
        self._details = Prose(id="explanation")
        yield self.table
        yield self._details

    async def load(self, report: Report) -> None:
        self.table.show((await self.text()).comments)
        self.say("" if self.table.rows else Notes.NONE)

    def on_row_table_highlighted(self) -> None:
        if comment := self.table.highlighted:
            self._details.show(comment_text(comment))

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        comment: Comment = event.row
        if comment.page:
            self.post_message(GoToPage(comment.page, {comment.page: [comment.box]} if comment.box else {}))


def _cells(comment: Comment) -> list[Cell]:
    words = " ".join(comment.text.split()) or (Notes.QUOTED.format(words=comment.quoted) if comment.quoted else "")
    return [(str(comment.page or ""), MUTED), (Notes.KINDS[comment.kind], NOTE), comment.author, words]
