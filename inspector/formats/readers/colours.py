"""When text is too faint or too small for a reader to see."""

from functools import lru_cache

from inspector.model.hidden import Concealment

# Of 255, in every channel. Text that is this close to its background cannot be made out.
FAINTEST_CONTRAST = 8
# Shades up to this all look black.
DARKEST = 20
# Points. Nothing so small can be read.
TINY = 1


@lru_cache(maxsize=1024)
def blends_in(ink: str, paper: str) -> bool:
    """Whether two CSS colours look the same. One that cannot be parsed is taken to show."""
    from PIL.ImageColor import getrgb

    try:
        first, second = getrgb(ink), getrgb(paper)
    except ValueError:
        return False
    faintest = DARKEST if max(*first[:3], *second[:3]) <= DARKEST else FAINTEST_CONTRAST
    return all(abs(a - b) <= faintest for a, b in zip(first, second, strict=False))


def swallowed(ink: str, paper: str) -> Concealment | None:
    """Black on black is how people redact, and any other colour on itself is only out of sight."""
    if not blends_in(ink, paper):
        return None
    return Concealment.ON_A_BAR if blends_in(paper, "black") else Concealment.SAME_COLOUR
