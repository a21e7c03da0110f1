"""A finding's evidence in words, for any front end."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from inspector.formats.writers.fact_sheet import MILLIMETRES_IN_A_POINT
from inspector.model.geometry import Box
from inspector.model.phrases import listed
from inspector.model.report import Finding
from inspector.translation import commas, tr, translated, worded

MOST_ITEMS = 20
LONGEST_LISTED = 24  # characters
MOST_PLACES = 8
# Evidence is stored in English. Under these keys it is our own words; under any other it may be the file's.
OUR_WORDS = frozenset(
    {
        "allows",
        "changes",
        "chapters_from",
        "cipher",
        "content",
        "fault",
        "faults",
        "forbidden",
        "later",
        "missing",
        "not_checked",
        "problem",
        "problems",
        "status",
        "triggers",
        "why",
    }
)


def evidence_boxes(finding: Finding) -> dict[int, list[Box]]:
    """The places to mark on each page's picture, in points from its top left corner."""
    boxes = defaultdict(list)
    for place in _places(finding):
        x0, y0, x1, y1 = place["box"]
        boxes[place["page"]].append((x0, y0, x1, y1))
    return dict(boxes)


def evidence_in_words(finding: Finding) -> Iterator[tuple[str, str]]:
    """Pairs of a label and words. What is empty is left out."""
    places = _places(finding)
    for place in places[:MOST_PLACES]:
        yield tr("page {page}", page=place["page"]), place_in_words(place["box"])
    if more := len(places[MOST_PLACES:]):
        yield tr("other places"), f"{more:,}"
    for key, value in finding.evidence.items():
        if key == "boxes" and places:
            continue
        label, value = _label(key), _in_readers_language(key, value)
        if isinstance(value, list) and value and all(map(_needs_a_line, value)):
            yield from ((label * (not index), _words(each)) for index, each in enumerate(value[:MOST_ITEMS]))
            if more := len(value[MOST_ITEMS:]):
                yield "", tr("and {count:,} more", count=more)
        elif words := _words(value):
            yield label, words


def place_in_words(box: Box) -> str:
    left, top, right, bottom = (round(edge * MILLIMETRES_IN_A_POINT) for edge in box)
    across = tr("{mm} mm from the left" if left >= 0 else "{mm} mm left of the page", mm=abs(left))
    down = tr("{mm} mm from the top" if top >= 0 else "{mm} mm above the page", mm=abs(top))
    return commas([down, across, f"{max(1, right - left)} × {max(1, bottom - top)} mm"])


def _label(key: object) -> str:
    return translated(str(key).replace("_", " "), "evidence")


def _in_readers_language(key: object, value: object) -> object:
    if key not in OUR_WORDS:
        return value
    if isinstance(value, list):
        return [_in_readers_language(key, each) for each in value]
    return worded(value) if isinstance(value, str) else value


def _places(finding: Finding) -> list[dict[str, Any]]:
    """A rule pack may keep anything under `boxes`."""
    found = finding.evidence.get("boxes")
    return [each for each in found if _is_place(each)] if isinstance(found, list) else []


def _needs_a_line(item: object) -> bool:
    return isinstance(item, dict) or (isinstance(item, str) and (": " in item or len(item) > LONGEST_LISTED))


def _is_place(value: object) -> bool:
    match value:
        case {"page": int(), "box": [_, _, _, _] as box}:
            return all(isinstance(edge, int | float) for edge in box)
    return False


def _words(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return tr("yes" if value else "no")
        case float():
            return str(round(value, 2))
        case dict():
            pairs = [(_label(key), each, _words(_in_readers_language(key, each))) for key, each in value.items()]
            parts = [
                tr("{text} ({aside})" if type(each) is dict else "{text}: {aside}", text=key, aside=words)
                for key, each, words in pairs
                if words
            ]
            return tr("; ").join(parts[:MOST_ITEMS] + ["…"] * (len(parts) > MOST_ITEMS))
        case list() | tuple():
            items = [f"({_words(each)})" if isinstance(each, list | tuple) else _words(each) for each in value]
            return worded(listed(items)) if len(items) > 1 else "".join(items)
    return str(value)
