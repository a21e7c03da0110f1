"""Removes from pages the text that a reader cannot see, and the layer that a better one will replace."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pymupdf

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, area, intersection
from inspector.model.hidden import Concealment
from inspector.model.page import Line, Page
from inspector.pdf.nodes import Node, mupdf, trailer_of
from inspector.pdf.pages import read_page
from inspector.pdf.render import render
from inspector.pdf.rewrite.content_editor import ContentEditor, ShownGlyph, page_matrix
from inspector.pdf.rewrite.look import pixels_of
from inspector.pdf.visibility import notes
from inspector.pdf.visibility.characters import holds
from inspector.pdf.visibility.hidden_text import marked_boxes, take_hidden_words
from inspector.pdf.visibility.layers import is_hidden

# These are said of glyphs that show, so it is the saying that goes.
DECLARED = (Concealment.SUBSTITUTED, Concealment.DESCRIPTION)
# Annotations that are a part of the page's look, and no comment on it.
PRINTED = ("Widget", "Watermark", "Stamp", "PrinterMark")
TYPED = ("Tx", "Ch")
# The flags Hidden and NoView.
UNSHOWN = 2 | 32
# In points: two readings may place a glyph's middle this far apart.
SLACK = 1.0
OUTLINE_PPI = 144


def annotated_areas(document: Any) -> dict[int, list[Box]]:
    """The areas of each page that may look different once its annotations are flattened."""
    return {
        number: marked_boxes(document, number) + [notes.bounds_of(each) for each in notes.annotations_of(page.this)]
        for number, page in enumerate(document, 1)
    }


def flatten_annotations(document: Any) -> None:
    """Leaves only links. Form fields, stamps and covers become page content, and redaction marks black bars."""
    # Such a form leaves it to the reader to draw the values.
    is_annotated, is_stale = False, trailer_of(document)["Root/AcroForm/NeedAppearances"].is_true
    for number, page in enumerate(document, 1):
        marks, raw = marked_boxes(document, number), mupdf.pdf_page_from_fz_page(page.this)
        annotations = [mupdf.PdfAnnot(mupdf.ll_pdf_keep_annot(each)) for each in notes.annotations_of(page.this)]
        is_annotated |= bool(annotations)
        for annotation in annotations:
            if not _is_part_of_look(document, annotation.m_internal):
                mupdf.pdf_delete_annot(raw, annotation)
            elif is_stale and Node(mupdf.ll_pdf_annot_obj(annotation.m_internal)).inherited("FT").name in TYPED:
                mupdf.pdf_annot_request_resynthesis(annotation)
        if marks:
            _paint_bars(document, page, marks)
    if is_annotated:
        document.bake()


def find_hidden(scratch: Any, number: int) -> tuple[Page, list[HiddenWords], list[Box]]:
    """What a page shows, the words that it hides, and the bounds of the outlines that lie under a cover."""
    page = read_page(scratch, number)
    hidden = take_hidden_words(scratch, page)
    return page, hidden, _covered_outlines(scratch, page)


def remove_hidden(editor: ContentEditor, number: int, hidden: list[HiddenWords], outlines: list[Box]) -> bool:
    """With all that is drawn in a hidden layer or at no size. True if the page changed."""
    glyphs, places = editor.list_glyphs(number) if hidden else [], set[int]()
    for words in hidden:
        places.update(_glyphs_of(words.text, words.box, glyphs, places, words.reason))
    return editor.remove(number, places, outlines, unpainted=True)


def remove_layer(editor: ContentEditor, number: int, layer: list[Line]) -> None:
    """Every invisible glyph goes, and those of the layer's lines that were painted before their scan."""
    glyphs = editor.list_glyphs(number)
    places = {place for place, glyph in enumerate(glyphs) if glyph.is_invisible}
    for line in layer:
        if line.main.alpha:
            places.update(_glyphs_of(line.text, line.box, glyphs, places, Concealment.COVERED))
    editor.remove(number, places)


def _is_part_of_look(document: Any, annotation: Any) -> bool:
    node = Node(mupdf.ll_pdf_annot_obj(annotation))
    if node["F"].integer & UNSHOWN or (node["OC"] and is_hidden(document, node["OC"])):
        return False
    return (kind := node["Subtype"].name) in PRINTED or (kind != "Redact" and notes.may_conceal(annotation))


def _paint_bars(document: Any, page: Any, boxes: list[Box]) -> None:
    bars = " ".join([f"{x:f} {y:f} {x1 - x:f} {y1 - y:f} re f" for x, y, x1, y1 in boxes])
    page.wrap_contents()
    content = b"\nq %s cm 0 g %s Q\n" % (page_matrix(document, page.number + 1).inverse().encode(), bars.encode())
    pymupdf.TOOLS._insert_contents(page, content, True)


def _glyphs_of(text: str, box: Box, glyphs: list[ShownGlyph], taken: set[int], reason: Concealment) -> list[int]:
    """The glyphs in the box that spell the text. Visible words may stand in the same place, and are painted later."""
    around = box[0] - SLACK, box[1] - SLACK, box[2] + SLACK, box[3] + SLACK
    near = [place for place, glyph in enumerate(glyphs) if holds(around, glyph.centre) and place not in taken]
    if reason is Concealment.INVISIBLE:
        near = [place for place in near if glyphs[place].is_invisible] or near
    elif reason in (Concealment.CLIPPED, Concealment.CUT_OFF):  # a figure may be drawn twice, cut in two ways
        near = [place for place in near if glyphs[place].is_clipped] or near
    if not area(box):  # glyphs of no size lie on one spot, and are read as one
        return near
    letters = [(place, letter) for place in near for letter in glyphs[place].text if not letter.isspace()]
    wanted = "".join(text.split())
    if not wanted or (start := "".join([letter for _, letter in letters]).find(wanted)) < 0:
        return [place for place in near if holds(box, glyphs[place].centre)]
    first, last = letters[start][0], letters[start + len(wanted) - 1][0]
    return [place for place in near if first <= place <= last]


def _covered_outlines(document: Any, page: Page) -> list[Box]:
    """Text that was turned into outlines has no glyphs to remove. Where one is covered, the page is of one colour."""
    if not (boxes := list(_under_rectangles(page))):
        return []
    raster = render(document, page.number, OUTLINE_PPI)
    levels = np.frombuffer(raster.samples, np.uint8).reshape(raster.height, raster.width)
    return [box for box in boxes if (part := levels[pixels_of(box, raster, 1)]).size and not np.ptp(part)]


def _under_rectangles(page: Page) -> Iterator[Box]:
    filled = [shape for shape in page.shapes if not shape.is_stroked and area(shape.box)]
    curves = [shape for shape in filled if not shape.is_rectangle]
    covers = [(each.order, each.box) for each in filled if each.is_rectangle and each.alpha == 255] if curves else []
    covers += [(picture.order, picture.box) for picture in page.pictures if not picture.has_mask]
    orders, boxes = np.array([order for order, _ in covers]), np.array([box for _, box in covers])
    for shape in curves if covers else ():
        around = (boxes[:, :2] < shape.box[:2]).all(axis=1) & (boxes[:, 2:] > shape.box[2:]).all(axis=1)
        if (around & (orders > shape.order)).any() and area(intersection(shape.box, (0, 0, page.width, page.height))):
            yield shape.box
