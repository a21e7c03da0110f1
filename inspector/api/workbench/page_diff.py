"""Two readings of a page, word against word."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from inspector.text.file_titles import CJK

# Each Chinese character counts as a word. A space goes with the word before it: alone, it would match everywhere.
WORD = re.compile(rf"(?:[^\W{CJK}]+|\n+|.) ?")

Stretch = tuple[str, bool]  # text, and whether the other reading lacks it


class PageChange(NamedTuple):
    page: int
    old: str
    new: str


def differences(old: str, new: str) -> tuple[list[Stretch], list[Stretch]]:
    """Each text whole, cut into stretches."""
    before, after = WORD.findall(old), WORD.findall(new)
    left: list[Stretch] = []
    right: list[Stretch] = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        left.append(("".join(before[start:end]), kind != "equal"))
        right.append(("".join(after[new_start:new_end]), kind != "equal"))
    return [part for part in left if part[0]], [part for part in right if part[0]]
