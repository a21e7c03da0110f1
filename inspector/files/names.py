"""File names made from other people's text."""

import re
import unicodedata

# File systems allow 255 bytes; this leaves room for an ID, a label and a suffix.
LONGEST_STEM_BYTES = 120
WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])$", re.IGNORECASE)


def safe_stem(text: str, fallback: str = "untitled", longest: int = LONGEST_STEM_BYTES) -> str:
    """Letters and digits of any script, joined by `_` or `-`: safe in any shell and file system."""
    letters = unicodedata.normalize("NFC", text)
    kept = "".join(c if c == "-" or unicodedata.category(c)[0] in "LNM" else "_" for c in letters)
    joined = re.sub(r"[-_]*_[-_]*", "_", kept).strip("-_")
    stem = joined.encode()[:longest].decode(errors="ignore").rstrip("-_") or fallback
    return f"{stem}_" if WINDOWS_DEVICES.match(stem) else stem


def folded(name: str) -> str:
    """Equal for names that macOS or Windows take to be the same."""
    return unicodedata.normalize("NFC", name).casefold()
