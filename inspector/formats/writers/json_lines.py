"""Values as JSON Lines."""

import re

import msgspec

# Valid in JSON, but they end a line for many readers, or act on a terminal: U+007F to U+009F, U+2028, U+2029.
UNSAFE_IN_A_LINE = re.compile(b"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]")


def json_line(value: object) -> bytes:
    """One line of UTF-8, without its line end."""
    return UNSAFE_IN_A_LINE.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), msgspec.json.encode(value))
