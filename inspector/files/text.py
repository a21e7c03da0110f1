"""Turns bytes into text, in whatever encoding they were saved."""

import re
from heapq import nlargest
from pathlib import Path

from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name

# One bad byte makes the detector rule an encoding out, so it is also shown some lines by themselves.
SAMPLED_LINES = 8
SAMPLED_BYTES = 400_000
LINE = re.compile(rb"[^\n<>]{1,300}")  # a web page may be all one line
# Latin-9's euro sign, or its Š, Ž, Œ or Ÿ within a word.
LATIN_9_ONLY = re.compile(rb"\xa4|[\xa6\xa8\xb8\xbc-\xbe][A-Za-z]{2}")
ASCII = bytes(range(128))
# The detector gives this to UTF-8 and to byte order marks.
CERTAIN = 0.9
# Of the characters beyond ASCII. With more that are invalid, a line's encoding is not the file's.
MOST_INVALID = 0.25


def guess_encoding(data: bytes) -> tuple[str, float]:
    """Its name, and the detector's confidence from 0 to 1."""
    guesses = [_detect(data)]
    if guesses[0][1] < CERTAIN:
        if is_damaged_utf8(data):
            return "utf-8", CERTAIN
        lines = nlargest(
            SAMPLED_LINES, LINE.findall(data[:SAMPLED_BYTES]), key=lambda line: len(line.translate(None, ASCII))
        )
        by_line = [_detect(line) for line in lines if not line.isascii()]
        ruled_out = {encoding for encoding in dict(by_line) if _has_few_bad_bytes(data, encoding)}
        guesses += [guess for guess in by_line if guess[0] in ruled_out]
    return max(guesses, key=lambda guess: guess[1])


def is_damaged_utf8(data: bytes) -> bool:
    """No other encoding makes so many valid sequences by chance."""
    return _has_few_bad_bytes(data, "utf-8")


def decode(data: bytes) -> str:
    return data.decode(guess_encoding(data)[0], errors="replace")


def read_text(path: Path) -> str:
    """A file that a command needs in order to run, such as settings or a word list."""
    try:
        return decode(path.read_bytes())
    except OSError as problem:
        template = "cannot read {path}: {cause}"
        raise UsageError(
            Message.of("cannot-read", template, path=display_name(path), cause=problem.strerror or "")
        ) from None


def _detect(data: bytes) -> tuple[str, float]:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
    encoding = found["encoding"] or "utf-8"
    # Wherever the two read alike but for a sign such as ½, the detector cannot choose, and Windows' is far commoner.
    is_tied = encoding == "iso8859-15" and not LATIN_9_ONLY.search(data)
    return "cp1252" if is_tied else encoding, found["confidence"] if found["encoding"] else 0


def _has_few_bad_bytes(data: bytes, encoding: str) -> bool:
    text = data.decode(encoding, "replace")
    return 0 < text.count("\ufffd") <= MOST_INVALID * (len(text) - len(text.encode("ascii", "ignore")))
