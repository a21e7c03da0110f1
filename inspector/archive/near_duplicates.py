"""Finds the editions that have nearly the same text, at a fixed cost for each."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from inspector.archive.manifest import Action, Archived, CatalogEntry
from inspector.archive.tree import read_manifest
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.sketch import MOST_IN_A_BAND


class NearDuplicate(NamedTuple):
    entry: CatalogEntry
    like: CatalogEntry
    share: float  # of their text that the two have in common, as estimated


class _Index:
    def __init__(self) -> None:
        self._bands: defaultdict[int, list[CatalogEntry]] = defaultdict(list)

    def add(self, entry: CatalogEntry) -> None:
        for band in _bands_of(entry):
            if len(self._bands[band]) < MOST_IN_A_BAND:
                self._bands[band].append(entry)

    def likest(self, entry: CatalogEntry) -> NearDuplicate | None:
        others = {other.sha256: other for band in _bands_of(entry) for other in self._bands.get(band, [])}
        others.pop(entry.sha256, None)
        found = [
            NearDuplicate(entry, other, share)
            for other in others.values()
            if entry.sketch and other.sketch and (share := entry.sketch.resemblance(other.sketch))
        ]
        return min(found, key=lambda each: (-each.share, each.like.doc_id, each.like.edition), default=None)


def all_near_duplicates(entries: list[CatalogEntry]) -> list[NearDuplicate]:
    index, found = _Index(), []
    for entry in sorted(entries, key=lambda entry: entry.doc_id):
        found.append(index.likest(entry))
        index.add(entry)
    return list(filter(None, found))


class NearDuplicates:
    """Make it before a batch, and give it the results in input order: of two copies, the later gets the note."""

    def __init__(self, root: Path, held: list[CatalogEntry]) -> None:
        self._root = root
        self._held = held

    def noted(self, done: Archived) -> Archived:
        if done.action not in (Action.ADDED, Action.NEW_EDITION) or not (entry := self._entry_of(done)):
            return done
        found = self._index.likest(entry)
        self._index.add(entry)
        if not found:
            return done
        template = "a near-duplicate of {book}: about {share:.0%} of the text is the same (see `inspector compare`)"
        book = f"{found.like.doc_id} {found.like.edition}".strip()
        messages = [*done.messages, Message.of("near-duplicate", template, book=book, share=found.share)]
        return replace(done, messages=messages, notes=list(map(str, messages)))

    @cached_property
    def _index(self) -> _Index:
        index = _Index()
        for entry in self._held:
            index.add(entry)
        return index

    def _entry_of(self, done: Archived) -> CatalogEntry | None:
        """None if it has no sketch, or was not filed, as in a dry run."""
        with suppress(InspectorError):
            edition = read_manifest(self._root / done.doc_id).holding(done.sha256)
            return CatalogEntry.of(done.doc_id, edition) if edition and edition.sketch else None
        return None


def _bands_of(entry: CatalogEntry) -> list[int]:
    """A manifest may come from someone else, so its sketch may be of any length."""
    return entry.sketch.bands if entry.sketch and entry.sketch.is_telling else []
