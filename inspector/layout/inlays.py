"""Makes room in a line for what was drawn into its gaps apart from it: quotes in another font, an exponent, a link."""

from bisect import bisect_left
from itertools import accumulate

from msgspec.structs import replace

from inspector.language.joining import is_unspaced
from inspector.layout.advances import advances
from inspector.model.page import Line

# In ems: how far within a line's ends another must lie.
INSIDE = 0.4
# In ems: the room that a bullet takes.
BULLET = 1.5
# In characters: how far from its estimated place the space that stands for a gap may be.
DOUBT = 3


def cut_at_inlays(row: list[Line]) -> list[Line]:
    """The row, which is sorted by left edge, with each line in parts before and after those that lie within it."""
    parts: list[Line] = []
    start = 0
    while start < len(row):
        host, end = row[start], start + 1
        while end < len(row) and _is_inlay(row[end], host):
            end += 1
        parts += _cut(host, row[start + 1 : end]) if end > start + 1 else [host]
        start = end
    return parts


def _is_inlay(line: Line, host: Line) -> bool:
    """In the host's own type it would be overprinting, as is the second copy that InDesign makes of a bullet."""
    if line.x0 < host.x0 + BULLET * host.main.size and host.text.startswith(f"{line.text} "):
        return False
    margin, look = INSIDE * host.main.size, (line.main.font, line.main.size)
    is_within = line.x1 < host.x1 - margin and line.x0 > host.x0 + margin
    return is_within and all((span.font, span.size) != look for span in host.spans if not span.text.isspace())


def _cut(host: Line, inlays: list[Line]) -> list[Line]:
    text, widths = host.text, advances(host.text)
    own_width = host.x1 - host.x0 - sum([inlay.x1 - inlay.x0 for inlay in inlays])
    if own_width <= 0:
        return [host, *inlays]
    middles = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    scale = sum(widths) / own_width
    parts = []
    start, left, passed = 0, host.x0, 0.0
    for inlay in inlays:
        passed += inlay.x0 - left
        end = max(start, _nearest_gap(text, bisect_left(middles, passed * scale)))
        parts += replace(host, text=text[start:end], x0=left, x1=inlay.x0), inlay
        start, left = end, inlay.x1
    parts.append(replace(host, text=text[start:], x0=left))
    return [part for part in parts if part.text.strip()]


def _nearest_gap(text: str, index: int) -> int:
    """MuPDF writes a space for a gap, but not after Chinese."""
    if index and is_unspaced(text[index - 1]):
        return index
    spaces = [at for at in range(max(index - DOUBT, 0), min(index + DOUBT, len(text))) if text[at] == " "]
    return min(spaces, key=lambda at: abs(at - index), default=index)
