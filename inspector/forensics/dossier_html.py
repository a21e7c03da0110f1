"""A dossier as one HTML file, which loads nothing and runs nothing."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from inspector.forensics.dossier_tables import NO_FINDINGS, describe_file, dossier_tables
from inspector.formats.writers.fact_sheet import FactTable
from inspector.formats.writers.terminal import printable
from inspector.model.dossier import Dossier, HiddenWords, PagePicture
from inspector.model.page_ranges import format_page_ranges

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
CAUTION = (
    "This report holds the file's hidden and deleted words. It states what was seen, "
    "and does not declare the file forged or safe. Dates are those that the file gives."
)
# In points: the side of the mark for text that is tiny, or off the page.
SMALLEST_MARK = 6


def dossier_html(dossier: Dossier) -> bytes:
    style = files(__package__).joinpath("dossier.css").read_text("utf-8")
    figures = "".join(_figure(picture, dossier.hidden_words) for picture in dossier.pictures)
    parts = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Forensics: {_text(dossier.path)}</title><style>{style}</style></head><body>",
        f"<h1>{_text(dossier.path)}</h1><p>{_text(describe_file(dossier))}</p>",
        f'<p class="caution">{CAUTION}</p>',
        f"<h2>Findings</h2>{_findings(dossier)}",
        *map(_table, dossier_tables(dossier)),
        f'<h2>Pages</h2><div class="pages">{figures}</div>' if figures else "",
        "</body></html>\n",
    ]
    return "\n".join(parts).encode()


def _text(text: str) -> str:
    return escape(printable(text))


def _findings(dossier: Dossier) -> str:
    items = []
    for finding in dossier.findings:
        pages = f" (p. {format_page_ranges(finding.pages)})" if finding.pages else ""
        items.append(
            f'<li class="{finding.severity}"><b>{finding.severity} {_text(finding.rule)}</b> '
            f"{_text(finding.message)}{pages}</li>"
        )
    return f"<ul>{''.join(items)}</ul>" if items else f"<p>{NO_FINDINGS}</p>"


def _table(table: FactTable) -> str:
    rows = "\n".join(_row("td", row) for row in table.rows)
    return f"<h2>{table.title}</h2><table>{_row('th', table.columns)}{rows}</table>"


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"


def _figure(picture: PagePicture, hidden: list[HiddenWords]) -> str:
    marks = [_mark(picture, number, words) for number, words in enumerate(hidden, 1) if words.page == picture.page]
    image = f'<img alt="Page {picture.page}" src="data:image/png;base64,{b64encode(picture.png).decode()}">'
    caption = f"Page {picture.page}" + (": the numbers are those of the table of hidden text" if marks else "")
    return f"<figure><div>{image}{''.join(marks)}</div><figcaption>{caption}</figcaption></figure>"


def _mark(picture: PagePicture, number: int, words: HiddenWords) -> str:
    x0, y0, x1, y1 = words.box
    left, width = _extent(x0, x1, picture.width)
    top, height = _extent(y0, y1, picture.height)
    place = f"left:{left:.2%};top:{top:.2%};width:{width:.2%};height:{height:.2%}"
    kind = "error" if words.reason.is_redaction else "warning"
    return f'<span class="mark {kind}" style="{place}" title="{_text(words.text)}"><i>{number}</i></span>'


def _extent(start: float, end: float, whole: float) -> tuple[float, float]:
    """A start and a length as shares of the page. What lies off the page is marked at its edge."""
    start = min(max(start, 0), whole - SMALLEST_MARK)
    return start / whole, max(min(end, whole) - start, SMALLEST_MARK) / whole
