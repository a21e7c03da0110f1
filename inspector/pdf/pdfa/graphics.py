"""The requirements on graphics states, images and forms."""

import struct
from collections.abc import Iterator

from inspector.model.messages import Message
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.review import Clauses, Review

STATE: Clauses = ("6.2.8", "6.2.5")
IMAGE: Clauses = ("6.2.4", "6.2.8")
JPEG_2000: Clauses = ("", "6.2.8.3")
TRANSPARENCY: Clauses = ("6.4", "")
RENDERING_INTENT: Clauses = ("6.2.9", "6.2.6")
RENDERING_INTENTS = {"RelativeColorimetric", "AbsoluteColorimetric", "Perceptual", "Saturation"}
OPAQUE_MODES = {"Normal", "Compatible"}
BLEND_MODES = OPAQUE_MODES | {
    "Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge", "ColorBurn", "HardLight", "SoftLight",
    "Difference", "Exclusion", "Hue", "Saturation", "Color", "Luminosity",
}  # fmt: skip
PRIMARIES = {"", "Cyan", "Magenta", "Yellow", "Black"}
# Readers keep numbers to about this precision.
ALPHA_TOLERANCE = 1e-6
CIE_JAB = 19


def check_graphics_state(review: Review, state: Entry) -> None:
    review.forbid(STATE, state, "TR")
    review.forbid(("", "6.2.5"), state, "HTP")
    review.allow_names(STATE, state, "TR2", ["Default"])
    review.allow_names(RENDERING_INTENT, state, "RI", RENDERING_INTENTS)
    review.allow_names(TRANSPARENCY, state, "SMask", ["None"])
    check_blend_mode(review, state)
    for key in "CA", "ca":
        if is_translucent(state[key]):
            review.refuse(TRANSPARENCY, state, key, state[key].real)
    if state["HT"].is_dictionary:
        _check_halftone(review, state["HT"], "")
        for colorant, halftone in state["HT"].entries().items():
            if halftone.is_dictionary and state["HT/HalftoneType"].real == 5:
                _check_halftone(review, halftone, colorant)


def check_blend_mode(review: Review, owner: Entry) -> None:
    for mode in owner["BM"].one_or_many():
        if mode.name not in (BLEND_MODES if review.part > 1 else OPAQUE_MODES):
            review.refuse(("6.4", "6.2.10"), owner, "BM", mode.name)


def is_translucent(alpha: Entry) -> bool:
    return alpha.real is not None and abs(alpha.real - 1) >= ALPHA_TOLERANCE


def is_blended(owner: Entry) -> bool:
    return any(mode.name not in OPAQUE_MODES for mode in owner["BM"].one_or_many())


def check_image(review: Review, image: Entry) -> None:
    review.forbid(IMAGE, image, "Alternates", "OPI")
    review.forbid(TRANSPARENCY, image, "SMask")
    review.allow_names(RENDERING_INTENT, image, "Intent", RENDERING_INTENTS)
    if image["Interpolate"].is_true:
        review.refuse(IMAGE, image, "Interpolate", "true")
    depths = (1,) if image["ImageMask"].is_true else (1, 2, 4, 8, 16) if review.part > 1 else (1, 2, 4, 8)
    if (bits := image["BitsPerComponent"].real) is not None and bits not in depths:
        review.refuse(IMAGE, image, "BitsPerComponent", bits)
    if image.is_stream and [each.name for each in image["Filter"].one_or_many()] == ["JPXDecode"]:
        _check_jpeg_2000(review, image)


def check_form(review: Review, form: Entry) -> None:
    review.forbid(("6.2.4", "6.2.9"), form, "OPI")
    review.forbid(("6.2.5", "6.2.9"), form, "PS")
    review.forbid(("6.2.6", "6.2.9"), form, "Ref")
    review.forbid(TRANSPARENCY, form, "SMask")
    if form["Subtype2"].name == "PS":
        review.refuse(("6.2.5", "6.2.9"), form, "Subtype2", "PS")


def _check_halftone(review: Review, halftone: Entry, colorant: str) -> None:
    clauses = "", "6.2.5"
    if (kind := halftone["HalftoneType"].real) not in (1, 5):
        review.refuse(clauses, halftone, "HalftoneType", kind)
    review.forbid(clauses, halftone, "HalftoneName")
    if colorant in PRIMARIES:
        review.forbid(clauses, halftone, "TransferFunction")
    elif colorant != "Default":
        review.require(clauses, halftone, "TransferFunction")


def _check_jpeg_2000(review: Review, image: Entry) -> None:
    header = next((body for kind, body in _boxes(image.raw.read_raw_bytes()) if kind == b"jp2h"), b"")
    boxes, problems = list(_boxes(header)), []
    for kind, body in boxes:
        if kind == b"ihdr" and len(body) >= 11:
            channels, depth = struct.unpack_from(">HB", body, 8)
            if channels not in (1, 3, 4):
                problems.append(Message.of("jpx-channels", "{count} colour channels", count=channels))
            if (depth & 0x7F) + 1 > 38:
                problems.append(Message.of("jpx-depth", "bit depths that are uneven or over 38"))
    colours = [body for kind, body in boxes if kind == b"colr" and len(body) >= 3]
    if colours and not image["ColorSpace"]:
        chosen = colours if len(colours) == 1 else [body for body in colours if body[2] == 1]
        if len(chosen) != 1:
            problems.append(Message.of("jpx-colour-choice", "no single preferred colour space"))
        elif chosen[0][0] not in (1, 2, 3) or (chosen[0][0] == 1 and int.from_bytes(chosen[0][3:7]) == CIE_JAB):
            problems.append(Message.of("jpx-colour", "a colour space that is not allowed"))
    for problem in problems:
        review.fail(JPEG_2000, image, Message.of("pdfa-jpeg-2000", "a JPEG 2000 image has {key}", key=problem))


def _boxes(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    position = 0
    while (length := int.from_bytes(data[position : position + 4])) >= 8:
        yield data[position + 4 : position + 8], data[position + 8 : position + length]
        position += length
