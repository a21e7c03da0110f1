"""Follows references through a PDF's objects, and shows their decoded streams."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from inspector.api.forensics import object_job
from inspector.api.workbench.open_document import OpenDocument
from inspector.model.dossier import PdfObject, Reference
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import key
from inspector.tui.styled import BAD, MUTED, NOTE, STRONG, one_line, paragraphs, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Objects
from inspector.tui.wording.key_labels import Keys

TRAILER = 0
STEPS_SHOWN = 6
# Laying out more would hold up the screen.
LONGEST_STREAM_SHOWN = 32_000


class ObjectBrowser(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("backspace,left,h", "back", Keys.BACK_UP, show=True, display="←"),
        key("tab", "app.focus_next", Keys.OTHER_PANE, show=True),
    ]

    def __init__(self, opened: OpenDocument, evidence: Sequence[int]) -> None:
        """Begins at the first object of a finding's `evidence`; the trailer lists them all."""
        super().__init__(Objects.TITLE)
        self._opened = opened
        self._evidence = [Reference(Objects.EVIDENCE, number) for number in evidence if number]
        self.trail = [TRAILER, *(reference.number for reference in self._evidence[:1])]
        self._places = [0] * len(self.trail)
        self._crumbs = Static(id="caption")
        self.table = RowTable(columns(Objects.COLUMNS, "10+1", "7>"), _cells, Keys.FOLLOW)
        self._source = Prose(id="source")

    def compose_body(self) -> ComposeResult:
        yield self._crumbs
        yield Horizontal(self.table, self._source)

    def on_mount(self) -> None:
        self._load()

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        self._places[-1:] = self.table.place, 0
        self.trail.append(event.row.number)
        self._load()

    def action_back(self) -> None:
        if len(self.trail) > 1:
            del self.trail[-1], self._places[-1]
            self._load()

    @work(exclusive=True)
    async def _load(self) -> None:
        number = self.trail[-1]
        steps = [Objects.NAME.format(number=step) if step else Objects.TRAILER for step in self.trail[-STEPS_SHOWN:]]
        self._crumbs.update(styled(("".join(f"{step} › " for step in steps[:-1]), MUTED), (steps[-1], STRONG)))
        self.table.show([])
        try:
            found = await result_of(self._opened.run(object_job(self._opened.bench.settings, number)), may_stop=False)
        except InspectorError as problem:
            self._source.show(styled((one_line(worded(problem)), BAD)))
        else:
            self.table.show(found.references + (self._evidence if number == TRAILER else []), self._places[-1])
            self._source.show(_object_text(found))


def _cells(reference: Reference) -> list[Cell]:
    return [reference.path, (str(reference.number), NOTE)]


def _object_text(found: PdfObject) -> Content:
    parts = [styled(found.source[:LONGEST_STREAM_SHOWN]), styled((one_line(found.problem), BAD))]
    if found.stream is not None:
        text = found.stream[:LONGEST_STREAM_SHOWN].decode(errors="backslashreplace").replace("\r\n", "\n")
        is_cut = found.is_cut or len(found.stream) > LONGEST_STREAM_SHOWN
        heading = Objects.STREAM_START if is_cut else Objects.STREAM
        parts.append(styled((heading, f"{STRONG} {NOTE}"), "\n", text.replace("\r", "\n")))
    return paragraphs(*parts)
