"""The whole book at a glance: a sign for each page, or for the worst of a few."""

from collections.abc import Sequence

from textual import events
from textual.app import RenderResult
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from inspector.api.workbench.pages import PageState
from inspector.model.diagnosis import PageKind
from inspector.model.page import Route
from inspector.tui.navigation import GoToPage
from inspector.tui.styled import BAD, GOOD, MUTED, NOTE, WARN, styled
from inspector.tui.wording.document import Pages

BLANK, TROUBLE = "blank", "trouble"
# From the mildest to the worst.
LOOKS: dict[str, tuple[str, str]] = {
    BLANK: ("·", MUTED),
    Route.TEXT: ("▪", GOOD),
    TROUBLE: ("!", BAD),
    Route.PDFMINER: ("M", NOTE),
    Route.REPAIR: ("R", NOTE),
    Route.OCR: ("O", WARN),
    Route.UNREAD: ("?", BAD),
}
RANKS = {name: rank for rank, name in enumerate(LOOKS)}
SCREEN_ROWS_FOR_ONE_OF_THE_MAP = 10


class PageMap(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._page = 1

    def show(self, states: Sequence[PageState]) -> None:
        self._names = [_name(state) for state in states]
        self.display = bool(states)
        self.refresh(layout=True)

    def point_at(self, page: int) -> None:
        self._page = page
        self.refresh()

    def legend(self) -> Content:
        present = set(self._names)
        return Content("  ").join(
            styled(LOOKS[name], (f" {Pages.LEGEND[name]}", MUTED)) for name in LOOKS if name in present
        )

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return -(-len(self._names) // (max(1, width) * self._pages_in_a_cell(width)))

    def render(self) -> RenderResult:
        width, step = max(1, self.size.width), self._pages_in_a_cell(self.size.width)
        cells = [
            LOOKS[max(self._names[at : at + step], key=RANKS.__getitem__)] for at in range(0, len(self._names), step)
        ]
        if (here := (self._page - 1) // step) < len(cells):
            cells[here] = cells[here][0], f"{cells[here][1]} bold reverse"
        return Content("\n").join(styled(*cells[at : at + width]) for at in range(0, len(cells), width))

    def on_click(self, event: events.Click) -> None:
        if at := event.get_content_offset(self):
            self.post_message(GoToPage((at.y * self.size.width + at.x) * self._pages_in_a_cell(self.size.width) + 1))

    def _pages_in_a_cell(self, width: int) -> int:
        cells = max(1, width) * max(1, self.app.size.height // SCREEN_ROWS_FOR_ONE_OF_THE_MAP)
        return max(1, -(-len(self._names) // cells))


def _name(state: PageState) -> str:
    if state.route is not Route.TEXT:
        return state.route
    return TROUBLE if state.rules else BLANK if state.kind in (PageKind.BLANK, PageKind.PICTURE) else Route.TEXT
