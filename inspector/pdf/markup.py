"""Readers' highlights and notes, as the file holds them."""

from typing import Any

import pymupdf
from msgspec import Struct

from inspector.model.geometry import Box, enclosing
from inspector.pdf.metadata import iso_date
from inspector.pdf.nodes import page_node
from inspector.pdf.open import MUPDF_ERRORS

ON_WORDS = ("Highlight", "Underline", "Squiggly", "StrikeOut")
# These are notes only when somebody wrote something in them.
WITH_TEXT = ("Text", "FreeText", "Caret", "Ink", "Square", "Circle", "Line", "Polygon", "PolyLine", "Stamp")
HIDDEN = pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW


class Markup(Struct):
    number: int  # of its object
    subtype: str
    text: str
    author: str
    date: str
    box: Box
    areas: list[Box]  # of the words that it marks
    replies_to: int
    is_typed_in: bool  # free text with no frame, as people fill in a form that has no fields


def read_markup(document: Any, number: int) -> list[Markup]:
    if not page_node(document, number)["Annots"]:
        return []
    try:
        page = document.load_page(number - 1)
        found = (
            [_markup(each, page) for each in page.annots() if each.irt_xref or not each.flags & HIDDEN]
            if page.first_annot
            else []
        )
    except MUPDF_ERRORS:
        return []
    return [each for each in found if each.subtype in ON_WORDS or (each.subtype in WITH_TEXT and each.text)]


def _markup(annotation: Any, page: Any) -> Markup:
    def displayed(box: Any) -> Box:
        x0, y0, x1, y1 = pymupdf.Rect(box) * page.rotation_matrix
        return x0, y0, x1, y1

    subtype, info = annotation.type[1], annotation.info
    corners = (annotation.vertices or []) if subtype in ON_WORDS else []
    quads = [enclosing([(x, y, x, y) for x, y in corners[at : at + 4]]) for at in range(0, len(corners), 4)]
    is_framed = annotation.border.get("width", 0) > 0 or any(annotation.colors.values())
    return Markup(
        annotation.xref,
        subtype,
        "\n".join(info["content"].splitlines()).strip(),
        info["title"].strip(),
        iso_date(info["modDate"] or info["creationDate"]),
        displayed(annotation.rect),
        list(map(displayed, quads or [annotation.rect] * (subtype in ON_WORDS))),
        annotation.irt_xref,
        is_typed_in=subtype == "FreeText" and not is_framed,
    )
