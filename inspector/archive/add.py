"""The job that archives a file, or rebuilds an edition after new choices."""

from contextlib import nullcontext, suppress
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from inspector import __version__
from inspector.archive.catalog import Catalog, source_path
from inspector.archive.commit import CHANGED_WHILE_READ, changed_meanwhile, plan_commit
from inspector.archive.csv_files import sheet_edits
from inspector.archive.early_choices import forget_early_choices
from inspector.archive.editions import AddContext, IncomingFile, Placement, place, require_related
from inspector.archive.events import Accession
from inspector.archive.file_names import FIGURES, Paths, describe
from inspector.archive.folder_swap import locked
from inspector.archive.manifest import Action, Archived, Choices, Edition, ProtectedTextError
from inspector.archive.mended_copy import MendedCopy, mended_copy
from inspector.archive.readme import update_readme
from inspector.archive.rebuild import latest_review, revise_book, settings_digest
from inspector.archive.results import change_notes, result_of
from inspector.archive.tree import edition_with_original, stored_document
from inspector.document.model import Document
from inspector.files.content import Content, content_of, modified_at, stamp_of
from inspector.model.errors import CorruptError, InspectorError, LockedError, UnreadableError
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions, Method
from inspector.model.review import now
from inspector.model.source import Source, display_name
from inspector.pdf.open import open_pdf
from inspector.pipeline.check import Examined, check_and_extract, check_document
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import identify_source
from inspector.text.file_titles import parse_file_name
from inspector.text.titles import is_leftover


class Plan(Struct):
    incoming: IncomingFile
    stamp: tuple[int, ...] | None  # None where the file is not needed
    doc_ids: tuple[str, str]  # before and after
    source: Source  # under the name that the edition has
    options: ExtractOptions | None  # None where the stored text will do
    choices: Choices
    old: Edition | None  # that holds this content already


def archive_document(source: Source, runner: Runner, context: AddContext) -> Archived:
    plan = runner.run(_plan, source, context)
    if isinstance(plan, Archived):
        return plan
    options = plan.options
    if options and context.request.dry_run:
        options = ExtractOptions(method=Method.TEXT, ocr=False, figures=False)  # enough to tell titles and pages
    try:
        examined = check_and_extract(plan.source, runner, context.settings, options) if options else None
    except (LockedError, CorruptError) as problem:
        return runner.run(_file, context, plan, _without_text(plan, runner, context, problem), True, MendedCopy())
    mended = MendedCopy()
    if examined and options and examined.report.pages and plan.choices.mended and not context.request.dry_run:
        mended = mended_copy(plan.source, runner, context.settings, plan.choices, options)
    return runner.run(_file, context, plan, examined, False, mended)


def _without_text(plan: Plan, runner: Runner, context: AddContext, problem: InspectorError) -> Examined:
    """The report on a file that can only be kept as bytes. A book that has text never loses it this way."""
    if plan.old and not plan.old.is_bytes_only:
        raise problem
    if not plan.old and not context.request.keep_unreadable:
        template = "{problem} (--keep-unreadable keeps it as it is, with a report)"
        raise type(problem)(Message.of("could-be-kept", template, problem=problem.message)) from None
    report = check_document(plan.source, runner, context.settings)
    warning = Message.of("kept-unread", "kept as it is, with no text: {problem}", problem=problem.message)
    format = report.facts.format if report.facts else ""
    return Examined(report, Parcel(Document("", format, [], plan.incoming.sha256, warnings=[warning])))


def _plan(source: Source, context: AddContext) -> Plan | Archived:
    """Decides what has to be read. Refuses now what would be refused after hours of OCR, and takes no lock."""
    stamp = None if context.edited else stamp_of(source)
    if held := edition_with_original(source.path):
        source = replace(source, relative=PurePath(held[1].file_name))
    incoming = _incoming_file(source, context)
    placement = place(context, incoming)
    options = _extraction_needed(context, incoming, placement)
    old = None if placement.is_new_content else placement.old
    if options and (old is None or old.is_bytes_only):
        _require_consent(source, context)
    if old:
        if options is None and _is_up_to_date(context, placement, old):
            return result_of(Action.UNCHANGED, placement, old, [])
        source = replace(source, relative=PurePath(old.file_name))
        if old.format == "html" and placement.book.is_intact(Paths(placement.book.manifest.doc_id, old.label).blocks):
            sheets = stored_document(placement.book.folder, old).style_sheets
            source = replace(source, style_sheets=tuple(sheets.items()))
    elif incoming.name.doc_id and not is_leftover(incoming.name.title):
        require_related(placement, describe(incoming.name, None), context.request)
    return Plan(
        incoming, stamp, (placement.book.manifest.doc_id, placement.doc_id), source, options, placement.choices, old
    )


def _incoming_file(source: Source, context: AddContext) -> IncomingFile:
    name, has_password = parse_file_name(source.file_name, context.settings.names.id_pattern), bool(source.passwords)
    if held := context.edited:
        return IncomingFile(name, held.source_path, held.sha256, held.size, [held], has_password)
    identity = identify_source(source, context.settings)
    known = Catalog(context.root).candidates(source, identity.size) if context.known is None else context.known
    modified = time.isoformat(timespec="seconds") if (time := modified_at(source)) else ""
    accession = Accession(display_name(source.relative.as_posix()), modified, now(), __version__, source_path(source))
    return IncomingFile(name, source_path(source), identity.sha256, identity.size, known, has_password, accession)


def _require_consent(source: Source, context: AddContext) -> None:
    if context.request.allow_clear_text or identify_source(source, context.settings).format != "pdf":
        return
    with suppress(LockedError, CorruptError):  # reading it will say so
        if open_pdf(source, context.settings.limits).needs_password:
            raise ProtectedTextError(
                Message.of("text-is-protected", "it is password-protected, and its text would be stored in the clear"),
                Message.of("allow-clear-text", "agree with --allow-clear-text"),
            )


def _extraction_needed(context: AddContext, incoming: IncomingFile, placement: Placement) -> ExtractOptions | None:
    """How to read the original, or None where the stored text will do."""
    old, request, book = placement.old, context.request, placement.book
    if old is None or placement.is_new_content:
        return placement.choices.extract_options(request.ocr)
    paths = Paths(book.manifest.doc_id, old.label)
    is_needed = placement.choices.extract_options() != old.choices.extract_options() or not book.is_intact(paths.blocks)
    is_needed |= placement.choices.mended != old.choices.mended
    if not context.edited:
        made_by_reading = [paths.report, *(p for p in old.files if p == paths.mended or p.startswith(f"{FIGURES}/"))]
        is_needed |= request.replace or not all(map(book.is_intact, made_by_reading))
        if incoming.has_password or not old.is_protected:
            is_needed |= old.is_stale or old.read_with != settings_digest(context.settings)
            is_needed |= (request.ocr and bool(old.unread_pages)) or (old.is_bytes_only and incoming.has_password)
            is_needed |= old.hides_text and placement.accession is not None  # its new name may hold the hidden words
    return placement.choices.extract_options(request.ocr or old.ocr_allowed) if is_needed else None


def _is_up_to_date(context: AddContext, placement: Placement, old: Edition) -> bool:
    book = placement.book
    if placement.choices != old.choices or old.chunk_size != context.settings.archive.chunk_size:
        return False
    is_recorded = placement.accession is None and latest_review(old) == old.review
    return is_recorded and bool(old.raw) and all(map(book.is_intact, old.files | book.manifest.files))


def _file(
    context: AddContext, plan: Plan, examined: Examined | None, is_bytes_only: bool, mended: MendedCopy
) -> Archived:
    """Puts the edition in the library, under the book's lock."""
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
        change, edition = revise_book(
            context, plan.incoming, placement, edits, examined if needed else None, is_bytes_only, mended.data
        )
        require_related(placement, edition.found if placement.old else edition.description, request)
        if original is not None:
            change.contents[edition.raw] = original
        commit = plan_commit(book, change)
        if not request.dry_run and not commit.changes_nothing:
            commit.apply()
            forget_early_choices(context.root, edition.sha256)
    if context.edited:  # a batch does this once, at its end
        update_readme(context.root)
    action = Action.UNCHANGED if commit.changes_only_the_record else placement.action
    return result_of(
        action, placement, edition, [*change_notes(placement, edition, edits), *mended.notes, *commit.notes]
    )


def _original(context: AddContext, plan: Plan) -> Content:
    content = content_of(plan.source, context.settings.limits)
    if stamp_of(plan.source) != plan.stamp or content.sha256 != plan.incoming.sha256:
        raise UnreadableError(CHANGED_WHILE_READ)
    return content
