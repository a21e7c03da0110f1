"""The two lines above the list: where the files come from and go to, the verdicts so far, and progress."""

from textual.app import RenderResult
from textual.content import Content
from textual.widget import Widget

from inspector.api.workbench.bench import Workbench
from inspector.model.diagnosis import Verdict
from inspector.model.source import display_name
from inspector.tui.styled import MUTED, NOTE, STRONG, VERDICT_LOOKS, WARN, meter, one_line, styled
from inspector.tui.wording import APP_NAME
from inspector.tui.wording.file_list import Files

METER_WIDTH = 10


class StatusBar(Widget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench

    def render(self) -> RenderResult:
        width, bench = self.size.width, self._bench
        places = Files.PLACES.format(", ".join(bench.paths[:3]), bench.library_folder)
        head = styled((APP_NAME, f"{STRONG} {NOTE}"), "  ", (one_line(display_name(places)), MUTED))
        progress = self._progress()
        room = max(0, width - progress.cell_length - 2)
        counts = next((line for line in map(self._counts, (None, 3)) if line.cell_length <= width), self._counts(0))
        return styled(head.truncate(room, ellipsis=True, pad=True), "  ", progress, "\n", counts)

    def _progress(self) -> Content:
        listing = self._bench.listing
        total = len(listing.entries)
        passed_over = len(self._bench.passed_over)
        remarks = styled(
            (Files.PASSED_OVER.format(passed_over) if passed_over else "", MUTED),
            (Files.STALE.format(listing.stale_books) if listing.stale_books else "", WARN),
            (Files.SELECTED.format(len(listing.selected)) if listing.selected else "", NOTE),
        )
        if waiting := listing.counts[None]:
            done = total - waiting
            return styled(remarks, Files.CHECKED.format(done, total), meter(done / total, METER_WIDTH))
        wording = Files.LISTING if self._bench.scans else Files.ONE if total == 1 else Files.TOTAL
        return styled(remarks, wording.format(total))

    def _counts(self, letters: int | None) -> Content:
        """With each verdict's name cut to that many letters."""
        counts = self._bench.listing.counts
        parts = [
            styled((f"{sign} {counts[verdict]:,}", f"{STRONG} {style}"), (f" {verdict[:letters]}", style))
            for verdict in Verdict
            for sign, style in [VERDICT_LOOKS[verdict]]
            if counts[verdict]
        ]
        return Content("  ").join(parts)
