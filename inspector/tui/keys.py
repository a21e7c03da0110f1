"""A key is declared once, by the widget that answers it. The footer, the help and the palette all read that."""

from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import App, SystemCommand
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen

from inspector.tui.wording.key_labels import Label

OURS = "inspector"


def key(keys: str, action: str, label: Label, show: bool = False, display: str | None = None) -> Binding:
    display = "enter" if keys.startswith("enter") else display  # its sign is too small to read
    return Binding(keys, action, label.short, show=show, key_display=display, tooltip=label.long, id=OURS)


def offered(screen: Screen[Any]) -> list[tuple[str, ActiveBinding]]:
    """What can be done on the screen now, each with all its keys."""
    by_action: dict[str, list[ActiveBinding]] = {}
    for active in screen.active_bindings.values():
        if active.binding.id == OURS and active.enabled and active.binding.tooltip:
            by_action.setdefault(active.binding.tooltip, []).append(active)
    return [(" ".join(_name(screen.app, active.binding) for active in same), same[0]) for same in by_action.values()]


def _name(app: App[Any], binding: Binding) -> str:
    return binding.key if binding.key == "enter" else app.get_key_display(replace(binding, key_display=None))


def commands(app: App[Any], screen: Screen[Any]) -> list[SystemCommand]:
    return [
        SystemCommand(
            f"{binding.description}  ({keys})", binding.tooltip, partial(app.run_action, binding.action, node)
        )
        for keys, (node, binding, *_) in offered(screen)
    ]
