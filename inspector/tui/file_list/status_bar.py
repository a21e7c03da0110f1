"""The lines above the list: where the files come from and go to, progress, and the verdicts and conditions so far."""

from collections.abc import Sequence

from textual.app import RenderResult
from textual.content import Content
from textual.widget import Widget

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.listing import Listing
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.source import display_name
from inspector.translation import worded
from inspector.tui.styled import (
    CONDITION_LOOKS,
    MUTED,
    NOTE,
    STRONG,
    VERDICT_LOOKS,
    WARN,
    meter,
    one_line,
    styled,
    two_sided,
)
from inspector.tui.wording import APP_NAME
from inspector.tui.wording.file_list import Files

METER_WIDTH = 10


class StatusBar(Widget):
    def __init__(self, bench: Workbench, listing: Listing) -> None:
        super().__init__()
        self._bench, self._listing = bench, listing

    def render(self) -> RenderResult:
        width, listing = self.size.width, self._listing
        head = styled((APP_NAME, f"{STRONG} {NOTE}"), "  ", (one_line(display_name(self._places())), MUTED))
        verdicts = [(*VERDICT_LOOKS[each], listing.counts[each], str(each)) for each in Verdict]
        conditions = [(*CONDITION_LOOKS[each], listing.conditions[each], worded(each)) for each in Condition]
        counts = _fitted(verdicts, width), "\n", _fitted(conditions, width)
        return styled(two_sided(head, self._progress(), width), "\n", *counts)

    def _places(self) -> str:
        return f"{', '.join(self._bench.paths[:3])} → {self._bench.library_folder}"

    def _remarks(self) -> Content:
        listing = self._listing
        return styled(
            (Files.STALE.format(count=listing.stale_books) if listing.stale_books else "", WARN),
            (Files.SELECTED.format(count=len(listing.selected)) if listing.selected else "", NOTE),
        )

    def _progress(self) -> Content:
        listing = self._listing
        total = len(listing.entries)
        passed_over = len(self._bench.passed_over)
        remarks = styled((Files.PASSED_OVER.format(count=passed_over) if passed_over else "", MUTED), self._remarks())
        if waiting := listing.counts[None]:
            done = total - waiting
            return styled(remarks, Files.CHECKED.format(done=done, total=total), meter(done / total, METER_WIDTH))
        wording = Files.LISTING if self._bench.scans else Files.ONE if total == 1 else Files.TOTAL
        return styled(remarks, wording.format(count=total))


def _fitted(counts: Sequence[tuple[str, str, int, str]], width: int) -> Content:
    """Each sign with its count and as much of its name as there is room for."""
    for letters in None, 3, 0:
        line = Content("  ").join(
            styled((f"{sign} {count:,}", f"{STRONG} {style}"), (f" {name[:letters]}", style))
            for sign, style, count, name in counts
            if count
        )
        if line.cell_length <= width:
            break
    return line
