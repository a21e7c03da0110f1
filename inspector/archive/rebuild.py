"""Works out a book's new manifest and files, for an edition that is added, replaced or edited."""

import hashlib
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from inspector.archive.commit import BookChange, checksums_of
from inspector.archive.csv_files import SheetEdits
from inspector.archive.edition_files import readable_json, render_edition, with_own_figures
from inspector.archive.editions import AddContext, IncomingFile, Placement
from inspector.archive.file_names import FIGURES, Paths, describe
from inspector.archive.manifest import Edition, FormerOriginal
from inspector.archive.tree import Book, stored_document
from inspector.document.masking import masked
from inspector.document.model import Document
from inspector.files.reviews import load_withdrawals, review_of
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.model.review import Review, now
from inspector.model.settings import Settings
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.pipeline.sketch_step import sketch_document
from inspector.text.file_titles import parse_file_name
from inspector.text.secrets import Secrets

if TYPE_CHECKING:
    from inspector.pipeline.check import Examined

Extraction = tuple[Report, Document, bytes | None]  # the last is the mended copy


def settings_digest(settings: Settings) -> str:
    """Changes with any setting that can change the text or the report."""
    parts = settings.thresholds, settings.ocr, settings.cleaning, settings.rules, settings.forensics
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def latest_review(edition: Edition) -> Review | None:
    """The book's own review, unless this user has since changed or withdrawn it."""
    ours, theirs = edition.review, review_of(edition.sha256)
    with suppress(InspectorError):  # a data folder that cannot be read stops no book
        if ours and not theirs and load_withdrawals().get(edition.sha256, "") >= ours.at:
            return None
    return theirs if theirs and (not ours or theirs.at >= ours.at) else ours


def revise_book(
    context: AddContext,
    incoming: IncomingFile,
    placement: Placement,
    edits: SheetEdits,
    examined: "Examined | None",
    is_bytes_only: bool,
    mended: bytes | None,
) -> tuple[BookChange, Edition]:
    book, old = placement.book, placement.old
    change = BookChange.of(book, placement.doc_id, edits)
    edition = _edition(context, incoming, placement, edits, examined.redacted if examined else Secrets())
    extraction = None
    if examined:
        extraction = examined.report, with_own_figures(examined.document.open(), edition.label), mended
        _enter_findings(edition, context, *extraction[:2])
        edition.is_bytes_only, change.read = is_bytes_only, edition.sha256
        # An older version may have let hidden words into these.
        edition.choices = replace(edition.choices, chapters=masked(edition.choices.chapters, examined.secrets))
    if old and placement.is_new_content:
        edition.choices = replace(edition.choices, chapters=None) if old.pages != edition.pages else edition.choices
        change.manifest.replaced.append(FormerOriginal(old.label, old.sha256, old.size, old.accessions, ""))
        change.replaced_raw = old.raw
    held_at = edition.raw
    if (not context.edited and not held_at) or (examined and examined.secrets.are_in(PurePosixPath(held_at).stem)):
        unmoved = Paths(book.manifest.doc_id, edition.label)
        edition.raw = unmoved.raw(edition.description, edition.file_name, edition.format, book.manifest)
    _rebuild(change, book, edition, extraction, held_at or edition.raw)
    if context.request.replace:
        paths = Paths(placement.doc_id)
        change.restore = set(edition.files) | {paths.meta, paths.chapter_index}
    change.manifest.editions = [
        edition if each is old else adopt_edits(change, book, each, edits) for each in book.manifest.editions
    ] + [edition] * (old is None)
    return change, edition


def adopt_edits(change: BookChange, book: Book, old: Edition, edits: SheetEdits) -> Edition:
    """Applies the meta CSV's edits, and a change of ID, to an edition that is not itself being archived."""
    edition = replace(edits.applied_to(old))
    if edition != old or change.manifest.doc_id != book.manifest.doc_id:
        _rebuild(change, book, edition, None, edition.raw)
    return edition


def _edition(
    context: AddContext, incoming: IncomingFile, placement: Placement, edits: SheetEdits, redacted: Secrets
) -> Edition:
    """The edition with its choices, its review and the names that it came under."""
    old, choices = placement.old, placement.choices
    if old:  # an edit in the CSV gives way to a later one made through the program
        changes = edits.changes.get(old.label, {}).items()
        choices = replace(choices, **{k: v for k, v in changes if getattr(choices, k) == getattr(old.choices, k)})
    if old and not placement.is_new_content:
        edition = replace(old, choices=choices)
    else:
        edition = Edition(
            label=placement.label,
            sha256=incoming.sha256,
            size=incoming.size,
            file_name=incoming.name.text,
            source_path=incoming.source_path,
            archived_at=now(),
            found_id=placement.found_id,
            found=describe(incoming.name, None),
            choices=choices,
            ocr_allowed=context.request.ocr,
        )
    accessions = edition.accessions + ([placement.accession] if placement.accession else [])
    edition.accessions = [replace(each, path=_masked_name(each.path, redacted)) for each in accessions]
    edition.file_name, edition.review = _masked_name(edition.file_name, redacted), latest_review(edition)
    if not context.edited:
        edition.chunk_size = context.settings.archive.chunk_size
    return edition


def _masked_name(path: str, secrets: Secrets) -> str:
    suffix = PurePosixPath(path).suffix
    return secrets.masked(path.removesuffix(suffix)) + suffix


def _enter_findings(edition: Edition, context: AddContext, report: Report, document: Document) -> None:
    """Enters in the edition what reading its original has shown."""
    assert report.facts is not None
    report.path = document.source = edition.file_name  # only the manifest and the meta CSV hold a local path
    edition.found = describe(parse_file_name(edition.file_name, context.settings.names.id_pattern), document)
    edition.format, edition.pages = document.format, document.page_count
    edition.verdict, edition.condition = report.verdict, report.condition
    edition.is_protected = report.facts.structure.needs_password
    edition.hides_text = report.facts.forensics.hides_words or document.hides_words
    edition.routes, edition.doubtful_glyphs = document.routes, document.doubtful_glyphs
    edition.left_out, edition.warnings = document.removed, document.warnings
    edition.sketch = sketch_document(document)
    edition.extractor_version, edition.read_with = EXTRACTOR_VERSION, settings_digest(context.settings)
    edition.ocr_allowed |= context.request.ocr


def _rebuild(change: BookChange, book: Book, edition: Edition, extraction: Extraction | None, held_at: str) -> None:
    """Renders the edition into `change`, and lists its files in it. `held_at` is where the original is now."""
    old, new = Paths(book.manifest.doc_id, edition.label), Paths(change.manifest.doc_id, edition.label)
    document = extraction[1] if extraction else stored_document(book.folder, edition)
    contents, carried = render_edition(new.doc_id, edition, document), {}
    if edition.raw:
        edition.raw = f"raw/{new.doc_id}{edition.raw.removeprefix(f'raw/{old.doc_id}')}"
        change.moves[edition.raw], carried[edition.raw] = held_at, edition.sha256
    if extraction:
        contents[new.report] = readable_json(extraction[0])
        contents |= {f"{FIGURES}/{asset.name}": asset.data for asset in document.assets}
        contents |= {new.mended: extraction[2]} if extraction[2] else {}
    else:
        carried |= {path: digest for path, digest in edition.files.items() if path.startswith(f"{FIGURES}/")}
        for path, origin in (new.report, old.report), (new.mended, old.mended):
            if origin in edition.files:
                change.moves[path], carried[path] = origin, edition.files[origin]
    edition.files = dict(sorted((carried | checksums_of(contents)).items()))
    change.contents |= contents
