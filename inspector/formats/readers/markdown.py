"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from inspector.document.masking import mask_reading
from inspector.document.model import Document
from inspector.formats.readers.encodings import decode_text
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.blocks import blocks_of
from inspector.formats.readers.html.parse import parse_visible
from inspector.formats.readers.html.tags import TEX_SOURCE
from inspector.formats.readers.markup import too_deep
from inspector.formats.readers.math.tex import BETWEEN_DOLLARS, is_formula
from inspector.formats.registry import MARKDOWN, Bytes
from inspector.model.settings import Limits
from inspector.text.unwrap import starts_afresh

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n\s*(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# `List<String>` and `<your name>` are the author's words, though CommonMark takes them for tags.
HTML_TAG = re.compile(
    r"<(?:[!?]|/?(?:a|abbr|b|br|center|code|del|details|div|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|math|m[inos]|mrow|mfrac|msqrt|mroot|msu[bp]|msubsup|mtext"
    r"|input|strike|ol|p|pre|s|script"
    r"|small|span|strong|style|sub|summary|sup|table|tbody|td|th|thead|tr|tt|u|ul)[\s/>])"
)
MATH = re.compile(rf"\$\$([^$]+)\$\$|{BETWEEN_DOLLARS}")
TASK = re.compile(r"(<li>\s*(?:<p>)?)\[([ xX])\](?= )")


def read_markdown(data: Bytes, limits: Limits) -> Document:
    extras = Extras(limits)
    text = re.sub("\r\n?", "\n", decode_text(data[:], extras).replace("\0", ""))
    front = FRONT_MATTER.match(text)
    parser = _parser(limits)
    tokens = parser.parse(text[front.end() :] if front else text, found := {})  # type: ignore[var-annotated]
    if any(token.level >= limits.nesting for token in tokens):  # the parser would drop what lies deeper
        raise too_deep(limits)
    source = TASK.sub(_tick, parser.renderer.render(tokens, parser.options, found))
    blocks = blocks_of(parse_visible(f"<body>{source}", extras), extras.pictures)
    fields = front[1] if front else ""
    document = extras.document(MARKDOWN.name, blocks, _field(fields, "title"), _field(fields, "author"))
    return mask_reading(document, extras.hidden)


def _parser(limits: Limits) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.nesting + 1}).enable(["table", "strikethrough"])
    footnote_plugin(parser, inline=False, move_to_end=False, always_match_refs=True)
    parser.inline.ruler.before("escape", "math", _math)
    parser.block.ruler.before("fence", "math", _math_block, {"alt": ["paragraph", "list", "blockquote"]})
    parser.add_render_rule("math", _formula)
    parser.add_render_rule("softbreak", _soft_break)
    parser.add_render_rule("html_inline", _inline_html)
    parser.add_render_rule("footnote_ref", _note_reference)
    parser.add_render_rule("footnote_reference_open", _note_start)
    parser.add_render_rule("footnote_reference_close", lambda *_: "</div>")
    return parser


def _math(state: StateInline, silent: bool) -> bool:
    found = MATH.match(state.src, state.pos, state.posMax)
    if not found or (found[2] and not is_formula(found[2])):
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content, token.block = found[1] or found[2], bool(found[1])
    state.pos = found.end()
    return True


def _math_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A display on lines of its own, whose lines may look like a list's or a heading's underline."""

    def text(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()

    if not text(line).startswith("$$") or text(line).count("$$") > 1:
        return False
    last = next((n for n in range(line + 1, end) if "$$" in text(n) or not text(n)), line)
    if last == line or not text(last).endswith("$$"):
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content, state.line = "\n".join(map(text, range(line, last + 1)))[2:-2], last + 1
    return True


def _formula(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    display = "block" if tokens[index].block else "inline"
    return f'<{TEX_SOURCE} display="{display}">{escape(tokens[index].content)}</{TEX_SOURCE}>'


def _note_reference(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    label = escape(tokens[index].meta["label"])
    return f'<a role="doc-noteref" href="#note-{label}">[{label}]</a>'


def _note_start(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    label = escape(tokens[index].meta["label"])
    tokens[index + 1].hidden = tokens[index + 1].type == "paragraph_open"  # the label opens its text
    return f'<div id="note-{label}">[{label}] '


def _tick(task: re.Match[str]) -> str:
    return task[1] + ("☐" if task[2] == " " else "☑")


def _field(front_matter: str, name: str) -> str:
    line = re.search(rf"^{name}:(.*)", front_matter, re.MULTILINE)
    return line[1].strip(" \"'") if line else ""


def _soft_break(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    following = "".join([token.content for token in tokens[index + 1 : index + 6]])
    return "<br>" if starts_afresh(following) else "\n"


def _inline_html(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    source = tokens[index].content
    return source if HTML_TAG.match(source) else source.replace("<", "&lt;")
