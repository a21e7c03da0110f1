"""Who says what about a book's ID, titles and author."""

from typing import NamedTuple

from inspector.api.workbench.opened import OpenDocument
from inspector.language.names import split_languages

EDITABLE = ("doc_id", "title_en", "title_zh", "author")  # fields of `Choices`


class Statements(NamedTuple):
    field: str
    archive: str
    file_name: str
    info: str
    xmp: str


def statements_of(opened: OpenDocument) -> list[Statements]:
    """The editable fields first. Before the book is archived, the archive has only what the person has typed."""
    if not (facts := opened.report and opened.report.facts):
        return []
    archive = {name: getattr(opened.choices, name) or "" for name in EDITABLE}
    if held := opened.bench.holdings.get(opened.entry.sha256 or ""):
        edition = opened.bench.library.book(held.doc_id).edition(held.edition)
        archive = {name: getattr(edition and edition.description, name, "") for name in EDITABLE}
        archive["doc_id"] = held.doc_id
    named = {name: getattr(facts.name, name) for name in EDITABLE}
    sources = archive, named, _with_titles(facts.metadata.info), _with_titles(facts.metadata.xmp)
    fields = dict.fromkeys(field for source in sources for field in source)
    return [Statements(field, *(source.get(field, "") for source in sources)) for field in fields]


def _with_titles(metadata: dict[str, str]) -> dict[str, str]:
    others = dict(metadata)
    english, chinese = split_languages(others.pop("title", ""))
    return {"title_en": english, "title_zh": chinese} | others
