"""The frame of our HTML reports: one file that loads nothing and runs nothing."""

from collections.abc import Iterable
from datetime import datetime
from html import escape
from importlib.resources import files

from inspector import __version__
from inspector.formats.writers.terminal import printable
from inspector.translation import language

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def html_page(title: str, sections: Iterable[str]) -> bytes:
    """A page with the title, today's date, our version and the sections, which are HTML."""
    style = files(__package__).joinpath("html_page.css").read_text("utf-8")
    made = f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}, Archive Inspector {__version__}"
    parts = [
        f'<!doctype html><html lang="{language()}"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{html_text(title)}</title><style>{style}</style></head><body>",
        f'<h1>{html_text(title)}</h1><p class="muted">{made}</p>',
        *sections,
        "</body></html>\n",
    ]
    return "\n".join(parts).encode()


def html_text(text: object) -> str:
    return escape(printable(str(text)))


def html_table(columns: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are plain text. Columns with no names get no header."""
    header = _row("th", names) if any(names := list(columns)) else ""
    return "\n".join([f"<table>{header}", *(_row("td", row) for row in rows), "</table>"])


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{html_text(cell)}</{tag}>" for cell in cells) + "</tr>"
