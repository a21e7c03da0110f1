"""Reads a page once: its text, shapes and pictures all come from one run of its content."""

from math import hypot
from typing import Any, NamedTuple

import pymupdf

from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.model.page import BOLD, ITALIC, MONOSPACE, Line, Page, Picture, Shape, Span
from inspector.pdf.devices import run_device
from inspector.pdf.fonts.text_runs import PageText, TextRecorder
from inspector.pdf.open import MUPDF_ERRORS
from inspector.text.ligatures import restore_ligatures

mupdf = pymupdf.mupdf
pymupdf.TOOLS.unset_quad_corrections(True)  # a tenth of the reading time, for a nicety we do not use

# Without USE_CID_FOR_UNKNOWN_UNICODE, an unmapped glyph reads U+FFFD and not a plausible letter.
READING = (
    mupdf.FZ_STEXT_PRESERVE_WHITESPACE
    | mupdf.FZ_STEXT_PRESERVE_IMAGES
    | mupdf.FZ_STEXT_COLLECT_VECTORS
    | mupdf.FZ_STEXT_CLIP
)
# Far wider than any page, so that text placed off the page is seen and can be reported.
EVERYWHERE = (-1e6, -1e6, 1e6, 1e6)
STYLES = ITALIC | MONOSPACE | BOLD
WEB_SCHEMES = ("http://", "https://", "mailto:")
# In points. A span that stands higher or lower than the last is a script, even in the same type.
SAME_BASELINE = 1.5
# In ems. A wider space may part two cells of a tight table, so a new span records where it ends.
WIDE_SPACE = 0.45
LETTER_SIZE = (612.0, 792.0)
CODECS = {
    mupdf.FZ_IMAGE_FAX: "CCITT",
    mupdf.FZ_IMAGE_FLATE: "Flate",
    mupdf.FZ_IMAGE_LZW: "LZW",
    mupdf.FZ_IMAGE_RLD: "RunLength",
    mupdf.FZ_IMAGE_JBIG2: "JBIG2",
    mupdf.FZ_IMAGE_JPEG: "JPEG",
    mupdf.FZ_IMAGE_JPX: "JPEG 2000",
}


class Trace(NamedTuple):
    """What MuPDF made in reading a page, which spares later tests a run of their own."""

    page: Any  # the `FzPage`
    drawn: Any  # its structured text
    text: PageText


def read_page(document: Any, number: int, flags: int = READING) -> Page:
    """Everything that the page draws, hidden or not. A page that cannot be read says so in `problem`."""
    try:
        page = mupdf.fz_load_page(document.this, number - 1)
        return _page_of(number, page, run_page(page, flags))
    except MUPDF_ERRORS:
        return Page(number, *LETTER_SIZE, problem=Message.of("page-damaged", "the page is damaged"))


def trace_page(document: Any, number: int) -> tuple[Page, Trace | None]:
    """As `read_page`, and from the same run the glyphs that it draws."""
    try:
        page = mupdf.fz_load_page(document.this, number - 1)
        drawn, device = new_reading(READING)
        run_device(page, recorder := TextRecorder(device))
        return _page_of(number, page, drawn), Trace(page, drawn, recorder.text)
    except MUPDF_ERRORS:
        return read_page(document, number), None


def _page_of(number: int, page: Any, drawn: Any) -> Page:
    bounds = mupdf.fz_bound_page(page)
    pictures, orders = _take_pictures(drawn)
    lines: list[Line] = []
    shapes: list[Shape] = []
    for order, block in zip(orders, pymupdf.TextPage(drawn).extractDICT()["blocks"], strict=False):
        if block["type"] == mupdf.FZ_STEXT_BLOCK_TEXT:
            _add_lines(block, order, lines)
        elif block["type"] == mupdf.FZ_STEXT_BLOCK_VECTOR:
            x0, y0, x1, y1 = block["bbox"]
            paint = block["color"], block["alpha"], block["stroked"], block["isrect"], block["continues"]
            shapes.append(Shape(x0, y0, x1, y1, *paint, order))
    restore_ligatures(lines)
    width, height = bounds.x1 - bounds.x0, bounds.y1 - bounds.y0
    return Page(number, width, height, lines, shapes, pictures, _rotation(page), links=_links(page))


def run_page(page: Any, flags: int = READING) -> Any:
    """MuPDF's structured text for an `FzPage`, with rotation applied."""
    drawn, device = new_reading(flags)
    run_device(page, device)
    return drawn


def new_reading(flags: int) -> tuple[Any, Any]:
    """Empty structured text, and the device that fills it."""
    drawn = mupdf.FzStextPage(mupdf.FzRect(*EVERYWHERE))
    return drawn, mupdf.fz_new_stext_device(drawn, mupdf.FzStextOptions(flags))


def _links(page: Any) -> list[tuple[Box, str]]:
    """MuPDF has parsed them already, in loading the page."""
    links, first = [], mupdf.fz_load_links(page)
    link = first.m_internal
    while link:
        if (address := link.uri or "").lower().startswith(WEB_SCHEMES):
            box = link.rect
            links.append(((box.x0, box.y0, box.x1, box.y1), address.encode("utf-8", "replace").decode()))
        link = link.next
    return links


def _rotation(page: Any) -> int:
    dictionary = mupdf.pdf_page_from_fz_page(page).obj()
    return int(mupdf.pdf_dict_get_inheritable_int(dictionary, mupdf.PDF_ENUM_NAME_Rotate) % 360)


def _add_lines(block: dict[str, Any], order: int, lines: list[Line]) -> None:
    """The hottest loop in the product. MuPDF ends a span at every space that it adds; we join most again."""
    for line in block["lines"]:
        spans: list[Span] = []
        last = None
        for span in line["spans"]:
            text = span["text"]
            if last and text == " ":
                last.text += text
            elif (
                last
                and span["font"] == last.font
                and span["size"] == last.size
                and span["color"] == last.color
                and span["alpha"] == last.alpha
                and (-SAME_BASELINE < span["origin"][1] - last.baseline < SAME_BASELINE or line["dir"][1])
                and span["bbox"][0] - last.x1 < WIDE_SPACE * last.size
            ):
                last.text += text
                last.x1 = span["bbox"][2]
            else:
                box, style = span["bbox"], span["flags"] & STYLES
                last = Span(
                    text, box[0], box[2], span["origin"][1], span["size"],
                    span["font"], style, span["color"], span["alpha"],
                )  # fmt: skip
                spans.append(last)
        if last is None:
            continue
        text, main = last.text, last
        if len(spans) > 1:
            texts = [span.text for span in spans]
            text, main = "".join(texts), spans[texts.index(max(texts, key=len))]
        if text and not text.isspace():
            x0, y0, x1, y1 = line["bbox"]
            lines.append(Line(text, x0, y0, x1, y1, spans, main, line["dir"], order))


def _take_pictures(drawn: Any) -> tuple[list[Picture], list[int]]:
    """Describe the images, then empty their boxes so that `extractDICT` does not decode them.

    It then leaves them out of its numbering, so this also gives the other blocks' places in the painting order.
    """
    pictures, orders = [], []
    block, order = drawn.m_internal.first_block, 0
    while block:
        if block.type == mupdf.FZ_STEXT_BLOCK_IMAGE:
            box = block.bbox
            if box.x1 > box.x0 and box.y1 > box.y0:
                pictures.append(_picture(mupdf.FzStextBlock(block), (box.x0, box.y0, box.x1, box.y1), order))
            box.x0 = box.x1 = 2 * EVERYWHERE[2]
        else:
            orders.append(order)
        block, order = block.next, order + 1
    return pictures, orders


def _picture(block: Any, box: tuple[float, float, float, float], order: int) -> Picture:
    image, matrix = block.i_image(), block.i_transform()
    raw = image.m_internal
    stored = mupdf.ll_fz_compressed_image_buffer(raw)
    across, down = hypot(matrix.a, matrix.b) or 1, hypot(matrix.c, matrix.d) or 1
    return Picture(
        box,
        raw.w,
        raw.h,
        ppi=round(72 * min(raw.w / across, raw.h / down)),
        codec=CODECS.get(mupdf.fz_compressed_image_type(image), "none"),
        colorspace=mupdf.ll_fz_colorspace_name(raw.colorspace).partition("(")[0] if raw.colorspace else "mask",
        bits=raw.bpc,
        stored_bytes=stored.buffer.len if stored else 0,
        has_mask=bool(raw.mask or raw.imagemask or raw.use_colorkey),
        order=order,
    )
