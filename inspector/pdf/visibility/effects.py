"""Paint that the ordinary reading of a page misses or cannot weigh: patterns, masks, groups and heavy strokes."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from inspector.model.geometry import Box, area
from inspector.model.page import Shape
from inspector.pdf.nodes import Node, mupdf
from inspector.pdf.visibility.glyphs import box_of
from inspector.pdf.visibility.suspects import FAINT, OPAQUE

# Their place in the painting order is not known, so they count as lying over all text.
TOPMOST = 1 << 60
# In points: a stroke this wide is a marker pen, not a rule.
HEAVY_STROKE = 3.5
# Hatching inks at least this share of its box.
DENSE = 0.25
# A path stores a straight segment, with its move, in about this many bytes.
SEGMENT_BYTES = 18

_known: WeakKeyDictionary[Any, dict[int, bool]] = WeakKeyDictionary()


def uses_effects(document: Any, page: Node, annotations: Sequence[Node]) -> bool:
    known = _known.setdefault(document.this, {})
    holders = [page.inherited("Resources"), *(annotation["AP/N/Resources"] for annotation in annotations)]
    return any(_has_effects(resources, known) for resources in holders)


def _has_effects(resources: Node, known: dict[int, bool]) -> bool:
    if not resources:
        return False
    if (number := resources.number) in known:
        return known[number]
    found = any(pattern["PatternType"].real == 1 for pattern in resources["Pattern"].values())
    forms = [each for each in resources["XObject"].values() if each["Subtype"].name == "Form"]
    for state in resources["ExtGState"].values():
        found = found or state["SMask"].is_dictionary or bool(forms and state["ca"] and 255 * state["ca"].real < FAINT)
    for form in forms:
        if not found and form.number not in known:
            known[form.number] = False  # a form may draw itself
            known[form.number] = _has_effects(form["Resources"], known)
        found = found or known[form.number]
    if number:
        known[number] = found
    return found


def find_veils(page: Any) -> list[Shape]:
    """Where such paint lies on an `FzPage`."""
    device = _VeilFinder()
    mupdf.fz_run_page(page, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return [Shape(*box, is_rectangle=False, order=TOPMOST) for box in device.boxes]


class _VeilFinder(mupdf.FzDevice2):  # type: ignore[name-defined, misc]
    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[Box] = []
        for operation in "stroke_path", "begin_tile", "begin_mask", "begin_group":
            getattr(self, f"use_virtual_{operation}")()

    def stroke_path(self, _: Any, path: Any, pen: Any, matrix: Any, *paint: Any) -> None:
        width = pen.linewidth * mupdf.ll_fz_matrix_expansion(matrix)
        box = x0, y0, x1, y1 = box_of(mupdf.ll_fz_bound_path(path, pen, matrix))
        segments = mupdf.ll_fz_packed_path_size(path) / SEGMENT_BYTES
        is_dense = segments > 8 and segments * width * min(x1 - x0, y1 - y0) > DENSE * area(box)
        if 255 * paint[2] >= OPAQUE and (width >= HEAVY_STROKE or is_dense):
            self.boxes.append(box)

    def begin_tile(self, _: Any, region: Any, _cell: Any, _x: float, _y: float, matrix: Any, *_ids: int) -> int:
        self.boxes.append(box_of(mupdf.ll_fz_transform_rect(region, matrix)))
        return 1  # the cell need not be drawn

    def begin_mask(self, _: Any, region: Any, *_rest: Any) -> None:
        self.boxes.append(box_of(region))

    def begin_group(self, _: Any, region: Any, *rest: Any) -> None:
        if 255 * rest[-1] < FAINT:
            self.boxes.append(box_of(region))
