"""Works out a book's new manifest and files, for an edition that is added, replaced or edited."""

import hashlib
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from inspector.archive.commit import BookChange, checksums_of
from inspector.archive.csv_files import SheetEdits
from inspector.archive.edition_files import readable_json, render_edition
from inspector.archive.editions import AddContext, IncomingFile, Placement
from inspector.archive.file_names import Paths, describe
from inspector.archive.manifest import Edition, Manifest
from inspector.archive.tree import Book, stored_document
from inspector.document.model import Document
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.versions import EXTRACTOR_VERSION

Extraction = tuple[Report, Document]


def settings_digest(settings: Settings) -> str:
    """Changes with any setting that can change the text or the report."""
    parts = settings.thresholds, settings.ocr, settings.cleaning, settings.rules, settings.forensics
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def revise_book(
    context: AddContext, incoming: IncomingFile, placement: Placement, edits: SheetEdits, extraction: Extraction | None
) -> tuple[BookChange, Edition]:
    book, doc_id = placement.book, placement.doc_id
    change = BookChange(Manifest(doc_id=doc_id))
    edition = _edition(context, incoming, placement, edits, extraction)
    paths = Paths(doc_id, edition.label)
    if not context.edited and not edition.raw:
        unmoved = Paths(book.manifest.doc_id, edition.label)
        edition.raw = unmoved.raw(edition.description, edition.file_name, edition.format, book.manifest)
    _rebuild(change, book, edition, extraction)
    change.restore = (
        set(edition.files) | {paths.meta, paths.chapter_index} if context.request.replace else {paths.blocks}
    )
    change.manifest.editions = [
        edition if old is placement.old else adopt_edits(change, book, old, edits) for old in book.manifest.editions
    ] + [edition] * (placement.old is None)
    return change, edition


def adopt_edits(change: BookChange, book: Book, old: Edition, edits: SheetEdits) -> Edition:
    """Applies the meta CSV's edits, and a change of ID, to an edition that is not itself being archived."""
    edition = replace(edits.applied_to(old))
    if edition != old or change.manifest.doc_id != book.manifest.doc_id:
        _rebuild(change, book, edition, None)
    return edition


def _edition(
    context: AddContext, incoming: IncomingFile, placement: Placement, edits: SheetEdits, extraction: Extraction | None
) -> Edition:
    old, choices = placement.old, placement.choices
    if old:  # an edit in the CSV gives way to a later one made through the program
        changes = edits.changes.get(old.label, {}).items()
        choices = replace(choices, **{k: v for k, v in changes if getattr(choices, k) == getattr(old.choices, k)})
    if old and not placement.is_new_content:
        edition = replace(old, choices=choices)
    else:
        assert extraction is not None
        edition = Edition(
            label=placement.label,
            sha256=incoming.sha256,
            size=incoming.size,
            file_name=incoming.name.text,
            source_path=incoming.source_path,
            archived_at=datetime.now(UTC).isoformat(timespec="seconds"),
            found_id=placement.found_id,
            found=describe(incoming.name, extraction[1]),
            choices=replace(choices, chapters=None) if old and old.pages != extraction[0].pages else choices,
            ocr_allowed=context.request.ocr,
        )
    if extraction:
        _record(edition, *extraction)
        edition.extractor_version, edition.read_with = EXTRACTOR_VERSION, settings_digest(context.settings)
        edition.ocr_allowed |= context.request.ocr
    if not context.edited:
        edition.chunk_size = context.settings.archive.chunk_size
    return edition


def _record(edition: Edition, report: Report, document: Document) -> None:
    assert report.facts is not None
    report.path = document.source = edition.file_name  # only the manifest and the meta CSV hold a local path
    edition.format, edition.pages, edition.verdict = document.format, document.page_count, report.verdict
    edition.is_protected = report.facts.structure.needs_password
    edition.hides_text = report.facts.forensics.hides_words or document.hides_words
    edition.routes, edition.doubtful_glyphs = document.routes, document.doubtful_glyphs
    edition.left_out = document.removed


def _rebuild(change: BookChange, book: Book, edition: Edition, extraction: Extraction | None) -> None:
    """Renders the edition into `change`, and records its files in it."""
    old, new = Paths(book.manifest.doc_id, edition.label), Paths(change.manifest.doc_id, edition.label)
    contents = render_edition(
        new.doc_id, edition, extraction[1] if extraction else stored_document(book.folder, edition)
    )
    carried = {}
    if edition.raw:
        raw = f"raw/{new.doc_id}{edition.raw.removeprefix(f'raw/{old.doc_id}')}"
        change.moves[raw], carried[raw], edition.raw = edition.raw, edition.sha256, raw
    if extraction:
        contents[new.report] = readable_json(extraction[0])
    elif old.report in edition.files:
        change.moves[new.report], carried[new.report] = old.report, edition.files[old.report]
    edition.files = dict(sorted((carried | checksums_of(contents)).items()))
    change.contents |= contents
