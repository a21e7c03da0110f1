"""A MuPDF device that lifts chosen text out of a page while it is drawn."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from inspector.model.geometry import Box
from inspector.pdf.devices import TEXT_OPERATIONS
from inspector.pdf.nodes import mupdf
from inspector.pdf.pages import new_reading
from inspector.pdf.visibility.characters import box_of
from inspector.pdf.visibility.colours import look_alike

PLAIN_OPERATIONS = (
    "fill_path", "stroke_path", "clip_path", "clip_stroke_path", "fill_shade", "fill_image", "fill_image_mask",
    "clip_image_mask", "pop_clip", "begin_mask", "end_mask", "begin_group", "end_group", "end_tile",
    "set_default_colorspaces", "begin_metatext", "end_metatext",
)  # fmt: skip

# The colours of the text to lift, by its place in the painting order. None stands for text that paints nothing.
Chosen = dict[int, set[int | None]]


class Splitter(mupdf.FzDevice2):  # type: ignore[misc]
    """Sends the chosen text to one device and all else to another.

    Everything also goes to a text device like the page reader's, whose blocks tell the place in the painting order.
    """

    def __init__(self, rest: Any, alone: Any, chosen: Chosen, flags: int) -> None:
        super().__init__()
        self._drawn, self._counter = new_reading(flags)
        self._rest, self._alone, self._chosen = rest.m_internal, alone.m_internal, chosen
        self._block: Any = None
        self._order = -1
        self._lifted: Box | None = None
        self.outlined: list[Box] = []
        self._gray, self._rgb, self._rendering = mupdf.fz_device_gray(), mupdf.fz_device_rgb(), mupdf.FzColorParams()
        for name in PLAIN_OPERATIONS:
            setattr(self, name, partial(_to_each, _raw_function(name), (self._counter.m_internal, self._rest)))
        for name in (*PLAIN_OPERATIONS, *TEXT_OPERATIONS, "begin_tile", "close_device"):
            getattr(self, f"use_virtual_{name}")()

    def close_device(self, _: Any) -> None:
        mupdf.fz_close_device(self._counter)

    def begin_tile(self, _: Any, *arguments: Any) -> int:
        for device in self._counter.m_internal, self._rest:
            mupdf.ll_fz_begin_tile(device, *arguments[:5])
        return 0

    def fill_text(self, _: Any, *arguments: Any) -> None:
        is_lifted = self._route("fill_text", arguments, arguments[1], arguments[2:5])
        self._lifted = self._extent(*arguments[:2]) if is_lifted else None

    def stroke_text(self, _: Any, *arguments: Any) -> None:
        if self._lifted and self._lifted == self._extent(
            arguments[0], arguments[2]
        ):  # an outline goes with its filling
            self.outlined.append(self._lifted)
            _raw_function("stroke_text")(self._counter.m_internal, *arguments)
        else:
            self._route("stroke_text", arguments, arguments[2], arguments[3:6])

    def ignore_text(self, _: Any, *arguments: Any) -> None:
        self._route("ignore_text", arguments, arguments[1], None)

    def clip_text(self, _: Any, *arguments: Any) -> None:
        if self._route("clip_text", arguments, arguments[1], None):
            self._clip_everything(arguments[1], arguments[2])

    def clip_stroke_text(self, _: Any, *arguments: Any) -> None:
        if self._route("clip_stroke_text", arguments, arguments[2], None):
            self._clip_everything(arguments[2], arguments[3])

    def _route(self, name: str, arguments: tuple[Any, ...], matrix: Any, paint: tuple[Any, ...] | None) -> bool:
        """Whether the text is among the chosen. `paint` is its colour space, components and alpha."""
        function = _raw_function(name)
        first = self._last_order()
        function(self._counter.m_internal, *arguments)
        colours = [colour for order in range(first, self._last_order() + 1) for colour in self._chosen.get(order, ())]
        if colours and _is_among(self._colour(*paint) if paint else None, colours):
            black = self._gray.m_internal, (0.0,), 1.0, self._rendering.internal()
            mupdf.ll_fz_fill_text(self._alone, arguments[0], matrix, *black)
            return True
        function(self._rest, *arguments)
        return False

    def _clip_everything(self, matrix: Any, scissor: Any) -> None:
        nothing = mupdf.FzPath()
        mupdf.ll_fz_clip_path(self._rest, nothing.m_internal, 0, matrix, scissor)

    def _extent(self, text: Any, matrix: Any) -> Box:
        return box_of(mupdf.ll_fz_bound_text(text, None, matrix))

    def _last_order(self) -> int:
        while following := self._block.next if self._block else self._drawn.m_internal.first_block:
            self._block, self._order = following, self._order + 1
        return self._order

    def _colour(self, space: Any, components: Any, alpha: float) -> int | None:
        if not space or alpha * 255 < 1:
            return None
        rgb = mupdf.ll_fz_convert_color(space, components, self._rgb.m_internal, None, self._rendering.internal())
        return int.from_bytes([min(255, max(0, round(255 * level))) for level in rgb[:3]])


def _raw_function(operation: str) -> Callable[..., None]:
    """The binding itself: the wrapper of `fill_text` takes no pointer for its colour."""
    function: Callable[..., None] = getattr(mupdf._mupdf, f"ll_fz_{operation}{'_tr' * (operation == 'end_mask')}")
    return function


def _to_each(function: Callable[..., None], devices: tuple[Any, ...], _context: Any, *arguments: Any) -> None:
    for device in devices:
        function(device, *arguments)


def _is_among(colour: int | None, colours: Collection[int | None]) -> bool:
    return colour in colours or (colour is not None and any(c is not None and look_alike(c, colour) for c in colours))
