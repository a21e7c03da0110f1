"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.token import Token

from inspector.document.model import Document, Removal
from inspector.files.text import decode
from inspector.formats.readers.html.blocks import blocks_of
from inspector.formats.readers.html.parse import parse_visible
from inspector.formats.readers.markup import too_deep
from inspector.formats.registry import MARKDOWN, Bytes
from inspector.model.settings import Limits
from inspector.text.unwrap import starts_afresh

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n\s*(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# `List<String>` and `<your name>` are the author's words, though CommonMark takes them for tags.
HTML_TAG = re.compile(
    r"<(?:[!?]|/?(?:a|abbr|b|br|center|code|del|details|div|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|pre|s|script"
    r"|small|span|strong|style|sub|summary|sup|table|tbody|td|th|thead|tr|tt|u|ul)[\s/>])"
)


def read_markdown(data: Bytes, limits: Limits) -> Document:
    text = re.sub("\r\n?", "\n", decode(data[:]).replace("\0", ""))
    front = FRONT_MATTER.match(text)
    parser = MarkdownIt("commonmark", {"maxNesting": limits.nesting + 1}).enable("table")
    parser.block.ruler.at("reference", _link_definition)
    parser.add_render_rule("softbreak", _soft_break)
    parser.add_render_rule("html_inline", _inline_html)
    tokens = parser.parse(text[front.end() :] if front else text)
    if any(token.level >= limits.nesting for token in tokens):  # the parser would drop what lies deeper
        raise too_deep(limits)
    removed: list[Removal] = []
    page = parse_visible(f"<body>{parser.renderer.render(tokens, parser.options, {})}", limits, removed)
    fields = front[1] if front else ""
    title, author = _field(fields, "title"), _field(fields, "author")
    return Document("", MARKDOWN.name, blocks_of(page), title=title, author=author, removed=removed)


def _field(front_matter: str, name: str) -> str:
    line = re.search(rf"^{name}:(.*)", front_matter, re.MULTILINE)
    return line[1].strip(" \"'") if line else ""


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """CommonMark has no footnotes, and would take `[^1]: 见前文` for one of these, which show nothing."""
    is_footnote = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
    return not is_footnote and reference(state, line, end, silent)


def _soft_break(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    following = "".join([token.content for token in tokens[index + 1 : index + 6]])
    return "<br>" if starts_afresh(following) or following.startswith("[^") else "\n"


def _inline_html(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    source = tokens[index].content
    return source if HTML_TAG.match(source) else source.replace("<", "&lt;")
