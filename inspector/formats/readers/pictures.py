"""Turns the images within a document into its assets, as the document shows them."""

import io
import warnings
from typing import NamedTuple

from inspector.document.model import Asset, Block
from inspector.model.settings import MEGABYTE, Limits

# Browsers show these, so their own bytes are kept.
KEPT_TYPES = {"PNG": "png", "JPEG": "jpg", "GIF": "gif", "WEBP": "webp"}
# No others are tried: for some, the library would start another program.
READ_TYPES = [*KEPT_TYPES, "BMP", "TIFF"]
# Points. Icons, bullets and rules are narrower or lower; a logo or a signature has less than the area.
LEAST_SIDE = 30
LEAST_AREA = 72 * 72
# Bytes that a decoded pixel takes, with the copies made while it is cropped.
PIXEL_BYTES = 12


class Framing(NamedTuple):
    crop: tuple[float, float, float, float] = (0, 0, 0, 0)  # the shares cut from the left, top, right and bottom
    clockwise: float = 0  # degrees
    is_mirrored: bool = False
    is_upside_down: bool = False
    is_oval: bool = False


AS_IT_IS = Framing()


def is_figure_size(width: float, height: float) -> bool:
    return min(width, height) >= LEAST_SIDE and width * height >= LEAST_AREA


class Pictures:
    def __init__(self, limits: Limits) -> None:
        self._most_pixels = min(limits.image_megapixels * 10**6, limits.memory_mb * MEGABYTE // PIXEL_BYTES)
        self._room = limits.decompressed_mb * MEGABYTE
        self._assets: dict[tuple[bytes, Framing], Asset] = {}
        self.sizes: dict[str, tuple[int, int]] = {}  # in pixels, by name

    def add(self, data: bytes, framing: Framing = AS_IT_IS) -> str:
        """The asset's name, or "" for an image that cannot be decoded within the limits."""
        from PIL import Image

        if (data, framing) not in self._assets:
            try:
                with warnings.catch_warnings(action="ignore"):
                    suffix, shown, size = self._framed(data, framing)
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
                return ""
            self._room -= len(shown)
            asset = self._assets[data, framing] = Asset(f"figure-{len(self._assets) + 1}.{suffix}", shown)
            self.sizes[asset.name] = size
        return self._assets[data, framing].name

    def shown_in(self, blocks: list[Block]) -> list[Asset]:
        names = {block.asset for block in blocks}
        return [asset for asset in self._assets.values() if asset.name in names]

    def _framed(self, data: bytes, framing: Framing) -> tuple[str, bytes, tuple[int, int]]:
        from PIL import Image, ImageDraw, ImageOps

        source = Image.open(io.BytesIO(data), formats=READ_TYPES)
        if source.width * source.height > self._most_pixels or self._room < 0:
            raise ValueError("too large")
        if framing == AS_IT_IS and source.format in KEPT_TYPES:
            return KEPT_TYPES[source.format], data, source.size
        left, top, right, bottom = (min(max(share, 0), 1) for share in framing.crop)
        width, height = source.size
        box = round(left * width), round(top * height), round((1 - right) * width), round((1 - bottom) * height)
        image = source.crop(box).convert("RGBA")
        image = ImageOps.mirror(image) if framing.is_mirrored else image
        image = ImageOps.flip(image) if framing.is_upside_down else image
        # On a new sheet, so that neither metadata nor the colours under transparent parts come along.
        sheet, outline = Image.new("RGB", image.size, "white"), Image.new("L", image.size, 0)
        if framing.is_oval:
            ImageDraw.Draw(outline).ellipse((0, 0, *image.size), fill=255)
            image = Image.composite(image, sheet.convert("RGBA"), outline)
        sheet.paste(image, mask=image)
        sheet = sheet.rotate(-framing.clockwise, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
        kind = "JPEG" if source.format == "JPEG" else "PNG"
        sheet.save(file := io.BytesIO(), kind, quality=92)
        return KEPT_TYPES[kind], file.getvalue(), sheet.size
