"""Checks an image's data against its codec and its declared size, without making a picture of it."""

import re
import struct
from contextlib import suppress

from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits
from inspector.pdf.damage.faults import CUT_SHORT, OVERWRITTEN, UNDECODABLE, StreamError
from inspector.pdf.damage.filters import Encoded, decode, decode_with_mupdf, inflate, without_armour
from inspector.pdf.nodes import Node, mupdf
from inspector.pdf.open import MUPDF_ERRORS

# Writers drop a last row or two of blank pixels; a loss shows from about here.
LEAST_SHARE_OF_PIXELS = 0.98
# The side of JPEG's largest block: some writers round up to it.
JPEG_BLOCK = 16
# libjpeg's words for data that is broken. Others are about features that PDF readers handle in their own way.
BROKEN_JPEG = re.compile(
    "Corrupt JPEG|Premature end|Unsupported marker|SOF type|Bogus|Invalid JPEG file structure|Invalid component"
)
SURPLUS = re.compile(r"(\d+) extraneous bytes before marker 0x(..)")
# Encoders leave a few bytes unused at the end of a scan.
MOST_SURPLUS_BYTES = 8
# An arithmetic coder's output looks random, so this many zeros in its midst were put there by something else.
ZEROS = bytes(256)
MORE_CODE = re.compile(rb"\0++[^\xff][^\0]{7}")
# JBIG2's coder never follows 0xFF with a byte above 0x8F, apart from its end mark.
NOT_JBIG2 = re.compile(rb"\xff[\x90-\xab\xad-\xfe]")
# By type of segment (symbols, text, a bitmap), the byte whose lowest bit is clear when it is arithmetically coded.
JBIG2_CODING_FLAGS = {0: 1, 4: 18, 6: 18, 7: 18, 36: 17, 38: 17, 39: 17}
JBIG2_HEADER = 32  # bytes at most, before a segment's coded data
JBIG2_UNKNOWN_LENGTH = 0xFFFFFFFF


def check_image(image: Node, limits: Limits) -> None:
    """Raises StreamError. An image past the limit is left to the page that draws it, which is refused."""
    width, height = int(image["Width"].real), int(image["Height"].real)
    if not 0 < width * height <= limits.image_megapixels * 1_000_000:
        return
    encoded, most = without_armour(image), limits.decompressed_mb * MEGABYTE
    if encoded.filters[1:] and encoded.filters[0] == "FlateDecode":
        encoded = Encoded(b"".join(inflate(encoded.data, most)), encoded.filters[1:])
    if encoded.filters == ["DCTDecode"]:
        _check_jpeg(image, encoded.data, width, height, limits)
    elif encoded.filters == ["JPXDecode"]:
        _check_jpeg_2000(encoded.data)
    elif encoded.filters == ["JBIG2Decode"]:
        _check_jbig2(encoded.data)
    else:
        _check_samples(image, encoded, width, height)


def _check_samples(image: Node, encoded: Encoded, width: int, height: int) -> None:
    is_fax = encoded.filters[-1:] == ["CCITTFaxDecode"]
    bits = 1 if is_fax or image["ImageMask"].is_true else int(image["BitsPerComponent"].real) * _components(image)
    needed, size = (width * bits + 7) // 8 * height, 0
    try:
        # A Flate stream is read on to its checksum. What follows a fax's last row is often rubbish.
        for chunk in decode(image, encoded, needed if is_fax else 2 * needed + height + MEGABYTE):
            size += len(chunk)
    except StreamError as problem:
        if problem.fault is CUT_SHORT and size >= needed:
            return
        if not (is_fax and size >= LEAST_SHARE_OF_PIXELS * needed):
            raise
    if size < LEAST_SHARE_OF_PIXELS * needed and not is_fax:  # a fax may end at its last row with ink
        template = "has data for {share:.0%} of its {width} × {height} pixels"
        raise StreamError(Message.of("image-short", template, share=size / needed, width=width, height=height))


def _components(image: Node) -> int:
    with suppress(*MUPDF_ERRORS):
        if space := image["ColorSpace"]:
            return int(mupdf.fz_colorspace_n(mupdf.pdf_load_colorspace(space.owned())))
    return 1


def _check_jpeg(image: Node, data: bytes, width: int, height: int, limits: Limits) -> None:
    """libjpeg reads every code, and draws at an eighth of the size."""
    import simplejpeg

    data = data.lstrip(b"\r\n ")
    try:
        rows, columns, *_ = simplejpeg.decode_jpeg_header(data, strict=False)
        if columns * rows > limits.image_megapixels * 1_000_000:
            return
        if not (width <= columns < width + JPEG_BLOCK and height <= rows):
            template = "is {columns} × {rows} pixels, and is declared as {width} × {height}"
            raise StreamError(
                Message.of("image-size", template, columns=columns, rows=rows, width=width, height=height)
            )
        if rows < height + JPEG_BLOCK:  # a sheet-fed scanner states more rows than it goes on to write
            simplejpeg.decode_jpeg(data + b"\xff\xd9", "GRAY", min_height=1, min_width=1, min_factor=8)
    except (ValueError, KeyError) as problem:
        if surplus := SURPLUS.search(str(problem)):
            if _is_out_of_step(data, int(surplus[1]), int(surplus[2], 16)):
                raise StreamError(UNDECODABLE) from None
        elif BROKEN_JPEG.search(str(problem)):
            raise StreamError(UNDECODABLE) from None
        else:
            for _ in decode_with_mupdf(image, 4 * width * height):
                pass


def _is_out_of_step(data: bytes, surplus: int, marker: int) -> bool:
    """Whether bytes that libjpeg had no use for are codes that it failed to read, and not padding."""
    if _is_zeroed(data, data.rfind(b"\xff\xda")):
        return True
    end = data.rfind(b"\xff\xd9") % (len(data) + 1)
    is_padding = marker == 0xD9 and len(set(data[end - surplus : end])) <= 2
    return surplus > MOST_SURPLUS_BYTES and 0xD0 <= marker <= 0xDA and not is_padding


def _check_jpeg_2000(data: bytes) -> None:
    """Follows the tile-parts. Decoding takes half a second a page, and would not notice more."""
    if (position := data.find(b"\xff\x4f\xff\x51")) < 0:
        raise StreamError(UNDECODABLE)
    position, end = position + 2, None
    while data[position : position + 2] not in (b"\xff\xd9", b""):
        if position + 4 > len(data) or data[position] != 0xFF:
            raise StreamError(UNDECODABLE)
        if data[position + 1] == 0x90:  # a tile-part begins
            length = int.from_bytes(data[position + 6 : position + 10])
            end = position + length if length else data.rfind(b"\xff\xd9")
            if not position < end <= len(data):
                raise StreamError(CUT_SHORT)
        if data[position + 1] == 0x93 and end and end > position:  # its data begins
            if _is_zeroed(data[position:end], 0):
                raise StreamError(OVERWRITTEN)
            position = end
        else:
            position += 2 + int.from_bytes(data[position + 2 : position + 4])
    if end is None:
        raise StreamError(CUT_SHORT)


def _check_jbig2(data: bytes) -> None:
    """Follows the segments, and looks through those that are arithmetically coded."""
    position = 0
    while len(data) - position >= 11:  # the shortest header
        number, flags, references = struct.unpack_from(">IBB", data, position)
        count, position = references >> 5, position + 6
        if count == 7:
            count = int.from_bytes(data[position - 1 : position + 3]) & 0x1FFFFFFF
            position += 3 + (count + 8) // 8
        position += count * (1 if number <= 256 else 2 if number <= 65536 else 4) + (4 if flags & 0x40 else 1)
        length, position = int.from_bytes(data[position : position + 4]), position + 4
        if length == JBIG2_UNKNOWN_LENGTH:  # it runs to the coder's end mark
            length = data.rfind(b"\xff\xac", position) % (len(data) + 1) - position
            data = data[: position + length]
        if position + length > len(data):
            raise StreamError(CUT_SHORT)
        segment, position = data[position : position + length], position + length
        flag = JBIG2_CODING_FLAGS.get(flags & 0x3F)
        is_arithmetic = flag and length > JBIG2_HEADER and not segment[flag] & 1
        if is_arithmetic and (NOT_JBIG2.search(segment, JBIG2_HEADER) or _is_zeroed(segment, JBIG2_HEADER)):
            raise StreamError(OVERWRITTEN)


def _is_zeroed(data: bytes, start: int) -> bool:
    return (zeros := data.find(ZEROS, start)) >= 0 and bool(MORE_CODE.match(data, zeros))
