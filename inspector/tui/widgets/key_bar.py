"""The footer of current keys. Textual's own cuts off its end on a narrow screen, and that is where Help stands."""

from textual import events
from textual.app import RenderResult
from textual.binding import ActiveBinding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from inspector.tui.keys import OURS
from inspector.tui.styled import KEY, styled

GAP = "  "


class KeyBar(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> RenderResult:
        shown: dict[str, ActiveBinding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show and active.binding.id == OURS:
                shown.setdefault(active.binding.description, active)
        lasting = [active for active in shown.values() if active.binding.action in ("help", "quit", "close")]
        others = [self._item(active) for active in shown.values() if active not in lasting]
        right = Content(GAP).join(map(self._item, lasting))
        room = self.size.width - right.cell_length
        while others and Content(GAP).join(others).cell_length + len(GAP) > room:
            others.pop()
        return Content(GAP).join(others).truncate(room, pad=True) + right

    def on_click(self, event: events.Click) -> None:
        if pressed := event.style.meta.get("key"):
            self.app.simulate_key(pressed)

    def _item(self, active: ActiveBinding) -> Content:
        item = styled((self.app.get_key_display(active.binding), KEY), " ", active.binding.description)
        return item.stylize(Style.from_meta({"key": active.binding.key}))
