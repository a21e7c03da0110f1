"""Finds bars that lie over the print of a scan or a screenshot, whose pixels still hold it."""

import re
from typing import Any, NamedTuple

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, area, intersection
from inspector.model.hidden import Concealment
from inspector.model.page import Page, Picture, Shape
from inspector.pdf.nodes import page_node
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.render import RenderingError
from inspector.pdf.visibility.colours import DARK, channels
from inspector.pdf.visibility.placement import redaction_marks
from inspector.pdf.visibility.suspects import OPAQUE, Paint
from inspector.pdf.visibility.unseen import annotation_nodes, overlap

# In points: the sides of the smallest cover that hides a word, and of the smallest picture that is a page's worth.
THINNEST, SHORTEST = 5, 10
SMALLEST_PICTURE = 72 * 36
# Of the page: pictures that cover this much may be its scan, and a light box in this margin only tidies it.
LEAST_SCAN, MARGIN = 0.85, 0.06
# A page with more painted characters is no scan, and a landscape one with a coarser picture is a slide.
MOST_STAMPED_CHARACTERS, LEAST_SCAN_PPI = 300, 140
# In bytes, beside a share of its pixels: a picture of one colour is stored in no more.
FLAT_BYTES, FLAT_SHARE, FLAT_STENCIL = 1500, 1 / 30, 64
# Levels between the channels of a black. Navy is a designer's colour.
MOST_TINT = 24
# A page with more covers than this holds a drawing.
MOST_COVERS = 300
LONGEST_LABEL = 4  # words
# What a redactor writes on a bar: a word for it, or the clause that allows it.
EXEMPTION = re.compile(
    r"redact|withh[eo]ld|exempt|privileg|confidential|deleted|removed|\(?\bb\)? ?\(?\d|§|\b(?:s|sec|section|art)\.? ?\d"
    r"|^\W*(?:PII|PHI|x+)\W*$|geschwärzt|caviard|[涂塗]黑|保密|[脱脫]敏|[隐隱]去",
    re.IGNORECASE,
)


class Cover(NamedTuple):
    box: Box
    paint: Paint | None  # None for a redaction that was never applied
    must_be_black: bool
    is_labelled: bool = False


def find_covered_print(document: Any, page: Page, known: list[HiddenWords]) -> list[HiddenWords]:
    """The places, with no words, apart from those where `known` words of the text layer were redacted.

    They are also added to the page's `redactions`.
    """
    pictures = [each for each in page.pictures if area(each.box) >= SMALLEST_PICTURE]
    if not pictures:
        return []
    try:
        node = page_node(document, page.number)
        marks = [Cover(box, None, False) for box in redaction_marks(node, annotation_nodes(node))]
        taken = [words.box for words in known if words.reason.is_redaction]
        covers = [each for each in marks + _covers(page, pictures) if not any(overlap(each.box, b) for b in taken)]
        if not covers:
            return []
        from inspector.pdf.visibility.print_beneath import print_beneath

        boxes = print_beneath(document, page, covers)
        page.redactions += boxes
    except (*MUPDF_ERRORS, RenderingError):  # the damage is a finding of its own
        return []
    return [HiddenWords(page.number, box, Concealment.PICTURED, "") for box in boxes]


def _covers(page: Page, pictures: list[Picture]) -> list[Cover]:
    """The paint that may be a bar, from boxes and colours alone."""
    first = pictures[0].order
    paints: list[Paint] = [each for each in page.shapes if each.order > first and each.alpha >= OPAQUE]
    paints += [each for each in page.pictures if each.order > first and _may_be_flat(each)]
    is_scan = bool(paints) and _is_scan(page, pictures)
    covers = []
    for paint in paints:
        x0, y0, x1, y1 = box = paint.box
        if min(x1 - x0, y1 - y0) < THINNEST or max(x1 - x0, y1 - y0) < SHORTEST:
            continue
        is_box = not isinstance(paint, Shape) or (paint.is_rectangle and not paint.is_stroked)
        must_be_black = not (is_scan and is_box and _is_in_body(box, page))
        if isinstance(paint, Shape):
            may_be_bar = (is_scan or not paint.is_stroked) and (not must_be_black or _is_black(paint.color))
        else:
            may_be_bar = is_scan or paint.stored_bytes < FLAT_BYTES
        beneath = (each.box for each in pictures if each.order < paint.order and area(each.box) > area(box))
        if may_be_bar and 2 * sum(area(intersection(box, each)) for each in beneath) > area(box):
            covers.append(Cover(box, paint, must_be_black))
    if len(covers) > MOST_COVERS:
        covers = [each for each in covers if isinstance(each.paint, Shape) and _is_black_box(each.paint)][:MOST_COVERS]
    return [judged for cover in covers if (judged := _unless_panel(cover, page))]


def _is_black(colour: int) -> bool:
    levels = channels(colour)
    return max(levels) <= DARK and max(levels) - min(levels) <= MOST_TINT


def _is_black_box(shape: Shape) -> bool:
    return shape.is_rectangle and not shape.is_stroked and _is_black(shape.color)


def _may_be_flat(picture: Picture) -> bool:
    pixels = picture.width * picture.height
    if picture.colorspace == "mask":
        return pixels <= FLAT_STENCIL
    return picture.stored_bytes <= FLAT_BYTES + FLAT_SHARE * pixels * picture.bits / 8


def _is_scan(page: Page, pictures: list[Picture]) -> bool:
    painted = sum([len(line.text) for line in page.lines if line.main.alpha])
    is_sheet = page.height > page.width or max([each.ppi for each in pictures]) >= LEAST_SCAN_PPI
    is_filled = sum([area(each.box) for each in pictures]) >= LEAST_SCAN * page.width * page.height
    return is_filled and is_sheet and painted <= MOST_STAMPED_CHARACTERS


def _is_in_body(box: Box, page: Page) -> bool:
    x0, y0, x1, y1 = box
    is_clear = min(x0 / page.width, 1 - x1 / page.width) > MARGIN / 3
    return is_clear and min(y0 / page.height, 1 - y1 / page.height) > MARGIN


def _unless_panel(cover: Cover, page: Page) -> Cover | None:
    """None if it is the ground of a caption, a stamp or a logo, as what is set on it afterwards shows."""
    assert cover.paint is not None
    order, whole = cover.paint.order, area(cover.box)

    def is_on_it(box: Box) -> bool:
        return area(intersection(box, cover.box)) > area(box) / 2

    label = " ".join(
        [line.text for line in page.lines if line.order > order and line.main.alpha and is_on_it(line.box)]
    )
    if label:
        return (
            cover._replace(is_labelled=True)
            if EXEMPTION.search(label) and len(label.split()) <= LONGEST_LABEL
            else None
        )
    colour = cover.paint.color if isinstance(cover.paint, Shape) else None
    later = [each.box for each in page.shapes if each.order > order and each.color != colour]
    later += [each.box for each in page.pictures if each.order > order]
    return None if any(0 < area(box) < whole / 2 and is_on_it(box) for box in later) else cover
