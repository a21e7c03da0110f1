"""Tells the scanned pages in a folder from its covers, photographs, icons and figures."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Callable
from pathlib import PurePath
from typing import IO

from inspector.model.image_types import PILLOW_NAMES

# Where we, browsers and Word put a document's own pictures.
PICTURE_FOLDER = re.compile(r".+[._](?:assets|files)|figures", re.IGNORECASE)
# What book managers and music players call the picture of a folder's contents.
COVER = re.compile(r"(?:.*[-_. ])?(?:cover|folder|thumbnail|封面|封底)", re.IGNORECASE)
# Pixels. A page's print cannot be read in less, and a larger image is left to a worker's limits.
LEAST_LONG_SIDE = 600
MOST_GLANCED = 80_000_000
GLANCED_PIXELS = 1_000_000
# Of the darkest and the lightest pixels, in percent: ink is little of a page, and glare is little of a photograph.
CONTRAST_CUTOFF = 0.1, 10
ERRORS = (OSError, ValueError, SyntaxError, RuntimeError, zipfile.BadZipFile, zlib.error)


def belongs_to_a_document(path: PurePath) -> bool:
    """A merged export has a numbered folder for each document's figures."""
    folder = path.parent.parent if path.parent.name.isdecimal() else path.parent
    return bool(COVER.fullmatch(path.stem) or PICTURE_FOLDER.fullmatch(folder.name))


def shows_a_page(open_file: Callable[[], IO[bytes]]) -> bool:
    """Also true of an image of a page's size that cannot be decoded, so that reading it names the cause."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    from inspector.ocr.print_rows import looks_printed
    from inspector.pdf.image_files import flattened

    try:
        with open_file() as file, warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=PILLOW_NAMES)
            if max(image.size) < LEAST_LONG_SIDE or image.width * image.height > MOST_GLANCED:
                return max(image.size) >= LEAST_LONG_SIDE
            shrink = min(1, (GLANCED_PIXELS / (image.width * image.height)) ** 0.5)
            size = max(1, round(shrink * image.width)), max(1, round(shrink * image.height))
            image.draft("L", size)
            grey = flattened(image).convert("L").resize(size, Image.Resampling.BOX)
    except UnidentifiedImageError:
        return False
    except (*ERRORS, Image.DecompressionBombError):
        return True
    return looks_printed(ImageOps.autocontrast(grey, CONTRAST_CUTOFF))
