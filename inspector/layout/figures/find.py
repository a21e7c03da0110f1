"""Finds the figures of one page, each with all its panels and labels."""

from itertools import combinations

from msgspec import Struct

from inspector.layout.figures.clusters import Cluster, find_clusters, gap_between, is_rule
from inspector.layout.figures.drawn_formulas import is_drawn_formula, line_beside
from inspector.layout.figures.evidence import (
    FEWEST_BARS,
    FEWEST_CURVES,
    TITLE_SIZE,
    caption_of,
    find_captions,
    has_bars,
    is_figure,
    is_figure_caption,
    is_in_margin,
    is_prose,
    is_sentence,
    lies_in,
)
from inspector.layout.figures.template import Template, place_of_picture, place_of_shape
from inspector.layout.furniture.running_heads import split_furniture
from inspector.layout.lines.direction import Frame
from inspector.layout.outline.slide_titles import TITLE_BAND
from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.model.geometry import Box, area, enclosing, intersection, is_within
from inspector.model.page import WHITE, Line, Page, Route, Shape
from inspector.model.tags import Role, tag_at
from inspector.text.markers import BULLETS, DASHES

# The share of the page that makes a picture or a shape its background.
BACKGROUND = 0.8
# The share of a picture that text may cover.
WRITTEN_OVER = 0.25
# In ems: the gap between the panels of one figure, and between a figure and its labels.
PANEL_GAP, LABEL_GAP = 5.0, 1.1
# Labels have labels: the numbers of an axis, then its title.
LABEL_ROUNDS = 3
MOST_PANELS = 60
# Against the figure's area. A larger tag describes more than this figure, often the whole page.
WIDEST_TAG = 3
# A slide with no more lines opens a part of the talk.
FEW_LINES = 4


class Figure(Struct):
    box: Box
    labels: list[Line]
    description: str = ""
    is_formula: bool = False
    stands_in: Line | None = None  # of a formula, the line of its sentence


def find_figures(page: Page, template: Template, style: BookStyle) -> list[Figure]:
    if page.problem and not page.lines:
        return []
    # A page of text with one picture that OCR read keeps its other pictures and drawings.
    is_recognised = page.route is Route.OCR and not page.pictures and all(map(is_rule, page.shapes))
    is_scan = is_recognised or (bool(page.lines) and not page.lines[len(page.lines) // 2].main.alpha)
    clusters = [] if is_scan else _clusters(page, template, style)
    # OCR may misread a picture among text, so it is shown too.
    pasted = [Figure(box, []) for box in page.read_pictures]
    if not clusters and not page.picture_regions and not page.formula_regions:
        return pasted
    captions = find_captions(page.lines)
    drawn = [cluster for cluster in clusters[:MOST_PANELS] if is_drawn_formula(cluster, page, style.size)]
    drawn = [cluster for cluster in drawn if not caption_of(cluster.box, captions, style.size)]
    boxes = (
        _whole_figures([each for each in clusters if each not in drawn], page, captions, style) + page.picture_regions
    )
    furniture = [line for _, line in split_furniture(Frame(page), page.lines, style.furniture)[1]]
    kept = set(map(id, [*_whole_captions(captions, page.lines), *_slide_title(page, style), *furniture]))
    figures, free = [], [line for line in page.lines if id(line) not in kept]
    for box in sorted(boxes, key=lambda box: (box[1], box[0])):
        labels = _labels(box, free, style)
        taken = set(map(id, labels))
        free = [line for line in free if id(line) not in taken]
        tag = tag_at(page.tags, Role.FIGURE, box)
        whole = intersection(enclosing([box, *(line.box for line in labels)]), (0, 0, page.width, page.height))
        is_its_own = tag and area(tag.box) < WIDEST_TAG * area(whole)
        figures.append(Figure(whole, labels, tag.description if tag and is_its_own else ""))
    for box in [cluster.box for cluster in drawn if not any(gap_between(cluster.box, f.box) < 0 for f in figures)]:
        tag = tag_at(page.tags, Role.FORMULA, box)
        figures.append(Figure(box, [], tag.description if tag else "", True, line_beside(box, page, style.size)))
    figures += [
        Figure(box, [line for line in free if lies_in(line, box)], is_formula=True) for box in page.formula_regions
    ]
    figures = [figure for figure in figures if not any(is_within(figure.box, box) for box in page.read_pictures)]
    return [figure for figure in figures if area(figure.box)] + pasted


def _whole_captions(captions: list[Line], lines: list[Line]) -> list[Line]:
    """With their further lines, which a journal's frame may enclose together with the figure."""
    whole = list(captions)
    for last in captions:
        for line in sorted([line for line in lines if line.y0 > last.y0], key=lambda line: line.y0):
            if _goes_on(line, last) and line.x0 < last.x0 + last.main.size and is_sentence(last):
                whole.append(last := line)
    return whole


def _slide_title(page: Page, style: BookStyle) -> list[Line]:
    """The largest words at the top of a slide, or on one that has little else, even where they lie on a picture."""
    lines = [line for line in page.lines if style.slide_height and any(map(str.isalpha, line.text))]
    if page.number > 1 and len(lines) > FEW_LINES:
        lines = [line for line in lines if line.y0 < TITLE_BAND * page.height]
    largest = max([line.main.size for line in lines], default=0)
    return [line for line in lines if line.main.size == largest > DISPLAY_SIZE * style.size]


def _clusters(page: Page, template: Template, style: BookStyle) -> list[Cluster]:
    pictures = [picture for picture in page.pictures if place_of_picture(picture) not in template]
    shapes = [shape for shape in page.shapes if shape.alpha and (shape.color != WHITE or not shape.is_rectangle)]
    if not pictures and not _may_be_drawing(shapes, page):
        return []
    sheet = (0.0, 0.0, page.width, page.height)
    prose = [line for line in page.lines if is_prose(line, style)]

    def is_artwork(box: Box) -> bool:
        """Not if text is set on it."""
        if (shown := area(intersection(box, sheet))) > BACKGROUND * area(sheet):
            return not page.lines
        if box[2] - box[0] < 14 * style.size or not shown:
            return bool(shown) or area(box) == 0
        return sum([area(line.box) for line in prose if lies_in(line, box)]) < 0.12 * shown

    def is_backdrop(box: Box) -> bool:
        return sum([area(line.box) for line in page.lines if lies_in(line, box)]) > WRITTEN_OVER * area(box)

    pictures = [picture for picture in pictures if is_artwork(picture.box) and not is_backdrop(picture.box)]
    shapes = [s for s in shapes if is_artwork(s.box) and (s.is_rectangle or place_of_shape(s) not in template)]
    clusters = find_clusters([s for s in shapes if area(s.box) < BACKGROUND * area(sheet)], pictures, style.size)
    return [part for cluster in clusters for part in _unframed(cluster, page, style.size)]


def _unframed(cluster: Cluster, page: Page, em: float) -> list[Cluster]:
    """A frame does not make one figure of pictures that each have words under them."""
    is_frame = len(cluster.pictures) > 1 and all(
        is_rule(shape) or is_within(cluster.pictures[0].box, shape.box) for shape in cluster.shapes
    )
    if is_frame and all(any(_is_under(line, each.box, em) for line in page.lines) for each in cluster.pictures):
        return find_clusters([], cluster.pictures, em)
    return [cluster]


def _may_be_drawing(shapes: list[Shape], page: Page) -> bool:
    """False for the rules, shaded rows and boxes of an ordinary page."""
    solid = [shape for shape in shapes if not is_rule(shape)]
    if sum([not shape.is_rectangle for shape in solid]) >= FEWEST_CURVES or (
        len(solid) >= FEWEST_BARS and has_bars(solid, [])
    ):
        return True
    return len(shapes) > 1 and any(map(is_figure_caption, find_captions(page.lines)))


def _whole_figures(clusters: list[Cluster], page: Page, captions: list[Line], style: BookStyle) -> list[Box]:
    """Joins panels, and the loose parts of a diagram, wherever no text parts them."""
    em = style.size
    sure = [cluster for cluster in clusters if is_figure(cluster, page, captions, style)]
    loose = [cluster for cluster in clusters if cluster not in sure and _may_be_part(cluster, page, style)]
    is_slide = page.width > page.height
    titles = [line for line in page.lines if line.main.size > TITLE_SIZE * em and is_sentence(line) and not is_slide]
    walls = [*captions, *titles, *(line for line in page.lines if is_prose(line, style))]
    parts = sorted(sure + loose, key=lambda cluster: -area(cluster.box))[:MOST_PANELS]
    pairs = sorted(combinations(parts, 2), key=lambda pair: gap_between(pair[0].box, pair[1].box))
    homes = {id(part): part for part in parts}
    for pair in pairs + pairs:
        first, second = (homes[id(part)] for part in pair)
        if first is not second and _are_one(first, second, page, walls, captions, em):
            first.take(second)
            homes = {key: first if home is second else home for key, home in homes.items()}
            sure += [first] * (second in sure)
    wholes = list({id(home): home for home in homes.values()}.values())
    return [whole.box for whole in wholes if whole in sure or is_figure(whole, page, captions, style)]


def _may_be_part(cluster: Cluster, page: Page, style: BookStyle) -> bool:
    """An arrow, an icon or one box of a diagram; not a table, a rule, a bullet or a box of prose."""
    box, em = cluster.box, style.size
    if not cluster.pictures and all(map(is_rule, cluster.shapes)):
        return False
    inside = [line for line in page.lines if lies_in(line, box)]
    is_band = box[2] - box[0] > 0.7 * page.width and (box[3] - box[1] < 3 * em or is_in_margin(box, page))
    return (
        area(box) > em * em / 2
        and not is_band
        and not _is_shaded_heading(cluster, inside, page, style)
        and len(inside) < 6
        and not any(is_prose(line, style) for line in inside)
    )


def _is_shaded_heading(cluster: Cluster, inside: list[Line], page: Page, style: BookStyle) -> bool:
    """One bold line on a bar, with running text close under it."""
    if len(inside) != 1 or cluster.pictures or not style.is_bold(inside[0]) or inside[0].main.size < style.size:
        return False
    left, _, _, bottom = cluster.box
    return any(
        0 < line.y0 - bottom < 2 * style.size and abs(line.x0 - left) < style.size and is_prose(line, style)
        for line in page.lines
    )


def _are_one(first: Cluster, second: Cluster, page: Page, walls: list[Line], captions: list[Line], em: float) -> bool:
    a, b, are_photos = first.box, second.box, bool(first.pictures and second.pictures)
    if (gap := gap_between(a, b)) < 0:
        return True
    both = enclosing([a, b])
    if gap > PANEL_GAP * em:
        return False

    def parts_them(line: Line) -> bool:
        return area(intersection(line.box, both)) > 0.2 * area(line.box) and not (lies_in(line, a) or lies_in(line, b))

    own = [caption_of(box, [line for line in captions if is_figure_caption(line)], em) for box in (a, b)]
    if any(map(parts_them, walls)) or (all(own) and own[0] is not own[1]):
        return False
    # Without a numbered caption, a line of words under a picture is its own caption.
    has_caption = [any(_is_under(line, box, em) for line in page.lines) for box in (a, b)]
    is_captioned_between = any(
        parts_them(line) and _is_under(line, min(a, b, key=lambda box: box[1]), em) for line in page.lines
    )
    return any(own) or not (are_photos and (all(has_caption) or is_captioned_between))


def _is_under(line: Line, box: Box, em: float) -> bool:
    return (
        0 < line.y0 - box[3] + em / 2 < 2 * em
        and box[0] - em < line.x0
        and line.x1 < box[2] + em
        and len(line.text) > 8
    )


def _labels(box: Box, lines: list[Line], style: BookStyle) -> list[Line]:
    """What is written in it and close around it. In doubt, a line stays in the text."""
    em = style.size
    labels = [line for line in lines if lies_in(line, box) and not _is_running_text(line, style)]
    is_diagram = bool(style.slide_height and labels)
    near = [
        line
        for line in lines
        if gap_between(line.box, box) < LABEL_ROUNDS * (LABEL_GAP + 1) * em
        and not lies_in(line, box)
        and (_is_label(line, style) or (is_diagram and _is_slide_label(line, lines, style)))
    ]
    prose = [line for line in lines if is_prose(line, style) or (is_sentence(line) and not lies_in(line, box))]
    in_text = [line for line in near if any(_goes_on(line, other) for other in prose)]
    in_text += [line for line in near if any(_goes_on(line, other) and _is_level(line, other) for other in in_text)]
    near = [line for line in near if line not in in_text]
    for _ in range(LABEL_ROUNDS):
        if not (
            found := [line for line in near if gap_between(line.box, box) < LABEL_GAP * min(em, 1.3 * line.main.size)]
        ):
            break
        box, labels, near = (
            enclosing([box, *(line.box for line in found)]),
            labels + found,
            [n for n in near if n not in found],
        )
    # One number of an axis may happen to stand close over a legend.
    labels += [line for line in in_text if lies_in(line, box) and not any(map(str.isalpha, line.text))]
    taken = set(map(id, labels))
    return [line for line in lines if id(line) in taken]


def _is_running_text(line: Line, style: BookStyle) -> bool:
    """A slide's own text often lies over the empty corner of a picture."""
    return is_prose(line, style) or (
        line.main.size > 0.95 * style.size and (is_sentence(line) or line.text[0] in BULLETS)
    )


def _is_label(line: Line, style: BookStyle) -> bool:
    is_small = line.main.size < 0.95 * style.size
    has_words = sum(map(str.isalpha, line.text)) > 2
    return (
        not is_sentence(line)
        and line.main.size < DISPLAY_SIZE * style.size
        and (is_small or not has_words or line.direction[1] != 0)
        and line.text.strip()[-1:] not in ":：。"
    )


def _is_slide_label(line: Line, lines: list[Line], style: BookStyle) -> bool:
    """A slide's labels are as large as its text, which is known by its bullets."""
    text = line.text.strip()
    if is_sentence(line) or line.y0 < TITLE_BAND * style.slide_height or text[-1:] in ":：。":
        return False
    bullets = [other for other in lines if other.text[:1] in BULLETS + DASHES]
    return not any(gap_between(line.box, other.box) < 2 * line.main.size for other in bullets)


def _is_level(line: Line, other: Line) -> bool:
    return abs(line.main.baseline - other.main.baseline) < 1


def _goes_on(line: Line, other: Line) -> bool:
    """Whether it is a short line of the paragraph or caption that `other` is part of."""
    size = line.main.size
    is_flush = abs(line.x0 - other.x0) < 2 * size or _is_level(line, other)
    return (
        other is not line
        and abs(other.main.size - size) < 0.3
        and gap_between(line.box, other.box) < 0.6 * size
        and is_flush
    )
