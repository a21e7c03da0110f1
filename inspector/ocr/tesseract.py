"""Reads a page with Tesseract."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

import pytesseract
from PIL import Image

from inspector.model.errors import WorkerError
from inspector.model.messages import Message
from inspector.ocr.deskew import Upright, prevailing_angle, straighten
from inspector.ocr.engines import tesseract_languages
from inspector.ocr.ink import Strip, glance, ink_of
from inspector.ocr.line_metrics import Found
from inspector.ocr.line_segments import CELL_GAP
from inspector.ocr.recogniser import Grey
from inspector.text.join_lines import is_unspaced
from inspector.text.languages import SCRIPTS

# Below this, Tesseract's word on which way is up is a guess.
LEAST_ORIENTATION_CONFIDENCE, LEAST_SCRIPT_CONFIDENCE = 1.5, 1.0
DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f"))
# Its Greek has the micro sign for mu.
MICRO_IN_GREEK = re.compile("µ(?=[Ά-ώ])|(?<=[Ά-ώ])µ")


class Word(NamedTuple):
    text: str
    confidence: float
    left: int
    top: int
    right: int
    bottom: int


def turn_upright(image: Grey, ppi: int) -> Upright:
    level = straighten(image, [], prevailing_angle(glance(image).rows))
    seen = _orientation_and_script(level.image, ppi)
    is_upside_down = seen.get("rotate") == 180 and seen["orientation_conf"] >= LEAST_ORIENTATION_CONFIDENCE
    return straighten(image, [], level.angle + 180) if is_upside_down else level


def foreign_language(image: Grey, ppi: int) -> str:
    """The usual language of the page's script, if that is one that RapidOCR cannot read."""
    seen = _orientation_and_script(image, ppi)
    # It names a script for anything, such as Cyrillic for a formula, but then cannot tell which way is up.
    script = str(seen["script"]).upper() if seen.get("orientation_conf", 0) >= LEAST_SCRIPT_CONFIDENCE else ""
    return SCRIPTS.get("HANGUL" if script == "KOREAN" else script, "")


def read_with_tesseract(image: Grey, ppi: int, language: str) -> list[Found]:
    try:
        table = pytesseract.image_to_data(_picture(image), language, f"--dpi {ppi}", output_type="dict")
    except pytesseract.TesseractError as problem:
        cause = " ".join(str(problem.message).split())[:200]
        raise WorkerError(Message.of("tesseract-failed", "Tesseract failed: {cause}", cause=cause)) from None
    lines = defaultdict(list)
    for values in zip(*table.values(), strict=False):
        row = dict(zip(table, values, strict=True))
        if text := str(row["text"]).translate(DIRECTION_MARKS).strip():
            box = row["left"], row["top"], row["left"] + row["width"], row["top"] + row["height"]
            lines[row["block_num"], row["par_num"], row["line_num"]].append(
                Word(MICRO_IN_GREEK.sub("μ", text), row["conf"] / 100, *box)
            )
    ink = ink_of(image)
    return [_found(cell, ink) for words in lines.values() for cell in _cells(words)]


def _orientation_and_script(image: Grey, ppi: int) -> dict[str, Any]:
    """Empty when the page has too few letters to tell by."""
    if "osd" not in tesseract_languages():
        return {}
    try:
        return dict(
            pytesseract.image_to_osd(
                _picture(image), config=f"--dpi {ppi} -c min_characters_to_try=15", output_type="dict"
            )
        )
    except pytesseract.TesseractError:
        return {}


def _picture(image: Grey) -> Image.Image:
    picture = Image.fromarray(image)
    picture.format = "BMP"  # pytesseract hands it over as a file, by default a PNG, which is slow to write
    return picture


def _cells(words: list[Word]) -> list[list[Word]]:
    """Tesseract reads a table's row as one line."""
    height = max(word.bottom - word.top for word in words)
    cells = [[words[0]]]
    for word in words[1:]:
        last = cells[-1][-1]
        if max(word.left - last.right, last.left - word.right) > CELL_GAP * height:
            cells.append([])
        cells[-1].append(word)
    return cells


def _found(words: list[Word], ink: Grey) -> Found:
    texts, confidences, lefts, tops, rights, bottoms = zip(*words, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    strip = Strip((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)
    return Found(_joined(texts), sum(confidences) / len(words), strip, ink[top:bottom, left:right] > 0)


def _joined(words: tuple[str, ...]) -> str:
    """Tesseract makes a word of each Chinese character."""
    gaps = ["" if is_unspaced(before[-1]) or is_unspaced(after[0]) else " " for before, after in pairwise(words)]
    return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))
