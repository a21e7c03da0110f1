"""Lists a book's images, each once."""

from collections.abc import Iterable

from inspector.model.facts import ImageFacts
from inspector.model.geometry import area, intersection
from inspector.model.page import Page


def list_images(pages: list[Page]) -> list[ImageFacts]:
    return merge_images(
        ImageFacts(
            picture.width,
            picture.height,
            picture.codec,
            picture.colorspace,
            picture.bits,
            picture.stored_bytes,
            picture.ppi,
            round(area(intersection(picture.box, (0, 0, page.width, page.height))) / page.width / page.height, 3),
            [page.number],
        )
        for page in pages
        for picture in page.pictures
    )


def merge_images(images: Iterable[ImageFacts]) -> list[ImageFacts]:
    """Merge the entries for one image. They must come in page order."""
    merged: dict[object, ImageFacts] = {}
    for image in images:
        first = merged.setdefault((image.width, image.height, image.codec, image.stored_bytes, image.ppi), image)
        first.page_share = max(first.page_share, image.page_share)
        first.pages += [page for page in image.pages if page > first.pages[-1]]
    return list(merged.values())
