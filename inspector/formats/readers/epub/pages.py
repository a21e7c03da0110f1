"""Cuts a book's blocks into the pages of its printed edition, where it has a page list."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate, pairwise

from inspector.document.model import Block
from inspector.formats.readers.html.places import Place

# Characters. No printed page holds more, so a file that long without a page break was not in the printed book.
LONGEST_PAGE = 8000


def paginate(blocks: list[Block], breaks: list[tuple[Place, str]], files: list[int]) -> tuple[int, dict[int, str]]:
    """Gives each block its page and its turns. Returns how many pages there are, and the numbers printed on them.

    `files` has the first block of each file.
    """
    starts = sorted([(_on_text(blocks, place), label) for place, label in breaks], key=lambda start: start[0])
    unnumbered = [(Place(first, 0), "") for first in _unlisted_files(blocks, [place for place, _ in starts], files)]
    starts = sorted(unnumbered + starts, key=lambda start: start[0])
    if starts[0][0] != Place(0, 0):
        starts.insert(0, (Place(0, 0), ""))
    within: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for number, (place, _) in enumerate(starts, 1):
        within[place.block][place.offset] = number  # of several in one place, the earlier are blank pages
    page = 1
    for index, block in enumerate(blocks):
        turns = within.get(index, {})
        block.page = turns.pop(0, page)
        block.turns = list(turns.items())
        page = block.last_page or page
    return len(starts), {number: label for number, (_, label) in enumerate(starts, 1) if label}


def _on_text(blocks: list[Block], place: Place) -> Place:
    """A break at the very end of a block belongs to the next."""
    block = blocks[place.block] if place.block < len(blocks) else None
    return (
        Place(place.block + 1, 0) if block and place.offset and place.offset >= len(block.rows or block.text) else place
    )


def _unlisted_files(blocks: list[Block], breaks: list[Place], files: list[int]) -> list[int]:
    """Files that must not be cited by the page before them: long ones with no break, and all after the last break."""
    lengths = [0, *accumulate(len(block.plain_text) for block in blocks)]
    found = []
    for first, end in pairwise(sorted({*files, len(blocks)})):
        following = bisect_right(breaks, Place(first - 1, lengths[-1]))
        is_past = following == len(breaks)
        if is_past or (breaks[following].block >= end and lengths[end] - lengths[first] > LONGEST_PAGE):
            found.append(first)
    return found
