"""The light and the dark theme, and which of them was used last."""

from contextlib import suppress

from textual.theme import Theme

from inspector.files.folders import data_folder

DARK = "textual-dark"
# Textual's own light theme is grey, and its amber cannot be read on a highlighted row.
LIGHT = Theme(
    "light",
    primary="#0b62c4",
    accent="#c25a00",
    warning="#c27100",
    error="#e0293f",
    success="#1a9a4a",
    foreground="#1c2128",
    background="#ffffff",
    surface="#f3f5f7",
    panel="#e3e8ee",
    dark=False,
)
MARK = "light-theme"


def last_theme() -> str:
    with suppress(OSError):
        if (data_folder() / MARK).exists():
            return LIGHT.name
    return DARK


def remember_theme(name: str) -> None:
    with suppress(OSError):
        if name == LIGHT.name:
            (data_folder() / MARK).touch()
        else:
            (data_folder() / MARK).unlink()
