"""A figure in half blocks, which can stand among lines of text in any terminal."""

import io

from PIL import Image
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

# Half of a terminal's cell, so that a small picture is at most doubled.
PIXELS_IN_A_COLUMN = 4


def preview(png: bytes, columns: int, rows: int) -> list[Strip]:
    """`png` must be of our own making."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    scale = min(columns / picture.width, 2 * rows / picture.height, 1 / PIXELS_IN_A_COLUMN)
    width, height = max(1, round(picture.width * scale)), max(1, round(picture.height * scale / 2))
    data = picture.resize((width, 2 * height), Image.Resampling.LANCZOS).tobytes()
    colours = [Color.from_rgb(*data[at : at + 3]) for at in range(0, len(data), 3)]
    return [
        Strip([Segment("▀", Style.from_color(colours[at], colours[at + width])) for at in range(row, row + width)])
        for row in range(0, len(colours), 2 * width)
    ]
