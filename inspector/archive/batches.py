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
from inspector.archive.near_duplicates import NearDuplicates
from inspector.archive.readme import update_readme
from inspector.archive.search.index_file import drop_removed_books
from inspector.files.content import content_of, forget_content
from inspector.files.names import folded
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.source import Source
from inspector.pipeline.runner import Job
from inspector.text.file_titles import parse_file_name
from inspector.workers.dispatch import Dispatcher, OnProgress, Outcome
from inspector.workers.named_job import NamedJob

OnDone = Callable[[Outcome[Archived]], object]
SAME_CONTENT = Message.of("same-as-earlier", "the same content as an earlier file")


def archive_job(context: AddContext) -> Job[Archived]:
    return NamedJob("inspector.archive.add:archive_document", context)


def run_batch(
    context: AddContext,
    sources: list[Source],
    workers: Dispatcher,
    on_progress: OnProgress | None,
    on_done: OnDone | None,
) -> Iterator[Outcome[Archived]]:
    sizes = list(map(_size, sources))
    finished: dict[int, Outcome[Archived]] = {}
    filed: set[str] = set()
    dry_run, near, due = _DryRun(context), None, 0
    for indexes in _rounds(context, sources, sizes):
        catalog, spared = Catalog(context.root), frozenset(filed if context.request.replace else ())
        near = near or NearDuplicates(context.root, catalog.entries)
        contexts = (replace(context, known=catalog.candidates(sources[i], sizes[i]), spared=spared) for i in indexes)
        work = zip(map(archive_job, contexts), [sources[i] for i in indexes], strict=True)
        # Out of order, files that need no OCR are filed first. A dry run needs the order.
        for outcome in workers.run_all(work, on_progress, in_order=context.request.dry_run):
            index = indexes[outcome.index]
            value = dry_run.corrected(outcome.value) if context.request.dry_run and outcome.value else outcome.value
            finished[index] = dataclasses.replace(outcome, index=index, value=value)
            filed.update([value.sha256] if value else [])
            if on_done:
                on_done(finished[index])
            while due in finished:
                done = finished.pop(due)
                yield dataclasses.replace(done, value=near.noted(done.value)) if done.value else done
                due += 1
    if context.request.dry_run:
        return
    update_readme(context.root)
    if context.request.replace:
        drop_removed_books(context.root)


class _DryRun:
    """Corrects each outcome of a dry run for what the files before it would have put in the library."""

    def __init__(self, context: AddContext) -> None:
        self._action = Action.REPLACED if context.request.replace else Action.NEW_EDITION
        self._by_content: dict[str, Archived] = {}
        self._by_id: dict[str, Archived] = {}

    def corrected(self, done: Archived) -> Archived:
        if same := self._by_content.get(done.sha256):
            return replace(same, action=Action.UNCHANGED, notes=[str(SAME_CONTENT)], messages=[SAME_CONTENT])
        first = self._by_id.setdefault(folded(done.doc_id), done)
        if first is not done and done.action is Action.ADDED:
            note = Message.of("id-of-earlier", "an earlier file, “{title}”, has its ID", title=first.title)
            done = replace(done, action=self._action, doc_id=first.doc_id, notes=[str(note)], messages=[note])
        return self._by_content.setdefault(done.sha256, done)


def _size(source: Source) -> int | None:
    """None where it cannot be told without fetching the file."""
    with suppress(OSError):
        return None if source.member or source.url else source.path.stat().st_size
    return None


def _rounds(context: AddContext, sources: list[Source], sizes: list[int | None]) -> Iterable[list[int]]:
    """Groups indexes of `sources` so that each comes after any earlier file with its ID or its content."""
    settings = context.settings
    repeated = {size for size, times in Counter(sizes).items() if times > 1}
    rounds: dict[int, list[int]] = {}
    free_from: dict[str, int] = {}
    for index, (source, size) in enumerate(zip(sources, sizes, strict=True)):
        named = context.request.doc_id or safe_id(parse_file_name(source.file_name, settings.names.id_pattern).doc_id)
        keys = [folded(named)] if named else []
        if size in repeated and not source.url:
            with suppress(InspectorError):  # its job will name the cause
                keys.append(content_of(source, settings.limits).sha256)
        number = max((free_from.get(key, 0) for key in keys), default=0)
        free_from |= dict.fromkeys(keys, number + 1)
        rounds.setdefault(number, []).append(index)
    forget_content()
    return rounds.values()
