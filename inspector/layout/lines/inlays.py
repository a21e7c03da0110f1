"""Makes room in a line for what was drawn into its gaps apart from it: quotes in another font, an exponent, a link."""

from bisect import bisect_left
from itertools import accumulate

from msgspec.structs import replace

from inspector.layout.lines.advances import advances, runs_of
from inspector.layout.lines.normalize_lines import OVERPRINT
from inspector.model.page import Line, Span
from inspector.text.join_lines import is_unspaced

# In ems: how far within a line's ends another must lie.
INSIDE = 0.4
# In ems: the room that a bullet takes.
BULLET = 1.5
# In characters: how far from its estimated place the space that stands for a gap may be.
DOUBT = 3
# No line has more gaps than this.
MOST_INLAYS = 40


def cut_at_inlays(row: list[Line]) -> list[Line]:
    """The row, which is sorted by left edge, with each line in parts before and after those that lie within it."""
    parts: list[Line] = []
    start = 0
    while start < len(row):
        host, end = row[start], start + 1
        while end < min(len(row), start + MOST_INLAYS) and row[end].x1 < host.x1 and _is_inlay(row[end], host):
            end += 1
        parts += _cut(host, row[start + 1 : end]) if end > start + 1 else [host]
        start = end
    return parts


def _is_inlay(line: Line, host: Line) -> bool:
    """In the host's own type and place it would be overprinting, as InDesign's second copy of a bullet is."""
    if line.x0 < host.x0 + BULLET * host.main.size and host.text.startswith(f"{line.text} "):
        return False
    margin, look = INSIDE * host.main.size, (line.main.font, line.main.size)
    is_within = line.x1 < host.x1 - margin and line.x0 > host.x0 + margin
    looks = [(span.font, span.size) for span in host.spans if not span.text.isspace()]
    return is_within and (look not in looks or _is_raised(line, host) or _fills_gap(line, host))


def _fills_gap(line: Line, host: Line) -> bool:
    """Whether the host has a double space there, as where a word was left out and typed in later."""
    if "  " not in host.text or "    " in host.text:
        return False
    index = _estimated_index(host, line, [line])
    return "  " in host.text[max(index - DOUBT, 0) : index + DOUBT]


def _cut(host: Line, inlays: list[Line]) -> list[Line]:
    text, parts = host.text, list[Line]()
    start, left = 0, host.x0
    for inlay in inlays:
        end = max(start, _nearest_gap(text, _estimated_index(host, inlay, inlays)))
        parts += _part(host, start, end, left, inlay.x0), inlay
        start, left = end, inlay.x1
    parts.append(_part(host, start, len(text), left, host.x1))
    return [part for part in parts if part.text.strip()]


def _part(host: Line, start: int, end: int, left: float, right: float) -> Line:
    """With its own stretch of the spans, so that their marks fall on the right words. A formula is never cut."""
    spans, offset = list[Span](), 0
    for span in host.spans:
        if span.latex and start <= offset < end:
            spans.append(span)
        elif not span.latex and (text := span.text[max(start - offset, 0) : max(end - offset, 0)]):
            spans.append(replace(span, text=text, x0=max(span.x0, left), x1=min(span.x1, right)))
        offset += len(span.text)
    is_spelt_by_spans = offset == len(host.text) and spans
    return replace(host, text=host.text[start:end], x0=left, x1=right, spans=spans if is_spelt_by_spans else host.spans)


def _is_raised(line: Line, host: Line) -> bool:
    return host.main.baseline - line.main.baseline > OVERPRINT * host.main.size


def _estimated_index(host: Line, inlay: Line, inlays: list[Line]) -> int:
    """How many of the host's characters stand before the inlay."""
    *earlier, (text, x0, x1) = [run for run in runs_of(host) if run[1] < inlay.x0] or runs_of(host)[:1]
    gaps = [(other.x0, other.x1 - other.x0) for other in inlays if x0 < other.x0 < x1]
    own_width = max(x1 - x0 - sum([width for _, width in gaps]), 1.0)
    passed = inlay.x0 - x0 - sum([width for start, width in gaps if start < inlay.x0])
    widths = advances(text)
    middles = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    return sum([len(run[0]) for run in earlier]) + bisect_left(middles, passed / own_width * sum(widths))


def _nearest_gap(text: str, index: int) -> int:
    """MuPDF writes a space for a gap, but not after Chinese."""
    if index and is_unspaced(text[index - 1]):
        return index
    spaces = [at for at in range(max(index - DOUBT, 0), min(index + DOUBT, len(text))) if text[at] == " "]
    return min(spaces, key=lambda at: abs(at - index), default=index)
