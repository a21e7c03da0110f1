import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from inspector import Block, Kind, to_markdown
from inspector.document.model import Cell

PIECES = [*"#*_`|<>[]()!&\\~-+=:.1a中 ", "<script>", "&amp;", "](x)", "```", "1. ", "<!--", "---"]
TRICKY = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip).map(str.strip)


def rendered(blocks):
    text = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(to_markdown(blocks))
    return html.fromstring(f"<div>{text}</div>")


def tags(tree):
    return [element.tag for element in tree.iterdescendants() if isinstance(element.tag, str)]


@settings(max_examples=400)
@given(TRICKY, st.integers(0, 8))
@pytest.mark.parametrize(
    ("kind", "wanted"), [(Kind.PARAGRAPH, ["p"]), (Kind.HEADING, ["h1"]), (Kind.LIST_ITEM, ["ul", "li"])]
)
def test_text_stays_text_even_around_a_page_turn(kind, wanted, text, turn):
    tree = rendered([Block(kind, text, 1, level=1, turns=[(turn, 2)] if 0 < turn < len(text) else [])])
    assert (tags(tree), tree.text_content().strip()) == (wanted, text)


@given(TRICKY, st.integers(1, 2))
def test_a_cell_stays_one_cell(text, span):
    tree = rendered([Block(Kind.TABLE, rows=[[Cell("a"), Cell("b")], [Cell(text, column_span=span)]])])
    assert tree.findall(".//td")[0].text_content().split() == text.split()


@given(TRICKY)
def test_code_stays_inside_its_fence(text):
    assert rendered([Block(Kind.CODE, f"{text}\n  {text}")]).find(".//code").text == f"{text}\n  {text}\n"


def test_anchors_stand_between_blocks_or_at_the_turn_and_never_in_code():
    blocks = [
        Block(Kind.PARAGRAPH, "跨过页面", 1, turns=[(2, 2)]),
        Block(Kind.CODE, "a\nb", 2, turns=[(2, 3)]),
        Block(Kind.PARAGRAPH, "after", 3),
    ]
    assert to_markdown(blocks) == "<!-- p1 -->\n\n跨过<!-- p2 -->页面\n\n```\na\nb\n```\n\n<!-- p3 -->\n\nafter\n"


def test_nested_lists_keep_their_depth_and_never_become_code():
    items = [(1, 9, 1), (2, 3, 1), (3, None, 1), (3, None, 2)]
    tree = rendered([Block(Kind.LIST_ITEM, "item", page, level=level, number=n) for level, n, page in items])
    assert re.sub(r"\bp ?", "", " ".join(tags(tree))) == "ol li ol li ul li ul li"
