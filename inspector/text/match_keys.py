"""Text in a form that compares equal however it was typed."""

import unicodedata


def title_key(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
