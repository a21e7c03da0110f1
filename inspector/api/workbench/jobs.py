"""The jobs that write: archiving, keeping a person's choices, exporting, mending, and making a corpus."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry, Shelf
from inspector.api.workbench.tasks import Task
from inspector.archive.manifest import Archived, Choices, ConsentError, HiddenTextError, ProtectedTextError, Request
from inspector.formats.writers.exports import Format
from inspector.model.errors import CorruptError, LockedError
from inspector.model.options import ExtractOptions
from inspector.model.repair import Repair, RepairOptions
from inspector.model.source import Source, display_name
from inspector.translation import about, worded
from inspector.workers.dispatch import Outcome


@dataclass
class Receipt:
    notes: list[str] = field(default_factory=list)
    refusals: list[tuple[Entry, ConsentError]] = field(default_factory=list)  # to try again if the person agrees
    export_refusal: ConsentError | None = None
    unreadable: int = 0  # files that failed, and could be kept as bytes
    doc_ids: list[str] = field(default_factory=list)
    top_words: list[tuple[str, int]] = field(default_factory=list)
    repairs: list[tuple[str, Repair]] = field(default_factory=list)  # by the file's name


def archive(bench: Workbench, entries: list[Entry], request: Request) -> Task[Receipt]:
    return _queue(bench, "archive", entries, bench.library_folder, partial(_archive, bench, entries, request), True)


def stale_entries(bench: Workbench) -> list[Entry]:
    """The library's own originals of its stale books. Archiving them rebuilds those books."""
    return [Entry.of(source, bench.settings.names.id_pattern) for source in bench.library.stale_sources()]


def keep_choices(bench: Workbench, entry: Entry, choices: Choices) -> Task[Receipt]:
    sha256 = entry.sha256 or ""

    def work(task: Task[Receipt]) -> Receipt:
        notes = []
        if held := bench.library.catalog().by_content.get(sha256):
            job, source = bench.library.edit_job(held.doc_id, choices, held.edition, bench.passwords)
            notes = list(map(worded, task.workers.run(job, source, task.on_progress).messages))
            bench.read_library()
        else:
            bench.library.keep_choices(sha256, choices)
        task.advance()
        return Receipt(notes)

    return _queue(bench, "edit", [entry], bench.library_folder, work)


def export_books(
    bench: Workbench, entries: list[Entry], to: Path, consents: Collection[type[ConsentError]] = ()
) -> Task[Receipt]:
    """As the archive's tree. A file that is not in the library yet is archived first."""

    def work(task: Task[Receipt]) -> Receipt:
        receipt = _archive(bench, entries, Request(), task)
        hidden, clear = HiddenTextError in consents, ProtectedTextError in consents
        try:
            if receipt.doc_ids and not receipt.refusals:
                done = bench.library.export(to, receipt.doc_ids, allow_hidden_text=hidden, allow_clear_text=clear)
                receipt.notes += map(worded, done.notes)
        except ConsentError as refusal:
            task.withheld.append((task.subject, worded(refusal.args[0])))
            receipt.export_refusal = refusal
        return receipt

    return _queue(bench, "export", entries, to, work, True)


def export_text(bench: Workbench, entries: list[Entry], folder: Path, format: Format) -> Task[Receipt]:
    def work(task: Task[Receipt]) -> Receipt:
        from inspector.api.extract import export_sources

        sources, options = list(map(bench.source_of, entries)), _chosen_options(bench, entries)
        receipt = Receipt()
        for outcome in export_sources(
            sources, folder, format, options, bench.settings, workers=task.workers, on_progress=task.on_progress
        ):
            task.advance(outcome.source.name, outcome.error)
            receipt.notes += (
                [about(outcome.source.name, worded(each)) for each in outcome.value.warnings] if outcome.value else []
            )
        return receipt

    return _queue(bench, "export", entries, folder, work)


def repair(bench: Workbench, entries: list[Entry], folder: Path, options: RepairOptions) -> Task[Receipt]:
    def work(task: Task[Receipt]) -> Receipt:
        from inspector.api.repair import repair_sources

        def options_of(source: Source) -> RepairOptions:
            choices = choices_of(source)
            title = " ".join(filter(None, [choices.title_en, choices.title_zh]))
            return replace(options, reading=choices.extract_options(), title=title, author=choices.author or "")

        receipt, choices_of = Receipt(), _choices(bench, entries)
        for outcome in repair_sources(
            list(map(bench.source_of, entries)),
            folder,
            options_of,
            bench.settings,
            workers=task.workers,
            on_progress=task.on_progress,
        ):
            task.advance(outcome.source.name, outcome.error)
            receipt.repairs += [(outcome.source.file_name, outcome.value)] if outcome.value else []
        return receipt

    return _queue(bench, "repair", entries, folder, work)


def make_corpus(bench: Workbench, entries: list[Entry], folder: Path) -> Task[Receipt]:
    def work(task: Task[Receipt]) -> Receipt:
        from inspector.api.corpus import corpus_of_sources

        corpus = corpus_of_sources(
            list(map(bench.source_of, entries)),
            folder,
            _chosen_options(bench, entries),
            bench.settings,
            workers=task.workers,
            on_progress=task.on_progress,
            on_done=lambda _: task.advance(),
        )
        task.failures += [(name, worded(cause)) for name, cause in corpus.failures]
        notes = [about(entry.source, worded(warning)) for entry in corpus.entries for warning in entry.warnings]
        return Receipt(notes, top_words=corpus.top)

    return _queue(bench, "corpus", entries, folder, work)


def _archive(bench: Workbench, entries: list[Entry], request: Request, task: Task[Receipt]) -> Receipt:
    receipt, sources = Receipt(), map(bench.source_of, entries)

    def show(outcome: Outcome[Archived]) -> None:
        task.advance()
        if not isinstance(outcome.error, ConsentError):
            shelf = Shelf.FAILED if outcome.error else Shelf.ARCHIVED
            bench.post(partial(_mark, [entries[outcome.index]], Shelf.QUEUED, shelf))

    try:
        for outcome in bench.library.add_sources(
            sources, request, workers=task.workers, on_progress=task.on_progress, on_done=show
        ):
            entry = entries[outcome.index]
            if book := outcome.value:
                receipt.doc_ids.append(book.doc_id)
                receipt.notes += [about(entry.title, worded(each)) for each in book.messages]
            elif isinstance(outcome.error, ConsentError):
                task.withheld.append((entry.name, worded(outcome.error.args[0])))
                receipt.refusals.append((entry, outcome.error))
            elif outcome.error:
                task.failures.append((entry.name, worded(outcome.error)))
                receipt.unreadable += isinstance(outcome.error, LockedError | CorruptError)
    finally:
        bench.read_library()
    return receipt


def _queue(
    bench: Workbench,
    kind: str,
    entries: list[Entry],
    target: Path,
    work: Callable[[Task[Receipt]], Receipt],
    archives: bool = False,
) -> Task[Receipt]:
    task = Task(work, bench.workers, kind, len(entries))
    task.subject, task.target = entries[0].title if len(entries) == 1 else "", display_name(target)
    if archives:
        for before in Shelf.NO, Shelf.FAILED:
            _mark(entries, before, Shelf.QUEUED)
        bench.post(lambda: None)  # so that the list is drawn again
        task.future.add_done_callback(lambda _: bench.post(partial(_mark, entries, Shelf.QUEUED, Shelf.NO)))
    return bench.queue.add(task)


def _mark(entries: list[Entry], before: Shelf, after: Shelf) -> None:
    for entry in entries:
        if entry.shelf is before:
            entry.shelf = after


def _chosen_options(bench: Workbench, entries: list[Entry]) -> Callable[[Source], ExtractOptions]:
    """An export has the person's re-extractions and corrections, as the archive does."""
    choices_of = _choices(bench, entries)
    return lambda source: choices_of(source).extract_options()


def _choices(bench: Workbench, entries: list[Entry]) -> Callable[[Source], Choices]:
    by_place = {(entry.path, entry.member): entry for entry in entries}
    return lambda source: bench.choices_of(by_place[source.url or str(source.path), source.member])
