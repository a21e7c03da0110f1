"""What differs between two documents: a row for each change, and the highlighted one in its context."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.comparisons import Pair, compare, new_page_path, save_page
from inspector.comparison.results import Comparison, Difference, Side, Span, WordChange
from inspector.comparison.wording import heading_of, place_of, values_of
from inspector.model.errors import InspectorError
from inspector.model.source import display_name
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.dialogs.form import Blank, Form
from inspector.tui.keys import key
from inspector.tui.navigation import ShowDocument
from inspector.tui.styled import (
    ADDED,
    BAD,
    GOOD,
    MUTED,
    NOTE,
    REMOVED,
    STRONG,
    WARN,
    StyledText,
    one_line,
    paragraphs,
    styled,
)
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS, result_of
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.job_line import progress_of
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.dialogs import Comparing
from inspector.tui.wording.document import History
from inspector.tui.wording.key_labels import Keys

OLD, NEW = 0, 1
# In characters. In a row, the old words must leave room for the new.
LONGEST_IN_A_ROW, LONGEST_SHOWN = 16, 4000


class DifferencesDialog(Dialog[None]):
    AUTO_FOCUS = "RowTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("o", f"show_page({OLD})", Keys.OLD_PAGE, show=True),
        key("n", f"show_page({NEW})", Keys.NEW_PAGE, show=True),
        key("x", "swap", Keys.SWAP, show=True),
        key("S", "save", Keys.SAVE_PAGE, show=True),
        key("E", "toggle_exact", Keys.EXACT, show=True),
    ]

    def __init__(self, bench: Workbench, pair: Pair) -> None:
        super().__init__(Comparing.RESULTS)
        self._bench, self._pair = bench, pair
        self._comparison: Comparison | None = None
        self._summary = Prose(id="summary")
        self.table = RowTable(columns(Comparing.COLUMNS, "5>", "5>", "20+1"), _cells)
        self._details = Prose(id="explanation")

    def compose_body(self) -> ComposeResult:
        yield self._summary
        yield self.table
        yield self._details

    def on_mount(self) -> None:
        self._compare(self._pair)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show_page":
            return bool(self._page_on(OLD if parameters == (OLD,) else NEW))
        return action not in ("swap", "save", "toggle_exact") or bool(self._comparison)

    def action_show_page(self, side: int) -> None:
        if (row := self.table.highlighted) and (page := self._page_on(side)):
            words = (row.old, row.new)[side].splitlines()[:1] if isinstance(row, WordChange) else []
            self.post_message(ShowDocument((self._pair.old, self._pair.new)[side], page, words))

    def action_swap(self) -> None:
        self._compare(self._pair.swapped())

    def action_toggle_exact(self) -> None:
        self._compare(self._pair._replace(is_exact=not self._pair.is_exact))

    @work
    async def action_save(self) -> None:
        fields = [Blank("file", Comparing.FILE, Comparing.DEFAULT_FILE)]
        form = Form(Comparing.SAVE, fields, Comparing.SAVE_INTRO, lambda answers: new_page_path(answers["file"]))
        if (comparison := self._comparison) and (answers := await self.app.push_screen_wait(form)):
            try:
                path = new_page_path(answers["file"])
                await result_of(self._bench.ask(lambda _: save_page(comparison, path)), may_stop=False)
                self.notify(History.SAVED.format(path=display_name(path)))
            except InspectorError as problem:
                self.notify(worded(problem), severity="error")

    def on_row_table_chosen(self) -> None:
        self.action_show_page(NEW if self._page_on(NEW) else OLD)

    def on_row_table_highlighted(self) -> None:
        row, comparison = self.table.highlighted, self._comparison
        self._details.show(_row_text(comparison, row) if row and comparison else Content())
        self.refresh_bindings()

    def _page_on(self, side: int) -> int | None:
        """None for an earlier revision, since a document opens as it is now."""
        row = self.table.highlighted
        return (row.old_page, row.new_page)[side] if row and self._pair.revisions[side] is None else None

    @work(exclusive=True)
    async def _compare(self, pair: Pair) -> None:
        self._pair, self._comparison = pair, None
        self.table.show([])
        task, names = compare(self._bench, pair), _names(pair.old.name, pair.new.name)

        def tell_progress() -> None:
            self._summary.show(styled(names, "\n", (progress_of(task), MUTED)))

        tell_progress()
        timer = self.set_interval(SECONDS_BETWEEN_LOOKS, tell_progress)
        try:
            self._comparison = found = await result_of(task)
        except InspectorError as problem:
            self._summary.show(styled(names, "\n", (one_line(worded(problem)), BAD)))
        else:
            self._summary.show(_summary_text(found))
            self.table.show([*found.changes, *found.differences], 0)
        finally:
            timer.stop()
        self.refresh_bindings()


def _names(old: str, new: str) -> Content:
    return styled(("- ", BAD), one_line(old), "\n", ("+ ", GOOD), one_line(new))


def _summary_text(found: Comparison) -> Content:
    return paragraphs(
        _names(worded(found.old.title), worded(found.new.title)),
        styled((worded(found.summary), STRONG)),
        *(styled((f"! {one_line(worded(warning))}", WARN)) for warning in found.warnings),
        styled((Comparing.IGNORED.format(count=found.ignored), MUTED)) if found.ignored else None,
        gap="\n",
    )


def _cells(row: WordChange | Difference) -> list[Cell]:
    if isinstance(row, Difference):
        kind, (old, new) = _kind_of(row), values_of(row)
    else:
        kind, old, new = Comparing.MOVED * row.is_moved, "" if row.is_moved else row.old, row.new
    old, new = (" ".join(words[:LONGEST_SHOWN].split()) for words in (old, new))
    if new and len(old) > LONGEST_IN_A_ROW:
        old = f"{old[:LONGEST_IN_A_ROW]}…"
    between = " → " if old and new else "" if kind else "- " if old else "+ "
    words: list[StyledText] = [(old, BAD), between, (new, GOOD)] if new else [between, (old, BAD)]
    return [(str(row.old_page or ""), MUTED), (str(row.new_page or ""), MUTED), [(kind and f"{kind}  ", NOTE), *words]]


def _kind_of(row: Difference) -> str:
    return " · ".join(filter(None, [heading_of(row.subject), worded(row.fate), row.name]))


def _row_text(found: Comparison, row: WordChange | Difference) -> Content:
    if isinstance(row, Difference):
        heading, (old, new) = _kind_of(row), values_of(row)
        sides = [
            styled((sign, style), one_line(words))
            for sign, style, words in (("- ", BAD, old), ("+ ", GOOD, new))
            if words
        ]
    else:
        heading = Comparing.MOVED * row.is_moved
        sides = [
            styled(("- ", BAD), _in_context(found.old, row.old_span, row.old, REMOVED)),
            styled(("+ ", GOOD), _in_context(found.new, row.new_span, row.new, ADDED)),
        ]
    return paragraphs(styled((one_line(" · ".join(filter(None, [place_of(row), heading]))), MUTED)), *sides, gap="\n")


def _in_context(side: Side, span: Span, words: str, style: str) -> Content:
    before, after = side.around(span)
    if (more := len(words) - LONGEST_SHOWN) > 0:
        words = words[: LONGEST_SHOWN // 2] + Comparing.CUT.format(count=more) + words[-LONGEST_SHOWN // 2 :]
    return styled(before, (words or "‸", style), after)
