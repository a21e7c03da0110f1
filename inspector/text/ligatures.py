"""Gives TeX's ligatures and quotes back to fonts that name no glyphs, where they arrive as control codes."""

import re

from inspector.model.page import Line

# TeX's two text encodings use different codes for these, so one table serves both.
TEX_CODES = str.maketrans(
    {"\x0b": "ff", "\x0c": "fi", "\r": "fl", "\x0e": "ffi", "\x0f": "ffl"}
    | {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
    | {"\x10": "“", "\x11": "”", "\x12": "„", "\x13": "«", "\x14": "»", "\x15": "–", "\x16": "—"}
)
ANY_CODE = re.compile("[\x0b-\x16\x1b-\x1f]")
# In a font of symbols the same codes are Greek letters and operators, but it sets no words.
WORD = re.compile(r"[^\W\d]{3}")


def restore_ligatures(lines: list[Line]) -> None:
    """Changes the lines of one page."""
    if not (marked := [line for line in lines if not line.text.isprintable() and ANY_CODE.search(line.text)]):
        return
    fonts = {span.font for line in marked for span in line.spans if ANY_CODE.search(span.text)}
    fonts = {span.font for line in lines for span in line.spans if span.font in fonts and WORD.search(span.text)}
    for line in marked:
        for span in line.spans:
            if span.font in fonts:
                span.text = span.text.translate(TEX_CODES)
        line.text = "".join([span.text for span in line.spans])
