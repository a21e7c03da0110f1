"""Who says what about a book's ID and bibliographic record."""

from typing import NamedTuple

from msgspec.structs import asdict

from inspector.api.workbench.open_document import OpenDocument
from inspector.archive.file_names import describe
from inspector.archive.manifest import Description
from inspector.document.model import Document
from inspector.text.file_titles import split_languages

EDITABLE = ("doc_id", *Description.__struct_fields__)  # fields of `Choices`


class Statements(NamedTuple):
    field: str
    archive: str
    file_name: str
    info: str
    xmp: str


def statements_of(opened: OpenDocument, text: Document | None) -> list[Statements]:
    """The editable fields first. Before the book is archived, the archive's are what it would record.

    That depends on the `text`, and is a first guess without it.
    """
    if not (facts := opened.report and opened.report.facts):
        return []
    declared = Document("", facts.format, [], title=facts.metadata.get("title"), author=facts.metadata.get("author"))
    doc_id, found = facts.name.doc_id, describe(facts.name, text or declared)
    if held := opened.bench.holdings.get(opened.entry.sha256 or ""):
        edition = opened.bench.library.book(held.doc_id).edition(held.edition)
        doc_id, found = held.doc_id, edition.found if edition else found
    chosen = {name: value for name in EDITABLE if (value := getattr(opened.choices, name)) is not None}
    archive = {"doc_id": doc_id} | asdict(found) | chosen
    named = {name: getattr(facts.name, name, "") for name in EDITABLE}
    sources = archive, named, _with_titles(facts.metadata.info), _with_titles(facts.metadata.xmp)
    fields = dict.fromkeys(field for source in sources for field in source)
    return [Statements(field, *(source.get(field, "") for source in sources)) for field in fields]


def _with_titles(metadata: dict[str, str]) -> dict[str, str]:
    others = dict(metadata)
    english, chinese = split_languages(others.pop("title", ""))
    return {"title_en": english, "title_zh": chinese} | others
