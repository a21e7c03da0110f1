"""The book library."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath
from typing import Any

import msgspec

from inspector.api.search import search
from inspector.api.session import Passwords, Paths, as_passwords, as_paths, shared_workers
from inspector.archive import tree
from inspector.archive.batches import OnDone, archive_job, run_batch
from inspector.archive.catalog import Catalog
from inspector.archive.citations import Work, citations
from inspector.archive.early_choices import early_choices, keep_early_choices
from inspector.archive.edition_files import chapters_of, with_chosen_pages
from inspector.archive.editions import AddContext
from inspector.archive.events import Event
from inspector.archive.export import export_books
from inspector.archive.export_consent import require_consent
from inspector.archive.file_names import FIGURES, checked_id, checked_label, describe
from inspector.archive.file_names import Paths as BookPaths
from inspector.archive.fixity import Exported, Verification
from inspector.archive.folder_swap import recover
from inspector.archive.inputs import find_inputs, originals_in
from inspector.archive.library_folder import refuse_bag, require_library
from inspector.archive.manifest import Archived, CatalogEntry, Choices, ChunkRecord, CitationStyle, Manifest, Request
from inspector.archive.near_duplicates import NearDuplicate, all_near_duplicates
from inspector.archive.readme import update_readme
from inspector.archive.record import EventRecord, learn_books
from inspector.archive.remove import lost_editions, remove_book, write_off
from inspector.archive.reviews import set_review
from inspector.archive.search.hits import Results
from inspector.archive.search.index_file import drop_removed_books
from inspector.archive.verify import read_chunks, verify_library
from inspector.archive.verify_bag import is_bag, verify_bag
from inspector.document.chapters import Chapter
from inspector.document.model import Document
from inspector.document.page_numbers import checked_numbering
from inspector.files.names import folded
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.review import Review
from inspector.model.settings import Settings
from inspector.model.source import Source, display_name
from inspector.pipeline.runner import Job
from inspector.text.file_titles import parse_file_name
from inspector.workers.dispatch import Dispatcher, OnProgress, Outcome
from inspector.workers.passed_over import PassedOver
from inspector.workers.sources import PathLike


class Library:
    """A folder of archived books. It is created when the first one is added."""

    def __init__(self, folder: PathLike = "book_library", settings: Settings | None = None) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.settings = settings or Settings()

    def add(self, path: PathLike, *, password: Passwords = (), **request: Any) -> Archived:
        """Archive one file. The other keywords are the fields of `Request`."""
        [outcome] = self.add_sources([Source.of(path, as_passwords(password))], Request(**request))
        return outcome.result()

    def add_all(
        self,
        paths: Paths,
        *,
        password: Passwords = (),
        jobs: int | None = None,
        passed_over: PassedOver | None = None,
        **request: Any,
    ) -> Iterator[Outcome[Archived]]:
        """Archive files and the documents in folders, as the outcomes are taken. They come in input order."""
        wanted = Request(**request)
        suffixes = None if wanted.keep_unreadable else DOCUMENT_SUFFIXES
        sources = find_inputs(as_paths(paths), self.folder, as_passwords(password), suffixes, passed_over)
        return self.add_sources(sources, wanted, workers=shared_workers(jobs, self.settings.limits))

    def add_sources(
        self,
        sources: Iterable[Source],
        request: Request | None = None,
        *,
        workers: Dispatcher | None = None,
        on_progress: OnProgress | None = None,
        on_done: OnDone | None = None,
    ) -> Iterator[Outcome[Archived]]:
        """In input order. `on_done` gets each outcome as soon as it is there, which may be before it is due."""
        refuse_bag(self.folder)
        context = AddContext(self.folder, self.settings, _checked(request))
        if not context.request.dry_run:
            recover(self.folder)
            learn_books(self.folder)
        dispatcher = workers or shared_workers(None, self.settings.limits)
        return run_batch(context, list(sources), dispatcher, on_progress, on_done)

    def job(self, request: Request | None = None) -> Job[Archived]:
        """For a caller that runs it on workers of its own. It may be cancelled at any moment."""
        return archive_job(AddContext(self.folder, self.settings, _checked(request)))

    def near_duplicates(self) -> list[NearDuplicate]:
        """Each edition that has nearly the text of one before it in the order of IDs, with the likest such."""
        return all_near_duplicates(self.catalog(must_exist=True).entries)

    def catalog(self, must_exist: bool = False) -> Catalog:
        """Every edition's place, title and state, from a cache where there are many."""
        if must_exist:
            require_library(self.folder)
        return Catalog(self.folder)

    def stale_sources(self, passwords: tuple[str, ...] = ()) -> list[Source]:
        """The originals of the editions whose text an older extractor made. Archiving them rebuilds it."""
        folders = [self.folder / doc_id for doc_id in sorted({entry.doc_id for entry in self.catalog().stale})]
        return [source for folder in folders for source in originals_in(folder, passwords, only_stale=True)]

    def books(self) -> Iterator[Manifest]:
        return map(tree.read_manifest, filter(tree.is_book, self._folders(())))

    def book(self, doc_id: str) -> Manifest:
        return tree.read_manifest(self._folder(doc_id))

    def document(self, doc_id: str, edition: str = "") -> Document:
        """The text as it was archived. The original is not opened."""
        manifest = self.book(doc_id)
        folder, held = self.folder / manifest.doc_id, tree.existing_edition(manifest, edition)
        document = with_chosen_pages(tree.stored_document(folder, held), held.choices)
        for asset in document.assets:
            asset.data = tree.checked_bytes(folder, held, f"{FIGURES}/{asset.name}")
        return document

    def original(self, doc_id: str, edition: str = "") -> Path:
        manifest = self.book(doc_id)
        if not (raw := tree.existing_edition(manifest, edition).raw):
            raise InspectorError(
                Message.of("no-original", "{doc_id} was exported without its original", doc_id=manifest.doc_id)
            )
        return self.folder / manifest.doc_id / raw

    def chunks(self, doc_id: str | None = None) -> Iterator[ChunkRecord]:
        for manifest in [self.book(doc_id)] if doc_id else self.books():
            for edition in manifest.editions:
                yield from read_chunks(self.folder / manifest.doc_id, edition)

    def cite(
        self, doc_ids: Iterable[str] = (), style: CitationStyle | str = "bibtex", *, edition: str = "", page: str = ""
    ) -> str:
        """Citations of these books, or of all. `page` is the printed page that GB/T 7714 is to cite."""
        require_library(self.folder)
        if style not in tuple(CitationStyle):
            template = "there is no style {style}: choose from {styles}"
            raise UsageError(Message.of("no-such-style", template, style=style, styles=", ".join(CitationStyle)))
        works = []
        for manifest in map(tree.read_manifest, filter(tree.is_book, self._folders(doc_ids))):
            held = tree.existing_edition(manifest, edition)
            works.append(Work(BookPaths(manifest.doc_id, held.label).prefix, held.title, held.description, page))
        return citations(works, CitationStyle(style))

    def choices(self, sha256: str) -> Choices:
        """What has been chosen for this content, whether it is archived yet or not."""
        if (held := self.catalog().by_content.get(sha256)) and (edition := self.book(held.doc_id).holding(sha256)):
            return edition.choices
        return early_choices(self.folder, sha256) or Choices()

    def keep_choices(self, sha256: str, choices: Choices) -> None:
        """For content that is not archived yet. They take effect when it is."""
        _checked(Request(choices=choices))
        keep_early_choices(self.folder, sha256, choices)

    def edit(self, doc_id: str, choices: Choices, edition: str = "", password: Passwords = ()) -> Archived:
        """Keep these choices in the manifest, and rebuild what they change."""
        job, source = self.edit_job(doc_id, choices, edition, as_passwords(password))
        return shared_workers(None, self.settings.limits).run(job, source)

    def edit_job(
        self, doc_id: str, choices: Choices, edition: str = "", passwords: tuple[str, ...] = ()
    ) -> tuple[Job[Archived], Source]:
        manifest = self.book(doc_id)
        edited = tree.existing_edition(manifest, edition)
        request = _checked(Request(choices=choices, ocr=edited.ocr_allowed))
        held = CatalogEntry.of(manifest.doc_id, edited)
        path = self.folder / manifest.doc_id / (edited.raw or "raw/original")
        source = Source(path, edited.file_name, PurePath(edited.file_name), "", passwords)
        return archive_job(AddContext(self.folder, self.settings, request, edited=held)), source

    def preview(self, document: Document, choices: Choices | None = None) -> list[Chapter]:
        """The chapters and chunks that this text would get. Nothing is written."""
        choices, name = choices or Choices(), PurePath(document.source).name
        found = describe(parse_file_name(name, self.settings.names.id_pattern), document)
        title = found.with_choices(choices).title or name
        return chapters_of(document, choices, title, self.settings.archive.chunk_size)

    def review(self, sha256: str, review: Review | None) -> None:
        """Enter a review in the book that holds this content, if any does. None withdraws it."""
        for entry in self.catalog().entries:
            if entry.sha256 == sha256:
                set_review(self._folder(entry.doc_id), sha256, review)

    def events(self, doc_id: str | None = None) -> list[Event]:
        """What has happened to one book, or in the whole library, oldest first."""
        record = EventRecord(self.folder)
        return record.history(self.book(doc_id)) if doc_id else record.events

    def verify(self, doc_ids: Iterable[str] = ()) -> Iterator[Verification]:
        """These books, or every folder in the library and every book that it should hold. It may be a bag."""
        named = [doc_ids] if isinstance(doc_ids, str) else list(doc_ids)
        if is_bag(self.folder):
            return _within_bag(self.folder, named)
        require_library(self.folder)
        recover(self.folder)
        lost = [
            doc_id
            for doc_id in named
            if not tree.find_folder(self.folder, doc_id).exists() and lost_editions(self.folder, doc_id, None)
        ]
        held = [doc_id for doc_id in named if doc_id not in lost]
        folders = self._folders(held) if held or not named else []
        return verify_library(self.folder, [folder.name for folder in folders] + lost, is_whole=not named)

    def export(
        self,
        to: PathLike,
        doc_ids: Iterable[str] = (),
        *,
        raw: bool = True,
        allow_hidden_text: bool = False,
        allow_clear_text: bool = False,
        info: Mapping[str, str] | Iterable[tuple[str, str]] = (),
    ) -> Exported:
        """Write a BagIt bag: a ZIP file if `to` ends in .zip, or else a folder. `info` goes into bag-info.txt."""
        require_library(self.folder)
        target, named = Path(to).expanduser().resolve(), [doc_ids] if isinstance(doc_ids, str) else list(doc_ids)
        if not (books := list(filter(tree.is_book, folders := self._folders(named)))):
            raise UsageError(Message.of("no-books", "there are no books in {path}", path=display_name(self.folder)))
        if any(map(tree.is_book, target.parents)):
            raise UsageError(Message.of("export-in-book", "an export cannot be written inside a book"))
        require_consent(books, raw, allow_hidden_text, allow_clear_text)
        fields = list(info.items() if isinstance(info, Mapping) else info)
        return export_books(learn_books(self.folder), folders, not named, target, raw, fields)

    def remove(self, doc_id: str, edition: str | None = None, dry_run: bool = False) -> list[str]:
        """Delete a book, or one edition. Files that a person added or edited stay, and the result names them.

        For one that is gone already, it only records the removal, so that `verify` no longer misses it.
        """
        recover(self.folder)
        lost, notes = lost_editions(self.folder, doc_id, edition), []
        if not lost or (edition is None and tree.is_book(tree.find_folder(self.folder, doc_id))):
            notes = remove_book(self._folder(doc_id), edition, dry_run)
        if not dry_run:
            write_off(self.folder, lost)
            drop_removed_books(self.folder)
            update_readme(self.folder)
        return list(map(str, notes))

    def search(self, query: str, *, doc_ids: Iterable[str] = (), limit: int = 20, partial: bool = True) -> Results:
        return search(query, self.folder, doc_ids=doc_ids, limit=limit, partial=partial)

    def _folder(self, doc_id: str) -> Path:
        recover(self.folder)
        return tree.existing_folder(self.folder, doc_id)

    def _folders(self, doc_ids: Iterable[str]) -> list[Path]:
        recover(self.folder)
        named = dict.fromkeys(map(self._folder, [doc_ids] if isinstance(doc_ids, str) else doc_ids))
        return list(named) or [self.folder / name for name in sorted(tree.folder_names(self.folder))]


def _within_bag(bag: Path, doc_ids: list[str]) -> Iterator[Verification]:
    results, wanted = verify_bag(bag), set(map(folded, doc_ids))
    if unknown := wanted - {folded(result.doc_id) for result in results}:
        raise tree.no_such_book(bag, next(doc_id for doc_id in doc_ids if folded(doc_id) in unknown))
    return (result for result in results if not wanted or not result.doc_id or folded(result.doc_id) in wanted)


def _checked(request: Request | None) -> Request:
    """Also turns plain values, such as "ocr", into their types."""
    try:
        request = msgspec.convert(msgspec.to_builtins(request or Request()), Request)
    except msgspec.ValidationError as problem:
        raise UsageError(str(problem).replace("`$.", "`")) from None
    for doc_id in request.doc_id, (request.choices or Choices()).doc_id:
        if doc_id is not None:
            checked_id(doc_id)
    checked_label(request.edition or "")
    checked_numbering((request.choices or Choices()).page_numbers)
    return request
