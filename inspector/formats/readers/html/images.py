"""Tells a page's figures from its logos and icons. Only an image that the page itself holds gets a file."""

import base64
import binascii
import re
from itertools import islice
from urllib.parse import unquote_to_bytes

from lxml.etree import _Element as Element

from inspector.document.model import Block, Kind
from inspector.formats.readers.html.css import inline_style
from inspector.formats.readers.html.elements import put_in_place, set_attributes, text_of
from inspector.formats.readers.html.media import pixels
from inspector.formats.readers.html.tags import ASSET
from inspector.formats.readers.pictures import Pictures, is_figure_size
from inspector.layout.lines.drawn_signs import MARK

DATA_ADDRESS = re.compile(r"data:image/[\w.+-]+([^,]{0,80}),(.*)", re.DOTALL | re.IGNORECASE)
DECORATION = re.compile(
    r"(?<![a-z])(?:logo|icons?|avatar|emoji|smil(?:ey|ies)|badge|button|btn|bullet|spacer|banner|qrcode)(?![a-z])"
)
TICK_ICON = re.compile(
    r"\b(?:fa|bi|mdi|glyphicon|icon|lucide)-(?:(?P<tick>check|ok|tick)|times|xmark|x|close|remove|cross)"
    r"(?:-(?:circle|square|lg|fill|o))*(?!\S)"
)
POINTS_IN_A_PIXEL = 0.75
# Characters, and pixels. A longer text only describes its image, and a taller image is no part of a line.
LONGEST_STAND_IN = 30
TALLEST_SIGN = 40


def flatten_drawings(page: Element) -> None:
    """An inline SVG becomes an image without a file, since it may hold scripts. Its labels are its description."""
    for drawing in list(page.iter("svg")):
        labels = ["".join(map(str, label.itertext())) for label in drawing.iter("title", "text")]
        kept = {name: value for name in ("width", "height", "class") if (value := drawing.get(name))}
        has_labels, name = drawing.find(".//text") is not None, drawing.get("aria-label") or " ".join(labels)
        put_in_place(drawing, "img", "")
        sign = name or _tick_of(kept.get("class", ""))
        if not has_labels and 0 < len(sign) <= LONGEST_STAND_IN and _fills_cell(drawing):
            put_in_place(drawing, "span", sign)
        elif has_labels or {"width", "height"} <= kept.keys():
            set_attributes(drawing, kept | {"alt": " ".join(" ".join(labels).split()), "src": "svg"})


def show_tick_icons(page: Element) -> None:
    """An icon font's tick or cross is an empty element, which only its class explains."""
    for icon in page.iter("i", "span"):
        if not (len(icon) or icon.text) and (tick := _tick_of(icon.get("class", ""))):
            holders = {each.tag for each in islice(icon.iterancestors(), 2)}
            if holders & {"td", "li"} and not holders & {"a", "button"}:
                icon.tag, icon.text = "span", f"{tick} "


def _tick_of(classes: str) -> str:
    return "" if not (icon := TICK_ICON.search(classes)) else "✓" if icon["tick"] else "✗"


def _fills_cell(drawing: Element) -> bool:
    cell = next(drawing.iterancestors("td", "a", "button"), None)
    return cell is not None and cell.tag == "td" and not text_of(cell)


def figure_of(image: Element, pictures: Pictures, is_among_words: bool) -> Block | None:
    """None for what is no figure."""
    address, description = image.get("src") or image.get("data-src", ""), " ".join(image.get("alt", "").split())
    embedded = DATA_ADDRESS.fullmatch(address.strip())
    asset = pictures.add(_unpacked(embedded)) if embedded else image.get(ASSET, "")
    names = f"{image.get('class')} {image.get('id')} {'' if embedded else address}".lower()
    style = inline_style(image)
    sides = [pixels(style.get(side) or image.get(side, "")) for side in ("width", "height")]
    known = [side for side in sides if side is not None] or list(pictures.sizes.get(asset, ()))
    # A book has no banners or buttons, and a file of that name shows one.
    is_in_figure = next(image.iterancestors("figure"), None) is not None or ASSET in image.attrib
    if known and not is_figure_size(POINTS_IN_A_PIXEL * known[0], POINTS_IN_A_PIXEL * known[-1]):
        return None
    is_decoration = DECORATION.search(names) or description.lower().endswith("logo")
    if not address or (not is_in_figure and (is_decoration or (not known and (is_among_words or not description)))):
        return None
    return Block(Kind.FIGURE, asset=asset, description=description)


def stand_in(image: Element, has_words_before: bool = False) -> str:
    """The word or sign that a small image in a sentence or a cell stands for, such as a tick.

    Between two words, one that says nothing of itself leaves a mark.
    """
    words, is_link = image.get("alt", ""), next(image.iterancestors("a"), None) is not None
    is_small = (pixels(image.get("height", "")) or 0) <= TALLEST_SIGN
    words = "" if re.search(r"\.\w{3}$", words) else words
    if is_link or (is_small and 0 < len(words) <= LONGEST_STAND_IN):
        return "" if is_link else words
    is_ornament = image.get("alt") == "" or image.get("height") in ("0", "1") or DECORATION.search(image.get("src", ""))
    is_mid_sentence = has_words_before and (image.tail or "").strip() and image.get("src")
    return (f"[{words}]" if words else MARK) if is_mid_sentence and not is_ornament else ""


def _unpacked(address: re.Match[str]) -> bytes:
    data = unquote_to_bytes(address[2])
    try:
        return base64.b64decode(data + b"==") if "base64" in address[1].lower() else data
    except binascii.Error:
        return b""
