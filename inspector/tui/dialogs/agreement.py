"""How far a person's reviews agree with a triage, and what other thresholds would have given."""

from textual import work
from textual.app import ComposeResult

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.stores import agreement_table
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.styled import BAD, MUTED, one_line, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.cells import columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.dialogs import Triaging


class AgreementDialog(Dialog[None]):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(Triaging.TITLE)
        self._bench = bench
        self._table: RowTable[tuple[str, ...]] = RowTable(
            columns(Triaging.COLUMNS, "20+1", "12>", "5>", "10>", "12>"), lambda row: row
        )
        self._remark = Prose(id="remark", can_focus=False)

    def compose_body(self) -> ComposeResult:
        yield self._table
        yield self._remark

    @work
    async def on_mount(self) -> None:
        try:
            rows = await result_of(self._bench.ask(lambda _: agreement_table(self._bench.stores[-1])))
        except InspectorError as problem:
            self._remark.show(styled((one_line(worded(problem)), BAD)))
        else:
            self._table.show(rows)
            self._remark.show(styled((Triaging.EXPLANATION if rows else Triaging.NO_REVIEWS, MUTED)))
