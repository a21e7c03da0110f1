"""A few hundred bytes that stand for a document's text, so that near-duplicates can be found without the text."""

import zlib
from collections.abc import Iterable
from struct import pack, unpack

from msgspec import Struct

# Sketches are stored, so these four and the hashes in `text.sketching` never change.
BINS, EMPTY, BINS_IN_A_BAND, MOST_NUMBERS = 128, 0xFFFFFFFF, 4, 32
# With this many, 99 in 100 pairs at the least similarity share a band.
BANDS = 16
# Fewer bins are filled by a title or a stamp, which says nothing of what the document is.
FEWEST_FILLED_BINS = 100
# Another printing loses the runs of letters around each page turn; a shared licence or preface gives less.
LEAST_SIMILARITY = 0.7
# In bytes of letters: about a page. Two such documents that each have something of their own are often one form,
# filled in twice. They must be this alike, and differ in one number at most.
SHORT_TEXT, LEAST_SHORT_SIMILARITY = 3000, 0.8
# An altered copy may have two numbers changed. Two invoices differ in their number, their date and their total.
MOST_UNSHARED_NUMBERS = 4
# Of one band's documents. A band that more share is part of a template, and would make the look-up quadratic.
MOST_IN_A_BAND = 4


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    minima: bytes  # for each bin, the least hash among the runs of letters that fall in it
    numbers: bytes  # the least hashes of its amounts, dates and serial numbers
    length: int  # of its letters and digits, in bytes

    @classmethod
    def of(cls, minima: Iterable[int], numbers: Iterable[int], length: int) -> "Sketch":
        return cls(_packed(list(minima)), _packed(sorted(set(numbers))[:MOST_NUMBERS]), length)

    @classmethod
    def merged(cls, parts: "list[Sketch]") -> "Sketch":
        minima = map(min, zip([EMPTY] * BINS, *(_unpacked(part.minima) for part in parts), strict=True))
        numbers = (number for part in parts for number in _unpacked(part.numbers))
        return cls.of(minima, numbers, sum(part.length for part in parts))

    @property
    def is_telling(self) -> bool:
        minima = _unpacked(self.minima)
        return len(minima) == BINS and BINS - minima.count(EMPTY) >= FEWEST_FILLED_BINS

    @property
    def bands(self) -> list[int]:
        """Keys to look it up by. Near-duplicates nearly always have one in common, and other documents seldom do."""
        size = 4 * BINS_IN_A_BAND
        return [band << 32 | zlib.crc32(self.minima[band * size : (band + 1) * size]) for band in range(BANDS)]

    def resemblance(self, other: "Sketch") -> float | None:
        """The share of their text that the two have in common, or None if they are not near-duplicates."""
        pairs = [pair for pair in zip(*map(_unpacked, (self.minima, other.minima)), strict=True) if min(pair) != EMPTY]
        similarity = sum(ours == theirs for ours, theirs in pairs) / max(1, len(pairs))
        if similarity < LEAST_SIMILARITY:
            return None
        ours, theirs = set(_unpacked(self.numbers)), set(_unpacked(other.numbers))
        sampled = set(sorted(ours | theirs)[:MOST_NUMBERS])
        only_ours, only_theirs = sampled - theirs, sampled - ours
        if len(only_ours) + len(only_theirs) > MOST_UNSHARED_NUMBERS:
            return None
        # A stamp only adds to a text. A bin's least hash comes from the side that has a run which the other lacks.
        both_add = any(a < b for a, b in pairs) and any(a > b for a, b in pairs)
        is_form = (both_add and similarity < LEAST_SHORT_SIMILARITY) or min(len(only_ours), len(only_theirs)) > 1
        return None if is_form and min(self.length, other.length) < SHORT_TEXT else round(similarity, 2)


def _packed(values: list[int]) -> bytes:
    return pack(f"<{len(values)}I", *values)


def _unpacked(data: bytes) -> tuple[int, ...]:
    return unpack(f"<{len(data) // 4}I", data[: len(data) // 4 * 4])
