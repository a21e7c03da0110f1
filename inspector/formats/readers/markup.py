"""What the readers of XML and HTML share."""

import zipfile
import zlib
from typing import TYPE_CHECKING

from inspector.model.errors import LimitError
from inspector.model.messages import Message
from inspector.model.settings import Limits

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# HTML's own bound. A wider span is a slip, and filling it in would take memory without end.
WIDEST_SPAN = 1000
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
# A parsed tree takes about this many times the memory of its XML.
TREE_GROWTH = 10


def check_depth(root: "Element", limits: Limits) -> None:
    level, depth = [root], 0
    while level := [child for element in level for child in element]:
        if (depth := depth + 1) > limits.nesting:
            raise too_deep(limits)


def too_deep(limits: Limits) -> LimitError:
    return LimitError(
        Message.of("nested-too-deep", "its elements are nested over {depth} deep", depth=limits.nesting), "nesting"
    )


def whole_number(text: str | None, default: int) -> int:
    """An attribute's value as a number, or the default if it is none."""
    digits = (text or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else default


def local_name(element: "Element") -> str:
    """Its tag without a namespace or a prefix."""
    return element.tag.rpartition("}")[2].rpartition(":")[2]


def attribute(element: "Element | None", name: str) -> str:
    """The attribute of this name in any namespace, or "". Strict and ordinary docx files use different ones."""
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if str(key).rpartition("}")[2] == name), "")
