"""The shapes and pictures that float over or under a Word document's text."""

import io
import re
from typing import NamedTuple

from lxml.etree import _Element as Element

from inspector.formats.readers.colours import blends_in
from inspector.formats.readers.docx.drawings import POINTS, TRUE, UNITS_IN_A_POINT
from inspector.formats.readers.docx.package import Package, W, child
from inspector.formats.readers.markup import attribute, local_name, whole_number
from inspector.formats.readers.pictures import READ_TYPES

TWIPS_IN_A_POINT = 20
BLACK_THEMES = ("tx1", "dk1", "black")


class Shape(NamedTuple):
    left: float | None  # in points from the column's edge; None where that cannot be told
    top: float | None  # from the top of its paragraph
    width: float
    height: float
    is_plain: bool  # one upright rectangle
    is_black: bool
    has_text: bool
    is_opaque: bool  # and in front of text that does not make way for it
    layer: int  # the higher is in front


class Column(NamedTuple):
    margin: float
    width: float


def shape_of(drawing: Element, column: Column, package: Package) -> Shape | None:
    """None unless it floats."""
    if (anchor := drawing.find("{*}anchor")) is not None:
        return _shape(anchor, column, package)
    return next((_old_shape(each, column) for each in drawing if each.get("style")), None)


def _shape(anchor: Element, column: Column, package: Package) -> Shape | None:
    is_in_front = anchor.get("behindDoc") not in TRUE and anchor.find("{*}wrapNone") is not None
    if attribute(anchor.find("{*}docPr"), "hidden") in TRUE:
        return None
    parts = list(anchor.iter("{*}wsp"))
    fills = [fill for fill in map(_fill, parts) if fill]
    is_opaque = is_in_front and bool(fills or any(_is_opaque_picture(each, package) for each in anchor.iter("{*}blip")))
    width, height = (_points(attribute(anchor.find("{*}extent"), side)) or 0 for side in ("cx", "cy"))
    across, down = anchor.find("{*}positionH"), anchor.find("{*}positionV")
    left, top = (_points(anchor.findtext(f"{{*}}position{axis}/{{*}}posOffset")) for axis in "HV")
    is_plain = len(parts) == 1 and attribute(parts[0].find("{*}spPr/{*}prstGeom"), "prst") == "rect"
    return Shape(
        _from_column(left, attribute(across, "relativeFrom"), column),
        top if attribute(down, "relativeFrom") in ("paragraph", "line") else None,
        width,
        height,
        is_plain
        and attribute(down, "relativeFrom") == "paragraph"
        and attribute(anchor.find(".//{*}xfrm"), "rot") in ("", "0"),
        any(fill in BLACK_THEMES or blends_in(f"#{fill}", "black") for fill in fills),
        _has_text(anchor),
        is_opaque,
        _layer(anchor.get("relativeHeight", "")),
    )


def _is_opaque_picture(image: Element, package: Package) -> bool:
    """A seal or a signature lets the words beneath it show."""
    from PIL import Image

    if next(image.iter("{*}clrChange", "{*}alphaModFix"), None) is not None:
        return False
    try:
        data = package.related(image, attribute(image, "embed"))
        return not Image.open(io.BytesIO(data), formats=READ_TYPES).has_transparency_data
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False


def _fill(shape: Element) -> str:
    """Its colour, or the name of one in the theme. Empty if the text shows through it."""
    fill = next((each for each in shape.iterfind("{*}spPr/*") if local_name(each).endswith("Fill")), None)
    if fill is None and attribute(themed := shape.find("{*}style/{*}fillRef"), "idx") not in ("", "0"):
        fill = themed
    if fill is None or local_name(fill) == "noFill" or fill.find(".//{*}alpha") is not None:
        return ""
    return (attribute(fill[0], "val") if len(fill) and not len(fill[0]) else "") or "mixed"


def _old_shape(shape: Element, column: Column) -> Shape | None:
    """In the form of Word 2003, which other programs still write."""
    style = {
        name.strip(): text.strip()
        for name, _, text in (each.partition(":") for each in shape.get("style", "").split(";"))
    }
    is_in_front = not style.get("z-index", "").startswith("-")
    makes_way = attribute(shape.find("{*}wrap"), "type") not in ("", "none")
    is_clear = shape.get("filled") in ("f", "false") or attribute(shape.find("{*}fill"), "opacity")
    is_box = local_name(shape) in ("rect", "roundrect", "oval") or shape.find("{*}textbox") is not None
    if style.get("position") != "absolute" or not is_box or style.get("visibility") == "hidden":
        return None
    left, top, width, height = (
        _old_points(style.get(each, "")) for each in ("margin-left", "margin-top", "width", "height")
    )
    is_aligned = style.get("mso-position-horizontal", "absolute") != "absolute"
    return Shape(
        None if is_aligned else _from_column(left, style.get("mso-position-horizontal-relative", "text"), column),
        top if style.get("mso-position-vertical-relative", "text") == "text" else None,
        width,
        height,
        local_name(shape) == "rect" and "rotation" not in style,
        blends_in(shape.get("fillcolor", "white").partition(" ")[0], "black"),
        _has_text(shape),
        is_in_front and not makes_way and not is_clear,
        _layer(style.get("z-index", "")),
    )


def column_of(paragraph: Element, body: Element) -> Column:
    section = next(
        (
            found
            for each in (paragraph, *paragraph.itersiblings())
            if (found := child(each, "pPr", "sectPr")) is not None
        ),
        child(body, "sectPr"),
    )
    page = whole_number(attribute(child(section, "pgSz"), "w"), 11906)
    left, right = (whole_number(attribute(child(section, "pgMar"), side), 1440) for side in ("left", "right"))
    return Column(left / TWIPS_IN_A_POINT, max(page - left - right, 1440) / TWIPS_IN_A_POINT)


def _from_column(left: float | None, origin: str, column: Column) -> float | None:
    shift = {"column": 0, "margin": 0, "text": 0, "page": column.margin, "leftMargin": column.margin}.get(origin)
    return None if left is None or shift is None else left - shift


def _has_text(shape: Element) -> bool:
    return any((text.text or "").strip() for text in shape.iter(f"{W}t"))


def _layer(number: str) -> int:
    return int(number) if re.fullmatch(r"-?\d{1,12}", number) else 0


def _points(units: str | None) -> float | None:
    return int(units) / UNITS_IN_A_POINT if units and re.fullmatch(r"-?\d{1,12}", units) else None


def _old_points(length: str) -> float:
    found = re.fullmatch(r"(-?\d*\.?\d+)(pt|in|px|cm|mm)?", length)
    return float(found[1]) * POINTS[found[2] or "px"] if found else 0
