"""A dossier as one HTML file, which loads nothing and runs nothing."""

from base64 import b64encode

from inspector.forensics.dossier_tables import NO_FINDINGS, describe_file, dossier_tables
from inspector.formats.writers.condition_report import findings_list
from inspector.formats.writers.html_page import html_page, html_table, html_text
from inspector.model.dossier import Dossier, HiddenWords, PagePicture
from inspector.translation import tr, translatable, worded

CAUTION = translatable(
    "This report holds hidden and deleted words. It states what was seen, "
    "and does not declare a file forged or safe. Dates are those that a file gives."
)
# In points: the side of the mark for text that is tiny, or off the page.
SMALLEST_MARK = 6


def dossier_html(dossier: Dossier) -> bytes:
    return html_page(tr("Forensics: {path}", path=dossier.path), [_caution(), *_sections(dossier)])


def dossiers_html(dossiers: list[Dossier], unexamined: list[str]) -> bytes:
    """Several files, worst first. `unexamined` has a line for each that could not be."""
    if len(dossiers) == 1 and not unexamined:
        return dossier_html(dossiers[0])
    dossiers = sorted(dossiers, key=lambda dossier: -dossier.condition.rank)
    sections = [
        _caution(),
        html_table((tr("File"), tr("Condition")), [(each.path, worded(each.condition)) for each in dossiers]),
    ]
    sections += [f"<p>{html_text(tr('Not examined: {file}', file=line))}</p>" for line in unexamined]
    for dossier in dossiers:
        sections += [f'<h1 class="file">{html_text(dossier.path)}</h1>', *_sections(dossier)]
    return html_page(tr("Forensics of {count:,} files", count=len(dossiers) + len(unexamined)), sections)


def _caution() -> str:
    return f"<p class=caution>{tr(CAUTION)}</p>"


def _sections(dossier: Dossier) -> list[str]:
    figures = "".join(_figure(picture, dossier.hidden_words) for picture in dossier.pictures)
    condition = f'<span class="condition {dossier.condition}">{html_text(worded(dossier.condition))}</span>'
    tables = dossier_tables(dossier)
    return [
        f"<p>{condition}{tr('; ')}{html_text(describe_file(dossier))}</p>",
        f"<h2>{tr('Findings')}</h2>" + (findings_list(dossier.findings) or f"<p>{tr(NO_FINDINGS)}</p>"),
        *(f"<h2>{html_text(table.title)}</h2>{html_table(table.columns, table.rows)}" for table in tables),
        f'<h2>{tr("Pages")}</h2><div class="pages">{figures}</div>' if figures else "",
    ]


def _figure(picture: PagePicture, hidden: list[HiddenWords]) -> str:
    marks = [_mark(picture, number, words) for number, words in enumerate(hidden, 1) if words.page == picture.page]
    page = tr("Page {page}", page=picture.page)
    image = f'<img alt="{page}" src="data:image/png;base64,{b64encode(picture.png).decode()}">'
    caption = tr("{page}: the numbers are those of the table of hidden text", page=page) if marks else page
    return f"<figure><div>{image}{''.join(marks)}</div><figcaption>{caption}</figcaption></figure>"


def _mark(picture: PagePicture, number: int, words: HiddenWords) -> str:
    x0, y0, x1, y1 = words.box
    left, width = _extent(x0, x1, picture.width)
    top, height = _extent(y0, y1, picture.height)
    place = f"left:{left:.2%};top:{top:.2%};width:{width:.2%};height:{height:.2%}"
    kind = "error" if words.reason.is_redaction else "warning"
    return f'<span class="mark {kind}" style="{place}" title="{html_text(words.text)}"><i>{number}</i></span>'


def _extent(start: float, end: float, whole: float) -> tuple[float, float]:
    """A start and a length as shares of the page. What lies off the page is marked at its edge."""
    start = min(max(start, 0), whole - SMALLEST_MARK)
    return start / whole, max(min(end, whole) - start, SMALLEST_MARK) / whole
