"""Finds the pictures of text in a docx file, an EPUB or a web page, and reads them by OCR."""

import hashlib
import io
import math

from msgspec.structs import replace

from inspector import layout
from inspector.document.model import Asset, Block, Document, Kind
from inspector.document.rewrite import rewrite_blocks
from inspector.model.errors import WorkerError
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings
from inspector.model.outline import Outline
from inspector.model.page import Page, Route
from inspector.ocr.cache import load_page, store_page
from inspector.pdf.render import MOST_PIXELS, Raster
from inspector.text.markers import CAPTION

# Enough to see rows of print.
GLANCED_PIXELS = 1_000_000
# Points. A picture has no size of its own, so it is taken to be as wide as a page.
PAGE_WIDTH = 595
# Characters. A document with less text of its own is only a wrapper for its pictures.
LEAST_OWN_TEXT = 200
NO_OCR = Message.of("picture-not-recognised", "a picture of text, since OCR is switched off")


def is_wrapper(document: Document) -> bool:
    return sum(len(block.plain_text) for block in document.blocks) < LEAST_OWN_TEXT


def find_scans(document: Document) -> list[Asset]:
    """Charts, screenshots and whatever a caption calls a figure are no scans."""
    if not document.assets:
        return []
    from inspector.ocr.print_rows import has_rows_of_print

    pairs = zip(document.blocks, document.blocks[1:], strict=False)
    captioned = {block.asset for block, after in pairs if block.asset and _names_figure(after.text)}
    scans = []
    only_pictures = is_wrapper(document)
    for asset in document.assets:
        raster = None if asset.name in captioned else _raster(asset, GLANCED_PIXELS)
        if raster and has_rows_of_print(raster, []):
            from inspector.ocr.text_pictures import holds_text

            if holds_text(raster, in_any_layout=only_pictures):
                scans.append(asset)
    return scans


def read_scan(ocr: OcrSettings, scan: Asset) -> Page:
    from inspector.ocr.read_page import recognise

    sha256 = hashlib.sha256(scan.data).hexdigest()
    if cached := load_page(sha256, ocr):
        return cached
    raster = _raster(scan, MOST_PIXELS)
    assert raster is not None
    page = recognise(raster, 1, ocr, [], may_turn=True)
    if not page.problem:
        store_page(sha256, ocr, page)
    return page


def unread_scan(_scan: Asset, problem: WorkerError | None = None) -> Page:
    why = Message.of("ocr-failed", "OCR failed: {cause}", cause=problem.message) if problem else NO_OCR
    return Page(1, 0, 0, route=Route.UNREAD, problem=why)


def with_scans(document: Document, pages: dict[str, Page]) -> Document:
    """Each picture, by its asset's name, is followed by its text, or by a note on why it has none."""
    template = "{name} was not fully read: {problem}"
    problems = {name: page.problem for name, page in pages.items() if page.problem}
    warnings = [Message.of("picture-unread", template, name=name, problem=why) for name, why in problems.items()]
    read = rewrite_blocks(document, lambda blocks: [each for block in blocks for each in _with_text(block, pages)])
    return replace(read, warnings=document.warnings + warnings)


def _with_text(block: Block, pages: dict[str, Page]) -> list[Block]:
    if not (page := pages.get(block.asset)):
        return [block]
    blocks = _blocks_of(replace(page, problem=None)) if page.lines else []
    if page.problem:
        blocks.append(Block(Kind.NOTE, f"[Not {'fully ' * bool(page.lines)}read: {page.problem}.]"))
    return [block, *(replace(each, page=block.page, turns=[]) for each in blocks)]


def _blocks_of(page: Page) -> list[Block]:
    style = layout.learn([layout.measure([page])])
    blocks, _ = layout.assemble([layout.lay_out([page], style, False)], style, Outline())
    return [replace(block, box=None, note_id="") for block in blocks if block.kind is not Kind.FIGURE]


def _names_figure(text: str) -> bool:
    return bool(CAPTION.match(text)) and not text.lower().startswith(("tab", "表"))


def _raster(asset: Asset, most_pixels: int) -> Raster | None:
    """None for an image that is damaged."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(asset.data))
        shrink = min(1, math.sqrt(most_pixels / (image.width * image.height)))
        image.thumbnail((math.ceil(shrink * image.width), math.ceil(shrink * image.height)))
        layer = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        return None
    sheet = Image.new("RGB", layer.size, "white")
    sheet.paste(layer, mask=layer)
    return Raster(sheet.tobytes(), sheet.width, sheet.height, sheet.width / PAGE_WIDTH, 0, 0)
