"""Wraps an image file in a PDF with a page for each of its images, so that it is read like any other scan."""

import mmap
import struct
import tempfile
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple

from PIL import ExifTags, Image, ImageOps

from inspector.files.content import Content
from inspector.model.errors import CorruptError, LimitError
from inspector.model.image_types import PILLOW_NAMES
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits

# Cameras and screens declare 72 or 96 whatever they show, and no scanner works at less than this.
LEAST_TRUE_DPI = 97
# Points, from a ticket's shorter side to a newspaper's. A resolution that gives another size is a slip.
PAPER_WIDTHS = 100, 1800
USUAL_WIDTH = 595
# An image without a size of its own is taken to be as wide as A4, unless it would then be coarser than this.
LEAST_ASSUMED_DPI = 100
# A fax's pixels are twice as tall as wide.
MOST_STRETCH = 4
# Bytes that a decoded pixel takes, with the copies made while it is flattened.
PIXEL_BYTES = {"1": 2, "L": 3}
MOST_PIXEL_BYTES = 12
# The bits of a TIFF's NewSubfileType that mark a thumbnail or a mask.
NO_PAGE = 0b101
# How the unit square is laid on the page for each of EXIF's orientations.
PLACINGS = {
    1: (1, 0, 0, 1, 0, 0),
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1),
    7: (0, 1, 1, 0, 0, 0),
    8: (0, 1, -1, 0, 1, 0),
}
IMAGE_ERRORS = (OSError, ValueError, SyntaxError, TypeError, KeyError, EOFError, IndexError, struct.error, UserWarning)


class ImagePage(NamedTuple):
    data: bytes
    filter: str
    mode: str  # 1, L or RGB
    pixels: tuple[int, int]  # as stored
    points: tuple[float, float]  # as shown
    orientation: int = 1


LOST_PAGE = ImagePage(b"lost", "FlateDecode", "1", (1654, 2339), (USUAL_WIDTH, 842))


def as_pdf(image: Content, limits: Limits) -> Content:
    """Nothing is compressed with loss. It is written to a file without a name, so memory holds one page at a time."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the content closes it)
    try:
        _write_pdf(file, _pages(image, limits))
    except BaseException:
        file.close()
        raise
    content = Content(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), file)
    content.sha256 = image.sha256
    return content


def _pages(content: Content, limits: Limits) -> Iterator[ImagePage]:
    """A page that is lost keeps its place, and is reported as any PDF's damaged image is."""
    Image.MAX_IMAGE_PIXELS = None  # our own limits apply
    has_pages = False
    with suppress(*IMAGE_ERRORS), warnings.catch_warnings(action="ignore"):
        image: Any = Image.open(content.stream(), formats=PILLOW_NAMES)
        for number, frame in enumerate(_frames(image, limits), 1):
            try:
                page = LOST_PAGE if frame is None else _page(frame, content, limits, number)
            except IMAGE_ERRORS:
                page = LOST_PAGE
            has_pages |= page is not LOST_PAGE
            yield page
    if not has_pages:
        template = "the image cannot be decoded: it is damaged, cut short or of a rare kind"
        raise CorruptError(Message.of("image-damaged", template))


def _frames(image: Any, limits: Limits) -> Iterator[Any]:
    """Only a TIFF has pages: a JPEG's other images are previews, and a PNG's an animation.

    None stands for the pages of a TIFF that breaks off.
    """
    if image.format != "TIFF" or not image.is_animated:
        yield image
        return
    for index in range(limits.pages + 1):
        try:
            with warnings.catch_warnings():
                # Pillow only warns of a file that is cut off between two pages.
                warnings.filterwarnings("error", "(?i).*(corrupt exif data|truncated file read)")
                image.seek(index)
        except EOFError:
            return
        except IMAGE_ERRORS:
            yield None
            return
        if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & NO_PAGE:
            yield image


def _page(image: Any, content: Content, limits: Limits, number: int) -> ImagePage:
    _check_size(image, limits, number)
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    orientation = orientation if orientation in PLACINGS else 1
    is_turned = not PLACINGS[orientation][0]
    dpi = [float(each) for each in image.info.get("dpi", (0, 0))][:: -1 if is_turned else 1]
    if image.format in ("JPEG", "MPO") and image.mode in ("L", "RGB"):
        # Whether it is whole is seen when its page is checked, as for a JPEG in any PDF.
        shown = image.size[::-1] if is_turned else image.size
        return ImagePage(content.data[:], "DCTDecode", image.mode, image.size, page_size(shown, dpi), orientation)
    flat = flattened(ImageOps.exif_transpose(image))
    width, height = page_size(flat.size, dpi)
    finest = max(flat.width / width, flat.height / height)
    if (square := (round(finest * width), round(finest * height))) != flat.size:
        # OCR would draw a fax at its coarser resolution, and lose half of what it has.
        flat = flat.convert("RGB" if flat.mode == "RGB" else "L").resize(square, Image.Resampling.BICUBIC)
    return ImagePage(zlib.compress(flat.tobytes(), 1), "FlateDecode", flat.mode, flat.size, (width, height))


def page_size(pixels: tuple[int, int], dpi: list[float]) -> tuple[float, float]:
    """In points. A resolution that cannot be true still tells the shape of a pixel."""
    stretch = dpi[0] / dpi[1] if dpi[0] > 0 and dpi[1] > 0 else 1
    width, height = pixels[0], pixels[1] * (stretch if 1 / MOST_STRETCH <= stretch <= MOST_STRETCH else 1)
    side = min(width, height)
    is_true = dpi[0] >= LEAST_TRUE_DPI and PAPER_WIDTHS[0] <= 72 * side / dpi[0] <= PAPER_WIDTHS[1]
    scale = 72 / dpi[0] if is_true else min(USUAL_WIDTH / side, 72 / LEAST_ASSUMED_DPI)
    return width * scale, height * scale


def _check_size(image: Any, limits: Limits, number: int) -> None:
    template = "page {page} has an image of {width:,} × {height:,} pixels"
    what = Message.of("image-too-large", template, page=number, width=image.width, height=image.height)
    if image.width * image.height > limits.image_megapixels * 10**6:
        raise LimitError(what, "image_megapixels")
    if image.width * image.height * PIXEL_BYTES.get(image.mode, MOST_PIXEL_BYTES) > limits.memory_mb * MEGABYTE:
        raise LimitError(what, "memory_mb")


def flattened(image: Image.Image) -> Image.Image:
    """In black and white, grey or RGB, on white paper."""
    if image.mode.startswith(("I", "F")):  # converting 16 bits would clip them
        deep = image.convert("F")
        scale = 255 / max(deep.getextrema()[1], 1)  # type: ignore[operator]
        return deep.point(lambda level: level * scale).convert("L")
    if image.has_transparency_data:
        layer, sheet = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        sheet.paste(layer, mask=layer)
        return sheet
    return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")


def _write_pdf(file: IO[bytes], pages: Iterator[ImagePage]) -> None:
    offsets: dict[int, int] = {}

    def write(number: int, entries: str, stream: bytes | None = None) -> None:
        offsets[number] = file.tell()
        file.write(f"{number} 0 obj\n<<{entries}{'' if stream is None else f'/Length {len(stream)}'}>>\n".encode())
        file.writelines([b"endobj\n"] if stream is None else [b"stream\n", stream, b"\nendstream\nendobj\n"])

    file.write(b"%PDF-1.7\n")
    kids = []
    for page in pages:
        own, (width, height) = len(offsets) + 3, page.points
        kids.append(f"{own} 0 R")
        resources = f"/Resources<</XObject<</I {own + 2} 0 R>>>>/Contents {own + 1} 0 R"
        write(own, f"/Type/Page/Parent 2 0 R/MediaBox[0 0 {width:.3f} {height:.3f}]{resources}")
        placing = " ".join(map(str, PLACINGS[page.orientation]))
        write(own + 1, "", f"{width:.3f} 0 0 {height:.3f} 0 0 cm {placing} cm /I Do".encode())
        space, bits = "RGB" if page.mode == "RGB" else "Gray", 1 if page.mode == "1" else 8
        size = "/Width {}/Height {}".format(*page.pixels)
        write(
            own + 2,
            f"/Subtype/Image{size}/ColorSpace/Device{space}/BitsPerComponent {bits}/Filter/{page.filter}",
            page.data,
        )
    write(1, "/Type/Catalog/Pages 2 0 R")
    write(2, f"/Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]")
    table = "".join([f"{offsets[number]:010} 00000 n \n" for number in sorted(offsets)])
    ending = f"trailer\n<</Size {len(offsets) + 1}/Root 1 0 R>>\nstartxref\n{file.tell()}\n%%EOF\n"
    file.write(f"xref\n0 {len(offsets) + 1}\n0000000000 65535 f \n{table}{ending}".encode())
    file.flush()
