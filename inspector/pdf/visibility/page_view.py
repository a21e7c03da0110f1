"""Questions to a grey picture of a page: where it is blank, where black, and where its print ends."""

from typing import Any

from PIL import Image

from inspector.model.geometry import Box
from inspector.model.page import RIGHTWARD, Line, Shape
from inspector.pdf.render import render
from inspector.pdf.visibility.characters import GlyphReader
from inspector.pdf.visibility.colours import DARK
from inspector.pdf.visibility.render_diff import Drawing
from inspector.pdf.visibility.suspects import (
    FAINT,
    Suspect,
    core_of,
    paint_by_line,
)

PPI = 72
MOST_PIXELS = 2_000_000
# Grey levels: print varies by more than this even when it is faded.
FLAT = 20
# In em: no letter is solid black for so long.
SHORTEST_BAR = 1.5
# The share of a short bar that is still black in a coarse view, which blurs its ends.
BAR_INTERIOR = 0.7
# Paper: at least half of the pixels lie within this many levels of the commonest.
PAPER_SPREAD = 24
# In em: a long line of a true layer ends this near to where its print does.
LONG_LINE, FIT = 8, 0.8
IS_BLACKED = bytes(level <= DARK for level in range(256))


def _stretch(line: Line, start: float, end: float) -> Box:
    """A part of the line's height, between two distances in em from its right end."""
    _, top, _, bottom = core_of(line)
    return line.x1 + start * line.main.size, top, line.x1 + end * line.main.size, bottom


def draw_grey(reader: GlyphReader, region: Box, ppi: int = PPI) -> Drawing:
    raster = render(reader.document, reader.number, ppi, region, MOST_PIXELS)
    image, scale = Image.frombytes("L", (raster.width, raster.height), raster.samples), raster.scale
    return Drawing(image, scale, round(raster.left * scale), round(raster.top * scale))


class PageView:
    """The page in grey, as a reader sees it."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing

    def is_paper(self, layer: list[Suspect]) -> bool:
        """Painted text under a dark picture is a slide's template, and no OCR layer."""
        may_be_dark = layer[0].line.main.alpha < FAINT
        counts = self._drawing.image.histogram()
        peak = counts.index(max(counts))
        return (may_be_dark or peak > DARK) and 2 * sum(
            counts[max(0, peak - PAPER_SPREAD) : peak + PAPER_SPREAD + 1]
        ) >= sum(counts)

    def is_flat(self, box: Box) -> bool:
        levels: Any = self._drawing.crop(box).getextrema()
        return bool(levels) and levels[1] - levels[0] < FLAT

    def misfits(self, layer: list[Suspect]) -> list[Box]:
        """The long lines whose print stops short of their end, or goes on where no other line of the layer does."""
        lines = [each.line for each in layer]
        long = [
            line for line in lines if line.direction == RIGHTWARD and line.x1 - line.x0 > LONG_LINE * line.main.size
        ]
        beyond = [_stretch(line, FIT, 2 * FIT) for line in long]
        ahead = [Shape(*_stretch(line, 0.1, 2 * FIT), order=index) for index, line in enumerate(long)]
        followed = {each.order for met in paint_by_line(lines, ahead).values() for each in met}
        return [
            line.box
            for index, line in enumerate(long)
            if self.is_flat(_stretch(line, -2 * FIT, -FIT / 2))
            or (index not in followed and self._has_print(beyond[index]))
        ]

    def _has_print(self, box: Box) -> bool:
        levels: Any = self._drawing.crop(box).getextrema()
        return bool(levels) and levels[1] - levels[0] > 2 * FLAT

    def is_black(self, box: Box) -> bool:
        levels = self._drawing.crop(box).tobytes()
        return bool(levels) and max(levels) <= DARK

    def has_bar(self, line: Line) -> bool:
        band = self._drawing.crop(core_of(line))
        if band.height > band.width:
            band = band.transpose(Image.Transpose.TRANSPOSE)
        middle = band.tobytes()[band.height // 2 * band.width :][: band.width]
        inner = int(BAR_INTERIOR * SHORTEST_BAR * line.main.size * self._drawing.scale)
        return b"\1" * max(2, inner) in middle.translate(IS_BLACKED)
