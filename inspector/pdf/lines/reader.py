"""The characters of a page's lines, also of lines that have been joined or rewritten since the page was read."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from inspector.model.geometry import enclosing
from inspector.model.page import Line, Span
from inspector.pdf.pages import Trace
from inspector.pdf.visibility.characters import Character, GlyphReader, text_of

LOOK = attrgetter("font", "size", "style", "color", "alpha", "link")
# In points.
SAME_BASELINE = 0.1


class LineReader:
    def __init__(self, document: Any, number: int, trace: Trace | None = None) -> None:
        self.document = document
        self._reader = GlyphReader(document, number, trace=trace)
        # By a line's id. The line is held too, so that its id stays its own.
        self._made: dict[int, tuple[Line, list[Line] | list[Character]]] = {}

    def characters(self, line: Line) -> list[Character]:
        """One for each of its text."""
        found: list[Character] = []
        for part in self._made[id(line)][1] if id(line) in self._made else self._reader.of(line):
            found += self.characters(part) if isinstance(part, Line) else [part]
        return found if text_of(found) == line.text else _fitted(found, line)

    def joined(self, parts: list[Line]) -> Line:
        line = _line([span for part in parts for span in part.spans], enclosing([part.box for part in parts]), parts[0])
        self._made[id(line)] = line, parts
        return line

    def rewritten(self, line: Line, characters: list[Character]) -> Line:
        spans = [replace(each.span, text=each.text, x0=each.box[0], x1=each.box[2]) for each in characters]
        new = _line(spans, line.box, line)
        self._made[id(new)] = new, characters
        return new


def _fitted(found: list[Character], line: Line) -> list[Character]:
    boxes = [found[at].box for at in matched(text_of(found), line.text)] if found else [line.box] * len(line.text)
    return list(map(Character, line.text, boxes, [span for span in line.spans for _ in span.text]))


def matched(drawn: str, text: str) -> Sequence[int]:
    """For each character of a corrected text, the drawn one that it stands for. A ligature's letters share one."""
    if len(drawn) == len(text):
        return range(len(text))
    from rapidfuzz.distance import Levenshtein

    edits = Levenshtein.opcodes(drawn, text).as_list()
    return [max(min(start + step, end - 1), 0) for _, start, end, first, last in edits for step in range(last - first)]


def merged_spans(spans: list[Span]) -> list[Span]:
    """Neighbours of one look become one span, and a space goes to the span before it."""
    merged = [replace(spans[0])]
    for span in spans[1:]:
        last = merged[-1]
        if span.text.isspace():
            last.text += span.text
        elif LOOK(span) == LOOK(last) and abs(span.baseline - last.baseline) < SAME_BASELINE:
            last.text, last.x0, last.x1 = last.text + span.text, min(last.x0, span.x0), max(last.x1, span.x1)
        else:
            merged.append(replace(span))
    return merged


def _line(spans: list[Span], box: tuple[float, float, float, float], like: Line) -> Line:
    spans = merged_spans(spans)
    main = max(spans, key=lambda span: len(span.text.strip()))
    return Line("".join([span.text for span in spans]), *box, spans, main, like.direction, like.order)
