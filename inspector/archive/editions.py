"""Decides which book and edition a file becomes."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from inspector.archive.early_choices import early_choices
from inspector.archive.events import Accession
from inspector.archive.file_names import checked_id, content_id, next_label, safe_id
from inspector.archive.manifest import (
    Action,
    CatalogEntry,
    Choices,
    Description,
    Edition,
    Request,
    UnrelatedReplacementError,
    UnrelatedTitlesError,
)
from inspector.archive.tree import Book, edition_with_original, find_folder, is_book
from inspector.files.names import folded
from inspector.model.errors import InspectorError
from inspector.model.facts import FileName
from inspector.model.messages import Message
from inspector.model.settings import Settings
from inspector.text.titles import same_script, same_title


class AddContext(Struct, frozen=True):
    root: Path
    settings: Settings
    request: Request
    known: list[CatalogEntry] | None = None  # what the file may already be; None leaves the worker to look
    edited: CatalogEntry | None = None  # for new choices about this edition, where no file is being added
    spared: frozenset[str] = frozenset()  # the SHA-256 of earlier files of the batch, which none may replace


class IncomingFile(Struct, frozen=True):
    """The file that is being archived."""

    name: FileName
    source_path: str
    sha256: str
    size: int
    known: list[CatalogEntry]
    has_password: bool
    accession: Accession | None = None  # None where no file is being added


@dataclass
class Placement:
    book: Book
    doc_id: str  # differs from the book's when it is being changed
    found_id: str
    label: str
    action: Action
    choices: Choices
    old: Edition | None = None  # the same content, or that which is replaced
    notes: list[Message] = field(default_factory=list)
    accession: Accession | None = None  # unless the book has it on record

    @property
    def is_new_content(self) -> bool:
        return self.action is not Action.UPDATED


def place(context: AddContext, incoming: IncomingFile) -> Placement:
    root, request = context.root, context.request
    for held in incoming.known:
        if held.sha256 == incoming.sha256 and (book := Book.at(root / held.doc_id)).manifest.holding(held.sha256):
            return _as_held(context, incoming, book)
    if context.edited:
        raise InspectorError(
            Message.of("edition-gone", "{doc_id} no longer holds this edition", doc_id=context.edited.doc_id)
        )
    _refuse_changed_original(root, Path(incoming.source_path))
    former_id, former_choices = _from_another_library(incoming)
    choices = _as_requested(request.choices or early_choices(root, incoming.sha256) or former_choices, request)
    found_id = request.doc_id or former_id or safe_id(incoming.name.doc_id) or content_id(incoming.sha256)
    folder = find_folder(root, checked_id(request.doc_id or choices.doc_id or found_id))
    earlier = next((held for held in incoming.known if held.source_path == incoming.source_path), None)
    if request.replace and earlier and not request.doc_id and not is_book(folder):
        folder = root / earlier.doc_id
    book = Book.at(folder)
    manifest = book.manifest
    if manifest.holding(incoming.sha256):
        return _as_held(context, incoming, book)
    if request.replace and (old := _replaced_edition(book, incoming, request)):
        if old.sha256 in context.spared:
            template = "it would replace {name}, which was given with it: archive it by itself, or without --replace"
            raise InspectorError(Message.of("replaces-batch-file", template, name=old.file_name))
        kept = request.choices or _as_requested(old.choices.for_another_file(), request)
        return Placement(
            book, manifest.doc_id, old.found_id, old.label, Action.REPLACED, kept, old, [], incoming.accession
        )
    if manifest.edition(label := request.edition or next_label(manifest)):
        raise InspectorError(
            Message.of(
                "label-taken",
                "{doc_id} already has an edition {label}: choose another label, or --replace it",
                doc_id=manifest.doc_id,
                label=label,
            )
        )
    action = Action.NEW_EDITION if manifest.editions else Action.ADDED
    return Placement(book, manifest.doc_id, found_id, label, action, choices, accession=incoming.accession)


def require_related(placement: Placement, found: Description, request: Request) -> None:
    """Refuses a new edition or a replacement with an unrelated title, unless the person has said where it goes."""
    if not (ours := found.title) or request.edition or not (editions := placement.book.manifest.editions):
        return
    held = placement.old or editions[0]
    template = "{doc_id} is {held}, and this is “{title}”"
    reason = Message.of("unrelated-titles", template, doc_id=placement.doc_id, held=summary(held), title=ours)
    may_replace = request.allow_unrelated or request.doc_id
    if placement.action is Action.REPLACED and not may_replace and _is_unrelated(ours, _titles([held])):
        remedy = Message.of("allow-unrelated", "give it an --id of its own, or agree with --allow-unrelated")
        raise UnrelatedReplacementError(reason, remedy)
    comparable = [title for title in _titles(editions) if same_script(ours, title)]  # it may be a translation
    if placement.action is Action.NEW_EDITION and not request.new_edition and _is_unrelated(ours, comparable):
        remedy = Message.of("agree-new-edition", "give it an --id of its own, or add it with --new-edition")
        raise UnrelatedTitlesError(reason, remedy)


def _titles(editions: list[Edition]) -> list[str]:
    return [title for edition in editions for title in (edition.description.title, edition.found.title) if title]


def _is_unrelated(title: str, others: list[str]) -> bool:
    return bool(others) and not any(same_title(title, other) for other in others)


def summary(edition: Edition) -> Message:
    if not edition.pages:
        return Message.of("title", "“{title}”", title=edition.title)
    if edition.pages == 1:
        return Message.of("title-one-page", "“{title}” (1 page)", title=edition.title)
    return Message.of("title-pages", "“{title}” ({pages} pages)", title=edition.title, pages=edition.pages)


def _as_held(context: AddContext, incoming: IncomingFile, book: Book) -> Placement:
    request, doc_id = context.request, book.manifest.doc_id
    old = book.manifest.holding(incoming.sha256)
    assert old is not None
    choices = _as_requested(request.choices or old.choices, request)
    placement = Placement(book, doc_id, old.found_id, old.label, Action.UPDATED, choices, old)
    is_own_copy = book.folder in Path(incoming.source_path).parents
    if incoming.accession and not is_own_copy and not any(map(incoming.accession.repeats, old.accessions)):
        placement.accession = incoming.accession
    if request.doc_id and request.replace:
        placement.doc_id, placement.choices = request.doc_id, replace(choices, doc_id=request.doc_id)
    elif choices.doc_id != old.choices.doc_id:
        placement.doc_id = checked_id(choices.doc_id or old.found_id)
    elif request.doc_id or (incoming.name.text != old.file_name and not is_own_copy and not context.edited):
        named = request.doc_id or safe_id(incoming.name.doc_id) or doc_id
        placement.notes.append(
            Message.of(
                "already-archived", "already archived from {name}, so it was not copied again", name=old.file_name
            )
        )
        if folded(named) != folded(doc_id):
            placement.notes.append(
                Message.of("how-to-change-id", "--id {doc_id} --replace changes its ID", doc_id=named)
            )
    if placement.doc_id != doc_id:
        if folded(placement.doc_id) != folded(doc_id) and find_folder(context.root, placement.doc_id).exists():
            raise InspectorError(Message.of("id-taken", "the ID {doc_id} is taken", doc_id=placement.doc_id))
        note = Message.of("id-changed", "{old} is now {new}", old=doc_id, new=placement.doc_id)
        with_all = Message.of("with-all-editions", "{note}, with all its editions", note=note)
        placement.notes.append(with_all if len(book.manifest.editions) > 1 else note)
    return placement


def _refuse_changed_original(root: Path, path: Path) -> None:
    """When a library is archived into itself, a copy that has rotted must not pass for another edition."""
    folder = path.parent.parent
    if folder.parent == root and f"{path.parent.name}/{path.name}" in Book.at(folder).manifest.checksums:
        raise InspectorError(
            Message.of("original-rotted", "it has changed since it was archived: archive a sound copy to restore it")
        )


def _from_another_library(incoming: IncomingFile) -> tuple[str, Choices]:
    """The ID and the choices that it has there, if it is a library's original."""
    held = edition_with_original(Path(incoming.source_path))
    return (held[0], held[1].choices) if held and held[1].sha256 == incoming.sha256 else ("", Choices())


def _replaced_edition(book: Book, incoming: IncomingFile, request: Request) -> Edition | None:
    editions = book.manifest.editions
    if request.edition is not None:
        return book.manifest.edition(request.edition)
    if len(editions) <= 1:
        return next(iter(editions), None)
    same_path = [edition for edition in editions if edition.source_path == incoming.source_path]
    same_name = [edition for edition in editions if edition.file_name == incoming.name.text]
    if len(likely := same_path or same_name) == 1:
        return likely[0]
    labels = ", ".join(edition.label or '""' for edition in editions)
    raise InspectorError(
        Message.of(
            "which-edition",
            "{doc_id} has several editions: name the one to replace with --edition ({labels})",
            doc_id=book.manifest.doc_id,
            labels=labels,
        )
    )


def _as_requested(choices: Choices, request: Request) -> Choices:
    figures = choices.figures if request.figures is None else request.figures
    mended = choices.mended if request.mended is None else request.mended
    return replace(choices, method=request.method or choices.method, figures=figures, mended=mended)
