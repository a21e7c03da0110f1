"""What the file's name, its Info and its XMP say, beside what the archive records."""

from contextlib import suppress

from msgspec.structs import replace
from rich.cells import cell_len
from textual import work
from textual.app import ComposeResult
from textual.content import Content

from inspector.api.workbench.descriptions import EDITABLE, Statements, statements_of
from inspector.archive.file_names import checked_id
from inspector.formats.writers.fact_sheet import FactTable, fact_tables
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.translation import about, reason_of, translated
from inspector.tui.dialogs.form import Answers, Blank, Form
from inspector.tui.document.tab import Chose, Tab
from inspector.tui.styled import MUTED, NOTE, STRONG, one_line, paragraphs, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Metadata, Tabs
from inspector.tui.wording.key_labels import Keys

MOST_FACT_ROWS = 50
LONGEST_VALUE = 2000
FACT_NAME_WIDTH = 17


class MetadataTab(Tab):
    TITLE = Tabs.METADATA

    def compose_body(self) -> ComposeResult:
        self.table = RowTable(columns(Metadata.COLUMNS, "13", "8+1", "8+1", "8+1", "8+1"), _cells, Keys.EDIT)
        self._details = Prose(id="explanation")
        self._facts = Content()
        yield self.table
        yield self._details

    async def load(self, report: Report) -> None:
        shown = translated("Metadata"), translated("Fonts")  # in the table, and in a tab of their own
        self._facts = paragraphs(*(_facts_text(t) for t in fact_tables(report) if t.title not in shown))
        self.table.show(statements_of(self.opened, None))
        self.say("" if self.table.rows else reason_of(report))
        if self.table.rows and not self.opened.is_archived:
            with suppress(InspectorError):  # a locked or corrupt file has its name and its metadata still
                self.table.show(statements_of(self.opened, await result_of(self.opened.text(), may_stop=False)))

    def on_row_table_highlighted(self) -> None:
        if row := self.table.highlighted:
            lines = [
                styled((about(source, ""), MUTED), one_line(value[:LONGEST_VALUE]))
                for source, value in zip(Metadata.COLUMNS[1:], row[1:], strict=True)
                if value
            ]
            self._details.show(paragraphs(paragraphs(styled((_label(row), STRONG)), *lines, gap="\n"), self._facts))

    @work
    async def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        present = {row.field: row.archive for row in self.table.rows if row.field in EDITABLE}
        fields = [Blank(name, Metadata.FIELDS[name], value) for name, value in present.items()]
        form = Form(Metadata.EDIT, fields, Metadata.EDIT_INTRO, _check_id, first=event.row.field)
        if answers := await self.app.push_screen_wait(form):
            changed = {name: value for name, value in answers.items() if value != present[name]}
            # An ID cannot be empty: clearing it leaves it to the program again.
            changes = changed | ({"doc_id": None} if changed.get("doc_id") == "" else {})
            self.post_message(Chose(replace(self.opened.choices, **changes)))


def _check_id(answers: Answers) -> None:
    if answers["doc_id"]:
        checked_id(answers["doc_id"])


def _label(row: Statements) -> str:
    return Metadata.FIELDS.get(row.field) or one_line(row.field.capitalize())


def _cells(row: Statements) -> list[Cell]:
    return [(_label(row), MUTED), (row.archive, NOTE), row.file_name, row.info, row.xmp]


def _facts_text(table: FactTable) -> Content:
    heading = styled((table.title, STRONG), (f"  {' · '.join(filter(None, table.columns))}", MUTED))
    rows = [
        styled((one_line(first) + " " * max(2, FACT_NAME_WIDTH - cell_len(first)), MUTED), one_line(" · ".join(rest)))
        for first, *rest in table.rows[:MOST_FACT_ROWS]
    ]
    return paragraphs(heading, *rows, styled("…") if len(table.rows) > MOST_FACT_ROWS else None, gap="\n")
