"""Finds text whose glyphs paint nothing."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from inspector.model.geometry import area, enclosing, intersection
from inspector.model.hidden import Concealment
from inspector.model.page import UNMAPPED, Page, Shape
from inspector.pdf.fonts.faces import Face
from inspector.pdf.fonts.text_runs import PageText, items_by_font
from inspector.pdf.nodes import mupdf
from inspector.pdf.pages import run_page
from inspector.pdf.structs import ITEM
from inspector.pdf.visibility.characters import GlyphReader, blocks_of, box_of, count_letters, lines_of, text_of
from inspector.pdf.visibility.render_diff import RenderDiff
from inspector.pdf.visibility.splitter import Chosen
from inspector.pdf.visibility.suspects import paint_by_line
from inspector.pdf.visibility.traits import Trait

# A shorter blank word may be a glyph that its font lacks by mistake.
FEWEST_LETTERS = 3
# In points: the outlines of a line's letters are higher than this, unless it has none.
LEAST_INK = 0.01
LEAST_HEIGHT = 0.01  # the same in ems, of one glyph
SAMPLE = 4  # glyphs
REACH = 4  # points over its baseline, where a line is looked for


def mark_blank_text(page: Page, reader: GlyphReader, traits: Trait) -> None:
    """Marks the words whose glyphs paint nothing. A whole line of them becomes invisible, and may be an OCR layer."""
    blank_fonts = _blank_fonts(page, reader)
    doubtful = (
        [line for line in page.lines if any(span.font in blank_fonts for span in line.spans)] if blank_fonts else []
    )
    if Trait.BLANK_GLYPHS in traits:
        doubtful = [line for line in page.lines if line.main.alpha and reader.has_type_3(line)] + doubtful
    bounds = 0, 0, page.width, page.height
    if not (doubtful := [line for line in doubtful if area(intersection(line.box, bounds))]):
        return
    chosen: Chosen = defaultdict(set)
    for line in doubtful:
        chosen[line.order].update(span.color for span in line.spans)
    diff = RenderDiff(reader, intersection(enclosing(line.box for line in doubtful), bounds), chosen)
    for line in doubtful:
        words = [list(word) for is_gap, word in groupby(reader.of(line), lambda g: g.text.isspace()) if not is_gap]
        blank = [word for word in words if not diff.has_ink(enclosing(glyph.box for glyph in word))]
        if sum(count_letters(text_of(word)) for word in blank) < FEWEST_LETTERS:
            continue
        if len(blank) == len(words):
            for span in line.spans:
                span.alpha = 0
        else:
            for glyph in (glyph for word in blank for glyph in word):
                glyph.hidden = Concealment.INVISIBLE


def _blank_fonts(page: Page, reader: GlyphReader) -> set[str]:
    """Judged on each page afresh, since a blank font may take the name of another."""
    cleared = _fonts_with_outlines(reader.trace.text) if reader.trace else set()
    lines = [
        line
        for line in page.lines
        if line.main.font not in cleared
        and line.main.alpha
        and count_letters(line.main.text.replace(UNMAPPED, "")) >= FEWEST_LETTERS
    ]
    if not lines:
        return set()
    drawn = run_page(reader.page, mupdf.FZ_STEXT_ACCURATE_BBOXES)
    flat = [box_of(line.bbox) for line in lines_of(blocks_of(drawn)) if _has_no_outlines(line)]
    met = paint_by_line(lines, [Shape(x0, y0 - REACH, x0 + 1, y0) for x0, y0, _, _ in flat])
    return {lines[index].main.font for index in met}


def _fonts_with_outlines(text: PageText) -> set[str]:
    """The names of the fonts whose last few letters on the page all have them."""
    verdicts: dict[str, list[bool]] = defaultdict(list)
    for address, items in items_by_font(text.runs).items():
        face, glyphs = Face(text.fonts[address]), ITEM.iter_unpack(items[-SAMPLE * ITEM.size :])
        extents = [face.extent(number) for _, _, _, number, code, _ in glyphs if number >= 0 and code > ord(" ")]
        verdicts[text.name_of(address)] += [top - bottom > LEAST_HEIGHT for bottom, top in extents]
    return {name for name, inked in verdicts.items() if inked and all(inked)}


def _has_no_outlines(raw_line: Any) -> bool:
    """A font that is not embedded may lack glyphs only here."""
    box = raw_line.bbox
    is_flat = min(box.y1 - box.y0, box.x1 - box.x0) < LEAST_INK
    return is_flat and raw_line.first_char.c > ord(" ") and not raw_line.first_char.font.flags.ft_substitute
