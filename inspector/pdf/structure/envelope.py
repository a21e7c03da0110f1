"""Finds where a PDF begins and ends among a file's bytes."""

import mmap
import re
from typing import NamedTuple

HEADER = re.compile(rb"%PDF-(\d{1,2}\.\d{1,2})?")
# Searches backwards, also in a memoryview, which has no `rfind`.
UP_TO_LAST_MARK = re.compile(rb".*(%%EOF)", re.DOTALL)
POINTER = re.compile(rb"startxref\s+(\d{1,15})\s*$")
OBJECT_START = re.compile(rb"(?:\s|\0|%[^\r\n]{0,200})*+(\d{1,10})\s+\d{1,5}\s*obj")
TABLE_START = re.compile(rb"\s*(?:xref|\d{1,10}\s+\d{1,5}\s*obj(?=(?s:.{0,1024}?)/XRef))")
ANY_OBJECT = re.compile(rb"[\s>]\d{1,10} \d{1,5} obj\b")
# What follows the last end mark in a file that was cut: an update begun, or the rest of a linearized file.
REACH = 256
PADDING = b"\0\t\n\f\r \x1a"
Data = bytes | mmap.mmap


class Envelope(NamedTuple):
    version: str
    bytes_before: int
    bytes_after: int
    is_truncated: bool
    body: slice  # what to give a reader, which would take another PDF among the bytes outside for part of this one


def find_envelope(data: Data) -> Envelope:
    header = HEADER.search(data)
    version, start = ((header[1] or b"").decode(), header.start()) if header else ("", 0)
    origin, end = _sound_end(data, start) or (0, 0)
    is_sound = end > 0
    if not is_sound:
        end = last.end() if (last := UP_TO_LAST_MARK.match(data)) else 0
        if not end or ANY_OBJECT.search(data, end, end + REACH):
            return Envelope(version, start, 0, True, slice(0, len(data)))
    after, tail = len(data) - end, bytes(data[end : end + REACH])
    is_padding = after < REACH and not tail.strip(PADDING)
    after = 0 if is_padding else after - len(tail) + len(tail.lstrip(b"\r\n"))
    return Envelope(version, start, after, False, slice(origin, len(data) - after * is_sound))


def _sound_end(data: Data, header: int) -> tuple[int, int] | None:
    """Where offsets count from, and the end of the last mark that points at a table, unless the PDF goes on."""
    mark = len(data)
    while found := UP_TO_LAST_MARK.match(data, header, mark):
        mark, end = found.span(1)
        if pointer := POINTER.search(data, max(0, mark - REACH), mark):
            for origin in header, 0:
                if TABLE_START.match(data, origin + int(pointer[1]), mark):
                    goes_on = OBJECT_START.match(data, end) or TABLE_START.match(data, end)
                    return None if goes_on else (origin, end)
    return None
