"""Takes the text that a reader cannot see out of a page."""

import re
from typing import Any

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, area
from inspector.model.hidden import Concealment, HiddenText
from inspector.model.messages import Message
from inspector.model.page import Line, Page, Shape
from inspector.pdf.nodes import page_node
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.pages import Trace, read_page
from inspector.pdf.render import RenderingError
from inspector.pdf.visibility import placement
from inspector.pdf.visibility.actual_text import find_contradictions
from inspector.pdf.visibility.characters import GlyphReader, count_letters
from inspector.pdf.visibility.clipped import BareReading
from inspector.pdf.visibility.drawn_text import restore_drawn
from inspector.pdf.visibility.leftovers import excuse_leftovers, excuse_long_overflow, excuse_repeats
from inspector.pdf.visibility.sizeless import find_sizeless
from inspector.pdf.visibility.suspects import core_of, paint_by_line
from inspector.pdf.visibility.traits import Trait, traits_of
from inspector.pdf.visibility.unseen import annotation_nodes, overlap, take_unseen

LEFT_OUT_OR_PUT_IN = Trait.MARKED | Trait.CLIPS | Trait.CROPPED | Trait.HIDDEN_LAYER
# What a careful redactor types in place of the words, before drawing the box.
PLACEHOLDER = re.compile(r"\W*+(?:([^\d\W])(?:\1|\W){2,}+|(?:(?:name +)?redacted|confidential|privileged?)\W*+)+", re.I)


def without_words(found: list[HiddenWords], pages: list[Page]) -> list[HiddenText]:
    """Where the text was that `take_hidden_words` took from these pages, and why."""
    excuse_repeats(found, pages)
    excuse_long_overflow(found, pages)
    return [HiddenText(each.page, each.box, each.reason, _letters_of(each)) for each in found]


def reveal_hidden_text(document: Any, number: int) -> list[HiddenWords]:
    """The words themselves, for the person who asks."""
    found = take_hidden_words(document, read_page(document, number))
    return [words for words in found if _telling_letters(words.text)]


def keep_visible(document: Any, page: Page) -> None:
    """For a page that another parser read. Where any text is hidden, our own reading of that line takes its place."""
    ours = read_page(document, page.number)
    hidden = [Shape(*words.box) for words in take_hidden_words(document, ours)]
    touched = paint_by_line(page.lines, hidden)
    shown = paint_by_line(page.lines, [Shape(*line.box, order=index) for index, line in enumerate(ours.lines)])
    lines: list[Line] = []
    used: set[int] = set()
    for index, line in enumerate(page.lines):
        if index in touched:
            beside = {each.order for each in shown[index] if overlap(core_of(ours.lines[each.order]), line.box)}
            lines += [ours.lines[place] for place in sorted(beside - used)]
            used |= beside
        elif index in shown:
            lines.append(line)
    page.lines = lines


def marked_boxes(document: Any, number: int) -> list[Box]:
    """The redactions that were never applied, which OCR would see through."""
    try:
        node = page_node(document, number)
        return placement.redaction_marks(node, annotation_nodes(node))
    except MUPDF_ERRORS:
        return []


def take_hidden_words(document: Any, page: Page, trace: Trace | None = None) -> list[HiddenWords]:
    """Removes hidden text from `page.lines`, and returns it along with the text that the reading left out.

    An OCR layer over its own scan stays.
    """
    found: list[HiddenWords] = []
    try:
        node = page_node(document, page.number)
        traits = traits_of(document, node)
        page.has_stroked_text = Trait.STROKED_TEXT in traits
        if Trait.CORRECTED_LAYER in traits:
            fresh = read_page(document, page.number)
            page.lines, page.shapes, page.pictures = fresh.lines, fresh.shapes, fresh.pictures
            trace = None
        reader = GlyphReader(document, page.number, trace=trace)
        bare = BareReading(page, reader, traits) if traits & LEFT_OUT_OR_PUT_IN else None
        found += bare.find_unread() if bare else []
        crowded = placement.crowded_lines(page)
        substitutions = find_contradictions(reader) if bare and bare.may_substitute else []
        if bare and bare.may_substitute and (substitutions or crowded):
            found += restore_drawn(page, substitutions, crowded, bare.drawn_text, traits, reader)
        else:
            found += take_unseen(page, traits, reader)
        if Trait.SIZELESS_TEXT in traits:  # a bare reading takes it for clipped
            found = [words for words in found if area(words.box)] + find_sizeless(document, page)
        excuse_leftovers(found, page)
        page.redactions = [words.box for words in found if words.reason.is_redaction]
    except (*MUPDF_ERRORS, RenderingError):
        if page.lines:
            page.lines = []
            page.problem = Message.of(
                "visibility-unknown", "the page is too damaged to tell which of its text is visible"
            )
    return found


def _letters_of(words: HiddenWords) -> int:
    """Those in a picture are not read, and count as one."""
    return 1 if words.reason is Concealment.PICTURED else _telling_letters(words.text)


def _telling_letters(text: str) -> int:
    return 0 if PLACEHOLDER.fullmatch(text) else count_letters(text)
