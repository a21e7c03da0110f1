"""Plain text, with the headings, lists and code that its lines suggest."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby, pairwise

from inspector.document.clean import LINE_END
from inspector.document.model import Block, Document, Kind
from inspector.formats.readers.encodings import decode_text
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.tab_tables import tab_table
from inspector.formats.readers.text_headings import CHAPTER, PART, mark_headings, named_level, numbered_level
from inspector.formats.registry import TEXT, Bytes
from inspector.model.settings import Limits
from inspector.text.markers import TYPED_BULLET, TYPED_ITEM
from inspector.text.sentences import ends_statement
from inspector.text.unwrap import NARROWEST_WRAP, columns

UNDERLINE = re.compile(r"([=\-~*])\1{2,}\s*")
LIST_NUMBER = re.compile(r"(\d{1,3})\.?\s")
CODE_LINE = re.compile(
    r"\s*(?:[$#%] [a-z./]|>>> |#!|#include|//|/\*|[})\]]|</?\w+[ >]|[\w.\[\]]+ *[-+*:]?= *\S|[\w.]+\(.*[),]$"
    r"|(?:def|class|if|elif|else|for|while|try|except|with)\b.*:$|(?:import|return) \S+$|from \S+ import "
    r"|return .*[-+*(\[]|.*(?:[{}]|\);| \\)$|.*=.*;$)"
)

Ranked = tuple[Block, int]


def read_plain_text(data: Bytes, limits: Limits) -> Document:
    extras = Extras(limits)
    text = decode_text(data[:], extras)
    ranked: list[Ranked] = []
    for lines in _runs(LINE_END.sub("\n", text).split("\n")):
        last = ranked[-1][0] if ranked else None
        if isinstance(lines, Block):
            ranked.append((lines, 0))
        elif not _is_code(lines):
            ranked += _read_run(lines)
        elif last and last.kind is Kind.CODE:
            last.text += "\n\n" + "\n".join(lines)
        else:
            ranked.append((Block(Kind.CODE, "\n".join(lines)), 0))
    blocks = [block for block, _ in ranked]
    mark_headings(blocks, _without_lists(ranked))
    for block in blocks:
        if block.kind is Kind.CODE:
            block.text = textwrap.dedent(block.text.replace("\u00a0", " "))
    return extras.document(TEXT.name, blocks)


def _runs(lines: list[str]) -> Iterator[list[str] | Block]:
    """The lines between blank ones, and the tables whose cells are parted by tabs."""
    others: list[str] = []
    for has_tabs, group in groupby(lines, key=lambda line: "\t" in line):
        run = list(group)
        if has_tabs and not _is_code(run) and (table := tab_table(run)):
            yield from _between_blanks(others)
            yield table
            others = []
        else:
            others += run
    yield from _between_blanks(others)


def _between_blanks(lines: list[str]) -> Iterator[list[str]]:
    return (list(run) for has_text, run in groupby(lines, key=lambda line: bool(line.strip())) if has_text)


def _is_code(lines: list[str]) -> bool:
    """Prose is indented too, so most of the lines must also read like code."""
    has_indent = any(line.startswith(("  ", "\t", "\u00a0\u00a0")) for line in lines)
    return has_indent and 2 * sum(bool(CODE_LINE.match(line[:200])) for line in lines) > len(lines) - (len(lines) > 1)


def _read_run(lines: list[str]) -> Iterator[Ranked]:
    """Lines with no blank one between them. A novel may be all one run."""
    if lines[1:] and (rule := UNDERLINE.fullmatch(lines[1])) and _fits(lines[0], lines[1]):
        yield Block(Kind.PARAGRAPH, lines[0].strip()), PART if rule[1] in "=*" else CHAPTER
        lines = lines[2:]
    elif (
        len(lines) <= 2
        and (rank := numbered_level("\n".join(lines)))
        and not TYPED_ITEM.match("".join(lines[1:]).strip())
    ):
        yield Block(Kind.PARAGRAPH, "\n".join(lines)), rank
        return
    start = 0
    for index, line in enumerate(lines):
        if (rank := named_level(line)) and (index == start or _ends_paragraph(lines[index - 1])):
            yield from _paragraphs(lines[start:index])
            yield Block(Kind.PARAGRAPH, line.strip()), rank
            start = index + 1
    yield from _paragraphs(lines[start:])


def _fits(title: str, underline: str) -> bool:
    """A much longer line of strokes is a table's border."""
    return len(title.strip()) // 2 <= len(underline.strip()) <= 2 * columns(title.strip()) and "  " not in title.strip()


def _ends_paragraph(line: str) -> bool:
    return columns(line) < NARROWEST_WRAP or ends_statement(line)


def _paragraphs(lines: list[str]) -> Iterator[Ranked]:
    """Each bullet opens an item, which runs on for as long as its lines are indented."""
    groups: list[tuple[int, list[str]]] = []  # an item's depth, or 0, and its lines
    indents: list[int] = []
    for line in lines:
        if bullet := TYPED_BULLET.match(line):
            indents = [indent for indent in indents if indent < len(bullet[1])] + [len(bullet[1])]
            groups.append((len(indents), [line[bullet.end() :]]))
        elif groups and (not indents or line[: indents[-1] + 1].isspace() or line[:1].islower()):
            groups[-1][1].append(line)
        else:
            indents = []
            groups.append((0, [line]))
    for depth, group in groups:
        yield Block(Kind.LIST_ITEM if depth else Kind.PARAGRAPH, "\n".join(group), level=depth), 0


def _without_lists(ranked: list[Ranked]) -> list[int]:
    """Numbers that follow each other with nothing between them are a list's, though text follows the last."""
    ranks = [rank for _, rank in ranked]
    numbers = [int(item[1]) if (item := LIST_NUMBER.match(block.text)) else None for block, _ in ranked]
    for index, (number, following) in enumerate(pairwise(numbers)):
        if number is not None and following == number + 1:
            ranks[index] = ranks[index + 1] = 0
    return ranks
