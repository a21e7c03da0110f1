"""Tells the line breaks that only wrapped a paragraph from those that its author meant."""

import re
from itertools import pairwise

from inspector.text.join_lines import join_lines
from inspector.text.markers import TYPED_ITEM
from inspector.text.sentences import ends_statement

# 甲方：… or Signed by: …
LABEL = re.compile(r"[^\s，。；、！？：“”]{1,12}：|[\u4e00-\u9fff（）() ]{1,12}:|[A-Z][\w-]*(?: [\w-]+){0,2}:(?:\s|$)")
DRAWN = re.compile(r"[|\u2500-\u257f]|[-+=:\s]+$")
FIRST_WORD = re.compile(r"[!-~]*")
# Ragged edges leave a wrapped line short of the widest, but seldom by a quarter.
FULL_SHARE = 0.75
# Columns. Nobody wraps narrower, so shorter lines are a list, an address or a form, unless a sentence runs through.
NARROWEST_WRAP = 40
FEWEST_WORDS_IN_A_WRAPPED_LINE = 5


def unwrap(text: str) -> str:
    """One line for each paragraph."""
    if "\n" not in text:
        return text
    return "\n\n".join([_unwrap_run(run.split("\n")) for run in re.split(r"\n\s*\n", text)])


def starts_afresh(line: str) -> bool:
    """Whether it opens with a label or an item's mark, and so continues no line before it."""
    return bool(LABEL.match(line) or TYPED_ITEM.match(line))


def columns(line: str) -> int:
    """Its width in a fixed-pitch font, near enough: what takes three bytes takes two columns."""
    return (len(line) + len(line.encode(errors="replace"))) // 2 if max(line, default="") >= "\u2e80" else len(line)


def _unwrap_run(lines: list[str]) -> str:
    widest = max(columns(line.rstrip()) for line in lines)
    holds_sentence = any(ends_statement(line) for line in lines)
    pairs = list(pairwise(lines))
    may_join = [_may_join(line, following, widest, holds_sentence) for line, following in pairs]
    ends_sentence = [ends_statement(line) for line, _ in pairs]
    # Where no sentence is cut by a line's end, the text has a paragraph on each line.
    is_wrapped = widest >= NARROWEST_WRAP and any(
        may and not ends for may, ends in zip(may_join, ends_sentence, strict=True)
    )
    paragraphs = [[lines[0]]]
    for line, may, ends in zip(lines[1:], may_join, ends_sentence, strict=True):
        if may and (is_wrapped or not ends):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return "\n".join([join_lines(paragraph) if paragraph[1:] else paragraph[0] for paragraph in paragraphs])


def _may_join(line: str, following: str, widest: int, holds_sentence: bool) -> bool:
    before, after = line.strip(), following.strip()
    if not before or not after or DRAWN.match(before) or DRAWN.match(after) or TYPED_ITEM.match(after):
        return False
    width = columns(line.rstrip())
    if LABEL.match(after) and (LABEL.match(before) or width < NARROWEST_WRAP or not _is_clause(after)):
        return False
    if ends_statement(before):
        is_indented = _indent(following) > _indent(line) and not TYPED_ITEM.match(before)
        return not is_indented and _width_with_next_word(width, after) >= widest - 2
    if holds_sentence and (after[0].islower() or before[-1] in "，、"):
        return True
    if width < NARROWEST_WRAP and (starts_afresh(before) or not holds_sentence or _is_title(before, after)):
        return False
    return _width_with_next_word(width, after) >= FULL_SHARE * widest


def _is_title(before: str, after: str) -> bool:
    return after[0].isupper() and before.count(" ") < FEWEST_WORDS_IN_A_WRAPPED_LINE - 1


def _is_clause(line: str) -> bool:
    """The end of a wrapped sentence that introduces something, such as 如下：, has nothing after its colon."""
    return line.endswith(("：", ":"))


def _width_with_next_word(width: int, after: str) -> int:
    word = FIRST_WORD.match(after)
    return width + (word.end() + 1 if word and word.end() else 2)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
