"""An OCR layer counts as seen wherever the scan beneath it shows something."""

from itertools import groupby

from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.hidden import Concealment
from inspector.model.page import Line, Page, Picture, Shape
from inspector.pdf.visibility.characters import Character, GlyphReader, count_letters, holds, text_of
from inspector.pdf.visibility.colours import is_dark
from inspector.pdf.visibility.page_view import PPI, SHORTEST_BAR, PageView, draw_grey
from inspector.pdf.visibility.painted import region_of
from inspector.pdf.visibility.reasons import give_reasons
from inspector.pdf.visibility.suspects import (
    FAINT,
    OPAQUE,
    Paint,
    Suspect,
    core_of,
    is_stroke,
    paint_by_line,
)
from inspector.pdf.visibility.thumbnails import thumbnail

# Pictures over this share of a page may be its scan; one under a quarter of it may be pasted on.
LEAST_SCAN, LARGEST_PATCH = 0.5, 0.25
# When more of a layer than this lies on blank paper, it is misplaced as a whole and not planted.
MOST_PLANTED_SHARE, MOST_PLANTED_LINES = 0.25, 3


def split_off_layer(page: Page, suspects: list[Suspect], reader: GlyphReader) -> tuple[list[Suspect], list[Suspect]]:
    """The lines that may be an OCR layer, over or under a scan or over outlined text, and then the rest."""
    sheet = page.width * page.height
    layer: list[Suspect] = []
    rest: list[Suspect] = []
    is_scanned = sum(area(picture.box) for picture in page.pictures) >= LEAST_SCAN * sheet
    for suspect in suspects:
        if suspect.line.main.alpha < FAINT:
            is_layer = any(isinstance(p, Picture) or not p.is_rectangle for p in (*suspect.under, *suspect.over))
            is_layer = is_layer and not (suspect.over and reader.is_stencil(suspect.line))
        else:
            is_layer = is_scanned and any(_is_scan_over(paint, suspect, page) for paint in suspect.over)
        (layer if is_layer else rest).append(suspect)
    layered = {id(suspect.line) for suspect in layer}
    printed = [Shape(*core_of(line)) for line in page.lines if id(line) not in layered and line.main.alpha >= FAINT]
    overprinted = paint_by_line([suspect.line for suspect in layer], printed)
    on_print = {i for i, met in overprinted.items() if _lies_on(core_of(layer[i].line), met)}
    return [s for i, s in enumerate(layer) if i not in on_print], rest + [layer[i] for i in sorted(on_print)]


def _is_scan_over(paint: Paint, suspect: Suspect, page: Page) -> bool:
    """A scan may come in strips, and one of those spans the page; a patch on a background picture does not."""
    if not isinstance(paint, Picture) or (paint.has_mask and paint.bits > 1):
        return False
    return area(paint.box) >= LARGEST_PATCH * page.width * page.height or (
        paint.box[2] - paint.box[0] > 0.9 * page.width and not any(type(p) is Picture for p in suspect.under)
    )


def _lies_on(core: Box, printed: list[Paint]) -> bool:
    alike = [each.box for each in printed if each.box[3] - each.box[1] < 2 * (core[3] - core[1])]
    return sum(area(intersection(core, box)) for box in alike) > area(core) / 2


def judge_layer(page: Page, layer: list[Suspect], reader: GlyphReader) -> list[Suspect]:
    """Marks the glyphs where the scan is covered or black. Returns the lines that have no scan to show for them."""
    if not area(region := region_of(page, layer)):
        return layer
    letters = sum(len(suspect.line.text) for suspect in layer)
    needs_paper = 2 * letters < sum(len(line.text) for line in page.lines) or layer[0].line.main.alpha >= FAINT
    if _is_cleared_by_thumbnail(page, layer, reader, needs_paper):
        return []
    view = PageView(draw_grey(reader, region))
    if needs_paper and not view.is_paper(layer):
        return layer
    page.misfit_lines = view.misfits(layer)
    patched = [each._replace(over=patches) for each in layer if (patches := _patches(each, page))]
    covered = [(glyph, each) for each in patched for glyph in _covered(each, view, reader)]
    give_reasons(page, covered, reader, is_layer=True)
    judged = {id(suspect.line) for _, suspect in covered}
    for line in (suspect.line for suspect in layer if view.has_bar(suspect.line)):
        if _mark_blacked_out(line, view, reader):
            judged.add(id(line))
    blank = [suspect for suspect in layer if id(suspect.line) not in judged and view.is_flat(suspect.line.box)]
    is_misplaced = len(blank) > max(MOST_PLANTED_LINES, MOST_PLANTED_SHARE * len(layer)) and not view.is_flat(region)
    if is_misplaced:
        return []
    for line in (suspect.line for suspect in blank if _paints_nothing(suspect.line)):
        for glyph in reader.of(line):
            glyph.hidden = Concealment.INVISIBLE
    return [suspect for suspect in blank if not _paints_nothing(suspect.line)]


def _paints_nothing(line: Line) -> bool:
    return not any(span.alpha for span in line.spans)


def _is_cleared_by_thumbnail(page: Page, layer: list[Suspect], reader: GlyphReader, needs_paper: bool) -> bool:
    """Whether the page is one bare scan that shows print, and no bar, at every line."""
    if len(page.pictures) != 1 or any(_patches(suspect, page) for suspect in layer):
        return False
    if not all(page.pictures[0] in (*suspect.under, *suspect.over) for suspect in layer):
        return False
    if not (drawing := thumbnail(page.pictures[0], reader, "L")):
        return False
    view = PageView(drawing)
    is_plain = not any(view.has_bar(line) or view.is_flat(line.box) for line, _, _ in layer)
    if is_cleared := is_plain and (not needs_paper or view.is_paper(layer)):
        page.misfit_lines = view.misfits(layer)
    return is_cleared


def _patches(suspect: Suspect, page: Page) -> list[Paint]:
    """What is painted on top of the scan, whether before the layer or after it."""
    paints = [paint for paint in (*suspect.under, *suspect.over) if isinstance(paint, Picture) or paint.alpha >= OPAQUE]
    scan = max((paint for paint in paints if isinstance(paint, Picture)), key=lambda p: area(p.box), default=None)
    largest = LARGEST_PATCH * page.width * page.height
    if scan is None:
        return [paint for paint in suspect.over if isinstance(paint, Shape) and paint.is_rectangle]
    return [p for p in paints if p.order > scan.order and (isinstance(p, Shape) or area(p.box) < largest)]


def _covered(suspect: Suspect, view: PageView, reader: GlyphReader) -> list[Character]:
    line, core = suspect.line, core_of(suspect.line)
    solid = [patch.box for patch in suspect.over if _is_solid(patch, line) or view.is_flat(_inside(patch.box, core))]
    glyphs = reader.of(line) if solid else []
    return [glyph for glyph in glyphs if not glyph.text.isspace() and any(holds(box, glyph.centre) for box in solid)]


def _mark_blacked_out(line: Line, view: PageView, reader: GlyphReader) -> bool:
    """Marks the characters at which the page is solid black, and says whether there are any."""
    glyphs, core = reader.of(line), core_of(line)
    for is_black, group in groupby(glyphs, lambda glyph: view.is_black(intersection(glyph.box, core))):
        run = list(group)
        x0, y0, x1, y1 = enclosing(glyph.box for glyph in run)
        if is_black and max(x1 - x0, y1 - y0) >= SHORTEST_BAR * line.main.size:
            for glyph in run:
                if not (glyph.hidden and glyph.hidden.is_redaction):
                    glyph.hidden = Concealment.BLACKED_OUT
    return any(glyph.hidden for glyph in glyphs)


def judge_self_drawn(page: Page, suspects: list[Suspect], reader: GlyphReader) -> None:
    """For text that is drawn as artwork, and cannot be lifted out: a word is hidden where the page is of one colour."""
    if not area(region := region_of(page, suspects)):
        return
    view, hidden = PageView(draw_grey(reader, region, 2 * PPI)), []
    for suspect in suspects:
        for is_gap, group in groupby(reader.of(suspect.line), lambda glyph: glyph.text.isspace()):
            word = list(group)
            box = enclosing(glyph.box for glyph in word)
            is_covered = any(not is_stroke(paint) and area(paint.box) > area(box) for paint in suspect.over)
            box = intersection(box, core_of(suspect.line)) if is_covered else box
            if not is_gap and (is_covered or count_letters(text_of(word))) and view.is_flat(box):
                hidden += [(glyph, suspect) for glyph in word]
    give_reasons(page, hidden, reader)


def _is_solid(patch: Paint, line: Line) -> bool:
    """A light box may be a highlight. A dark one hides the scan however it is blended, hatched or labelled."""
    if isinstance(patch, Picture):
        return not patch.has_mask and line.main.alpha < FAINT and patch.order > line.order
    is_box = patch.is_rectangle and not patch.is_stroked and not patch.continues
    return is_box and is_dark(patch.color) and min(patch.x1 - patch.x0, patch.y1 - patch.y0) > line.main.size / 2


def _inside(patch: Box, core: Box) -> Box:
    """Clear of the patch's own border."""
    return intersection((patch[0] + 2, patch[1] + 2, patch[2] - 2, patch[3] - 2), core)
