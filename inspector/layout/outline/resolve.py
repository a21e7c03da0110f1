"""Chooses the outline: the bookmarks once they are checked, or else the contents page."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import zip_longest

from msgspec.structs import replace

from inspector.layout.outline.contents_entries import CHAPTER, contents_entries
from inspector.layout.outline.entry_pages import Placed, place_entries
from inspector.layout.outline.landmarks import PageLandmarks
from inspector.layout.outline.printed_pages import printed_pages
from inspector.layout.outline.title_finder import Finder, title_key
from inspector.model.messages import Message
from inspector.model.outline import Bookmarks, Outline, OutlineEntry, OutlineSource

# Scanners and merge tools leave a bookmark on each page, named alike but for a number.
JUNK_SHARE = 0.5
LEAST_JUNK = 3
# A leaflet may well have a section on each page; a longer book has not.
LEAST_PAGE_MARKS, PAGE_MARK_SHARE = 8, 0.9
# Bookmarks that were pasted from a contents page.
PAGE_IN_TITLE = re.compile(r"(?<=[^\d\s./…·])(?:\s*[.…·]{3,}|\s*…+|\s+/|(?<=[\u4e00-\u9fff])/)\s*\d{1,4}$")
# Merge tools name a bookmark after each file.
FILE_SUFFIX = re.compile(r"\.(?:pdf|docx?)$", re.IGNORECASE)
# Bookmarks that all lie in this first share of a book, as "Cover" and "Title page" do, give no chapters.
FRONT_SHARE = 0.1
# Of a contents page's entries; fewer found means that it is some other list.
LEAST_FOUND_SHARE = 0.4


def resolve_outline(
    bookmarks: Bookmarks, labels: dict[int, str], pages: list[PageLandmarks], unread: Collection[int]
) -> Outline:
    finder = Finder(pages, unread)
    edges = [row for page in finder.pages.values() for row in page.edges]
    outline = Outline(printed_pages=printed_pages(edges, labels, len(pages)))
    is_confirmed = _take_bookmarks(bookmarks, finder, outline)
    starts = {entry.page or 0 for entry in outline.entries}
    if len(pages) > 2 and (not is_confirmed or len(starts) < 2 or max(starts) <= FRONT_SHARE * finder.last_page):
        rows = [row for rows in finder.contents.values() for row in rows]
        placed = place_entries(contents_entries(rows, outline.printed_pages, finder), finder)
        placed = [each for each in placed if each.given.page or each.entry.page not in finder.contents]  # its heading
        listed = sum(each.given.page is not None for each in placed) or len(placed)
        is_sound = sum(each.is_found for each in placed) >= max(2, LEAST_FOUND_SHARE * listed)
        if is_sound and not _lists_one_part(placed, sorted(starts), finder.last_page):
            outline.entries, outline.source = _in_reading_order(placed), OutlineSource.CONTENTS_PAGE
    return outline


def _lists_one_part(contents: list[Placed], bookmarked: list[int], page_count: int) -> bool:
    """Where documents were bound together, the bookmarks lead to each, and the contents are only the first's."""
    last = max([each.entry.page or 0 for each in contents if each.is_found])
    return len(bookmarked) > 1 and last < bookmarked[1] and bookmarked[-1] > FRONT_SHARE * page_count


def _take_bookmarks(bookmarks: Bookmarks, finder: Finder, outline: Outline) -> bool:
    """Returns whether any of them was found as a heading."""
    entries = [
        replace(each, title=FILE_SUFFIX.sub("", PAGE_IN_TITLE.sub("", each.title))) for each in bookmarks.entries
    ]
    entries = [] if _are_page_marks(entries, finder) else _without_junk(entries, finder.last_page)
    placed = place_entries(entries, finder)
    outline.entries = _in_reading_order(placed)
    lead_to_one_page = len({entry.page for entry in outline.entries}) == 1 and min(len(entries), finder.last_page) > 2
    is_confirmed = any(each.is_found for each in placed)
    if not is_confirmed and len(entries) > 1 and len({entry.title for entry in entries}) == 1:
        outline.entries = []
    elif lead_to_one_page and not is_confirmed:
        outline.entries = []
        outline.faults.append(Message.of("bookmarks-to-one-page", "the bookmarks all lead to one page"))
    if outline.entries:
        outline.source = OutlineSource.BOOKMARKS
    if junk := len(bookmarks.entries) - len(entries):
        outline.faults.append(Message.of("bookmarks-mark-pages", "{count} bookmarks only mark the pages", count=junk))
    if bookmarks.has_loop:
        outline.faults.append(Message.of("bookmarks-loop", "the chain of bookmarks loops back on itself"))
    if moved := [each for each in placed if _is_misplaced(each)]:
        outline.faults.append(_misplaced_fault(moved, len(entries)))
        outline.fault_pages = sorted({each.entry.page for each in moved if each.entry.page})
    # A bookmark that only groups others needs no page.
    leaves = [entry for entry, after in zip_longest(entries, entries[1:]) if not after or after.level <= entry.level]
    if dead := [entry for entry in leaves if entry.page is None]:
        outline.faults.append(
            Message.of(
                "bookmarks-lead-nowhere",
                "{count} of {total} bookmarks lead nowhere, such as “{title}”",
                count=len(dead),
                total=len(entries),
                title=dead[0].title,
            )
        )
    return is_confirmed


def _misplaced_fault(moved: list[Placed], total: int) -> Message:
    return Message.of(
        "bookmarks-misplaced",
        "{count} of {total} bookmarks lead to the wrong page: "
        "“{title}” leads to page {given}, but begins on page {page}",
        count=len(moved),
        total=total,
        title=moved[0].given.title,
        given=moved[0].given.page or 0,
        page=moved[0].entry.page or 0,
    )


def _is_misplaced(placed: Placed) -> bool:
    """A section's anchor often stays at the foot of the page before its heading, which harms nobody."""
    given, page = placed.given.page, placed.entry.page
    if not (placed.is_found and given and page) or page == given:
        return False
    return page != given + 1 or placed.given.level == 1


def _are_page_marks(entries: list[OutlineEntry], finder: Finder) -> bool:
    """One on nearly every page, all alike or quoting its first words. Those of slides stand out as headings."""
    marks = {entry.page: entry for entry in entries if entry.page}
    if len(marks) < max(LEAST_PAGE_MARKS, PAGE_MARK_SHARE * max(len(entries), finder.last_page)):
        return False
    keys = {page: title_key(entry.title) for page, entry in marks.items()}
    quoting = [
        page
        for page, key in keys.items()
        if finder.mentions(key, page) and not any(heading.is_prominent for heading in finder.headings(key, page))
    ]
    return len({entry.title for entry in entries}) == 1 or len(quoting) >= JUNK_SHARE * len(marks)


def _without_junk(entries: list[OutlineEntry], page_count: int) -> list[OutlineEntry]:
    shapes = [re.sub(r"\d+", "\0", entry.title) for entry in entries]
    counts = Counter(shape for shape, entry in zip(shapes, entries, strict=True) if not CHAPTER.match(entry.title))
    least = max(LEAST_JUNK, JUNK_SHARE * page_count, JUNK_SHARE * len(entries))
    junk = {shape for shape, count in counts.items() if count >= least and "\0" in shape}
    return [entry for shape, entry in zip(shapes, entries, strict=True) if shape not in junk]


def _in_reading_order(placed: list[Placed]) -> list[OutlineEntry]:
    """An entry with no page that heads others begins where they do; the rest with none are dropped."""
    entries: list[OutlineEntry] = []
    for each in reversed(placed):
        entry = each.entry
        if entry.page:
            entries.append(entry)
        elif entries and entries[-1].level > entry.level:
            entries.append(OutlineEntry(entry.title, entry.level, entries[-1].page, entries[-1].top))
    entries.reverse()
    return sorted(entries, key=lambda entry: entry.page or 0)
