"""Takes the text that a reader cannot see out of a page."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from inspector.model.dossier import HiddenWords
from inspector.model.forensics import Concealment, HiddenText
from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.messages import Message
from inspector.model.page import Line, Page, Shape
from inspector.pdf.nodes import Node, page_node
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.pages import read_page
from inspector.pdf.render import RenderingError
from inspector.pdf.visibility import placement, unread
from inspector.pdf.visibility.characters import GlyphReader, count_letters, line_of, runs_of, text_of
from inspector.pdf.visibility.effects import find_veils, uses_effects
from inspector.pdf.visibility.suspects import Suspect, core_of, find_suspects, paint_by_line

# Hidden text that repeats this much of the visible text in its place is a shadow or an overprint, and hides nothing.
ECHO = 0.85
# What a careful redactor types in place of the words, before drawing the box.
PLACEHOLDER = re.compile(r"\W*+(?:([^\d\W])(?:\1|\W){2,}+|(?:(?:name +)?redacted|confidential|privileged?)\W*+)+", re.I)


def drop_hidden_text(document: Any, page: Page) -> list[HiddenText]:
    """Removes hidden text from `page.lines`, and says where it was. An OCR layer over its own scan stays."""
    return [HiddenText(w.page, w.box, w.reason, _telling_letters(w.text)) for w in take_hidden_words(document, page)]


def reveal_hidden_text(document: Any, number: int) -> list[HiddenWords]:
    """The words themselves, for the person who asks."""
    found = take_hidden_words(document, read_page(document, number), is_thorough=True)
    return [words for words in found if _telling_letters(words.text)]


def keep_visible(document: Any, page: Page) -> None:
    """For a page that another parser read. Where any text is hidden, our own reading of that line takes its place."""
    ours = read_page(document, page.number)
    hidden = [Shape(*words.box) for words in take_hidden_words(document, ours, is_thorough=True)]
    touched = paint_by_line(page.lines, hidden)
    shown = paint_by_line(page.lines, [Shape(*line.box, order=index) for index, line in enumerate(ours.lines)])
    lines: list[Line] = []
    used: set[int] = set()
    for index, line in enumerate(page.lines):
        if index in touched:
            beside = {each.order for each in shown[index] if _overlap(core_of(ours.lines[each.order]), line.box)}
            lines += [ours.lines[place] for place in sorted(beside - used)]
            used |= beside
        elif index in shown:
            lines.append(line)
    page.lines = lines


def marked_boxes(document: Any, number: int) -> list[Box]:
    """The redactions that were never applied, which OCR would see through."""
    try:
        node = page_node(document, number)
        return placement.redaction_marks(node, _annotations(node))
    except MUPDF_ERRORS:
        return []


def take_hidden_words(document: Any, page: Page, is_thorough: bool = False) -> list[HiddenWords]:
    """Clipped text never reaches `page.lines`. Finding it takes another reading, which `is_thorough` asks for."""
    reader = GlyphReader(document, page.number)
    found: list[HiddenWords] = []
    try:
        node = page_node(document, page.number)
        if is_thorough or unread.has_hidden_layer(document) or unread.is_cropped(node):
            found += unread.unread_words(page, reader)
        if page.lines:
            _mark_hidden(page, node, reader)
            found += _cut_out(page, reader)
        if crowded := unread.crowded_lines(page):
            found += unread.restore_drawn(page, crowded, reader)
    except (*MUPDF_ERRORS, RenderingError):
        if page.lines:
            page.lines = []
            page.problem = Message.of(
                "visibility-unknown", "the page is too damaged to tell which of its text is visible"
            )
    return found


def _telling_letters(text: str) -> int:
    return 0 if PLACEHOLDER.fullmatch(text) else count_letters(text)


def _annotations(page: Node) -> list[Node]:
    return [each for each in page["Annots"].elements() if each["Subtype"].name != "Link"]


def _mark_hidden(page: Page, node: Node, reader: GlyphReader) -> None:
    annotations = _annotations(node)
    suspects, framed = find_suspects(page, [])
    if (framed or uses_effects(reader.document, node, annotations)) and (veils := find_veils(reader.page, framed)):
        suspects, _ = find_suspects(page, veils)
    suspects = _drop_repainted(page, suspects)
    layer = _judge_suspects(page, suspects, reader) if suspects else set()
    for line in {id(line): line for line in placement.misplaced_lines(page)}.values():
        placement.judge_placement(page, line, reader, is_layer=id(line) in layer)
    placement.judge_blocks(page, reader)
    if marks := placement.redaction_marks(node, annotations):
        placement.judge_marks(page, marks, reader)


def _drop_repainted(page: Page, suspects: list[Suspect]) -> list[Suspect]:
    """A covered line that is painted again, the same in every way, leaves the verdict to its last copy."""
    if not any(suspect.over for suspect in suspects):
        return suspects
    last = {_likeness(line): line for line in page.lines}
    gone = {id(line) for line, over, _ in suspects if over and last[_likeness(line)] is not line}
    page.lines = [line for line in page.lines if id(line) not in gone]
    return [suspect for suspect in suspects if id(suspect.line) not in gone]


def _likeness(line: Line) -> tuple[object, ...]:
    return line.text, line.box, *[(span.color, span.alpha) for span in line.spans]


def _judge_suspects(page: Page, suspects: list[Suspect], reader: GlyphReader) -> set[int]:
    """Returns the ids of the lines that are an OCR layer."""
    from inspector.pdf.visibility.ocr_layers import judge_layer, split_off_layer
    from inspector.pdf.visibility.painted import judge_painted

    layer, rest = split_off_layer(page, suspects, reader)
    unbacked = judge_layer(page, layer, reader) if layer else []
    if rest or unbacked:
        judge_painted(page, rest + unbacked, reader)
    return {id(suspect.line) for suspect in layer} - {id(suspect.line) for suspect in unbacked}


def _cut_out(page: Page, reader: GlyphReader) -> list[HiddenWords]:
    if not reader.has_hidden:
        return []
    seen: list[Line] = []
    hidden: list[HiddenWords] = []
    for line in page.lines:
        if not any(glyph.hidden for glyph in reader.if_read(line)):
            seen.append(line)
            continue
        for reason, glyphs in runs_of(reader.of(line)):
            text = text_of(glyphs).strip()
            if text and reason:
                hidden.append(HiddenWords(page.number, enclosing(glyph.box for glyph in glyphs), reason, text))
            elif text:
                seen.append(line_of(glyphs, line))
    page.lines = seen
    return list(_without_echoes(hidden, seen))


def _without_echoes(hidden: list[HiddenWords], seen: list[Line]) -> Iterator[HiddenWords]:
    near: list[list[str]] = [[] for _ in hidden]
    for index, met in paint_by_line(seen, [Shape(*words.box, order=i) for i, words in enumerate(hidden)]).items():
        for each in met:
            near[each.order].append(seen[index].text)
    for words, texts in zip(hidden, near, strict=True):
        if words.reason is Concealment.MARKED or not _is_echo(words, "".join("".join(texts).split())):
            yield words


def _is_echo(words: HiddenWords, visible: str) -> bool:
    """Invisible text may be an OCR of the print, with its errors. Under a cover, one changed digit matters."""
    text = "".join(words.text.split())
    if text in visible or words.reason is not Concealment.INVISIBLE:
        return text in visible
    return sum(block.size for block in SequenceMatcher(None, text, visible, False).get_matching_blocks()) >= ECHO * len(
        text
    )


def _overlap(one: Box, other: Box) -> bool:
    return area(intersection(one, other)) > 0
