"""Confirms as headings the lines that bookmarks name."""

from collections import defaultdict

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.model.outline import OutlineEntry
from inspector.text.markers import DIVISION, SECTION_NUMBER, is_entry
from inspector.text.match_keys import title_key

# In characters: what a heading may have beyond its bookmark, such as `Chapter Twenty-Seven` and spaces.
LONGEST_NUMBER = 30


def confirm_headings(pieces: list[DraftBlock], entries: list[OutlineEntry]) -> None:
    """Each entry takes the most prominent line with its words on its page, and gives that its level."""
    longest: defaultdict[int | None, int] = defaultdict(int)
    for entry in entries:
        longest[entry.page] = max(longest[entry.page], len(entry.title) + LONGEST_NUMBER)
    candidates: defaultdict[tuple[int | None, str], list[DraftBlock]] = defaultdict(list)
    for piece in pieces:
        if len(piece.text) <= longest[piece.page] and piece.is_title_sized and not is_entry(piece.text):
            for key in _keys(piece.text):
                candidates[piece.page, key].append(piece)
    for entry in sorted(entries, key=lambda entry: entry.level):  # an abstract's parts share their sections' names
        matches = [piece for key in _keys(entry.title) for piece in candidates.get((entry.page, key), ())]
        if matches := [piece for piece in matches if not piece.level]:
            top = entry.top or 0.0
            piece = min(matches, key=lambda piece: (-round(piece.size), not piece.is_bold, abs(piece.box[1] - top)))
            piece.kind, piece.level = Kind.HEADING, entry.level


def _keys(title: str) -> list[str]:
    """With and without its number, as a bookmark often leaves that out."""
    number = DIVISION.match(title) or SECTION_NUMBER.match(title)
    return [key for key in (title_key(title), title_key(title[number.end() :]) if number else "") if key]
