"""Archives many files at once, with the result that archiving them one after the other would have."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from inspector.archive.catalog import Catalog
from inspector.archive.editions import AddContext
from inspector.archive.file_names import safe_id
from inspector.archive.manifest import Action, Archived
from inspector.archive.search.index_file import drop_removed_books
from inspector.files.content import content_of, forget_content
from inspector.files.names import folded
from inspector.model.errors import InspectorError
from inspector.model.source import Source
from inspector.pipeline.runner import Job
from inspector.text.file_titles import parse_file_name
from inspector.workers.dispatch import Dispatcher, OnProgress, Outcome
from inspector.workers.named_job import NamedJob

OnDone = Callable[[Outcome[Archived]], object]


def archive_job(order: AddContext) -> Job[Archived]:
    return NamedJob("inspector.archive.add:archive_document", order)


def run_batch(
    order: AddContext,
    sources: list[Source],
    workers: Dispatcher,
    on_progress: OnProgress | None,
    on_done: OnDone | None,
) -> Iterator[Outcome[Archived]]:
    sizes = list(map(_size, sources))
    finished: dict[int, Outcome[Archived]] = {}
    foresight, due = _Foresight(order), 0
    for indexes in _rounds(order, sources, sizes):
        candidates = Catalog(order.root).candidates
        work = ((archive_job(replace(order, known=candidates(sources[i], sizes[i]))), sources[i]) for i in indexes)
        # Out of order, files that need no OCR are filed first. A dry run's foresight needs the order.
        for outcome in workers.run_all(work, on_progress, in_order=order.request.dry_run):
            index = indexes[outcome.index]
            value = foresight.corrected(outcome.value) if order.request.dry_run and outcome.value else outcome.value
            finished[index] = dataclasses.replace(outcome, index=index, value=value)
            if on_done:
                on_done(finished[index])
            while due in finished:
                yield finished.pop(due)
                due += 1
    if order.request.replace and not order.request.dry_run:
        drop_removed_books(order.root)


class _Foresight:
    """In a dry run, a file does not find in the library what the files before it would have put there."""

    def __init__(self, order: AddContext) -> None:
        self._action = Action.REPLACED if order.request.replace else Action.NEW_EDITION
        self._by_content: dict[str, Archived] = {}
        self._by_id: dict[str, Archived] = {}

    def corrected(self, done: Archived) -> Archived:
        if same := self._by_content.get(done.sha256):
            return replace(same, action=Action.UNCHANGED, notes=["the same content as an earlier file"])
        first = self._by_id.setdefault(folded(done.doc_id), done)
        if first is not done and done.action is Action.ADDED:
            note = f"an earlier file, “{first.title}”, has its ID"
            done = replace(done, action=self._action, doc_id=first.doc_id, notes=[note])
        return self._by_content.setdefault(done.sha256, done)


def _size(source: Source) -> int | None:
    """None where it cannot be told without fetching the file."""
    with suppress(OSError):
        return None if source.member or source.url else source.path.stat().st_size
    return None


def _rounds(order: AddContext, sources: list[Source], sizes: list[int | None]) -> Iterable[list[int]]:
    """Places in `sources`. Each comes a round later than any earlier file with its ID or its content."""
    settings = order.settings
    repeated = {size for size, times in Counter(sizes).items() if times > 1}
    rounds: dict[int, list[int]] = {}
    free_from: dict[str, int] = {}
    for index, (source, size) in enumerate(zip(sources, sizes, strict=True)):
        named = order.request.doc_id or safe_id(parse_file_name(source.file_name, settings.names.id_pattern).doc_id)
        keys = [folded(named)] if named else []
        if size in repeated and not source.url:
            with suppress(InspectorError):  # its job will name the cause
                keys.append(content_of(source, settings.limits).sha256)
        number = max((free_from.get(key, 0) for key in keys), default=0)
        free_from |= dict.fromkeys(keys, number + 1)
        rounds.setdefault(number, []).append(index)
    forget_content()
    return rounds.values()
