"""Copies books into a bag whose payload is a library, leaving behind what belongs to this computer."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from inspector.archive.bags import Bag, new_bag
from inspector.archive.commit import changed_meanwhile, checksums_of, some
from inspector.archive.csv_files import render_sheets, sheet_edits
from inspector.archive.edition_files import readable_json
from inspector.archive.file_names import Paths
from inspector.archive.fixity import Exported, Fault
from inspector.archive.manifest import Edition, HiddenTextError, Manifest, Rereading
from inspector.archive.tree import KEPT, UNREADABLE, Book, cannot_read, is_book, read_manifest
from inspector.archive.verify import file_problems
from inspector.files.folders import OUTPUT_MARK
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE

# BagIt tools disagree about these in a name, and Windows refuses the rest.
UNPORTABLE = re.compile(r'[%\x00-\x1f\x85\u2028\u2029\ud800-\udfff\\:*?"<>|]|\s$')


def export_books(folders: list[Path], target: Path, with_raw: bool, allow_hidden_text: bool) -> Exported:
    notes = [
        Message.of("no-manifest", "{doc_id}: it has no manifest, and was left out", doc_id=folder.name)
        for folder in folders
        if not is_book(folder)
    ]
    folders = list(filter(is_book, folders))
    if with_raw and not allow_hidden_text:
        hiding = [f.name for f in folders if any(e.raw and e.hides_text for e in read_manifest(f).editions)]
        if hiding:
            raise HiddenTextError(
                Message.of(
                    "original-hides-text",
                    "anyone could read a failed redaction or hidden text in the original of {books}",
                    books=some(hiding),
                ),
                Message.of("allow-hidden-text", "export with --no-raw, or agree with --allow-hidden-text"),
            )
    with new_bag(target) as bag:
        bag.add(OUTPUT_MARK, [])
        for folder in folders:
            notes += (
                Message.of("book-note", "{doc_id}: {note}", doc_id=folder.name, note=note)
                for note in _add_book(bag, Book.at(folder), with_raw)
            )
    return Exported(len(folders), len(bag.checksums), bag.size, messages=notes)


def _add_book(bag: Bag, book: Book, with_raw: bool) -> Iterator[Message]:
    doc_id, paths = book.manifest.doc_id, Paths(book.manifest.doc_id)
    wanted = [path for path in book.manifest.checksums if with_raw or not path.startswith("raw/")]
    faults = {problem.path: problem.fault for problem in file_problems(book)}
    for path in wanted:
        is_editable = path.endswith((".md", ".txt", ".csv")) and not path.startswith("raw/")
        if path in faults and not (is_editable and faults[path] in (Fault.CHANGED, Fault.EDITED)):
            raise InspectorError(
                Message.of(
                    "export-damaged",
                    "{doc_id}/{path} is {fault}: see `inspector verify {doc_id}`",
                    doc_id=doc_id,
                    path=path,
                    fault=faults[path].value,
                )
            )
    extra = [path for path, fault in faults.items() if fault is Fault.EXTRA and not path.endswith("/")]
    added = [path for path in extra if _may_travel(book, path, with_raw)]

    manifest = Manifest(doc_id=doc_id, editions=[_portable(edition, with_raw) for edition in book.manifest.editions])
    manifest.files = book.manifest.files | checksums_of({paths.meta: render_sheets(manifest)[paths.meta]})
    edited = replace(manifest, editions=list(map(sheet_edits(book).applied_to, manifest.editions)))
    bag.add(f"{doc_id}/{paths.manifest}", [readable_json(manifest)])
    bag.add(f"{doc_id}/{paths.meta}", [render_sheets(edited)[paths.meta]])
    for path in wanted + added:
        if path != paths.meta and bag.add(f"{doc_id}/{path}", _parts(book.listing[path][0])) != book.present[path]:
            raise InspectorError(changed_meanwhile(doc_id))

    changed = [path for path in wanted if faults.get(path) is Fault.CHANGED]
    for paths_named, note in (
        (
            [path for path in changed if path != paths.meta],
            Message.of("exported-changed", "changed since it was archived, and exported so"),
        ),
        (
            [path for path in changed if path == paths.meta],
            Message.of("exported-titles", "exported with only its titles and authors as edited"),
        ),
        (added, Message.of("exported-extra", "added by hand, and exported too")),
        ([path for path in extra if path not in added], Message.of("extra-left-out", "added by hand, and left out")),
    ):
        if paths_named:
            yield Message.of("note-on-files", "{note}: {paths}", note=note, paths=some(paths_named))


def _may_travel(book: Book, path: str, with_raw: bool) -> bool:
    """Copies of the meta CSV hold local paths, and a link leads to something that is not the book's."""
    is_private = path.startswith((f"{KEPT}/", "meta/")) or (path.startswith("raw/") and not with_raw)
    is_file = book.present[path] != UNREADABLE and not Path(book.listing[path][0]).is_symlink()
    return is_file and not is_private and not UNPORTABLE.search(path)


def _portable(edition: Edition, with_raw: bool) -> Edition:
    choices = replace(edition.choices, rereadings=list(map(_without_model_folder, edition.choices.rereadings)))
    files = {path: digest for path, digest in edition.files.items() if with_raw or path != edition.raw}
    return replace(edition, source_path="", choices=choices, raw=edition.raw if with_raw else "", files=files)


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
