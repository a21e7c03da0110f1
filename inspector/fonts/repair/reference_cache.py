"""Keeps large sets of reference shapes on disk. Drawing them takes seconds, and every file needs them."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from inspector.files.folders import cache_folder
from inspector.files.writing import replacing
from inspector.fonts.repair.shapes import Shapes
from inspector.model.errors import InspectorError
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.pdf.fonts.faces import BUNDLE_VERSION

Table = tuple[Shapes, NDArray[np.int64]]  # the designs of some texts, and how many each text has


def cached_table(description: str, draw: Callable[[], Table]) -> Table:
    """`description` is all that the shapes depend on, apart from our code and MuPDF's fonts."""
    name = hashlib.sha256(f"{EXTRACTOR_VERSION} {BUNDLE_VERSION} {description}".encode()).hexdigest()[:32]
    with (
        suppress(OSError, ValueError, KeyError, EOFError, BadZipFile),
        np.load(cache_folder() / "shapes" / name) as kept,
    ):
        return Shapes(kept["edges"], kept["boxes"]), kept["sizes"]
    shapes, sizes = draw()
    with suppress(OSError, InspectorError), replacing(cache_folder() / "shapes" / name) as file:  # it costs only time
        np.savez(file, edges=shapes.edges, boxes=shapes.boxes, sizes=sizes)
    return shapes, sizes
