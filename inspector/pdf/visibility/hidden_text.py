"""Takes the text that a reader cannot see out of a page."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import compress
from typing import Any

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.hidden import Concealment, HiddenText
from inspector.model.messages import Message
from inspector.model.page import Line, Page, Shape
from inspector.pdf.nodes import Node, mupdf, page_node
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.pages import READING, read_page
from inspector.pdf.render import RenderingError
from inspector.pdf.visibility import notes, placement
from inspector.pdf.visibility.actual_text import Substitution, find_contradictions, reason_for
from inspector.pdf.visibility.blank_fonts import mark_blank_text
from inspector.pdf.visibility.characters import GlyphReader, count_letters, line_of, runs_of, text_of
from inspector.pdf.visibility.clip_paths import find_clipped_areas
from inspector.pdf.visibility.clipped import BareReading
from inspector.pdf.visibility.effects import TOPMOST, find_veils
from inspector.pdf.visibility.leftovers import excuse_leftovers
from inspector.pdf.visibility.self_drawn import join_self_drawn, restore_self_drawn
from inspector.pdf.visibility.suspects import Paint, Suspect, core_of, find_suspects, may_vanish, paint_by_line
from inspector.pdf.visibility.traits import Trait, traits_of
from inspector.text.misreadings import letters_of

LEFT_OUT_OR_PUT_IN = Trait.MARKED | Trait.CLIPS | Trait.CROPPED | Trait.HIDDEN_LAYER
# Hidden text that repeats this much of the visible text in its place is a shadow or an overprint, and hides nothing.
ECHO = 0.85
# What a careful redactor types in place of the words, before drawing the box.
PLACEHOLDER = re.compile(r"\W*+(?:([^\d\W])(?:\1|\W){2,}+|(?:(?:name +)?redacted|confidential|privileged?)\W*+)+", re.I)


def drop_hidden_text(document: Any, page: Page) -> list[HiddenText]:
    """Removes hidden text from `page.lines`, and says where it was. An OCR layer over its own scan stays."""
    return [HiddenText(w.page, w.box, w.reason, _telling_letters(w.text)) for w in take_hidden_words(document, page)]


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


def take_hidden_words(document: Any, page: Page) -> list[HiddenWords]:
    """Removes hidden text from `page.lines`, and returns it along with the text that the reading left out."""
    found: list[HiddenWords] = []
    try:
        node = page_node(document, page.number)
        traits = traits_of(document, node)
        if Trait.CORRECTED_LAYER in traits:
            fresh = read_page(document, page.number)
            page.lines, page.shapes, page.pictures = fresh.lines, fresh.shapes, fresh.pictures
        reader = GlyphReader(document, page.number)
        bare = BareReading(page, reader, traits) if traits & LEFT_OUT_OR_PUT_IN else None
        found += bare.find_unread() if bare else []
        crowded = placement.crowded_lines(page)
        substitutions = find_contradictions(reader.page) if bare and bare.may_substitute else []
        if bare and bare.may_substitute and (substitutions or crowded):
            found += _restore_drawn(page, substitutions, crowded, bare.drawn_text, traits, reader)
        else:
            found += _take_unseen(page, traits, reader)
        excuse_leftovers(found, page)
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


def _restore_drawn(
    page: Page,
    substitutions: list[Substitution],
    crowded: list[Line],
    drawn_text: str,
    traits: Trait,
    reader: GlyphReader,
) -> list[HiddenWords]:
    """Takes the lines at false ActualText from a reading without any, and the others from the ordinary reading."""
    flags = READING | mupdf.FZ_STEXT_IGNORE_ACTUALTEXT
    drawn = read_page(reader.document, page.number, flags)
    real = {line.text for line in drawn.lines}
    unbacked = [each for each in substitutions if not each.boxes]
    claims = [letters_of(each.declared) for each in unbacked]
    excess = [line for line in page.lines if line.text not in real and (line in crowded or _claims(line, claims))]
    places = [box for each in substitutions for box in each.boxes] + [line.box for line in excess]
    # The two readings may part lines differently, so each line that is swapped brings in the lines that it meets.
    for lines in page.lines, drawn.lines, page.lines:
        places += [line.box for line in lines if _lies_at(core_of(line), places)]
    found = [words for words in _take_unseen(page, traits, reader) if not _lies_at(words.box, places)]
    restored = _take_unseen(drawn, traits, GlyphReader(reader.document, page.number, flags))
    found += [words for words in restored if _lies_at(words.box, places)]
    gone = {line.text for line in excess}
    lines = [line for line in page.lines if line.text not in gone and not _lies_at(core_of(line), places)]
    lines += [line for line in drawn.lines if _lies_at(core_of(line), places)]
    page.lines = sorted(lines, key=lambda line: line.order)
    for each in substitutions:
        if (reason := reason_for(each, drawn_text)) and (boxes := each.boxes or [line.box for line in excess]):
            found.append(HiddenWords(page.number, enclosing(boxes), reason, each.declared.strip()))
    claims = [letters_of(each.declared) for each in substitutions]
    described = [line for line in excess if not _claims(line, claims)]
    return found + [HiddenWords(page.number, line.box, Concealment.DESCRIPTION, line.text) for line in described]


def _claims(line: Line, claims: list[str]) -> bool:
    """Whether the line holds some of these declared texts, or is a part of one."""
    letters = letters_of(line.text) if claims else ""
    return bool(letters) and any(claim and (claim in letters or letters in claim) for claim in claims)


def _lies_at(box: Box, places: list[Box]) -> bool:
    middle = (box[1] + box[3]) / 2
    return any(box[0] <= x1 and x0 <= box[2] and y0 <= middle <= y1 for x0, y0, x1, y1 in places)


def _take_unseen(page: Page, traits: Trait, reader: GlyphReader) -> list[HiddenWords]:
    if not page.lines:
        return []
    node = page_node(reader.document, page.number)
    annotations = _annotations(node)
    mark_blank_text(page, reader, traits)
    artwork = restore_self_drawn(page, reader) if Trait.TYPE_3 in traits else []
    self_drawn = set(map(id, artwork))
    suspects, framed = find_suspects(page, [])
    veils = find_veils(reader.page, framed) if framed or Trait.EFFECTS in traits else []
    if veils := veils + (find_clipped_areas(reader.page) if Trait.SHAPED_CLIPS in traits else []):
        suspects, _ = find_suspects(page, veils)
    named = {id(suspect.line) for suspect in suspects}
    suspects = _drop_repainted(page, suspects) + [Suspect(line, [], []) for line in artwork if id(line) not in named]
    layer = _judge_beneath_notes(page, suspects, self_drawn, reader) if suspects else set()
    for line in {id(line): line for line in placement.misplaced_lines(page)}.values():
        placement.judge_placement(page, line, reader, is_layer=id(line) in layer or id(line) in self_drawn)
    placement.judge_blocks(page, reader)
    if marks := placement.redaction_marks(node, annotations):
        placement.judge_marks(page, marks, reader)
    for line in filter(placement.is_squeezed, placement.crowded_lines(page)):
        for glyph in reader.of(line):
            glyph.hidden = glyph.hidden or Concealment.TINY
    hidden = _cut_out(page, reader)
    if artwork:
        join_self_drawn(page, {line.main.font for line in artwork})
    return hidden


def _judge_beneath_notes(page: Page, suspects: list[Suspect], self_drawn: set[int], reader: GlyphReader) -> set[int]:
    """Judges the page's own text with readers' notes moved aside. Returns the ids of an OCR layer's lines."""
    annotations = list(notes.annotations_of(reader.page)) if any(suspect.over for suspect in suspects) else []
    if not annotations:
        return _judge_suspects(page, suspects, self_drawn, reader)
    concealing = [notes.may_conceal(each) for each in annotations]
    dark = [notes.bounds_of(each) for each in compress(annotations, concealing)]
    first = reader.count_own_blocks()

    def is_cover(paint: Paint) -> bool:
        return not first <= paint.order < TOPMOST or any(_overlap(paint.box, box) for box in dark)

    suspects = [suspect._replace(over=list(filter(is_cover, suspect.over))) for suspect in suspects]
    with notes.moved_aside([each for each, conceals in zip(annotations, concealing, strict=True) if not conceals]):
        layer = _judge_suspects(page, [each for each in suspects if each.line.order < first], self_drawn, reader)
    # The text of a field or a note needs its own ground, and so is drawn with all the others.
    typed = [each for each in suspects if each.line.order >= first and (each.over or may_vanish(each))]
    return layer | _judge_suspects(page, typed, self_drawn, reader)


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


def _judge_suspects(page: Page, suspects: list[Suspect], self_drawn: set[int], reader: GlyphReader) -> set[int]:
    """Returns the ids of the lines that are an OCR layer."""
    from inspector.pdf.visibility.ocr_layers import judge_layer, judge_self_drawn, split_off_layer
    from inspector.pdf.visibility.painted import judge_painted

    if artwork := [suspect for suspect in suspects if id(suspect.line) in self_drawn]:
        judge_self_drawn(page, artwork, reader)
    layer, rest = split_off_layer(page, [each for each in suspects if id(each.line) not in self_drawn], reader)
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
