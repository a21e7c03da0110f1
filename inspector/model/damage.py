"""Objects that are missing or cannot be decoded."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from inspector.model.codes import Code
from inspector.model.messages import Message


class DamagedPart(Code):
    CONTENT = Message.of("content", "page content")
    FONT = Message.of("font", "a font")
    IMAGE = Message.of("image", "an image")
    OBJECTS = Message.of("objects", "a stream of objects")
    METADATA = Message.of("xmp", "the XMP metadata")
    ATTACHMENT = Message.of("embedded-file", "an attachment")


class Damage(Struct):
    part: DamagedPart
    object: int
    fault: Message
    pages: list[int] = []  # those that draw it
    name: str = ""  # of a font or an attachment
    spoils_text: bool = False  # words may be lost or wrong


def merge_damage(found: Iterable[Damage]) -> list[Damage]:
    """One entry for each object, with all its pages."""
    merged: dict[int, Damage] = {}
    for damage in found:
        merged.setdefault(damage.object, replace(damage, pages=[])).pages.extend(damage.pages)
    return list(merged.values())
