"""The image file of a figure: the embedded picture's own bytes where they show just that, or else a drawing."""

from typing import Any

import pymupdf

from inspector.model.geometry import Box, area, intersection
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.pages import mupdf, run_page
from inspector.pdf.render import render_png
from inspector.pdf.visibility.characters import blocks_of, box_of

PPI, MOST_PIXELS = 150, 3_000_000
# In points: around a drawing, so that no stroke is cut; and how exactly a picture fills its figure.
PADDING, EXACT = 1.5, 0.6
# Pixels a side at which a picture is compared with the page, and the most that any may differ, out of 255.
SAMPLE, MOST_DIFFERENCE = 24, 48
# Segments of a JPEG file that may hold a preview of the picture before it was cropped, or say where it was taken.
PRIVATE_SEGMENTS = (b"Exif\0", b"Photoshop 3.0\0", b"JFXX\0", b"http://ns.adobe.com/xap/")


def figure_image(document: Any, number: int, box: Box, may_be_embedded: bool) -> tuple[str, bytes]:
    """Its suffix and its bytes."""
    if may_be_embedded and (data := _own_jpeg(document, number, box)):
        return "jpg", data
    pad = 0 if may_be_embedded else PADDING
    return "png", render_png(
        document, number, PPI, (box[0] - pad, box[1] - pad, box[2] + pad, box[3] + pad), MOST_PIXELS
    )


def _own_jpeg(document: Any, number: int, box: Box) -> bytes | None:
    """Only if it is upright and whole, and nothing is drawn over it."""
    try:
        page = document.load_page(number - 1)
        drawn = run_page(page.this)
        over = [block for block in blocks_of(drawn) if area(intersection(box_of(block.bbox), box)) > EXACT]
        if not over or over[-1].type != mupdf.FZ_STEXT_BLOCK_IMAGE:
            return None
        top = mupdf.FzStextBlock(over[-1])
        image, at = top.i_image(), top.i_transform()
        placed = at.e, at.f, at.e + at.a, at.f + at.d
        if at.b or at.c or max(abs(a - b) for a, b in zip(placed, box, strict=True)) > EXACT:
            return None
        raw = image.m_internal
        if mupdf.fz_compressed_image_type(image) != mupdf.FZ_IMAGE_JPEG or raw.mask or raw.n not in (1, 3):
            return None
        buffer = mupdf.FzBuffer(mupdf.ll_fz_keep_buffer(mupdf.ll_fz_compressed_image_buffer(raw).buffer))
        data: bytes = buffer.fz_buffer_extract_copy()
        is_plain = not any(segment in data for segment in PRIVATE_SEGMENTS)
        return data if is_plain and _looks_alike(data, page, box) else None
    except MUPDF_ERRORS:
        return None


def _looks_alike(data: bytes, page: Any, box: Box) -> bool:
    """A round clip, a gradient over it or inverted colours show only in the pixels."""
    zoom = 8 * SAMPLE / max(box[2] - box[0], box[3] - box[1])
    pictures = pymupdf.Pixmap(data), page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=box)
    own, shown = (pymupdf.Pixmap(pymupdf.Pixmap(pymupdf.csGRAY, each), SAMPLE, SAMPLE).samples for each in pictures)
    return len(own) == len(shown) and all(abs(a - b) <= MOST_DIFFERENCE for a, b in zip(own, shown, strict=True))
