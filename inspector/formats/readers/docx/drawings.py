"""Pictures, text boxes, diagrams, charts and embedded objects."""

import re
from collections.abc import Callable, Iterator

from lxml.etree import _Element as Element

from inspector.document.model import Block, Kind
from inspector.formats.readers.docx.graphics import chart_blocks, diagram_blocks
from inspector.formats.readers.docx.package import Package
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.markup import attribute, local_name, whole_number
from inspector.formats.readers.pictures import Framing, is_figure_size
from inspector.model.hidden import Concealment
from inspector.model.messages import Message

UNITS_IN_A_POINT = 12700
UNITS_IN_A_DEGREE = 60000
POINTS = {"pt": 1, "in": 72, "px": 0.75, "cm": 28.35, "mm": 2.835}
OLD_SIZE = re.compile(r"(?<![\w-])(?:width|height):\s*(\d+(?:\.\d+)?)(pt|in|px|cm|mm)")
NUMBER = re.compile(r"-?\d*\.?\d+")
TRUE = ("1", "true")
OLD_EQUATION = Message.of(
    "equation-object", "an equation made with MathType or Equation Editor was not read, and is marked with \ufffd"
)
NO_IMAGE = Message.of("picture-undrawn", "a picture is a Windows metafile, damaged or too large, and has no image file")


class Drawings:
    def __init__(self, package: Package, extras: Extras, blocks_of: Callable[[Element], list[Block]]) -> None:
        self._package, self._extras, self._blocks_of = package, extras, blocks_of

    def read(self, drawing: Element) -> tuple[str, list[Block]]:
        """What stands for it within the line, and the blocks that follow its paragraph."""
        properties = drawing.find("*/{*}docPr")
        if attribute(properties, "hidden") in TRUE or "visibility:hidden" in _old_style(drawing):
            for paragraph in drawing.iter("{*}p"):
                if words := "".join([each.text or "" for each in paragraph.iter("{*}t")]):
                    self._extras.leave_out(Concealment.INVISIBLE)
                    self._extras.hide(words, Concealment.INVISIBLE)
            return "", []
        if program := attribute(drawing.find("{*}OLEObject"), "ProgID"):
            if program.startswith("Equation."):
                return self._extras.unread_mark(OLD_EQUATION), []
            template = "an embedded object ({program})"
            return "", [self._extras.unread_note(Message.of("embedded-object", template, program=program))]
        is_backdrop = attribute(drawing.find("{*}anchor"), "behindDoc") in TRUE
        is_figure = is_figure_size(*_size(drawing)) and next(drawing.iter("{*}decorative"), None) is None
        description = attribute(properties, "descr") or attribute(properties, "title")
        description = " ".join((description or attribute(drawing.find("{*}shape"), "alt")).split())
        blocks: list[Block] = []
        for element in _outside_boxes(drawing):
            match local_name(element):
                case "txbxContent":
                    blocks += self._blocks_of(element)
                case "textpath":  # WordArt
                    blocks += [Block(Kind.PARAGRAPH, text) for text in [attribute(element, "string")] if text]
                case "relIds":
                    blocks += diagram_blocks(self._package.related_part(element, attribute(element, "dm")))
                case "chart":
                    blocks += chart_blocks(self._package.related_part(element, attribute(element, "id")), description)
                case "blip" | "imagedata" if is_figure and not (is_backdrop and _lies_under_text(drawing)):
                    blocks.append(Block(Kind.FIGURE, asset=self._asset(element), description=description))
        return "", blocks

    def _asset(self, image: Element) -> str:
        """Empty for an image that is only linked, which is never fetched."""
        data = self._package.related(image, attribute(image, "embed") or attribute(image, "id"))
        asset = self._extras.pictures.add(data, _framing(image)) if data else ""
        if data and not asset:
            self._extras.warn(NO_IMAGE)
        return asset


def _outside_boxes(parent: Element) -> Iterator[Element]:
    for element in parent:
        yield element
        if local_name(element) not in ("txbxContent", "Fallback"):
            yield from _outside_boxes(element)


def _lies_under_text(drawing: Element) -> bool:
    paragraph = next(drawing.iterancestors("{*}p"), drawing)
    return any((text.text or "").strip() for text in paragraph.iter("{*}t"))


def _old_style(drawing: Element) -> str:
    return next((style for shape in drawing if (style := shape.get("style"))), "")


def _size(drawing: Element) -> tuple[float, float]:
    """In points."""
    if (extent := drawing.find("*/{*}extent")) is not None:
        width, height = (whole_number(extent.get(side), 0) / UNITS_IN_A_POINT for side in ("cx", "cy"))
        return width, height
    sides = [float(number) * POINTS[unit] for number, unit in OLD_SIZE.findall(_old_style(drawing))] or [0]
    return sides[0], sides[-1]


def _framing(image: Element) -> Framing:
    if local_name(image) == "imagedata":
        left, top, right, bottom = (
            _share(image.get(f"crop{side}", ""), 1) for side in ("left", "top", "right", "bottom")
        )
        return Framing((left, top, right, bottom))
    fill, picture = [*image.iterancestors()][:2]
    left, top, right, bottom = (_share(attribute(fill.find("{*}srcRect"), side), 100_000) for side in "ltrb")
    placing = picture.find("{*}spPr/{*}xfrm")
    turn = NUMBER.match(attribute(placing, "rot")[:10])
    return Framing(
        (left, top, right, bottom),
        float(turn[0]) / UNITS_IN_A_DEGREE if turn else 0,
        attribute(placing, "flipH") in TRUE,
        attribute(placing, "flipV") in TRUE,
        attribute(picture.find("{*}spPr/{*}prstGeom"), "prst") == "ellipse",
    )


def _share(text: str, whole: int) -> float:
    number = NUMBER.match(text)
    return max(0, float(number[0]) / {"%": 100, "f": 65536}.get(text[-1], whole)) if number else 0
