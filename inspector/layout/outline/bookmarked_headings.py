"""Confirms as headings the lines that bookmarks name."""

from collections import defaultdict

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.model.outline import OutlineEntry
from inspector.text.divisions import DIVISION, SECTION_NUMBER
from inspector.text.markers import is_entry
from inspector.text.match_keys import title_key

# In characters: what a heading may have beyond its bookmark, such as `Chapter Twenty-Seven` and spaces.
LONGEST_NUMBER = 30


def confirm_headings(blocks: list[DraftBlock], entries: list[OutlineEntry]) -> None:
    """Each entry takes the most prominent line with its words on its page, and gives that its level."""
    longest: defaultdict[int | None, int] = defaultdict(int)
    for entry in entries:
        longest[entry.page] = max(longest[entry.page], len(entry.title) + LONGEST_NUMBER)
    candidates: defaultdict[tuple[int | None, str], list[DraftBlock]] = defaultdict(list)
    for block in blocks:
        if len(block.text) <= longest[block.page] and block.is_title_sized and not is_entry(block.text):
            for key in _keys(block.text):
                candidates[block.page, key].append(block)
    for entry in sorted(entries, key=lambda entry: entry.level):  # an abstract's parts share their sections' names
        matches = [block for key in _keys(entry.title) for block in candidates.get((entry.page, key), ())]
        if matches := [block for block in matches if not block.level]:
            top = entry.top or 0.0
            block = min(matches, key=lambda block: (-round(block.size), not block.is_bold, abs(block.box[1] - top)))
            block.kind, block.level = Kind.HEADING, entry.level


def _keys(title: str) -> list[str]:
    """With and without its number, as a bookmark often leaves that out."""
    number = DIVISION.match(title) or SECTION_NUMBER.match(title)
    return [key for key in (title_key(title), title_key(title[number.end() :]) if number else "") if key]
