"""Learns the artwork that many pages repeat in one place: logos, backgrounds and ornaments."""

from collections import Counter

from inspector.model.page import Page, Picture, Shape

# The share of the pages, and the fewest: slides that build a figure up repeat it on a few.
REPEATED, FEWEST_PAGES = 0.25, 3
# A page with more shapes is a drawing, and only its first and last ones can be a template's.
MOST_SHAPES = 400

Place = tuple[int, ...]
Template = frozenset[Place]


def learn_template(pages: list[Page]) -> Template:
    counts = Counter[Place]()
    for page in pages:
        shapes = page.shapes if len(page.shapes) < MOST_SHAPES else page.shapes[:200] + page.shapes[-200:]
        counts.update(
            {*map(place_of_picture, page.pictures), *(place_of_shape(s) for s in shapes if not s.is_rectangle)}
        )
    least = max(min(FEWEST_PAGES, len(pages)), REPEATED * len(pages), 2)
    return frozenset(place for place, count in counts.items() if count >= least)


def place_of_picture(picture: Picture) -> Place:
    return *map(round, picture.box), picture.stored_bytes


def place_of_shape(shape: Shape) -> Place:
    return round(shape.x0), round(shape.y0), round(shape.x1), round(shape.y1), shape.color
