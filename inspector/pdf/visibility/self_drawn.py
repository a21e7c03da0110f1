"""Type 3 fonts whose glyphs MuPDF gives as shapes, as it does for those of plotters and drawing programs."""

from collections import defaultdict

from msgspec.structs import replace

from inspector.model.geometry import Box, enclosing
from inspector.model.page import Line, Page, Shape
from inspector.pdf.visibility.characters import GlyphReader, holds

# In heights of a line: a wider gap parts two words, and then two lines.
WORD_GAP, LINE_GAP = 0.2, 1.0


def restore_self_drawn(page: Page, reader: GlyphReader) -> list[Line]:
    """MuPDF gives a Type 3 glyph that depends on the graphics state as shapes, and then as invisible text.

    That text gets its colour back, and is returned. Only a drawing tells whether it shows.
    """
    paints = {each.order: each for group in (page.shapes, page.pictures) for each in group}
    by_font: dict[str, list[Line]] = defaultdict(list)
    for line in page.lines:
        if not line.main.alpha:
            by_font[line.main.font].append(line)
    found = []
    for lines in by_font.values():
        before = [paints.get(line.order - 1) for line in lines]
        if 2 * before.count(None) < len(lines) and reader.has_type_3(lines[0]):
            found += lines
            for line, paint in zip(lines, before, strict=True):
                for span in line.spans:
                    span.color, span.alpha = paint.color if isinstance(paint, Shape) else 0, 255
    return found


def join_self_drawn(page: Page, fonts: set[str]) -> None:
    """Each such glyph came as a line of its own. Joins them again, and takes out the shapes that they are made of."""
    shapes = {shape.order: shape for shape in page.shapes}
    lines: list[Line] = []
    for line in page.lines:
        if line.main.font not in fonts:
            lines.append(line)
            continue
        order = line.order - 1
        while order in shapes and holds(line.box, _middle(shapes[order].box)):
            del shapes[order]
            order -= 1
        if lines and (gap := _gap(lines[-1], line)) is not None:
            last, text = lines[-1], lines[-1].text + " " * (gap > WORD_GAP) + line.text
            last.x0, last.y0, last.x1, last.y1 = enclosing([last.box, line.box])
            last.text, last.main = text, replace(last.main, text=text, x0=last.x0, x1=last.x1)
            last.spans = [last.main]
        else:
            lines.append(line)
    page.lines, page.shapes = lines, list(shapes.values())


def _gap(before: Line, after: Line) -> float | None:
    """In heights of the line, if the second goes on from the first."""
    if (before.main.font, before.main.color, before.direction) != (after.main.font, after.main.color, after.direction):
        return None
    across, down = before.direction
    start, end = (0, 2) if abs(across) > abs(down) else (1, 3)
    height = max(after.box[3 - start] - after.box[1 - start], 1)
    gap = after.box[start] - before.box[end] if across + down > 0 else before.box[start] - after.box[end]
    is_level = abs(_middle(before.box)[1 - start] - _middle(after.box)[1 - start]) < height / 2
    return gap / height if is_level and -LINE_GAP / 2 < gap / height < LINE_GAP else None


def _middle(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
