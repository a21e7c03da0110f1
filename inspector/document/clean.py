"""One ordered chain of small rules, shared by all formats. It leaves code alone, and a second run changes nothing."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from inspector.document.edit import split_block, substitute
from inspector.document.model import Block, Kind
from inspector.model.cleaning import CleaningRule, CleaningSettings
from inspector.text.unwrap import unwrap

Rule = Callable[[str], str]

LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Joiners and direction marks stay, as Persian, Hindi and emoji are spelled with them.
COLOUR_CODE = r"\x1b\[[0-9;]*m"
CONTROL = re.compile(
    COLOUR_CODE + "|\u00ad\n?|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
ODD_SPACE = re.compile("[\t\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
SPACE_RUN = re.compile("  +")
BARS = "|│┃║"
BAR = re.compile(f"[{BARS}]")
# Three strokes or more: one or two are a dash, or a cell that says "none".
BORDER = re.compile(r"(?=(?:[\s:]*+[^\s:]){3})[-+=|:\s\u2500-\u257f]+")
NEVER_FIRST_IN_PLAIN_TEXT = frozenset(["", *" -+=|:", *map(chr, range(0x2500, 0x2580))])


def drop_table_borders(text: str) -> str:
    return "\n".join([_without_border(line) for line in text.split("\n")])


def squeeze_spaces(text: str) -> str:
    return "\n".join([line.strip(" ") for line in SPACE_RUN.sub(" ", text).split("\n")])


def drop_blank_lines(text: str) -> str:
    return "\n".join([line for line in text.split("\n") if line.strip()])


RULES: dict[CleaningRule, Rule] = {
    CleaningRule.LINE_ENDS: partial(LINE_END.sub, "\n"),
    CleaningRule.CONTROL_CHARACTERS: partial(CONTROL.sub, ""),
    CleaningRule.BROKEN_LINES: unwrap,  # while indents still show where paragraphs begin
    CleaningRule.ODD_SPACES: partial(ODD_SPACE.sub, " "),
    CleaningRule.TABLE_BORDERS: drop_table_borders,
    CleaningRule.SPACE_RUNS: squeeze_spaces,
    CleaningRule.BLANK_LINES: drop_blank_lines,
}


def clean_blocks(blocks: list[Block], settings: CleaningSettings) -> list[Block]:
    rules = {name: rule for name, rule in RULES.items() if name not in settings.skip}
    keeps_blanks = CleaningRule.BLANK_LINES in settings.skip
    cleaned = []
    for block in blocks:
        if block.rows:
            cleaned.append(_clean_table(block, rules))
        elif block.kind is Kind.CODE or _is_plain(block.text):
            cleaned.append(block)
        else:
            cleaned += [piece for piece in _clean_text(block, rules) if not piece.is_empty or keeps_blanks]
    return cleaned


def split_lines(block: Block) -> Iterator[Block]:
    """Only code holds line breaks: each line of a paragraph becomes one, and any other block's lines run on."""
    if block.rows:
        rows = [[replace(cell, text=cell.text.replace("\n", " ")) for cell in row] for row in block.rows]
        yield replace(block, rows=rows)
    elif block.kind is Kind.CODE or "\n" not in block.text:
        yield block
    elif block.kind is Kind.PARAGRAPH and not block.turns:
        yield from split_block(block, "\n")
    else:
        yield replace(block, text=block.text.replace("\n", " "))


def _is_plain(text: str) -> bool:
    """True of nearly every block of a book, and far quicker to tell than running the rules."""
    return text.isprintable() and "  " not in text and text[:1] not in NEVER_FIRST_IN_PLAIN_TEXT and text[-1] != " "


def _clean_text(block: Block, rules: dict[CleaningRule, Rule]) -> Iterator[Block]:
    if block.kind is not Kind.PARAGRAPH or block.turns:
        rules = _for_one_line(rules)
    return split_lines(substitute(block, _apply(rules, block.text)))


def _clean_table(block: Block, rules: dict[CleaningRule, Rule]) -> Block:
    if all(not cell.text or _is_plain(cell.text) for row in block.rows for cell in row):
        return block
    rules = _for_one_line(rules)
    rows = [[substitute(cell, _apply(rules, cell.text)) for cell in row] for row in block.rows]
    return next(split_lines(replace(block, rows=rows)))


def _for_one_line(rules: dict[CleaningRule, Rule]) -> dict[CleaningRule, Rule]:
    """In a cell, a heading or a list item, strokes are the author's own."""
    return {name: rule for name, rule in rules.items() if name is not CleaningRule.TABLE_BORDERS}


def _apply(rules: dict[CleaningRule, Rule], text: str) -> str:
    for rule in rules.values():
        text = rule(text)
    return text


def _without_border(line: str) -> str:
    """Bars go only from a line that they enclose: elsewhere one is a pipe, or the author's separator."""
    inner = line.strip()
    if len(inner) > 1 and inner[0] in BARS and inner[-1] in BARS and inner[1].isspace():
        line = BAR.sub(" ", line)
    return "" if BORDER.fullmatch(line) else line
