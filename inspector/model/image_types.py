"""The image files that are read as scans."""

import re

SIGNATURES = {"jpeg": rb"\xff\xd8\xff", "png": rb"\x89PNG", "tiff": rb"II[*+]\0|MM\0[*+]"}
PILLOW_NAMES = tuple(name.upper() for name in SIGNATURES)


def image_type(head: bytes) -> str:
    """The name of the format that begins with these bytes, or ""."""
    return next((name for name, signature in SIGNATURES.items() if re.match(signature, head)), "")
