"""Runs a page's content through MuPDF's devices."""

from functools import cache
from typing import Any

import pymupdf

mupdf = pymupdf.mupdf

TEXT_OPERATIONS = "fill_text", "stroke_text", "clip_text", "clip_stroke_text", "ignore_text"
OTHER_OPERATIONS = (
    "fill_path", "stroke_path", "clip_path", "clip_stroke_path", "fill_shade", "fill_image", "fill_image_mask",
    "clip_image_mask", "pop_clip", "begin_mask", "end_mask", "begin_group", "end_group", "begin_tile", "end_tile",
    "render_flags", "set_default_colorspaces", "begin_layer", "end_layer", "begin_structure", "end_structure",
    "begin_metatext", "end_metatext", "close_device",
)  # fmt: skip
DEVICE_BYTES = 1024  # more than an fz_device takes


def run_device(page: Any, device: Any) -> None:
    """Runs an `FzPage` through a device, and closes that."""
    mupdf.fz_run_page(page, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)


class Relay(mupdf.FzDevice2):  # type: ignore[name-defined,misc]
    """Stands in front of another device. The operations that it does not take reach that without Python's help."""

    def __init__(self, onward: Any, taken: tuple[str, ...]) -> None:
        super().__init__()
        self._held, self.onward = onward, onward.m_internal
        own = self.m_internal
        own.passthrough, own.hints, own.flags = self.onward, self.onward.hints, self.onward.flags
        for name, function in _passing_on().items():
            if name in taken:
                getattr(self, f"use_virtual_{name}")()
            else:
                setattr(own, name, function)


@cache
def _passing_on() -> dict[str, Any]:
    """MuPDF's own functions that hand an operation to a device's `passthrough`."""
    onward = mupdf.FzDevice2()
    relay = mupdf.FzDevice(mupdf.ll_fz_new_passthrough_device_of_size(onward.m_internal, DEVICE_BYTES))
    return {name: getattr(relay.m_internal, name) for name in (*TEXT_OPERATIONS, *OTHER_OPERATIONS)}
