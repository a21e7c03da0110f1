"""Text that the ordinary reading leaves out (hidden layers, what is clipped away) or puts in (ActualText)."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from inspector.model.dossier import HiddenWords
from inspector.model.forensics import Concealment
from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.page import RIGHTWARD, UNMAPPED, Line, Page
from inspector.pdf.nodes import Node, mupdf, pdf_of, trailer_of
from inspector.pdf.pages import EVERYWHERE
from inspector.pdf.visibility.characters import (
    Character,
    GlyphReader,
    box_of,
    characters,
    count_letters,
    line_of,
    parts_of,
)

# In em for each character: no script is set so tightly, so such a line says more than it draws.
NARROWEST_ADVANCE = 0.17
SHORTEST_SUBSTITUTE = 12
# In points: the height of a line, and the width of its letters, below which nobody can read it.
FLAT, THIN = 2, 0.8
# In points: a smaller margin outside the crop box holds no line of text.
LEAST_CROP = 8

Characters = list[tuple[str, Box]]
_hides_layers: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()


def has_hidden_layer(document: Any) -> bool:
    if document.this not in _hides_layers:
        groups = trailer_of(document)["Root/OCProperties/OCGs"].elements()
        is_hidden = (mupdf.ll_pdf_is_ocg_hidden(pdf_of(document), None, "View", group.raw) for group in groups)
        _hides_layers[document.this] = any(is_hidden)
    return _hides_layers[document.this]


def is_cropped(page: Node) -> bool:
    if not (crop := page.inherited("CropBox")):
        return False
    edges = zip(crop.elements(), page.inherited("MediaBox").elements(), strict=False)
    return any(abs(inner.real - outer.real) > LEAST_CROP for inner, outer in edges)


def unread_words(page: Page, reader: GlyphReader) -> Iterator[HiddenWords]:
    """What a reading with no clipping has beyond the ordinary one, and then one with every layer shown."""
    readings = [_read(reader, mupdf.FZ_STEXT_CLIP), _read(reader, 0)]
    if has_hidden_layer(reader.document):
        readings.append(_read(reader, 0, usage=None))
    for fewer, more, reason in zip(readings, readings[1:], (Concealment.CLIPPED, Concealment.LAYER), strict=False):
        for extra in _beyond(fewer, more):
            box = enclosing(box for _, box in extra)
            is_off = reason is Concealment.CLIPPED and not area(intersection(box, (0, 0, page.width, page.height)))
            text = "".join(text for text, _ in extra).strip()
            yield HiddenWords(page.number, box, Concealment.OFF_PAGE if is_off else reason, text)


def crowded_lines(page: Page) -> list[Line]:
    return [
        line
        for line in page.lines
        if (
            line.x1 - line.x0 < (room := NARROWEST_ADVANCE * line.main.size * len(line.text))
            or line.y1 - line.y0 < FLAT
        )
        and (max(line.x1 - line.x0, line.y1 - line.y0) < room or _is_squeezed(line))
        and count_letters(line.text) >= SHORTEST_SUBSTITUTE
    ]


def _is_squeezed(line: Line) -> bool:
    """Scaled in one direction until it cannot be read. The boxes of a Type 3 font or an OCR layer say nothing."""
    if line.direction != RIGHTWARD or not line.main.alpha:
        return False
    width, height = line.x1 - line.x0, line.y1 - line.y0
    is_flat = height < min(FLAT, line.main.size / 2) and not line.main.font.startswith("Type3")
    return is_flat or width < min(THIN, NARROWEST_ADVANCE * line.main.size) * len(line.text)


def restore_drawn(page: Page, crowded: list[Line], reader: GlyphReader) -> Iterator[HiddenWords]:
    """Puts what is drawn in place of an ActualText that says far more, and takes out what is really so crowded."""
    drawing = _read(reader, mupdf.FZ_STEXT_CLIP | mupdf.FZ_STEXT_IGNORE_ACTUALTEXT)
    drawn = [(box_of(line.bbox), line) for line in _lines(drawing)]
    for line in crowded:
        inside = [each for box, each in drawn if area(intersection(box, line.box)) > area(box) / 2]
        glyphs = [Character(text, box, line.main) for each in inside for text, box in characters(each)]
        if glyphs and 2 * len(glyphs) < len(line.text) and all(glyph.text != UNMAPPED for glyph in glyphs):
            page.lines = [line_of(glyphs, line) if each is line else each for each in page.lines]
            yield HiddenWords(page.number, line.box, Concealment.SUBSTITUTED, line.text)
        elif _is_squeezed(line) and 2 * len(glyphs) >= len(line.text):
            page.lines = [each for each in page.lines if each is not line]
            yield HiddenWords(page.number, line.box, Concealment.TINY, line.text)


def _read(reader: GlyphReader, flags: int, usage: str | None = "View") -> Any:
    """With no usage, every layer shows."""
    drawn = mupdf.FzStextPage(mupdf.FzRect(*EVERYWHERE))
    device = mupdf.fz_new_stext_device(drawn, mupdf.FzStextOptions(flags))
    page = mupdf.pdf_page_from_fz_page(reader.page)
    mupdf.pdf_run_page_with_usage(page, device, mupdf.FzMatrix(), usage, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return drawn


def _lines(drawn: Any) -> list[Any]:
    blocks = (block for block in parts_of(drawn) if block.m_internal.type == mupdf.FZ_STEXT_BLOCK_TEXT)
    return [line.m_internal for block in blocks for line in parts_of(block)]


def _beyond(fewer: Any, more: Any) -> Iterator[Characters]:
    """Only lines whose boxes differ between the two readings are compared by character."""
    few, many = ({box_of(line.bbox): line for line in _lines(drawn)} for drawn in (fewer, more))
    changed = [line for box, line in many.items() if box not in few]
    shared = {character for box, line in few.items() if box not in many for character in characters(line)}
    for line in changed:
        extra = [character for character in characters(line) if character not in shared]
        if any(not text.isspace() for text, _ in extra):
            yield extra
