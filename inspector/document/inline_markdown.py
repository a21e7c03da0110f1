"""One block's or cell's text with its marks, as Markdown or as HTML."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from inspector.document.edit import tidy_marks
from inspector.document.model import Mark, MarkKind

# Only where it would mean something, so that `snake_case`, `[1]` and `a < b` stay readable.
INLINE_MARKUP = r"[\\`*|$~]|_(?:(?![^\W_])|(?<![^\W_]_))|<(?![\s=])|&(?=#?\w+;)|\((?<=\]\()"
MARKUP = re.compile(INLINE_MARKUP + r"|\[(?=[\[^])")
MARKUP_OR_BRACKET = re.compile(INLINE_MARKUP + r"|[\[\]]")
SAFE_LINK = re.compile(r"https?://[^\s/]|mailto:\S", re.IGNORECASE)
TAGS = {
    MarkKind.STRUCK_OUT: "del",
    MarkKind.STRONG: "strong",
    MarkKind.EMPHASIS: "em",
    MarkKind.SUPERSCRIPT: "sup",
    MarkKind.SUBSCRIPT: "sub",
    MarkKind.CODE: "code",
}
DELIMITERS = {MarkKind.STRUCK_OUT: "~~", MarkKind.STRONG: "**", MarkKind.EMPHASIS: "*"}
LINKS = (MarkKind.LINK, MarkKind.NOTE_REFERENCE)
DEPTHS = {kind: depth for depth, kind in enumerate(MarkKind)}
# Beside these, a delimiter opens or closes whatever stands on its other side, in every version of CommonMark.
NEUTRAL = frozenset(["", *" \"'(),.:;?![]/-“”‘’，。、；：？！（）《》"])


def anchor(page: int) -> str:
    return f"<!-- p{page} -->"


def note_target(note_id: str) -> str:
    return f'<a id="note-{quote(note_id)}"></a>'


def escape_inline(text: str, in_brackets: bool = False) -> str:
    return (MARKUP_OR_BRACKET if in_brackets else MARKUP).sub(_backslashed, text).replace("\n", " ").replace("\r", " ")


def inline_markdown(
    text: str, marks: tuple[Mark, ...], turns: Sequence[tuple[int, int]] = (), is_cell: bool = False
) -> str:
    if not marks and not turns:
        return escape_inline(text if is_cell else text.strip())
    # An anchor that opened the line would make it all HTML.
    turns = [turn for turn in turns if text[: turn[0]].strip()]
    return _Writer(text, marks, turns, is_cell=is_cell).write().strip()


def inline_html(text: str, marks: tuple[Mark, ...]) -> str:
    return _Writer(text, marks, [], is_html=True).write() if marks else html.escape(text, quote=False)


def markup_size(text: str, marks: tuple[Mark, ...]) -> int:
    """At most how long the text is as Markdown, whatever stands beside it."""
    return len(_Writer(text, marks, [], has_delimiters=False).write().strip()) + text.endswith("!")


class _Writer:
    """Goes down through the kinds of mark, cutting the inner ones at the edges of the outer."""

    def __init__(
        self,
        text: str,
        marks: tuple[Mark, ...],
        turns: list[tuple[int, int]],
        is_cell: bool = False,
        is_html: bool = False,
        has_delimiters: bool = True,
    ) -> None:
        self._text, self._is_cell, self._is_html = text, is_cell, is_html
        self._has_delimiters = has_delimiters and not is_html
        marks = tuple(mark for mark in marks if mark.kind is not MarkKind.LINK or SAFE_LINK.match(mark.value))
        marks = tuple(mark for mark in marks if mark.kind is not MarkKind.DRAWN_SIGN)  # its word says it all
        self._marks = _around_formulas(tidy_marks(text, marks))
        self._turns = turns[::-1]  # still to be written, the next one last
        self._has_links = any(mark.kind in LINKS for mark in marks)

    def write(self) -> str:
        return self._range(0, len(self._text), self._marks, ()) + self._anchors(len(self._text) + 1)

    def _range(self, start: int, end: int, marks: list[Mark], enclosing: tuple[MarkKind, ...]) -> str:
        parts: list[str] = []
        for first, last, mark, inner in _outermost(start, end, marks):
            if mark is None:
                parts.append(self._plain(first, last))
                continue
            if not enclosing:
                parts.append(self._anchors(first + 1))
            before = next((part[-1] for part in reversed(parts) if part), "")
            if before == "!" and mark.kind in LINKS and not self._is_html:  # or the link would be a picture
                parts = ["".join(parts)[:-1] + "\\!"]
            after = self._text[last : min(last + 1, end)]
            is_whole = (first, last) == (start, end)
            parts.append(self._marked(mark, inner, enclosing, before, after, is_whole))
        return "".join(parts)

    def _marked(
        self, mark: Mark, inner: list[Mark], enclosing: tuple[MarkKind, ...], before: str, after: str, is_whole: bool
    ) -> str:
        kind = mark.kind
        if kind is MarkKind.FORMULA:
            return self._formula(mark.value, before)
        if kind is MarkKind.CODE and self._fits_backticks(mark, before):
            return f"`{self._text[mark.start : mark.end]}`"
        body = self._range(mark.start, mark.end, inner, (*enclosing, kind))
        if kind in LINKS:
            return body if set(LINKS) & set(enclosing) else self._link(mark, body)
        delimiter = DELIMITERS.get(kind) if self._has_delimiters else None
        # Runs of stars that touch are paired by rules too intricate to lean on, except in ***this***.
        is_alone = is_whole or not any(each in DELIMITERS for each in enclosing)
        opens = before in NEUTRAL or (body[0].isalnum() and before not in "*~")
        closes = after in NEUTRAL or body[-1].isalnum()
        if delimiter and is_alone and opens and closes and body.strip() == body:
            return delimiter + body + delimiter
        return f"<{TAGS[kind]}>{body}</{TAGS[kind]}>"

    def _formula(self, latex: str, before: str) -> str:
        latex = " ".join(latex.split())
        if self._is_cell:
            latex = latex.replace("\\|", "\\Vert ").replace("|", "\\vert ").strip()
        return " " * (before == "$") + f"${html.escape(latex, quote=False) if self._is_html else latex}$"

    def _fits_backticks(self, mark: Mark, before: str) -> bool:
        code = self._text[mark.start : mark.end]
        has_turn = bool(self._turns) and self._turns[-1][0] < mark.end
        is_awkward = "`" in code or "\n" in code or (self._is_cell and "|" in code) or code != code.strip()
        return self._has_delimiters and not (has_turn or is_awkward or before == "`")

    def _link(self, mark: Mark, body: str) -> str:
        is_note = mark.kind is MarkKind.NOTE_REFERENCE
        address = f"#note-{quote(mark.value)}" if is_note else quote(mark.value, safe="%/:=&?#+!,;@~")
        if self._is_html:
            return f'<a href="{html.escape(address)}">{body}</a>'
        return f"[{body}]({MARKUP.sub(lambda found: _backslashed(found) if found[0] == '&' else found[0], address)})"

    def _plain(self, start: int, end: int) -> str:
        parts: list[str] = []
        while self._turns and self._turns[-1][0] < end:
            turn = max(start, self._turns[-1][0])
            parts += self._escaped(self._text[start:turn]), anchor(self._turns.pop()[1])
            start = turn
        return "".join(parts) + self._escaped(self._text[start:end])

    def _anchors(self, before: int) -> str:
        anchors = ""
        while self._turns and self._turns[-1][0] < before:
            anchors += anchor(self._turns.pop()[1])
        return anchors

    def _escaped(self, text: str) -> str:
        return html.escape(text, quote=False) if self._is_html else escape_inline(text, self._has_links)


def _around_formulas(marks: tuple[Mark, ...]) -> list[Mark]:
    """A formula is written whole, so another mark that ends within one is cut back to its edge."""
    formulas = [mark for mark in marks if mark.kind is MarkKind.FORMULA]
    if not formulas:
        return list(marks)
    starts = [formula.start for formula in formulas]

    def outside(offset: int, is_start: bool) -> int:
        formula = formulas[bisect_left(starts, offset) - 1]
        return (formula.end if is_start else formula.start) if formula.start < offset < formula.end else offset

    cut = [Mark(outside(mark.start, True), outside(mark.end, False), mark.kind, mark.value) for mark in marks]
    return [mark for mark in cut if mark.start < mark.end]


def _outermost(start: int, end: int, marks: list[Mark]) -> Iterator[tuple[int, int, Mark | None, list[Mark]]]:
    """The range in stretches, each with the mark that encloses it, if any, and the marks inside that."""
    waiting = sorted(marks, key=lambda mark: mark.start, reverse=True)
    while waiting:
        first, reach, cluster = waiting[-1].start, waiting[-1].end, []
        while waiting and waiting[-1].start < reach:
            cluster.append(waiting.pop())
            reach = max(reach, cluster[-1].end)
        if start < first:
            yield start, first, None, []
        outer = min(cluster, key=lambda mark: (DEPTHS[mark.kind], mark.start))
        cluster.remove(outer)
        yield from _outermost(first, outer.start, _clipped(cluster, first, outer.start))
        yield outer.start, outer.end, outer, _clipped(cluster, outer.start, outer.end)
        waiting += sorted(_clipped(cluster, outer.end, reach), key=lambda mark: mark.start, reverse=True)
        start = outer.end
    if start < end:
        yield start, end, None, []


def _clipped(marks: list[Mark], start: int, end: int) -> list[Mark]:
    cut = [Mark(max(mark.start, start), min(mark.end, end), mark.kind, mark.value) for mark in marks]
    return [mark for mark in cut if mark.start < mark.end]


def _backslashed(match: re.Match[str]) -> str:
    return "\\" + match[0]
