"""What the outline needs to know of each page, gathered while the page is at hand."""

from inspector.model.outline import OutlineEntry
from inspector.model.page import Page

Landmarks = list[int]


def find_landmarks(pages: list[Page], bookmarks: list[OutlineEntry]) -> Landmarks:
    return [page.number for page in pages]
