"""Copies books into a bag whose payload is a library, leaving behind what belongs to this computer."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from inspector.archive.bags import Bag, BagInfo, new_bag
from inspector.archive.commit import changed_meanwhile, checksums_of, notes_on_files
from inspector.archive.csv_files import render_sheets, sheet_edits
from inspector.archive.damage import is_blank
from inspector.archive.edition_files import readable_json
from inspector.archive.events import Accession, Event, EventKind
from inspector.archive.file_names import WHOLE_COPIES, Paths, is_editable
from inspector.archive.fixity import Exported, Fault
from inspector.archive.manifest import Edition, Manifest, Rereading
from inspector.archive.premis import premis_file
from inspector.archive.record import EventRecord, event_lines, try_to_append
from inspector.archive.tree import KEPT, UNREADABLE, Book, cannot_read, is_book
from inspector.archive.verify import file_problems
from inspector.files.folders import OUTPUT_MARK
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE

# BagIt tools disagree about these in a name, and Windows refuses the rest.
UNPORTABLE = re.compile(r'[%\x00-\x1f\x85\u2028\u2029\ud800-\udfff\\:*?"<>|]|\s$')


def export_books(
    record: EventRecord, folders: list[Path], is_whole: bool, target: Path, with_raw: bool, info: BagInfo
) -> Exported:
    """An export of the whole library also takes the events of the books that were removed from it."""
    notes = [
        Message.of("no-manifest", "{doc_id}: it has no manifest, and was left out", doc_id=folder.name)
        for folder in folders
        if not is_book(folder)
    ]
    folders, manifests = list(filter(is_book, folders)), []
    if is_whole and (lost := record.books_besides(folder.name for folder in folders)):
        raise _damaged(lost[0], "", Fault.MISSING)
    export = Event.of(EventKind.EXPORTED, [folder.name for folder in folders], originals="yes" if with_raw else "no")
    with new_bag(target, info) as bag:
        bag.add(OUTPUT_MARK, [])
        for book in map(Book.at, folders):
            doc_id = book.manifest.doc_id
            if record.missing(book.manifest):
                raise _damaged(doc_id, "", Fault.MISSING)
            history = [*record.history(book.manifest), replace(export, doc_ids=[doc_id])]
            manifests.append(manifest := _portable_manifest(book.manifest, history, with_raw))
            for note in _add_book(bag, book, manifest, with_raw):
                notes.append(Message.of("book-note", "{doc_id}: {note}", doc_id=doc_id, note=note))
        events = _merged([event for each in manifests for event in each.events], record.events if is_whole else [])
        bag.add_tag("metadata/events.jsonl", event_lines(events))
        bag.add_tag("metadata/premis.xml", premis_file(manifests, events))
    try_to_append(record.root, [export])
    return Exported(len(folders), len(bag.checksums), bag.size, messages=notes)


def _merged(of_books: list[Event], of_library: list[Event]) -> list[Event]:
    """Each event once, in order of time, with all the books that it concerns."""
    events: dict[str, Event] = {}
    doc_ids: dict[str, dict[str, None]] = {}
    for event in of_library + of_books:
        events.setdefault(event.id, event)
        doc_ids.setdefault(event.id, {}).update(dict.fromkeys(event.doc_ids))
    return sorted((replace(event, doc_ids=list(doc_ids[key])) for key, event in events.items()), key=lambda e: e.at)


def _add_book(bag: Bag, book: Book, manifest: Manifest, with_raw: bool) -> list[Message]:
    doc_id, paths = manifest.doc_id, Paths(manifest.doc_id)
    wanted = list(manifest.checksums)
    faults = {problem.path: problem.fault for problem in file_problems(book)}
    for path in filter(faults.__contains__, wanted):
        is_edited = is_editable(path) and faults[path] in (Fault.CHANGED, Fault.EDITED)
        if not is_edited or is_blank(book.listing[path][0]):
            raise _damaged(doc_id, path, faults[path])
    extra = [path for path, fault in faults.items() if fault is Fault.EXTRA and not path.endswith("/")]
    added = [path for path in extra if _may_travel(book, path, with_raw)]

    edited = replace(manifest, editions=list(map(sheet_edits(book).applied_to, manifest.editions)))
    bag.add(f"{doc_id}/{paths.manifest}", [readable_json(manifest)])
    bag.add(f"{doc_id}/{paths.meta}", [render_sheets(edited)[paths.meta]])
    for path in wanted + added:
        if path != paths.meta and bag.add(f"{doc_id}/{path}", _parts(book.listing[path][0])) != book.present[path]:
            raise InspectorError(changed_meanwhile(doc_id))

    changed = [path for path in wanted if faults.get(path) is Fault.CHANGED]
    texts, sheets = [path for path in changed if path != paths.meta], [path for path in changed if path == paths.meta]
    notes = (
        (texts, Message.of("exported-changed", "changed since it was archived, and exported so")),
        (sheets, Message.of("exported-titles", "exported with only its titles and authors as edited")),
        (added, Message.of("exported-extra", "added by hand, and exported too")),
        ([path for path in extra if path not in added], Message.of("extra-left-out", "added by hand, and left out")),
        (
            [each.kept for each in book.manifest.replaced if each.kept in book.present],
            Message.of("former-left-out", "replaced, and left out"),
        ),
    )
    return notes_on_files(notes)


def _damaged(doc_id: str, path: str, fault: Fault) -> InspectorError:
    template = "{doc_id}/{path} is {fault}: see `inspector verify {doc_id}`"
    return InspectorError(Message.of("export-damaged", template, doc_id=doc_id, path=path, fault=fault.value))


def _may_travel(book: Book, path: str, with_raw: bool) -> bool:
    """Copies of the meta CSV hold local paths, and a link leads to something that is not the book's."""
    is_private = path.startswith((f"{KEPT}/", "meta/")) or (path.startswith(WHOLE_COPIES) and not with_raw)
    is_file = book.present[path] != UNREADABLE and not Path(book.listing[path][0]).is_symlink()
    return is_file and not is_private and not UNPORTABLE.search(path)


def _portable_manifest(manifest: Manifest, events: list[Event], with_raw: bool) -> Manifest:
    portable = Manifest(
        doc_id=manifest.doc_id,
        editions=[_portable(edition, with_raw) for edition in manifest.editions],
        replaced=[replace(each, kept="", accessions=_without_places(each.accessions)) for each in manifest.replaced],
        events=events,
    )
    meta = Paths(manifest.doc_id).meta
    portable.files = manifest.files | checksums_of({meta: render_sheets(portable)[meta]})
    return portable


def _without_places(accessions: list[Accession]) -> list[Accession]:
    return [replace(accession, source_path="") for accession in accessions]


def _portable(edition: Edition, with_raw: bool) -> Edition:
    choices = replace(edition.choices, rereadings=list(map(_without_model_folder, edition.choices.rereadings)))
    choices = replace(choices, mended=choices.mended and with_raw)
    files = {path: digest for path, digest in edition.files.items() if with_raw or not path.startswith(WHOLE_COPIES)}
    raw, accessions = edition.raw if with_raw else "", _without_places(edition.accessions)
    return replace(edition, source_path="", accessions=accessions, choices=choices, raw=raw, files=files)


def _without_model_folder(done: Rereading) -> Rereading:
    ocr = done.reading.ocr
    return replace(done, reading=replace(done.reading, ocr=ocr and replace(ocr, models="")))


def _parts(path: str) -> Iterator[bytes]:
    try:
        with Path(path).open("rb") as file:
            while part := file.read(MEGABYTE):
                yield part
    except OSError as problem:
        raise InspectorError(cannot_read(path, problem)) from None
