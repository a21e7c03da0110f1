"""Tells the events of a change to a book from its manifests before and after."""

from collections.abc import Collection, Iterator

from inspector.archive.events import Event, EventKind, EventOutcome
from inspector.archive.file_names import Paths
from inspector.archive.manifest import Choices, Edition, Manifest
from inspector.model.condition import Condition


def events_between(before: Manifest, after: Manifest, read: str, restored: Collection[str]) -> Iterator[Event]:
    """`read` is the SHA-256 of the original that was read for it, if any, and `restored` the files put right."""
    for edition in after.editions:
        yield from _edition_events(before, after.doc_id, edition, edition.sha256 == read, restored)
    for old in before.editions:
        if not after.edition(old.label):
            yield Event.of(EventKind.REMOVED, [before.doc_id], old.label, old.sha256)
    if shared := [path for path in restored if path in after.files]:
        yield Event.of(EventKind.RESTORED, [after.doc_id], files=str(len(shared)))


def _edition_events(
    before: Manifest, doc_id: str, edition: Edition, was_read: bool, restored: Collection[str]
) -> Iterator[Event]:
    def event(kind: EventKind, outcome: EventOutcome = EventOutcome.SUCCESS, former: str = "", **details: str) -> Event:
        return Event.of(kind, [doc_id], edition.label, edition.sha256, outcome=outcome, former=former, **details)

    old = before.holding(edition.sha256)
    if old is None:
        yield event(EventKind.TAKEN_IN)
        if replaced := before.edition(edition.label):
            yield event(EventKind.REPLACED, former=replaced.sha256)
    else:
        if before.doc_id != doc_id:
            yield event(EventKind.RENAMED, former=before.doc_id)
        if len(edition.accessions) > len(old.accessions):
            yield event(EventKind.TAKEN_IN, copy="duplicate")
        if fields := [f for f in Choices.__struct_fields__ if getattr(edition.choices, f) != getattr(old.choices, f)]:
            yield event(EventKind.EDITED, fields=" ".join(fields))
        if paths := [path for path in restored if path in edition.files]:
            yield event(EventKind.RESTORED, files=str(len(paths)), original="yes" if edition.raw in paths else "no")
    if was_read:
        outcome = EventOutcome.SUCCESS if edition.condition is Condition.SOUND else EventOutcome.WARNING
        found = {"verdict": edition.verdict.value, "condition": str(edition.condition)}
        yield event(EventKind.CHECKED, EventOutcome.FAILURE if edition.is_bytes_only else outcome, **found)
    if old and (edition.files != old.files or edition.extractor_version != old.extractor_version):
        yield event(EventKind.REBUILT, extractor_version=str(edition.extractor_version))
    if was_read and Paths(doc_id, edition.label).mended in edition.files:
        yield event(EventKind.MENDED)
    if edition.review != (old.review if old else None):
        yield event(
            EventKind.REVIEWED, verdict=str(edition.review.verdict or "agreed") if edition.review else "withdrawn"
        )
