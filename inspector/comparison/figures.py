"""Compares the figures of two documents by how they look."""

import io
from bisect import bisect_left
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from inspector.comparison.flat_text import FlatText, PlacedPicture
from inspector.comparison.results import Difference, Fate, Subject

if TYPE_CHECKING:
    from PIL.Image import Image

# Pixels on the longer side. Two pictures of one size were not resampled differently, so they bear a closer look.
SAMPLE, FINE_SAMPLE = 64, 128
# Out of 255. One picture at two sizes, or compressed twice, differs by less.
MOST_DIFFERENCE = 40
# How much longer one side may be, in proportion, before it is another picture.
MOST_STRETCH = 1.15
# Darker than this is ink, not JPEG's noise. The blank margin is cut off, as it depends on the cropping.
PAPER = 215
PREVIEW_PIXELS = 480
# A figure is sought among this many that stand nearest to its place.
MOST_CANDIDATES = 12
# In characters, about a page: a figure this near the place of one that is gone has taken its place.
NEAR = 3000


class _Figure:
    def __init__(self, picture: PlacedPicture, place: int) -> None:
        self.picture = picture
        self.place = place  # as an offset in the new text

    @cached_property
    def preview(self) -> "Image | None":
        """None for a picture that is not in the file, or of a type that we cannot draw."""
        from PIL import Image

        with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            image = Image.open(io.BytesIO(self.picture.data))
            image.draft(None, (PREVIEW_PIXELS, PREVIEW_PIXELS))
            small = image.convert("RGBA")
            small.thumbnail((PREVIEW_PIXELS, PREVIEW_PIXELS))
            return Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB")
        return None

    @cached_property
    def ink(self) -> "Image | None":
        if self.preview is None:
            return None
        return self.preview.crop(self.preview.convert("L").point([255] * PAPER + [0] * (256 - PAPER)).getbbox())

    def looks_like(self, other: "_Figure") -> bool:
        if not (self.ink and other.ink):
            return False
        shapes = [each.width / each.height for each in (self.ink, other.ink)]
        if max(shapes) > MOST_STRETCH * min(shapes):
            return False
        wanted = FINE_SAMPLE if self.ink.size == other.ink.size else SAMPLE
        scale = min(wanted, max(self.ink.size) / 2, max(other.ink.size) / 2) / max(self.ink.size)
        size = max(1, round(self.ink.width * scale)), max(1, round(self.ink.height * scale))
        ours, theirs = _sample(self.ink, size), _sample(other.ink, size)
        return _is_within(ours, theirs) and _is_within(theirs, ours)

    def png(self) -> bytes:
        if self.preview is None:
            return b""
        self.preview.save(data := io.BytesIO(), "png", compress_level=3)
        return data.getvalue()


def _sample(ink: "Image", size: tuple[int, int]) -> "Image":
    """With paper around it. JPEG keeps colour more coarsely than brightness, and these channels weigh it less."""
    from PIL import Image, ImageOps

    return ImageOps.expand(ink.resize(size, Image.Resampling.BOX), 1, "white").convert("YCbCr")


def _is_within(ours: "Image", theirs: "Image") -> bool:
    """Whether no pixel is much lighter or darker than all those around its place in the other picture."""
    from PIL import ImageChops, ImageFilter

    lighter = ImageChops.subtract(ours, theirs.filter(ImageFilter.MaxFilter(3)))
    darker = ImageChops.subtract(theirs.filter(ImageFilter.MinFilter(3)), ours)
    return max(lighter.tobytes() + darker.tobytes()) <= MOST_DIFFERENCE


def compare_figures(old: FlatText, new: FlatText, matches: list[tuple[int, int]]) -> tuple[list[Difference], int]:
    """Also gives how many stand in the same place, but have no picture to compare on one side."""
    ours = [_Figure(picture, _in_new_text(picture.offset, matches)) for picture in old.pictures]
    theirs = [_Figure(picture, picture.offset) for picture in new.pictures]
    ours, theirs = _without_same_bytes(ours, theirs)
    for figure in ours.copy():
        if twin := next(filter(figure.looks_like, _nearest(figure, theirs)), None):
            ours.remove(figure)
            theirs.remove(twin)
    found, unseen = [], 0
    for figure in ours:
        rivals = _nearest(figure, theirs)
        named = [each for each in rivals if each.picture.caption and each.picture.caption == figure.picture.caption]
        if not (heir := next(iter(named or [each for each in rivals if abs(each.place - figure.place) <= NEAR]), None)):
            found.append((figure.place, _difference(Fate.REMOVED, figure, None)))
            continue
        theirs.remove(heir)
        # A picture that we cannot draw is copied as it is between two files of one format.
        are_copies = figure.picture.data and heir.picture.data and old.side.format == new.side.format
        if are_copies or (figure.preview and heir.preview):
            found.append((figure.place, _difference(Fate.CHANGED, figure, heir)))
        else:
            unseen += 1
    found += [(figure.place, _difference(Fate.ADDED, None, figure)) for figure in theirs]
    return [difference for _, difference in sorted(found, key=lambda each: each[0])], unseen


def _in_new_text(offset: int, matches: list[tuple[int, int]]) -> int:
    ours, theirs = matches[index - 1] if (index := bisect_left(matches, (offset + 1, 0))) else (0, 0)
    return theirs + offset - ours


def _without_same_bytes(ours: list[_Figure], theirs: list[_Figure]) -> tuple[list[_Figure], list[_Figure]]:
    by_bytes: dict[bytes, list[_Figure]] = {}
    for figure in theirs:
        by_bytes.setdefault(figure.picture.data, []).append(figure)
    paired = set()
    for figure in ours:
        if figure.picture.data and (twins := by_bytes.get(figure.picture.data)):
            paired |= {figure, twins.pop(0)}
    return [each for each in ours if each not in paired], [each for each in theirs if each not in paired]


def _nearest(figure: _Figure, others: list[_Figure]) -> list[_Figure]:
    index = bisect_left(others, figure.place, key=lambda other: other.place)
    near = others[max(0, index - MOST_CANDIDATES) : index + MOST_CANDIDATES]
    return sorted(near, key=lambda other: abs(other.place - figure.place))[:MOST_CANDIDATES]


def _difference(fate: Fate, old: _Figure | None, new: _Figure | None) -> Difference:
    caption = next((each.picture.caption for each in (new, old) if each and each.picture.caption), "")
    difference = Difference(Subject.FIGURE, fate, caption)
    if old:
        difference.old_page, difference.old_picture = old.picture.page, old.png()
    if new:
        difference.new_page, difference.new_picture = new.picture.page, new.png()
    return difference
