"""Finds the ActualText that contradicts what is drawn.

Most of it is honest: it spells a ligature, joins a hyphenated word, or puts an Indic or Arabic cluster in order.
"""

import re
import unicodedata
from typing import Any

from msgspec import Struct

from inspector.model.geometry import Box
from inspector.model.hidden import Concealment
from inspector.model.page import UNMAPPED
from inspector.pdf.devices import run_device
from inspector.pdf.fonts.text_runs import PageText
from inspector.pdf.nodes import mupdf
from inspector.pdf.pages import EVERYWHERE
from inspector.pdf.structs import drawn_text
from inspector.pdf.visibility.characters import GlyphReader, box_of, count_letters
from inspector.text.misreadings import letters_of

# A ligature, a small capital or a variant of an ideograph differs from its glyph's own text in no more letters.
LONGEST_CLUSTER = 2
# With so many words that the page lacks, it does more than spell out what is drawn.
MANY_WORDS = 4
NUMBER = re.compile(r"(?:[-$€£¥] ?)?\d(?:[\d.,]*\d)?")
SIGN = re.compile("[%‰<>≤≥≠±+]")  # that changes what a number beside it means
WORD = re.compile(r"\d[\d.,]*\d|[^\W\u2e80-\uffff]+|\w")
# Scripts whose glyphs come in the order of their letters, one for one.
PLAIN_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "CJK", "HANGUL", "HIRAGANA", "KATAKANA")


class Substitution(Struct):
    declared: str
    drawn: str = ""
    boxes: list[Box] = []  # of the drawn text
    has_artwork: bool = False


def find_contradictions(reader: GlyphReader) -> list[Substitution]:
    """Artwork with no text may well show the words that it declares, and is left to the caller."""
    if reader.trace and not any(map(_is_false, _with_parts_joined(_unplaced(reader.trace.text)))):
        return []
    tracer = _Tracer()
    run_device(reader.page, tracer)
    return list(filter(_is_false, _with_parts_joined(tracer.found)))


def _unplaced(text: PageText) -> list[Substitution]:
    """What the page's first run tells of them: enough to clear an honest page."""
    return [
        Substitution(each.declared, text.replaced_by(each), [EVERYWHERE] * (each.end > each.start))
        for each in text.replacements
    ]


def reason_for(substitution: Substitution, letters: str) -> Concealment | None:
    """How the declared words count, given the `letters_of` all that the page draws. None if they add nothing."""
    declared, drawn = substitution.declared, substitution.drawn
    numbers = set(_numbers(drawn))
    foreign = [word for word in WORD.findall(declared) if letters_of(word) not in letters]
    if "\\" not in declared and numbers - set(_numbers(declared)) and set(_numbers(declared)) - numbers:
        return Concealment.SUBSTITUTED
    if _changes_sign(declared, drawn):
        return Concealment.SUBSTITUTED
    if not foreign:
        return None
    remaining = iter(letters_of(declared))
    spells_out = bool(drawn.strip()) and all(letter in remaining for letter in letters_of(drawn))
    is_source = "\\" in declared  # of a formula
    return (
        Concealment.DESCRIPTION if is_source or (spells_out and len(foreign) < MANY_WORDS) else Concealment.SUBSTITUTED
    )


def _is_false(substitution: Substitution) -> bool:
    if substitution.boxes:
        return _contradicts(substitution.declared, substitution.drawn)
    return not substitution.has_artwork and count_letters(substitution.declared) > LONGEST_CLUSTER


def _with_parts_joined(found: list[Substitution]) -> list[Substitution]:
    """The first part of a word may declare all of it, and the other parts nothing."""
    joined: list[Substitution] = []
    for each in found:
        if joined and not letters_of(each.declared) and _is_rest_of(each.drawn, joined[-1]):
            joined[-1].drawn += each.drawn
            joined[-1].boxes += each.boxes
        else:
            joined.append(each)
    return joined


def _is_rest_of(drawn: str, first: Substitution) -> bool:
    said, rest = letters_of(first.declared), letters_of(drawn)
    return bool(rest) and len(said) > len(letters_of(first.drawn)) and rest in said


def _contradicts(declared: str, drawn: str) -> bool:
    """Glyphs that have no text of their own, or whose text is of another script, cannot speak against it."""
    if declared == drawn:
        return False
    said, shown = letters_of(declared), letters_of(drawn)
    if not said:
        return bool(shown) or (UNMAPPED in declared and UNMAPPED not in drawn)
    if any(each == UNMAPPED or unicodedata.category(each) in ("Co", "Cc") for each in "".join(drawn.split())):
        unknown = len(drawn) - len(shown)
        return len(shown) > MANY_WORDS * unknown and not set(_numbers(drawn)) <= set(_numbers(declared))
    if _changes_sign(declared, drawn):
        return True
    if not _scripts(said) <= set(PLAIN_SCRIPTS):
        return bool(_digits(drawn)) and sorted(_digits(drawn)) != sorted(_digits(declared))
    if _digits(drawn) and _numbers(drawn) != _numbers(declared):
        return True
    if said == shown or (_scripts(shown) and _scripts(said) and _scripts(shown).isdisjoint(_scripts(said))):
        return False
    if max(len(said), len(shown)) > LONGEST_CLUSTER + said.startswith("f"):
        return True
    values = [[unicodedata.numeric(each, -1) for each in text] for text in (said, shown)]
    is_word = len(said) == len(shown) == LONGEST_CLUSTER and set(said).isdisjoint(shown)
    return is_word or (bool(shown) and min(values[1]) >= 0 and values[0] != values[1])


def _changes_sign(declared: str, drawn: str) -> bool:
    """Whether the words and numbers are the same, and a sign among them is not."""
    said, shown = (sorted(SIGN.findall(_folded(text))) for text in (declared, drawn))
    return (
        said != shown and bool(_digits(drawn)) and UNMAPPED not in drawn and letters_of(declared) == letters_of(drawn)
    )


def _scripts(letters: str) -> set[str]:
    return {unicodedata.name(letter, "?").split()[0] for letter in set(letters) if letter.isalpha()}


def _numbers(text: str) -> list[str]:
    return NUMBER.findall(_folded(text))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def _digits(text: str) -> list[int]:
    return [unicodedata.digit(each) for each in text if each.isdigit()]


class _Tracer(mupdf.FzDevice2):  # type: ignore[misc]
    """Pairs each ActualText with what is drawn inside it."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Substitution] = []
        self._open: list[Substitution | None] = []  # None for other kinds of text, such as a description
        for operation in "fill_path", "stroke_path", "fill_image", "fill_image_mask", "fill_shade":
            setattr(self, operation, self._add_artwork)
            getattr(self, f"use_virtual_{operation}")()
        for operation in "begin_metatext", "end_metatext", "fill_text", "stroke_text", "clip_text", "ignore_text":
            getattr(self, f"use_virtual_{operation}")()

    def begin_metatext(self, _: Any, kind: int, text: str | None) -> None:
        is_outermost = kind == mupdf.FZ_METATEXT_ACTUALTEXT and not any(self._open)
        self._open.append(Substitution((text or "").encode("utf-8", "replace").decode()) if is_outermost else None)

    def end_metatext(self, _: Any) -> None:
        if self._open and (closed := self._open.pop()):
            self.found.append(closed)

    def fill_text(self, _: Any, text: Any, matrix: Any, *_paint: Any) -> None:
        for each in filter(None, self._open):
            if (box := box_of(mupdf.ll_fz_bound_text(text, None, matrix))) not in each.boxes:
                each.boxes.append(box)
                each.drawn += drawn_text(text)

    clip_text = ignore_text = fill_text

    def stroke_text(self, context: Any, text: Any, _pen: Any, matrix: Any, *_paint: Any) -> None:
        self.fill_text(context, text, matrix)

    def _add_artwork(self, *_: Any) -> None:
        for each in filter(None, self._open):
            each.has_artwork = True
