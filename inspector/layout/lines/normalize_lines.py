"""Sets each line's own text right, before lines are compared with one another."""

import re
from bisect import bisect_left, insort
from collections import Counter

from msgspec.structs import replace

from inspector.layout.lines.scripts import with_scripts
from inspector.model.page import MONOSPACE, UNMAPPED, Line
from inspector.text.characters import SOFT_HYPHEN, normalize_characters, without_automatic_spaces
from inspector.text.join_lines import is_unspaced

# In ems: the gap that reads as a space.
WORD_GAP = 0.15
# In ems. A copy this near is overprinting for boldness, or a shadow.
OVERPRINT = 0.25
# In points: a copy is looked for in the same band of the page and the two beside it.
BAND = 2
# OCR sizes within this factor of the body's are the body's.
SIZE_NOISE = 1.25

ODD = re.compile("[\x00-\x1f\x7f-\xa0\u2002-\u200a\u2028\u2029\u202f\ue000-\uf8ff]")
BLANK = re.compile("[\t-\r\xa0\u2002-\u200a\u2028\u2029\u202f]")
MEANINGLESS = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff]")
# One between two letters is left for the book's words to decide.
UNDRAWN_HYPHEN = re.compile(rf"(?<!\w){SOFT_HYPHEN}+(?=[^\W\d]{{2}})|(?<=-){SOFT_HYPHEN}")
DRAWN_HYPHEN = re.compile(rf"(?<![^\W\d]){SOFT_HYPHEN}|{SOFT_HYPHEN}(?![^\W\d])")


def normalize_lines(lines: list[Line]) -> list[Line]:
    """Lines in ordinary characters, and each one once."""
    kept: list[Line] = []
    for line in _without_overprint(lines):
        if len(line.spans) > 1:
            line = with_scripts(line)
        text = line.text
        if not (text.isascii() and text.isprintable()):
            text = without_automatic_spaces(_spaced(line) if len(line.spans) > 1 else text)
            if ODD.search(text):
                text = MEANINGLESS.sub(UNMAPPED, BLANK.sub(" ", text))
            text = _with_soft_hyphens(text, line) if SOFT_HYPHEN in text else normalize_characters(text)
        if text is line.text:
            kept.append(line)
        elif text and not text.isspace():
            kept.append(
                Line(text, line.x0, line.y0, line.x1, line.y1, line.spans, line.main, line.direction, line.order)
            )
    return kept


def even_sizes(lines: list[Line], body_size: float) -> list[Line]:
    """For OCR: lines of about the body's size get exactly that."""
    return [
        replace(line, main=replace(line.main, size=body_size))
        if body_size / SIZE_NOISE < line.main.size < body_size * SIZE_NOISE
        else line
        for line in lines
    ]


def _without_overprint(lines: list[Line]) -> list[Line]:
    texts = [line.text for line in lines]
    if len(set(texts)) == len(lines):
        return lines
    counts = Counter(texts)
    kept = []
    seen: dict[tuple[str, int], list[float]] = {}
    for line in lines:
        if counts[line.text] == 1:
            kept.append(line)
            continue
        band, reach = round(line.y0 / BAND), OVERPRINT * line.main.size
        for near in band, band - 1, band + 1:
            lefts = seen.get((line.text, near))
            if lefts and bisect_left(lefts, line.x0 - reach) < bisect_left(lefts, line.x0 + reach):
                break
        else:
            insort(seen.setdefault((line.text, band), []), line.x0)
            kept.append(line)
    return kept


def _spaced(line: Line) -> str:
    """With the space that MuPDF leaves out after a Chinese character."""
    gap = WORD_GAP * line.main.size
    text, end = "", line.x1
    for span in line.spans:
        is_apart = span.x0 - end > gap and text[-1:].isalpha() and is_unspaced(text[-1]) and "!" <= span.text[:1] <= "~"
        text += " " + span.text if is_apart else span.text
        end = span.x1
    return text


def _with_soft_hyphens(text: str, line: Line) -> str:
    """Some fonts call every hyphen soft, and some programs write soft ones that they never draw."""
    text = SOFT_HYPHEN.join(map(normalize_characters, text.split(SOFT_HYPHEN)))
    if line.main.style & MONOSPACE:
        return text.replace(SOFT_HYPHEN, "-")
    return DRAWN_HYPHEN.sub("-", UNDRAWN_HYPHEN.sub("", text))
