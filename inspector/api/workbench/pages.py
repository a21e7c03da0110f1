"""A document page by page: the map of it, and each page's picture and text."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from inspector.document.edit import select_pages
from inspector.document.model import Block, Document
from inspector.document.plain_text import block_text
from inspector.model.diagnosis import PageKind
from inspector.model.errors import InspectorError, UsageError
from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.model.page import Route
from inspector.model.page_ranges import parse_page_ranges
from inspector.model.report import Report, Severity
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.workers.scheduler import Workers

# Enough to fill half of a large terminal's window.
PICTURE_PIXELS = 1_000_000
FIGURE_SIDE = 1400
# Pillow would hand PostScript to another program.
FIGURE_FORMATS = "PNG", "JPEG", "JPEG2000", "GIF", "BMP", "TIFF", "WEBP"
MARK_COLOUR, MARK_WIDTH = "#ff2d55", 6
# A format without pages is shown in parts of about a page.
BLOCKS_IN_A_PART = 30


class PageState(NamedTuple):
    route: Route
    kind: PageKind
    rules: list[str]  # of the errors and warnings that name it

    @property
    def needs_attention(self) -> bool:
        return bool(self.rules) or self.route is not Route.TEXT


def page_states(report: Report, routes: Sequence[Route] = ()) -> list[PageState]:
    """`routes` are those taken, where the book has been read; otherwise the check's plan is given."""
    pages = report.facts.pages if report.facts else []
    states = [PageState(page.route, page.kind, []) for page in pages]
    if len(routes) == len(states):
        states = [state._replace(route=route) for state, route in zip(states, routes, strict=True)]
    for finding in report.findings:
        for page in finding.pages if finding.severity is not Severity.INFO else ():
            if 0 < page <= len(states) and finding.rule not in states[page - 1].rules:
                states[page - 1].rules.append(finding.rule)
    return states


def pages_in(text: str, count: int) -> list[int]:
    """Those of a book's pages that a person's `1,5-9` names."""
    every_page = range(1, count + 1)
    pages = {page for span in parse_page_ranges(text) for page in every_page[span.start - 1 : span.stop - 1]}
    if not pages:
        raise UsageError(Message.of("past-last-page", "the last page is {last}", last=count))
    return sorted(pages)


def part_count(document: Document) -> int:
    return document.page_count or max(1, -(-len(document.blocks) // BLOCKS_IN_A_PART))


def part_of(block_index: int) -> int:
    return block_index // BLOCKS_IN_A_PART + 1


def first_block_of(part: int) -> int:
    return (part - 1) * BLOCKS_IN_A_PART


def blocks_on(document: Document, number: int) -> list[Block]:
    """Those of a page or, in a format without pages, of a part."""
    if document.page_count is None:
        return document.blocks[first_block_of(number) : first_block_of(number + 1)]
    near = [block for block in document.blocks if (block.page or 0) <= number and (block.last_page or 0) >= number]
    return select_pages(near, {number})


def figures_on(document: Document, number: int) -> list[tuple[Block, bytes]]:
    """The blocks of a page or a part that have an image file, each with its bytes."""
    images = {asset.name: asset.data for asset in document.assets}
    return [(block, images[block.asset]) for block in blocks_on(document, number) if block.asset in images]


def page_texts(document: Document, pages: Sequence[int]) -> list[str]:
    by_page: dict[int, list[Block]] = {page: [] for page in pages}
    for block in document.blocks:
        for page in by_page.keys() & range(block.page or 0, (block.last_page or 0) + 1):
            by_page[page] += select_pages([block], {page})
    return ["\n\n".join(map(block_text, blocks)) for blocks in by_page.values()]


def draw_page(source: Source, limits: Limits, number: int, boxes: list[Box]) -> bytes:
    """A step for a worker: the page as a PNG, with a frame round each box."""
    from PIL import Image, ImageDraw

    from inspector.pdf.open import open_pdf
    from inspector.pdf.render import render

    raster = render(open_pdf(source, limits).document, number, ppi=300, most_pixels=PICTURE_PIXELS, colour=True)
    picture = Image.frombytes("RGB", (raster.width, raster.height), raster.samples)
    for box in boxes:
        left, top, right, bottom = (edge * raster.scale for edge in box)
        frame = left - MARK_WIDTH, top - MARK_WIDTH, max(left, right) + MARK_WIDTH, max(top, bottom) + MARK_WIDTH
        ImageDraw.Draw(picture).rectangle(frame, outline=MARK_COLOUR, width=MARK_WIDTH)
    picture.save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()


def figure_png(workers: Workers, source: Source, image: bytes) -> bytes:
    return workers.call(draw_figure, source, image).future.result()


def draw_figure(_: Source, image: bytes) -> bytes:
    """A step for a worker, since the image is somebody else's: a figure as a PNG of a size to show, on white."""
    from PIL import Image

    try:
        picture = Image.open(io.BytesIO(image), formats=FIGURE_FORMATS)
        picture.thumbnail((FIGURE_SIDE, FIGURE_SIDE))
        flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    except (OSError, ValueError, Image.DecompressionBombError):
        template = "this figure cannot be drawn here: export the file to see it"
        raise InspectorError(Message.of("figure-not-drawn", template)) from None
    flat.convert("RGB").save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()
