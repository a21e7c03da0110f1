"""Runs the tests of paint, place and font on the lines of one reading, and cuts out what fails them."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import compress

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.hidden import Concealment
from inspector.model.page import Line, Page, Shape
from inspector.pdf.nodes import Node, page_node
from inspector.pdf.visibility import notes, placement
from inspector.pdf.visibility.blank_fonts import mark_blank_text
from inspector.pdf.visibility.characters import GlyphReader, line_of, runs_of, text_of
from inspector.pdf.visibility.clip_paths import find_clipped_areas
from inspector.pdf.visibility.effects import TOPMOST, find_veils
from inspector.pdf.visibility.self_drawn import join_self_drawn, restore_self_drawn
from inspector.pdf.visibility.suspects import Paint, Suspect, find_suspects, may_vanish, paint_by_line
from inspector.pdf.visibility.traits import Trait

# Hidden text that repeats this much of the visible text in its place is a shadow or an overprint, and hides nothing.
ECHO = 0.85


def annotation_nodes(page: Node) -> list[Node]:
    return [each for each in page["Annots"].elements() if each["Subtype"].name != "Link"]


def take_unseen(page: Page, traits: Trait, reader: GlyphReader) -> list[HiddenWords]:
    """Removes from `page.lines` the characters that do not show, and returns them."""
    if not page.lines:
        return []
    node = page_node(reader.document, page.number)
    annotations = annotation_nodes(node)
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
        return not first <= paint.order < TOPMOST or any(overlap(paint.box, box) for box in dark)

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


def overlap(one: Box, other: Box) -> bool:
    return area(intersection(one, other)) > 0
