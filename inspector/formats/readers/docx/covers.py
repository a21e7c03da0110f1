"""Finds the text that lies behind opaque shapes. Nothing is laid out, so the places of words are only estimated."""

import math
from collections.abc import Iterator
from itertools import islice

from lxml.etree import _Element as Element

from inspector.formats.readers.docx.package import Package, W, child, value
from inspector.formats.readers.docx.shapes import Column, Shape, column_of, shape_of
from inspector.formats.readers.markup import attribute, whole_number
from inspector.model.hidden import Concealment
from inspector.text.join_lines import is_unspaced

# Points. A lower or narrower shape is a rule, and hides no letter.
LEAST_SIDE = 6
# Of the letters' size. A line with its share of the paragraph's spacing takes between these.
TIGHTEST_LINE, USUAL_LINE, LOOSEST_LINE = 1.1, 1.4, 2.2
# Of the letters' size: the width of a Latin letter on average, and in the widest usual font.
USUAL_LETTER, WIDEST_LETTER = 0.5, 0.6
# Points. So much of an edge is blank in any line, or too little of a letter to read.
SLACK = 3
# More paragraphs than a page holds.
FARTHEST = 80


class Covers:
    def __init__(self, body: Element, package: Package) -> None:
        self.hidden: dict[Element, Concealment] = {}  # the runs that are behind a shape by any estimate
        self.doubtful: set[Element] = set()  # the paragraphs of which some words may be
        self._package = package
        self._shapes: dict[Element, list[Shape]] = {}  # by their paragraphs
        for drawing in body.iter(f"{W}drawing", f"{W}pict"):
            paragraph = next(drawing.iterancestors(f"{W}p"), None)
            if paragraph is not None and next(drawing.iterancestors("{*}Fallback", f"{W}del"), None) is None:
                self._weigh(drawing, paragraph, body)

    def _weigh(self, drawing: Element, paragraph: Element, body: Element) -> None:
        if drawing.find("{*}inline") is not None:
            return
        column = column_of(paragraph, body)
        shape = shape_of(drawing, column, self._package)
        if shape is None or min(shape.width, shape.height) < LEAST_SIDE:
            return
        others = self._shapes.setdefault(paragraph, [])
        if any(_hides_box(shape, other) or _hides_box(other, shape) for other in others[-FARTHEST:]):
            self.doubtful.add(paragraph)
        others.append(shape)
        if not shape.is_opaque:
            return
        if shape.left is not None and (shape.left + shape.width < SLACK or shape.left > column.width - SLACK):
            return
        if shape.top is None:  # placed on the page, where a box with words is nearly always a label or a sidebar
            self.doubtful |= set() if shape.has_text else {paragraph}
            return
        hidden = list(_wholly_behind(shape, paragraph, column)) if paragraph.getparent() is body else []
        reason = Concealment.COVERED if shape.is_black and not shape.has_text else Concealment.OVERLAID
        self.hidden |= {run: reason for each in hidden for run in _own_runs(each)}
        self.doubtful |= set([each for each in _touched(shape, paragraph, column) if each not in hidden][:1])


def _hides_box(front: Shape, back: Shape) -> bool:
    """Whether it covers most of a text box."""
    if front.left is None or front.top is None or back.left is None or back.top is None:
        return False
    across = min(front.left + front.width, back.left + back.width) - max(front.left, back.left)
    down = min(front.top + front.height, back.top + back.height) - max(front.top, back.top)
    is_mostly = across > 0 and 2 * across * down > back.width * back.height
    return is_mostly and front.is_opaque and back.has_text and front.layer > back.layer


def _wholly_behind(shape: Shape, first: Element, column: Column) -> Iterator[Element]:
    """The paragraphs that it covers however tightly or loosely they are set."""
    if not shape.is_plain or shape.left is None or shape.top is None or shape.left > SLACK:
        return
    highest = lowest = 0.0  # where the paragraph may begin
    for paragraph in _paragraphs_from(first, forwards=True):
        if paragraph.tag != f"{W}p" or _has_own_spacing(paragraph):
            return
        width, size = _extent(paragraph, WIDEST_LETTER)
        lines = max(1, math.ceil(width / column.width))
        reach = min(width, column.width) if _is_flush_left(paragraph) else column.width
        is_within = shape.top <= highest + SLACK and shape.left + shape.width >= reach - SLACK
        if (
            width
            and is_within
            and lowest + size * (LOOSEST_LINE * (lines - 1) + USUAL_LINE) <= shape.top + shape.height + SLACK
        ):
            yield paragraph
        highest, lowest = highest + size * TIGHTEST_LINE, lowest + size * LOOSEST_LINE * lines


def _touched(shape: Shape, first: Element, column: Column) -> Iterator[Element]:
    """The paragraphs whose words it likely meets, from the top."""
    assert shape.top is not None
    for is_forwards in False, True:
        edge = 0.0
        for paragraph in _paragraphs_from(first, is_forwards):
            width, size = _extent(paragraph, USUAL_LETTER)
            height = size * USUAL_LINE * max(1, math.ceil(width / column.width))
            top, edge = (edge, edge + height) if is_forwards else (edge - height, edge - height)
            overlap = min(top + height, shape.top + shape.height) - max(top, shape.top)
            is_beside = _is_flush_left(paragraph) and (shape.left or 0) > width - SLACK
            if width and overlap > size / 2 and not is_beside:
                yield paragraph
            if paragraph.tag != f"{W}p":
                break


def _paragraphs_from(first: Element, forwards: bool) -> list[Element]:
    """With the tables among them. Going forwards, it is the first itself."""
    others = islice(first.itersiblings(f"{W}p", f"{W}tbl", preceding=not forwards), FARTHEST)
    return [first] * forwards + list(others)


def _own_runs(paragraph: Element) -> list[Element]:
    """Without those in its text boxes."""
    box = next(paragraph.iterancestors(f"{W}txbxContent"), None)
    return [run for run in paragraph.iter(f"{W}r") if next(run.iterancestors(f"{W}txbxContent"), None) is box]


def _extent(paragraph: Element, letter: float) -> tuple[float, float]:
    """The length of its words on one line, and the size of its letters."""
    runs = _own_runs(paragraph)
    size = max([whole_number(value(run, "rPr", "sz"), 22) for run in runs], default=22) / 2
    text = "".join([each.text or "" for run in runs for each in run.iterchildren(f"{W}t")]).rstrip()
    return size * sum([1 if is_unspaced(character) else letter for character in text]), size


def _is_flush_left(paragraph: Element) -> bool:
    """A style, a number or a tab may move its words to the right."""
    properties = child(paragraph, "pPr")
    is_moved = any(child(properties, name) is not None for name in ("pStyle", "ind", "numPr", "bidi"))
    has_tab = any(child(run, "tab") is not None for run in _own_runs(paragraph))
    return (
        paragraph.tag == f"{W}p" and not is_moved and not has_tab and value(properties, "jc") in (None, "left", "both")
    )


def _has_own_spacing(paragraph: Element) -> bool:
    """Or anything else that makes its height unknown."""
    is_styled = any(child(paragraph, "pPr", name) is not None for name in ("pStyle", "pageBreakBefore", "sectPr"))
    spacing = child(paragraph, "pPr", "spacing")
    is_spaced = any(
        whole_number(attribute(spacing, name), 0) > most
        for name, most in (("before", 0), ("after", 200), ("line", 280))
    )
    holds_more = any(run.find(path) is not None for run in _own_runs(paragraph) for path in (f"{W}br", "*/{*}inline"))
    return is_styled or is_spaced or holds_more
