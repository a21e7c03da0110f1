"""Finds bytes in a content stream that no program would write. An unknown operator is not damage."""

import re
from collections.abc import Iterator

from inspector.model.messages import Message
from inspector.pdf.damage.faults import CUT_SHORT, OVERWRITTEN

# To a parser these are white space, so it says nothing of them.
ZEROS = bytes(32)
# A string may hold glyph 0 a few times over.
ZEROS_IN_A_STRING = bytes(128)
# A name or a comment may hold any byte, and so may the data of an inline image.
FREE_FORM = re.compile(rb"\(|%[^\r\n]*|/[^\s\0/()<>\[\]]{0,127}|\bID\s(?s:.*?)(?:[\s>\0]EI(?=\s|\Z)|\Z)")
STRING_MARK = re.compile(rb"(?s)\\.|[()]")
NOT_SYNTAX = re.compile(rb"[\x01-\x08\x0e-\x1f\x7f-\xff]")
# Fewer are a stray byte-order mark or a misprinted number.
MOST_STRAY_BYTES = 8


def content_fault(data: bytes) -> Message | None:
    strays = 0
    for run, is_string in syntax_runs(data.rstrip(b"\0 \r\n")):
        if is_string and not run:
            return CUT_SHORT
        strays += 0 if is_string else len(NOT_SYNTAX.findall(run))
        if strays > MOST_STRAY_BYTES or (ZEROS_IN_A_STRING if is_string else ZEROS) in run:
            return OVERWRITTEN
    return None


def syntax_runs(data: bytes) -> Iterator[tuple[bytes, bool]]:
    """The runs between names, comments and inline images, and whether each is a string. An endless one is empty."""
    position = 0
    while found := FREE_FORM.search(data, position):
        yield data[position : found.start()], False
        position = _end_of_string(data, found.end()) if found[0] == b"(" else found.end()
        if found[0] == b"(":
            yield data[found.start() : position], True
        if not position:
            return
    yield data[position:], False


def _end_of_string(data: bytes, start: int) -> int:
    """0 if it has none."""
    depth = 1
    for mark in STRING_MARK.finditer(data, start):
        if not (depth := depth + (mark[0] == b"(") - (mark[0] == b")")):
            return mark.end()
    return 0
