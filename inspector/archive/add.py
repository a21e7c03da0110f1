"""The job that archives a file, or rebuilds an edition after new choices."""

from contextlib import nullcontext
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from inspector.archive.catalog import Catalog, source_path
from inspector.archive.commit import CHANGED_WHILE_READ, changed_meanwhile, edited_notes, plan_commit
from inspector.archive.csv_files import SheetEdits, sheet_edits
from inspector.archive.early_choices import forget_early_choices
from inspector.archive.editions import AddContext, IncomingFile, Placement, place, require_related, summary
from inspector.archive.file_names import Paths, describe
from inspector.archive.folder_swap import locked
from inspector.archive.manifest import Action, Archived, Edition, ProtectedTextError
from inspector.archive.rebuild import revise_book, settings_digest
from inspector.files.content import Content, content_of, stamp_of
from inspector.model.errors import InspectorError, UnreadableError
from inspector.model.messages import Message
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
    incoming: IncomingFile
    stamp: tuple[int, ...] | None  # None where the file is not needed
    doc_ids: tuple[str, str]  # before and after
    source: Source  # under the name that the edition has
    options: ExtractOptions | None  # None where the stored text will do


def archive_document(source: Source, runner: Runner, context: AddContext) -> Archived:
    plan = runner.run(_plan, source, context)
    if isinstance(plan, Archived):
        return plan
    options = plan.options
    if options and context.request.dry_run:
        options = ExtractOptions(method=Method.TEXT, ocr=False)  # enough to tell titles and pages
    examined = check_and_extract(plan.source, runner, context.settings, options) if options else None
    return runner.run(_file, context, plan, examined)


def _plan(source: Source, context: AddContext) -> Plan | Archived:
    """Decides what has to be read. Refuses now what would be refused after hours of OCR, and takes no lock."""
    stamp = None if context.edited else stamp_of(source)
    incoming = _incoming_file(source, context)
    placement = place(context, incoming)
    options = _extraction_needed(context, incoming, placement)
    if placement.is_new_content:
        _require_consent(source, context)
        if incoming.name.doc_id and not is_leftover(incoming.name.title):
            require_related(placement, describe(incoming.name, None), context.request)
    elif old := placement.old:
        if options is None and (unchanged := _if_unchanged(context, placement, old)):
            return unchanged
        source = replace(source, relative=PurePath(old.file_name))
    return Plan(incoming, stamp, (placement.book.manifest.doc_id, placement.doc_id), source, options)


def _incoming_file(source: Source, context: AddContext) -> IncomingFile:
    name = parse_file_name(source.file_name, context.settings.names.id_pattern)
    if held := context.edited:
        return IncomingFile(name, held.source_path, held.sha256, held.size, [held], bool(source.passwords))
    identity = identify_source(source, context.settings)
    known = Catalog(context.root).candidates(source, identity.size) if context.known is None else context.known
    return IncomingFile(name, source_path(source), identity.sha256, identity.size, known, bool(source.passwords))


def _require_consent(source: Source, context: AddContext) -> None:
    if context.request.allow_clear_text or identify_source(source, context.settings).format != "pdf":
        return
    if open_pdf(source, context.settings.limits).needs_password:
        raise ProtectedTextError(
            Message.of("text-is-protected", "it is password-protected, and its text would be stored in the clear"),
            Message.of("allow-clear-text", "agree with --allow-clear-text"),
        )


def _extraction_needed(context: AddContext, incoming: IncomingFile, placement: Placement) -> ExtractOptions | None:
    old, request, book = placement.old, context.request, placement.book
    if old is None or placement.is_new_content:
        return placement.choices.extract_options(request.ocr)
    paths = Paths(book.manifest.doc_id, old.label)
    is_needed = placement.choices.extract_options() != old.choices.extract_options() or not book.is_intact(paths.blocks)
    if not context.edited:
        is_needed |= request.replace or paths.report not in book.present
        if incoming.has_password or not old.is_protected:
            is_needed |= old.is_stale or old.read_with != settings_digest(context.settings)
            is_needed |= request.ocr and bool(old.unread_pages)
    return placement.choices.extract_options(request.ocr or old.ocr_allowed) if is_needed else None


def _if_unchanged(context: AddContext, placement: Placement, old: Edition) -> Archived | None:
    book = placement.book
    files = old.files | book.manifest.files
    edits = sheet_edits(book)
    is_current = placement.choices == old.choices and old.chunk_size == context.settings.archive.chunk_size
    if not is_current or not old.raw or edits.changes or files.keys() - book.present.keys():
        return None
    resaved = Paths(placement.doc_id).meta if edits.is_all else None
    edited = [path for path, digest in files.items() if book.present[path] != digest and path != resaved]
    return _result(Action.UNCHANGED, placement, old, edited_notes(edited))


def _file(context: AddContext, plan: Plan, examined: Examined | None) -> Archived:
    request = context.request
    original = None if context.edited else _original(context, plan)
    if examined and examined.report.sha256 != plan.incoming.sha256:
        rotted = Message.of("original-changed", "the archived original has been changed")
        raise UnreadableError(rotted if context.edited else CHANGED_WHILE_READ)
    with nullcontext() if request.dry_run else locked(context.root, *plan.doc_ids):
        placement = place(context, plan.incoming)
        book = placement.book
        needed = _extraction_needed(context, plan.incoming, placement)
        if needed not in (None, plan.options) or placement.doc_id.casefold() != plan.doc_ids[1].casefold():
            raise InspectorError(changed_meanwhile(placement.doc_id))
        edits = sheet_edits(book)
        extraction = (examined.report, examined.document.open()) if examined and needed else None
        change, edition = revise_book(context, plan.incoming, placement, edits, extraction)
        require_related(placement, edition.description, request)
        if original is not None:
            change.contents[edition.raw] = original
        if edits.is_all:
            change.absorbed.add(Paths(book.manifest.doc_id).meta)
        commit = plan_commit(book, change)
        if not request.dry_run and not commit.changes_nothing:
            commit.apply()
            forget_early_choices(context.root, edition.sha256)
    action = Action.UNCHANGED if commit.changes_nothing else placement.action
    return _result(action, placement, edition, _notes(placement, edition, edits) + commit.notes)


def _original(context: AddContext, plan: Plan) -> Content:
    content = content_of(plan.source, context.settings.limits)
    if stamp_of(plan.source) != plan.stamp or content.sha256 != plan.incoming.sha256:
        raise UnreadableError(CHANGED_WHILE_READ)
    return content


def _notes(placement: Placement, edition: Edition, edits: SheetEdits) -> list[Message]:
    notes, old = [], placement.old
    if placement.action is Action.NEW_EDITION:
        first = summary(placement.book.manifest.editions[0])
        notes.append(
            Message.of(
                "joins-as-edition",
                "{doc_id} already holds {first}; {new} joins it as edition {label}",
                doc_id=placement.doc_id,
                first=first,
                new=summary(edition),
                label=edition.label,
            )
        )
    if placement.action is Action.REPLACED and old:
        notes.append(Message.of("replaces", "{new} takes the place of {old}", new=summary(edition), old=summary(old)))
        if old.choices.rereadings or old.choices.glyphs or old.choices.chapters != edition.choices.chapters:
            notes.append(
                Message.of("choices-dropped", "choices that named the old file's pages or glyphs no longer apply")
            )
    elif old and old.is_stale and not edition.is_stale:
        notes.append(Message.of("refreshed", "read again, since an older version had made its text"))
    if adopted := sorted({name for changes in edits.changes.values() for name in changes}):
        notes.append(Message.of("edits-adopted", "adopted from the meta CSV: {columns}", columns=", ".join(adopted)))
    return notes


def _result(action: Action, placement: Placement, edition: Edition, notes: list[Message]) -> Archived:
    if edition.unread_pages:
        notes = [
            *notes,
            Message.of(
                "book-pages-unread",
                "no text could be read on page {pages}",
                pages=format_page_ranges(edition.unread_pages, 6),
            ),
        ]
    if not edition.chapters:
        notes = [*notes, Message.of("book-without-text", "it has no text")]
    if edition.is_stale and edition.is_protected:
        notes = [
            *notes,
            Message.of("stale-and-locked", "an older version made its text: give --password to read it again"),
        ]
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
        messages=placement.notes + notes,
    )
