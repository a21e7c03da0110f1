"""Finds where and when a document was published, in its heads and feet and on its imprint page."""

import re
from collections.abc import Iterator

from inspector.layout.record.passages import FrontPage
from inspector.layout.record.title import Title
from inspector.layout.record.vocabulary import ADDRESS, DATE, JOURNAL, YEAR
from inspector.model.record import Record
from inspector.text.identifiers import checked_isbn

# Of a page's height. Journals put their line within it, and references begin further in.
MARGIN = 0.12
PLAIN = str.maketrans("（）：，；–—−～~", "():,;-----")
_YEAR, _VOLUME, _ISSUE = rf"(?P<year>{YEAR})", r"(?P<volume>\d{1,4})", r"(?: ?\((?P<issue>\d{1,2})\))?"
# Some fonts map the dash to nothing.
_PAGES = rf"(?P<pages>[A-Za-z]?\d+(?:(?: ?- ?| (?=\d+, ?{YEAR}$))[A-Za-z]?\d+)?)"
_JOURNAL = r"^(?:\d+ )?(?:.* / |.* et al\.? )?(?P<journal>[^\d]*?)[ ,.]*"
CITATIONS = [
    re.compile(_JOURNAL + form)
    for form in (
        rf"\({_YEAR}\),? {_VOLUME}{_ISSUE}[:,] ?{_PAGES}",
        rf"{_VOLUME}{_ISSUE},? \({_YEAR}\),? {_PAGES}",
        rf"{_YEAR}[,;] ?{_VOLUME}{_ISSUE}[:,] ?{_PAGES}",
        rf"{_VOLUME}{_ISSUE}[:,] ?{_PAGES}[, ]+\(?{_YEAR}",
    )
]
VOLUME = re.compile(r"\bvol(?:ume|\.)? ?(\d{1,4})\b|第 ?(\d{1,4}) ?卷", re.IGNORECASE)
ISSUE = re.compile(r"\b(?:no\.?|number|issue) ?(\d{1,2})\b|第 ?(\d{1,2}) ?期", re.IGNORECASE)
PAGES = re.compile(r"\b(?:pp\.|pages) ?(\d+ ?- ?\d+)", re.IGNORECASE)
# A Chinese article's number: the journal's ISSN, the year, the issue, the first page and how many there are.
ARTICLE_NUMBER = re.compile(r"\d{4}-\d{3}[\dX] ?\((\d{4})\) ?(\d\d)-(\d{4})-(\d\d)")
DOI = re.compile(r"(?:doi\W{0,3}|doi\.org/|Identifier )(10\.\d{4,9}/[!-~]+)", re.IGNORECASE)
ISBN = re.compile(r"ISBN(?:-1[03])?\W{0,3}((?:97[89][- ]?)?(?:\d[- ]?){9}[\dX])")
COPYRIGHT = re.compile(rf"(?:©|copyright|\(c\))\D{{0,60}}(?:{YEAR} ?[-,] ?)*({YEAR})", re.IGNORECASE)
PUBLISHED = re.compile(
    rf"(?:first )?published\D{{0,20}}(?:\d\d? \D{{3,10}})?({YEAR})"
    rf"|({YEAR})[-\d 年月日]{{0,12}}(?:发布|第 ?[1一] ?版)",
    re.IGNORECASE,
)
PUBLISHER = re.compile(
    r"[Pp]ublished by ((?:[A-Z][\w&'’-]* ?){1,6})"
    r"|^(?:©|Copyright|[\d ])*((?:[A-Z][\w&'’-]*[ -]){1,4}(?:Press|Publishing|Publishers|Verlag))\b"
    r"|^(?:出版发行\W*)?(\w{2,12}出版社)$"
)
IMPRINT = re.compile("©|copyright|ISBN|版[权權]所有|在版[编編]目", re.IGNORECASE)
# Characters. A longer row is a sentence that mentions such things.
LONGEST_ROW = 160


def find_citation(pages: list[FrontPage], title: Title) -> Record:
    margins = [row for page in pages[:3] for row in _rows(page, in_margin=True)]
    # The first page, and a book's front matter. Later pages of a paper cite other works.
    front = [
        page for page in pages if page.number == 1 or page is title.page or (pages[0].is_sparse and _is_imprint(page))
    ]
    rows = [row for page in front for row in _rows(page, in_margin=False)]
    record = _journal_line(margins)
    if number := _first(ARTICLE_NUMBER, rows):
        year, issue, first, count = map(int, number.groups())
        record.year, record.issue = record.year or str(year), record.issue or str(issue)
        record.pages = record.pages or f"{first}-{first + count - 1}"
    record.doi = _doi(margins) or _doi(rows)
    record.isbn = next((isbn for row in rows if (found := ISBN.search(row)) and (isbn := checked_isbn(found[1]))), "")
    record.publisher = _value(PUBLISHER, rows).strip(" .")
    record.year = record.year or _value(PUBLISHED, rows) or _dated(title) or _latest_copyright(rows)
    return record


def _is_imprint(page: FrontPage) -> bool:
    return bool(IMPRINT.search(page.text))


def _rows(page: FrontPage, in_margin: bool) -> Iterator[str]:
    for row in page.rows:
        is_inside = MARGIN * page.height < row.top and row.bottom < (1 - MARGIN / 2) * page.height
        if len(row.text) <= LONGEST_ROW and not (in_margin and is_inside):
            yield row.text.translate(PLAIN)


def _journal_line(rows: list[str]) -> Record:
    record = Record()
    lines = (found for row in rows for form in CITATIONS if (found := form.match(row)))
    # Without a range of pages or a colon, such numbers may be a table's.
    if cited := next(
        (line for line in lines if re.search("[- ]", line["pages"]) or (":" in line[0] and line["journal"])), None
    ):
        fields = {name: (value or "").strip() for name, value in cited.groupdict().items()}
        record = Record(**fields | {"pages": re.sub("[- ]+", "-", fields["pages"])})
    elif volume := _first(VOLUME, rows):
        record.issue, record.pages = _value(ISSUE, rows), _value(PAGES, rows).replace(" ", "")
        if not (record.issue or record.pages or re.search(YEAR, volume.string)):  # one volume of a book
            return record
        record.volume = volume[1] or volume[2]
        record.journal = re.split(r"[|,] *(?:vol|第)|\bvol", volume.string, flags=re.IGNORECASE)[0].strip(" ,|")
        year = re.search(YEAR, volume.string) or next(filter(None, map(DATE.search, rows)), None)
        record.year = "".join(re.findall(YEAR, year[0])[:1]) if year else ""
    else:
        return record
    record.journal = _closed_up(record.journal)
    if not _is_name(record.journal):
        bare = [DATE.sub("", ISSUE.sub("", VOLUME.sub("", row))).strip(" ,|") for row in rows[:8]]
        names = [name for name in map(_closed_up, bare) if _is_name(name)]
        record.journal = next(
            (name for name in names if not name.isascii() and any(map(JOURNAL.search, names))), ""
        ) or next(filter(JOURNAL.search, names), "")
    return record


def _closed_up(name: str) -> str:
    """A Chinese name that is spaced out. In other scripts the gaps between its words are lost, and so is the name."""
    is_spaced = re.fullmatch(r"(?:\w )+\w", name)
    return name if not is_spaced else "" if name.isascii() else name.replace(" ", "")


def _is_name(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 2 and not re.search(r"\d|et al|等", text) and not ADDRESS.search(text)


def _dated(title: Title) -> str:
    """A date that stands by itself on the title's page."""
    dates = [row.text for row in title.page.rows if DATE.fullmatch(row.text)] if title.page else []
    years = {year for date in dates for year in re.findall(YEAR, date)}
    return years.pop() if len(years) == 1 else ""


def _latest_copyright(rows: list[str]) -> str:
    return max((found[1] for row in rows for found in COPYRIGHT.finditer(row)), default="")


def _doi(rows: list[str]) -> str:
    doi = _value(DOI, rows).rstrip(".,;")
    return doi.removesuffix(")") if doi.count(")") > doi.count("(") else doi


def _first(pattern: re.Pattern[str], rows: list[str]) -> re.Match[str] | None:
    return next(filter(None, map(pattern.search, rows)), None)


def _value(pattern: re.Pattern[str], rows: list[str]) -> str:
    """The group that matched in the first row with a match."""
    found = _first(pattern, rows)
    return next(filter(None, found.groups())) if found else ""
