"""The job that archives a file, or rebuilds an edition after new choices."""

from contextlib import nullcontext
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from inspector.archive.catalog import Catalog, source_path
from inspector.archive.commit import CHANGED_WHILE_READ, edited_notes, plan_commit
from inspector.archive.csv_files import SheetEdits, sheet_edits
from inspector.archive.early_choices import forget_early_choices
from inspector.archive.editions import AddContext, IncomingFile, Placement, place, require_related, summary
from inspector.archive.file_names import Paths, describe
from inspector.archive.folder_swap import locked
from inspector.archive.manifest import Action, Archived, Edition, ProtectedTextError
from inspector.archive.rebuild import revise_book, settings_digest
from inspector.files.content import Content, content_of, stamp_of
from inspector.model.errors import InspectorError, UnreadableError
from inspector.model.options import ExtractOptions, Method
from inspector.model.page_ranges import format_page_ranges
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pipeline.check import Examined, check_and_extract
from inspector.pipeline.runner import Runner
from inspector.pipeline.survey import identify_source
from inspector.text.file_titles import parse_file_name
from inspector.text.titles import is_leftover


class Plan(Struct):
    arrival: IncomingFile
    stamp: tuple[int, ...] | None  # None where the file is not needed
    doc_ids: tuple[str, str]  # before and after
    source: Source  # under the name that the edition has
    options: ExtractOptions | None  # None where the stored text will do


def archive_document(source: Source, runner: Runner, order: AddContext) -> Archived:
    plan = runner.run(_plan, source, order)
    if isinstance(plan, Archived):
        return plan
    options = plan.options
    if options and order.request.dry_run:
        options = ExtractOptions(method=Method.TEXT, ocr=False)  # enough to tell titles and pages
    examined = check_and_extract(plan.source, runner, order.settings, options) if options else None
    return runner.run(_file, order, plan, examined)


def _plan(source: Source, order: AddContext) -> Plan | Archived:
    """Refuses early what would be refused after hours of OCR, and takes no lock if there is nothing to do."""
    stamp = None if order.edited else stamp_of(source)
    arrival = _arrival(source, order)
    placement = place(order, arrival)
    options = _reading_needed(order, placement)
    if placement.is_new_content:
        _require_consent(source, order)
        if arrival.name.doc_id and not is_leftover(arrival.name.title):
            require_related(placement, describe(arrival.name, None), order.request)
    elif old := placement.old:
        if options is None and (unchanged := _if_unchanged(order, placement, old)):
            return unchanged
        source = replace(source, relative=PurePath(old.file_name))
    return Plan(arrival, stamp, (placement.book.manifest.doc_id, placement.doc_id), source, options)


def _arrival(source: Source, order: AddContext) -> IncomingFile:
    name = parse_file_name(source.file_name, order.settings.names.id_pattern)
    if held := order.edited:
        return IncomingFile(name, held.source_path, held.sha256, held.size, [held])
    identity = identify_source(source, order.settings)
    known = Catalog(order.root).candidates(source, identity.size) if order.known is None else order.known
    return IncomingFile(name, source_path(source), identity.sha256, identity.size, known)


def _require_consent(source: Source, order: AddContext) -> None:
    if order.request.allow_clear_text or identify_source(source, order.settings).format != "pdf":
        return
    if open_pdf(source, order.settings.limits).needs_password:
        raise ProtectedTextError(
            "it is password-protected, and its text would be stored in the clear", "agree with --allow-clear-text"
        )


def _reading_needed(order: AddContext, placement: Placement) -> ExtractOptions | None:
    old, request, book = placement.old, order.request, placement.book
    if old is None or placement.is_new_content:
        return placement.choices.extract_options(request.ocr)
    paths = Paths(book.manifest.doc_id, old.label)
    is_stale = placement.choices.extract_options() != old.choices.extract_options() or not book.is_intact(paths.blocks)
    if not order.edited:
        is_stale |= request.replace or old.read_with != settings_digest(order.settings)
        is_stale |= paths.report not in book.present or (request.ocr and bool(old.unread_pages))
    return placement.choices.extract_options(request.ocr or old.ocr_allowed) if is_stale else None


def _if_unchanged(order: AddContext, placement: Placement, old: Edition) -> Archived | None:
    book = placement.book
    files = old.files | book.manifest.files
    edits = sheet_edits(book)
    is_current = placement.choices == old.choices and old.chunk_size == order.settings.archive.chunk_size
    if not is_current or not old.raw or edits.changes or files.keys() - book.present.keys():
        return None
    resaved = Paths(placement.doc_id).meta if edits.is_all else None
    edited = [path for path, digest in files.items() if book.present[path] != digest and path != resaved]
    return _result(Action.UNCHANGED, placement, old, edited_notes(edited))


def _file(order: AddContext, plan: Plan, examined: Examined | None) -> Archived:
    request = order.request
    original = None if order.edited else _original(order, plan)
    if examined and examined.report.sha256 != plan.arrival.sha256:
        raise UnreadableError("the archived original has been changed" if order.edited else CHANGED_WHILE_READ)
    with nullcontext() if request.dry_run else locked(order.root, *plan.doc_ids):
        placement = place(order, plan.arrival)
        book = placement.book
        needed = _reading_needed(order, placement)
        if needed not in (None, plan.options) or placement.doc_id.casefold() != plan.doc_ids[1].casefold():
            raise InspectorError(f"another program changed {placement.doc_id} meanwhile: try again")
        edits = sheet_edits(book)
        reading = (examined.report, examined.document.open()) if examined and needed else None
        change, edition = revise_book(order, plan.arrival, placement, edits, reading)
        require_related(placement, edition.description, request)
        if original is not None:
            change.contents[edition.raw] = original
        if edits.is_all:
            change.absorbed.add(Paths(book.manifest.doc_id).meta)
        commit = plan_commit(book, change)
        if not request.dry_run and not commit.changes_nothing:
            commit.apply()
            forget_early_choices(order.root, edition.sha256)
    action = Action.UNCHANGED if commit.changes_nothing else placement.action
    return _result(action, placement, edition, _notes(placement, edition, edits) + commit.notes)


def _original(order: AddContext, plan: Plan) -> Content:
    content = content_of(plan.source, order.settings.limits)
    if stamp_of(plan.source) != plan.stamp or content.sha256 != plan.arrival.sha256:
        raise UnreadableError(CHANGED_WHILE_READ)
    return content


def _notes(placement: Placement, edition: Edition, edits: SheetEdits) -> list[str]:
    notes, old = [], placement.old
    if placement.action is Action.NEW_EDITION:
        first = summary(placement.book.manifest.editions[0])
        notes.append(
            f"{placement.doc_id} already holds {first}; {summary(edition)} joins it as edition {edition.label}"
        )
    if placement.action is Action.REPLACED and old:
        notes.append(f"{summary(edition)} takes the place of {summary(old)}")
        if old.choices.rereadings or old.choices.glyphs or old.choices.chapters != edition.choices.chapters:
            notes.append("choices that named the old file's pages or glyphs no longer apply")
    if adopted := sorted({name for changes in edits.changes.values() for name in changes}):
        notes.append(f"adopted from the meta CSV: {', '.join(adopted)}")
    return notes


def _result(action: Action, placement: Placement, edition: Edition, notes: list[str]) -> Archived:
    if edition.unread_pages:
        notes = [*notes, f"no text could be read on page {format_page_ranges(edition.unread_pages, 6)}"]
    if not edition.chapters:
        notes = [*notes, "it has no text"]
    chapters, chunks = len(edition.chapters), sum(chapter.chunks for chapter in edition.chapters)
    return Archived(
        action,
        placement.doc_id,
        edition.label,
        edition.sha256,
        edition.title,
        edition.pages,
        chapters,
        chunks,
        edition.verdict,
        placement.notes + notes,
    )
