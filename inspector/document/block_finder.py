"""Finds the block at which something begins, from its page, its height on the page and its words."""

from bisect import bisect_left
from collections import defaultdict

from inspector.document.model import Block, Kind
from inspector.model.outline import ChapterStart
from inspector.text.divisions import is_bare_label
from inspector.text.match_keys import title_key

OPENING_LENGTH = 60
# A bookmark aims a little above or below its heading.
POINTS_OF_SLACK = 4
# "Chapter Twenty-three" or the like may stand before a title.
LONGEST_LABEL = 20


class BlockFinder:
    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._on_page: defaultdict[int | None, list[int]] = defaultdict(list)
        for index, block in enumerate(blocks):
            if block.kind is not Kind.FOOTNOTE:
                self._on_page[block.page].append(index)
        self._pages = sorted(page for page in self._on_page if page is not None)

    def of_title(self, title: str, page: int | None, top: float | None) -> int | None:
        """None when no text follows that place."""
        here = self._on_page.get(page, [])
        key = title_key(title)
        below = [index for index in here if top is None or _bottom(self._blocks[index]) > top + POINTS_OF_SLACK]
        likeness = {index: _likeness(key, self._blocks[index]) for index in here}
        for candidates in below[:1] if top is not None else [], below, here:
            if (best := max(candidates, key=likeness.__getitem__, default=None)) is not None and likeness[best]:
                return self._with_label(best)
        return below[0] if below else self._after(page)

    def of_start(self, start: ChapterStart) -> int | None:
        if start.block is not None and start.block < len(self._blocks):
            block = self._blocks[start.block]
            if (block.page, opening_of(block)) == (start.page, start.opening):
                return start.block
        same = [
            index for index in self._on_page.get(start.page, []) if opening_of(self._blocks[index]) == start.opening
        ]
        if same:
            return min(same, key=lambda index: abs(index - (start.block or 0)))
        if start.page is None:
            return start.block if start.block is not None and start.block < len(self._blocks) else None
        return self.of_title(start.opening or start.title, start.page, start.top)

    def first_from(self, page: int) -> int | None:
        """The first block that begins on this page or a later one."""
        return self._after(page - 1)

    def _after(self, page: int | None) -> int | None:
        position = len(self._pages) if page is None else bisect_left(self._pages, page + 1)
        return self._on_page[self._pages[position]][0] if position < len(self._pages) else None

    def _with_label(self, index: int) -> int:
        before = self._blocks[index - 1]
        return index - 1 if index and before.page == self._blocks[index].page and is_bare_label(before.text) else index


def start_at(blocks: list[Block], index: int, title: str, page: int | None = None) -> ChapterStart:
    """`page` is for a chapter that opens with a page without text, before its first block."""
    block = blocks[index]
    if page is not None and block.page is not None and page < block.page:
        return ChapterStart(title, page, block=index)
    return ChapterStart(title, block.page, block.box[1] if block.box else None, opening_of(block), index)


def opening_of(block: Block) -> str:
    return block.plain_text[:OPENING_LENGTH]


def _bottom(block: Block) -> float:
    return block.box[3] if block.box else float("inf")


def _likeness(key: str, block: Block) -> int:
    """3 for a heading with this title, 2 with more or less of it, 1 for another block that is the title, else 0."""
    if not key or len(block.text) > 2 * (len(key) + LONGEST_LABEL) or not (text := title_key(block.text)):
        return 0
    is_whole = key == text or (text.endswith(key) and len(text) - len(key) <= LONGEST_LABEL)
    if block.kind is Kind.HEADING:
        return 3 if is_whole else 2 * (text.startswith(key) or key.startswith(text) or key.endswith(text))
    return int(key == text)
