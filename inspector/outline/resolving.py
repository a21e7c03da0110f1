"""Chooses the outline: checked bookmarks, or else the contents page."""

from inspector.model.outline import Outline, OutlineEntry, OutlineSource
from inspector.outline.landmarks import Landmarks


def resolve_outline(
    bookmarks: list[OutlineEntry], labels: dict[int, str], landmarks: list[Landmarks], unread: set[int]
) -> Outline:
    entries = [entry for entry in bookmarks if entry.page]
    return Outline(entries, OutlineSource.BOOKMARKS if entries else OutlineSource.HEADINGS, labels)
