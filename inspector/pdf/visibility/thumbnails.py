"""A rough view of a large picture, straight from its stored bytes, at a fraction of the cost of drawing the page.

A thumbnail may clear a line of suspicion. Only a drawing accuses one.
"""

import re
from functools import lru_cache
from io import BytesIO
from typing import Any

from PIL import Image, JpegImagePlugin

from inspector.model.page import Picture
from inspector.pdf.nodes import mupdf
from inspector.pdf.visibility.characters import GlyphReader
from inspector.pdf.visibility.render_diff import Drawing

# Pixels to a point: a bar over small print is then four pixels thick.
SCALE = 0.5
# A smaller picture is as quickly drawn.
FEWEST_PIXELS = 500_000
MOST_PIXELS = 1_000_000
# In pixels of the picture to one of the thumbnail: with fewer, a byte is too wide to tell a bar from bold print.
LEAST_BILEVEL_REDUCTION = 4
# Eight pixels of a bilevel picture as one grey level.
GREY_OF_BYTE = bytes(255 * byte.bit_count() // 8 for byte in range(256))
# The first scan of a progressive JPEG that adds detail within the blocks of 8 by 8 pixels.
DETAIL_SCAN = re.compile(rb"\xff\xda\x00\x08\x01..[^\x00]", re.S)


def thumbnail(picture: Picture, reader: GlyphReader, mode: str) -> Drawing | None:
    """None for a picture whose storage offers no short cut."""
    (x0, y0, x1, y1), block = picture.box, reader.block(picture.order)
    size = round((x1 - x0) * SCALE), round((y1 - y0) * SCALE)
    if picture.width * picture.height < FEWEST_PIXELS or not 0 < size[0] * size[1] < MOST_PIXELS:
        return None
    if not (image := _decoded(block.i_image(), picture, mode)):
        return None
    # From the thumbnail's pixels to the page, to the picture's unit square, and to its pixels.
    left, top = round(x0 * SCALE), round(y0 * SCALE)
    matrix = mupdf.FzMatrix(1 / SCALE, 0, 0, 1 / SCALE, left / SCALE, top / SCALE)
    matrix = mupdf.fz_concat(matrix, mupdf.fz_invert_matrix(block.i_transform()))
    m = mupdf.fz_concat(matrix, mupdf.FzMatrix(image.width, 0, 0, image.height, 0, 0))
    placed = image.transform(size, Image.Transform.AFFINE, (m.a, m.c, m.e, m.b, m.d, m.f), fillcolor="white")
    return Drawing(placed, SCALE, left, top)


def _decoded(image: Any, picture: Picture, mode: str) -> Image.Image | None:
    raw = image.m_internal
    stored, space = mupdf.ll_fz_compressed_image_buffer(raw), raw.colorspace
    is_plain = raw.imagemask or mupdf.ll_fz_colorspace_is_gray(space) or mupdf.ll_fz_colorspace_is_rgb(space)
    if not stored or not is_plain or raw.mask or raw.use_colorkey:
        return None
    reduction = picture.ppi / 72 / SCALE
    if picture.codec == "JPEG" and not raw.use_decode:
        data = mupdf.fz_buffer_extract_copy(mupdf.FzBuffer(mupdf.ll_fz_keep_buffer(stored.buffer)))
        return _from_jpeg(bytes(data), (raw.w, raw.h), max(1, round(reduction)), mode)
    if raw.bpc == raw.n == 1 and mode == "L" and picture.codec != "JPEG 2000" and reduction >= LEAST_BILEVEL_REDUCTION:
        return _from_bits(raw, stored, round(reduction))
    return None


@lru_cache(maxsize=1)  # a background is on every page
def _from_jpeg(data: bytes, size: tuple[int, int], reduction: int, mode: str) -> Image.Image | None:
    try:
        image = JpegImagePlugin.JpegImageFile(BytesIO(data))
        if reduction >= 8 and image.info.get("progressive") and (detail := DETAIL_SCAN.search(data)):
            image = JpegImagePlugin.JpegImageFile(BytesIO(data[: detail.start()] + b"\xff\xd9"))
        if image.size != size:
            return None
        image.draft(mode, (max(1, size[0] // reduction), max(1, size[1] // reduction)))
        return image.convert(mode)
    except (OSError, SyntaxError):
        return None


def _from_bits(raw: Any, stored: Any, reduction: int) -> Image.Image | None:
    stride = (raw.w + 7) // 8
    stream = mupdf.FzStream(mupdf.ll_fz_open_compressed_buffer(stored))
    rows = bytearray(stride * raw.h)
    if mupdf.fz_read(stream, mupdf.python_mutable_buffer_data(rows), len(rows)) < len(rows):
        return None
    is_inverted = mupdf.floats_getitem(raw.decode, 0) > mupdf.floats_getitem(raw.decode, 1)
    levels = bytes(255 - level for level in GREY_OF_BYTE) if is_inverted else GREY_OF_BYTE
    return Image.frombytes("L", (stride, raw.h), bytes(rows.translate(levels))).reduce((1, reduction))
