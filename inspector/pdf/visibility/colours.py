"""Which colours a reader can tell apart."""

from functools import lru_cache

BLACK, WHITE = 0, 0xFFFFFF
# Levels below this all look black: the black of a press is (35, 31, 32) on a screen.
SHADOW = 40
# Paint with no level above this hides whatever is beneath, as a marker pen does.
DARK = 2 * SHADOW
# Out of 255. A pale watermark has about 25.
LEAST_CONTRAST = 12


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


@lru_cache(maxsize=4096)
def look_alike(one: int, other: int) -> bool:
    pairs = zip(channels(one), channels(other), strict=True)
    return all(abs(max(a, SHADOW) - max(b, SHADOW)) <= LEAST_CONTRAST for a, b in pairs)


def on_paper(colour: int, alpha: int) -> int:
    """How translucent paint looks on white."""
    return (
        colour if alpha == 255 else int.from_bytes([255 - (255 - level) * alpha // 255 for level in channels(colour)])
    )


def is_dark(colour: int) -> bool:
    return max(channels(colour)) <= DARK
