"""Finds and erases the parts of images that no page shows: under a cover, cropped away or in a hidden layer.

An image is drawn once all black and once all white. Where the page comes out the same, nothing of it shows.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray

from inspector.model.geometry import Box, area, intersection
from inspector.pdf.nodes import Node, mupdf, object_node
from inspector.pdf.open import empty_store
from inspector.pdf.pages import read_page
from inspector.pdf.render import render

PPI = 144
# In pixels a side: a smaller image holds no word.
SMALLEST_IMAGE = 8
# In points. A thinner cover is a rule or the stroke of a letter, and hides no word.
THINNEST_COVER = 4
# Of 255. What changes the page by no more does not show.
FAINTEST = 2
# Of 255. A part whose levels lie closer together is blank.
LEAST_DETAIL = 32
# Of an image's area; the rest is rounding.
WHOLE = 0.98
# No real image has this size, so the stand-in is told from the others.
STAND_IN = 8 * 1021, 1
LONGEST_MASK = 3000

Mask = NDArray[np.bool_]


class Covered(NamedTuple):
    images: list[int]  # the object, and its own mask if it has one
    hidden: Mask  # laid over the whole image
    places: dict[int, list[Box]]  # by page


def find_covered(scratch: Any) -> Iterator[Covered]:
    """It changes the document meanwhile, so give it a copy."""
    users: dict[int, set[int]] = defaultdict(set)
    suspects: set[int] = set()
    for number in range(1, scratch.page_count + 1):
        sizes = {row[0]: row[2:4] for row in scratch.get_page_images(number - 1) if min(row[2:4]) >= SMALLEST_IMAGE}
        whole = _shown_whole(scratch, number) if sizes else {}
        for image, size in sizes.items():
            users[image].add(number)
            if not whole.get(size, True):
                suspects.add(image)
    for image in sorted(suspects):
        node = object_node(scratch, image)
        parts = [image, *(node[key].number for key in ("SMask", "Mask") if node[key].is_stream)]
        hidden, places = _hidden_part(scratch, node, sorted(users[image]))
        if hidden.any() and any(_has_detail(_samples(scratch, part), hidden) for part in parts):
            yield Covered(parts, hidden, places)


def erase(document: Any, covered: Covered) -> None:
    """Fills the hidden part with one colour. The image is stored without loss, so the rest keeps its pixels."""
    for image in covered.images:
        node, samples = object_node(document, image), _samples(document, image).copy()
        hidden = _fitted(covered.hidden, samples)
        samples[hidden] = np.median(samples[~hidden][::97], axis=0) if not hidden.all() else 255
        is_stencil, space = node["ImageMask"].is_true, node["ColorSpace"].elements()
        is_bilevel = is_stencil or (samples.shape[2] == 1 and bool(np.isin(samples, (0, 255)).all()))
        entries = {"BitsPerComponent": "1" if is_bilevel else "8", "Decode": "[1 0]" if is_stencil else "null"}
        if space and space[0].name in ("Indexed", "I"):
            entries["ColorSpace"] = f"{space[1].number} 0 R" if space[1].number else space[1].source()
        elif not is_stencil and not node["ColorSpace"]:
            entries["ColorSpace"] = {1: "/DeviceGray", 3: "/DeviceRGB"}.get(samples.shape[2], "/DeviceCMYK")
        data = np.packbits(samples[..., 0] > 127, axis=1) if is_bilevel else samples
        document.update_stream(image, data.tobytes())
        for key, value in (entries | {"SMaskInData": "null", "DecodeParms": "null"}).items():
            document.xref_set_key(image, key, value)


def _shown_whole(document: Any, number: int) -> dict[tuple[int, int], bool]:
    """For each size of image that the page draws, whether it is plain that nothing covers or crops one."""
    page = read_page(document, number)
    paint = [(each.order, each.box) for each in page.shapes] + [(each.order, each.box) for each in page.pictures]
    uncut: dict[tuple[int, int], float] = defaultdict(float)
    for placed in document[number - 1].get_image_info():
        uncut[placed["width"], placed["height"]] += area(pymupdf.Rect(0, 0, 1, 1) * placed["transform"])
    shown: dict[tuple[int, int], float] = defaultdict(float)
    for picture in page.pictures:
        overlaps = (intersection(box, picture.box) for order, box in paint if order > picture.order)
        if not any(min(x1 - x0, y1 - y0) >= THINNEST_COVER for x0, y0, x1, y1 in overlaps):
            shown[picture.width, picture.height] += area(intersection(picture.box, (0, 0, page.width, page.height)))
    # A small image may be covered beside a large one of the same size in pixels.
    counts = [(picture.width, picture.height) for picture in page.pictures]
    return {size: shown[size] >= (WHOLE if counts.count(size) == 1 else 0.9999) * full for size, full in uncut.items()}


def _hidden_part(scratch: Any, image: Node, pages: list[int]) -> tuple[Mask, dict[int, list[Box]]]:
    width, height = (min(image[key].integer, LONGEST_MASK) for key in ("Width", "Height"))
    source, stored, is_stencil = image.source(), image.stored_bytes(), image["ImageMask"].is_true
    layer = f"/OC {image['OC'].number} 0 R" if image["OC"].number else ""
    kind = "/ImageMask true" if is_stencil else "/ColorSpace/DeviceGray"
    stand_in = f"<</Subtype/Image/Width {STAND_IN[0]}/Height {STAND_IN[1]}/BitsPerComponent 1{kind}{layer}>>"
    shown, places = np.zeros((height, width), np.bool_), defaultdict(list)
    for number in pages:
        drawings = []
        for byte in b"\xff", b"\0":
            scratch.update_object(image.number, stand_in)
            scratch.update_stream(image.number, byte * (STAND_IN[0] // 8), compress=False)
            empty_store()
            raster = render(scratch, number, PPI)
            drawings.append(np.frombuffer(raster.samples, np.uint8).reshape(raster.height, raster.width))
        differs = (cv2.absdiff(*drawings) > FAINTEST).astype(np.uint8)
        thin = np.ones((side := round(THINNEST_COVER * raster.scale) | 1, side), np.uint8)
        visible = cv2.dilate(cv2.morphologyEx(differs, cv2.MORPH_CLOSE, thin), np.ones((3, 3), np.uint8))
        visible = cv2.copyMakeBorder(visible, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        page = scratch[number - 1]
        for placed in page.get_image_info():
            if (placed["width"], placed["height"]) == STAND_IN:
                to_page = pymupdf.Matrix(placed["transform"]) * page.rotation_matrix
                places[number].append(tuple(pymupdf.Rect(0, 0, 1, 1) * to_page))
                m = pymupdf.Matrix(1 / width, 0, 0, 1 / height, 0.5 / width, 0.5 / height) * to_page
                warp = np.array([[m.a, m.c, m.e], [m.b, m.d, m.f]]) * raster.scale + [0, 0, 0.5]
                flags = cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST
                shown |= cv2.warpAffine(visible, warp, (width, height), flags=flags) > 0
        if shown.all():
            break
    scratch.update_stream(image.number, stored, compress=False)
    scratch.update_object(image.number, source)
    empty_store()
    return ~shown, places


def _samples(document: Any, image: int) -> NDArray[np.uint8]:
    pixmap = pymupdf.Pixmap(document, image)
    if mupdf.ll_fz_colorspace_is_indexed(pixmap.this.m_internal.colorspace):  # as only JPEG 2000 comes
        pixmap = pymupdf.Pixmap(mupdf.fz_convert_indexed_pixmap_to_base(pixmap.this))
    samples = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, pixmap.n)
    return samples[..., :-1] if pixmap.alpha and pixmap.n > 1 else samples


def _fitted(mask: Mask, samples: NDArray[np.uint8]) -> Mask:
    return cv2.resize(mask.astype(np.uint8), samples.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT) > 0


def _has_detail(samples: NDArray[np.uint8], hidden: Mask) -> bool:
    part = samples[_fitted(hidden, samples)]
    return bool(part.size) and int(np.ptp(part, axis=0).max()) >= LEAST_DETAIL
