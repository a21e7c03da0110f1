"""Makes a sketch of a text by one-permutation MinHash. It needs no layout, since it ignores spaces and line breaks."""

import re
import unicodedata
import zlib
from collections.abc import Iterable

from inspector.model.sketch import BINS, EMPTY, Sketch

# One for each 8 bytes of a run. 40 bytes are about 8 English words or 13 Chinese characters: seldom alike by chance.
MULTIPLIERS = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0xD6E8FEB86659FD93, 0xFF51AFD7ED558CCD
RUN_BYTES = 8 * len(MULTIPLIERS)
ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
# In UTF-8: the soft hyphen, general and Chinese punctuation, and bullets.
OTHER_SIGNS = re.compile(rb"\xc2\xad|\xe2[\x80\x81\x96\x97].|\xe3\x80.|\xef\x82.", re.DOTALL)
# A shorter one may be a page number, which another printing changes.
NUMBER = re.compile(rb"[0-9][0-9.,/:-]{2,}[0-9]")


def sketch_of(texts: Iterable[str]) -> Sketch:
    """No run of letters goes from one text into the next, so a stamp at a page's end leaves the page's runs alone."""
    import numpy

    minima, numbers, length = numpy.full(BINS, EMPTY, "<u4"), set[bytes](), 0
    for text in texts:
        data = unicodedata.normalize("NFKC", text).encode("utf-8", "replace")
        numbers.update(NUMBER.findall(data))
        letters = (data if data.isascii() else OTHER_SIGNS.sub(b"", data)).translate(None, ASCII_SIGNS)
        length += len(letters)
        if (count := len(letters) - RUN_BYTES + 1) > 0:
            eights = numpy.ndarray((len(letters) - 7,), "<u8", letters, strides=(1,)).copy()
            hashes = numpy.zeros(count, "<u8")
            for index, multiplier in enumerate(MULTIPLIERS):
                hashes = (hashes ^ eights[8 * index : 8 * index + count]) * numpy.uint64(multiplier)
                hashes ^= hashes >> 32
            numpy.minimum.at(minima, (hashes % BINS).astype(numpy.intp), (hashes >> 32).astype("<u4"))
    return Sketch.of(minima.tolist(), map(zlib.crc32, numbers), length)
