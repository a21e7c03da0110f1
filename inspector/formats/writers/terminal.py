"""Makes other people's text safe to show in a terminal."""

import re

# Control characters, line separators, direction overrides and the halves of invalid bytes.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, keep: str = "") -> str:
    """Shows as an escape whatever could move the cursor or reorder the line, except the characters in `keep`."""
    return UNPRINTABLE.sub(lambda match: match[0] if match[0] in keep else ascii(match[0])[1:-1], text)
