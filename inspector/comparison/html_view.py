"""A comparison as one HTML page, with the two texts side by side."""

from base64 import b64encode
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby, pairwise

from inspector.comparison.results import Comparison, Difference, Side, Span, WordChange
from inspector.comparison.wording import by_subject, closing_lines, heading_of, place_of, values_of
from inspector.formats.writers.html_page import html_page, html_text
from inspector.formats.writers.terminal import printable
from inspector.translation import tr, tr_count, worded

# The list at the top leads to the changes. All of them are marked in the text.
MOST_LISTED, LONGEST_LISTED = 200, 200


def comparison_html(comparison: Comparison) -> bytes:
    """A page that loads nothing and runs nothing. It holds the whole text of both sides."""
    style = files(__package__).joinpath("html_view.css").read_text("utf-8")
    sections = [f"<style>{style}</style>", *(f"<p>{html_text(line)}</p>" for line in closing_lines(comparison))]
    sections += [f'<p class="caution">{html_text(worded(warning))}</p>' for warning in comparison.warnings]
    if comparison.changes:
        sections += _table(tr("Words"), list(map(_listed, range(MOST_LISTED), comparison.changes)))
        if (more := len(comparison.changes) - MOST_LISTED) > 0:
            sections.append(f'<p class="muted">{html_text(tr("and {count:,} more, marked below", count=more))}</p>')
    for subject, found in by_subject(comparison).items():
        sections += _table(heading_of(subject), list(map(_difference, found)))
    sections += [f"<h2>{html_text(tr('Side by side'))}</h2>", *_side_by_side(comparison)]
    return html_page(f"{worded(comparison.old.title)} → {worded(comparison.new.title)}", sections)


def _table(title: str, rows: list[list[str]]) -> list[str]:
    """Each row is a place, a name, and the old and the new, in HTML."""
    head = "".join(f"<th>{html_text(name)}</th>" for name in ("", "", tr("Old"), tr("New")))
    body = ["<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows]
    return [f'<h2>{html_text(title)}</h2><table class="changes"><tr>{head}</tr>', *body, "</table>"]


def _listed(number: int, change: WordChange) -> list[str]:
    old, new = (
        html_text(text[:LONGEST_LISTED]) + "…" * (len(text) > LONGEST_LISTED) for text in (change.old, change.new)
    )
    link = f'<a href="#old{number}">{html_text(place_of(change) or number + 1)}</a>'
    if change.is_moved:
        return [link, html_text(tr("moved")), *(f'<span class="moved">{text}</span>' for text in (old, new))]
    return [link, "", f"<del>{old}</del>", f"<ins>{new}</ins>"]


def _difference(found: Difference) -> list[str]:
    pictures = map(_picture, (found.old_picture, found.new_picture))
    values = [html_text(value) + picture for value, picture in zip(values_of(found), pictures, strict=True)]
    return [html_text(" ".join([worded(found.fate.message), place_of(found)])), html_text(found.name), *values]


def _picture(png: bytes) -> str:
    return f'<img alt="" src="data:image/png;base64,{b64encode(png).decode()}">' if png else ""


def _page_label(page: int | None) -> str:
    return html_text(tr("p. {page}", page=page)) if page else ""


class _Column:
    """One side's text, with its changes marked."""

    def __init__(self, side: Side, spans: list[Span], changes: list[WordChange], name: str, tag: str) -> None:
        self.side, self._tag = side, tag
        self._marks = bytearray(len(side.text))  # 1 for moved, 2 for changed
        self._inserts = {offset: f'<span class="turn">{_page_label(page)}</span>' for offset, page in side.pages}
        self._anchors: dict[int, str] = {}
        for number in sorted(range(len(spans)), key=lambda number: not changes[number].is_moved):
            start, end = spans[number]
            self._marks[start:end] = (b"\1" if changes[number].is_moved else b"\2") * (end - start)
            anchor = f'<span id="{name}{number}" class="{"gap" * (start == end)}"></span>'
            self._anchors[start] = self._anchors.get(start, "") + anchor
        self._cuts = sorted({*self._inserts, *(edge for span in spans for edge in span)})

    def is_changed(self, start: int, end: int) -> bool:
        return self._marks.count(0, start, end) < end - start

    def cells(self, start: int, end: int) -> str:
        cuts = [start, *self._cuts[bisect_right(self._cuts, start) : bisect_left(self._cuts, end)], end]
        parts = []
        for first, last in pairwise(cuts):
            text = escape(printable(self.side.text[first:last], keep="\n\t"))
            if first < last:
                parts += [self._inserts.get(first, "") * (first > start), self._anchors.pop(first, "")]
                parts.append(
                    (text, f'<span class="moved">{text}</span>', f"<{self._tag}>{text}</{self._tag}>")[
                        self._marks[first]
                    ]
                )
        if end == len(self.side.text):
            parts.append(self._anchors.pop(end, ""))
        page = self.side.page_at(start) if start < end else None
        return f'<td class="page">{_page_label(page)}</td><td>{"".join(parts)}</td>'


def _side_by_side(comparison: Comparison) -> Iterator[str]:
    """Rows that are the same, and not next to a change, are folded away."""
    changes = comparison.changes
    old = _Column(comparison.old, [change.old_span for change in changes], changes, "old", "del")
    new = _Column(comparison.new, [change.new_span for change in changes], changes, "new", "ins")
    edges = [(0, 0), *comparison.matches, (len(old.side.text), len(new.side.text))]
    rows = [((a, b), (c, d)) for (a, c), (b, d) in pairwise(edges) if (a, c) != (b, d)]
    changed = [old.is_changed(*ours) or new.is_changed(*theirs) for ours, theirs in rows]
    titles = "".join(f'<th class="page"></th><th>{html_text(worded(each.side.title))}</th>' for each in (old, new))
    yield f'<table class="sides heads"><tr>{titles}</tr></table>'
    for is_shown, group in groupby(range(len(rows)), lambda index: any(changed[max(0, index - 1) : index + 2])):
        lines = [f"<tr>{old.cells(*rows[index][0])}{new.cells(*rows[index][1])}</tr>" for index in group]
        table = "\n".join(['<table class="sides">', *lines, "</table>"])
        folded = html_text(tr_count("{count} passage is the same", "{count} passages are the same", len(lines)))
        yield table if is_shown else f'<details class="same"><summary>{folded}</summary>{table}</details>'
