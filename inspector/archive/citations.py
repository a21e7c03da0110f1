"""A book's citation as BibTeX, RIS, CSL-JSON or GB/T 7714."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from inspector.archive.manifest import CitationStyle, Description
from inspector.text.file_titles import HAS_CJK
from inspector.text.people import Name, split_names

BIBTEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
DASH = re.compile(r"\s*[-–—~～]+\s*")
# GB/T 7714 names this many authors, and then says that there are others.
MOST_AUTHORS = 3


class Work(NamedTuple):
    key: str
    title: str
    record: Description
    cited_page: str = ""  # as printed; only GB/T 7714 has a place for it

    def kind(self, article: str, book: str, other: str) -> str:
        return article if self.record.journal else book if self.record.isbn or self.record.publisher else other


def citations(works: Sequence[Work], style: CitationStyle) -> str:
    if style is CitationStyle.CSL_JSON:
        return msgspec.json.format(msgspec.json.encode(list(map(_csl, works)))).decode() + "\n"
    if style is CitationStyle.GBT7714:
        numbers = [f"[{number}] " for number in range(1, len(works) + 1)] if len(works) > 1 else [""] * len(works)
        return "".join([f"{number}{_gbt(work)}\n" for number, work in zip(numbers, works, strict=True)])
    return "\n".join(map(_bibtex if style is CitationStyle.BIBTEX else _ris, works))


def _bibtex(work: Work) -> str:
    record = work.record
    names = [Name(*(part.translate(BIBTEX_ESCAPES) for part in name)) for name in split_names(record.author)]
    plain = {
        "journal": record.journal,
        "publisher": record.publisher,
        "year": record.year,
        "volume": record.volume,
        "number": record.issue,
        "pages": DASH.sub("--", record.page_range),
        "isbn": record.isbn,
    }
    fields = {
        # Braces keep a whole name from being split, and a title's capitals from being lowered.
        "author": " and ".join([name.inverted if name.given else f"{{{name.family}}}" for name in names]),
        "title": f"{{{work.title.translate(BIBTEX_ESCAPES)}}}",
        **{name: value.translate(BIBTEX_ESCAPES) for name, value in plain.items()},
        "doi": re.sub(r"[{}\\]", "", record.doi),
    }
    lines = "".join([f"  {name} = {{{value}}},\n" for name, value in fields.items() if value])
    return f"@{work.kind('article', 'book', 'misc')}{{{work.key},\n{lines}}}\n"


def _ris(work: Work) -> str:
    record = work.record
    first, _, last = DASH.sub("-", record.page_range).partition("-")
    tags = [
        *(("TY", work.kind("JOUR", "BOOK", "GEN")), ("ID", work.key)),
        *(("AU", name.inverted) for name in split_names(record.author)),
        *(("TI", work.title), ("T2", record.journal), ("PB", record.publisher), ("PY", record.year)),
        *(("VL", record.volume), ("IS", record.issue), ("SP", first), ("EP", last)),
        *(("DO", record.doi), ("SN", record.isbn)),
    ]
    return "".join([f"{tag}  - {value}\n" for tag, value in tags if value]) + "ER  - \n"


def _csl(work: Work) -> dict[str, Any]:
    record, year = work.record, work.record.year
    item = {
        "id": work.key,
        "type": work.kind("article-journal", "book", "document"),
        "title": work.title,
        "author": [name._asdict() if name.given else {"literal": name.family} for name in split_names(record.author)],
        "container-title": record.journal,
        "publisher": record.publisher,
        "issued": year and ({"date-parts": [[int(year)]]} if year.isdecimal() else {"literal": year}),
        "volume": record.volume,
        "issue": record.issue,
        "page": DASH.sub("-", record.page_range),
        "DOI": record.doi,
        "ISBN": record.isbn,
    }
    return {name: value for name, value in item.items() if value}


def _gbt(work: Work) -> str:
    record, names = work.record, list(map(_gbt_name, split_names(work.record.author)))
    if len(names) > MOST_AUTHORS:
        names[MOST_AUTHORS:] = ["等" if HAS_CJK.search(names[0]) else "et al"]
    number = record.volume + f"({record.issue})" * bool(record.issue)
    source = ", ".join(filter(None, [record.journal or record.publisher, record.year, record.volume and number]))
    source += "" if record.volume else number
    pages = work.cited_page or DASH.sub("-", record.page_range)
    title = f"{work.title}[{work.kind('J', 'M', 'Z')}]"
    body = ": ".join(filter(None, [". ".join(filter(None, [title, source])), pages]))
    parts = [", ".join(names), body, record.doi and f"DOI:{record.doi}"]
    return " ".join([f"{part.rstrip('.')}." for part in parts if part])


def _gbt_name(name: Name) -> str:
    initials = [part[0].upper() for part in re.findall(r"[^\W\d_]+", name.given)]
    return " ".join([name.family.upper(), *initials]) if initials else name.family
