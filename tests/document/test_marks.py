import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from inspector import Block, Cell, Kind, Mark, MarkKind, to_markdown
from inspector.document.chunks import cut_chunks
from inspector.document.clean import clean_blocks
from inspector.document.edit import MarkedText, join, slice_block, substitute
from inspector.document.plain_text import to_text
from inspector.model.cleaning import CleaningSettings

TAGS = {
    MarkKind.STRONG: {"strong"},
    MarkKind.EMPHASIS: {"em"},
    MarkKind.STRUCK_OUT: {"s", "del"},
    MarkKind.CODE: {"code"},
    MarkKind.SUPERSCRIPT: {"sup"},
    MarkKind.LINK: {"a"},
}
PIECES = [*"*_`|<>[]()!&\\~$:.1ab中文，。“ ", "word", " ", "&amp;", "](x)"]


def marked(text, **words):
    return tuple(Mark(text.index(w), text.index(w) + len(w), MarkKind(kind)) for kind, w in words.items())


def words(holder):
    return [(mark.kind.value, holder.text[mark.start : mark.end]) for mark in holder.marks]


@st.composite
def marked_texts(draw):
    text = draw(st.lists(st.sampled_from(PIECES), min_size=2, max_size=10).map("".join).map(str.strip).filter(bool))
    marks = []
    for kind in draw(st.lists(st.sampled_from(list(TAGS)), max_size=4)):
        start = draw(st.integers(0, len(text) - 1))
        end = draw(st.integers(start + 1, len(text)))
        marks.append(Mark(start, end, kind, "https://example.org/a_(b)?c&copy;" * (kind is MarkKind.LINK)))
    return text, tuple(marks)


def styled_characters(element, tags=frozenset()):
    if isinstance(element.tag, str):
        tags |= {element.tag}
        yield from ((character, tags) for character in element.text or "")
        for child in element:
            yield from styled_characters(child, tags)
            yield from ((character, tags) for character in child.tail or "")


@settings(max_examples=600)
@given(marked_texts(), st.integers(0, 12))
@pytest.mark.parametrize("span", [0, 1, 2], ids=["paragraph", "pipe table", "HTML table"])
def test_every_character_keeps_its_marks_in_commonmark(span, case, turn):
    text, marks = case
    block = Block(Kind.PARAGRAPH, text, 1, marks=marks, turns=[(turn, 2)] if 0 < turn < len(text) else [])
    if span:
        block = Block(Kind.TABLE, rows=[[Cell("h"), Cell("i")], [Cell(text, 1, span, marks)]])
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(to_markdown([block]))
    element = html.fromstring(f"<div>{page}</div>").find(".//td" if span else ".//p")
    found = [
        (character, {kind for kind, names in TAGS.items() if names & tags})
        for character, tags in styled_characters(element)
        if character.strip()
    ]
    wanted = [(c, {mark.kind for mark in marks if mark.start <= i < mark.end}) for i, c in enumerate(text) if c.strip()]
    assert found == wanted


def test_stars_are_used_where_they_parse_and_tags_elsewhere():
    text = "a bold word，见“注意”事项"
    marks = marked(text, strong="bold", emphasis="“注意”", code="word")
    assert to_markdown([Block(Kind.PARAGRAPH, text, marks=marks)]) == "a **bold** `word`，见<em>“注意”</em>事项\n"


@pytest.mark.parametrize("address", ["javascript:alert(1)", "file:///etc/passwd", "data:text/html,x", "#top"])
def test_only_web_and_mail_links_are_written(address):
    assert to_markdown([Block(Kind.PARAGRAPH, "here", marks=(Mark(0, 4, MarkKind.LINK, address),))]) == "here\n"


def test_formulas_figures_and_quotes():
    blocks = [
        Block(Kind.PARAGRAPH, "$5 or x²", marks=(Mark(6, 8, MarkKind.FORMULA, "x^{2}"),)),
        Block(Kind.FORMULA, "3/4", marks=(Mark(0, 3, MarkKind.FORMULA, r"\frac{3}{4}"),)),
        Block(Kind.FIGURE, "0 10", asset="p1-1.png", description="Tides [m]"),
        Block(Kind.QUOTE, "# so"),
    ]
    assert to_markdown(blocks, "a b.assets").split("\n\n") == [
        r"\$5 or $x^{2}$",
        r"$$\frac{3}{4}$$",
        r"![Tides \[m\]](a%20b.assets/p1-1.png)",
        "> \\# so\n",
    ]
    assert to_markdown(blocks[2:3]) == to_text(blocks[2:3]) == "[Figure: Tides [m]; 0 10]\n"


def test_plain_text_keeps_the_meaning():
    text = "within thirty sixty days of 2n+1 on the 1st"
    marks = (*marked(text, struck_out="thirty", superscript="n+1", strong="days"), *marked(text, superscript="st"))
    expected = "within [struck out: thirty] sixty days of 2^(n+1) on the 1st\n"
    assert to_text([Block(Kind.PARAGRAPH, text, marks=marks)]) == expected


def test_slice_join_and_substitute_move_the_marks():
    text = "one two three four"
    block = Block(Kind.PARAGRAPH, text, 1, marks=marked(text, strong="two three", code="four"), turns=[(8, 2)])
    assert words(slice_block(block, 7, 18)) == [("strong", "three"), ("code", "four")]
    changed = substitute(block, "first, one two  three four!")
    assert words(changed) == [("strong", "two  three"), ("code", "four")]
    assert changed.text[changed.turns[0][0] :].split() == ["three", "four!"]
    bold = [MarkedText(word).marked(MarkKind.STRONG) for word in ("b", "c")]
    assert words(join([MarkedText("a"), *bold], " ")) == [("strong", "b c")]


def test_cleaning_moves_the_marks():
    text = "  soft\u00adware   is\u200b free "
    block = Block(Kind.PARAGRAPH, text, marks=marked(text, strong="soft\u00adware", emphasis="free"))
    [cleaned] = clean_blocks([block], CleaningSettings())
    assert words(cleaned) == [("strong", "software"), ("emphasis", "free")]


def test_a_chunk_counts_markup_and_never_cuts_a_formula():
    formula = MarkedText("a, b. C + d").marked(MarkKind.FORMULA, r"\alpha, b. C + d")
    link = MarkedText("see this").marked(MarkKind.LINK, "https://example.org/a/long/address")
    text, marks = join([formula, MarkedText("and"), link] * 60, " ")
    chunks = cut_chunks([Block(Kind.PARAGRAPH, text, 1, marks=marks)], "Title", 200)
    assert max(len(chunk.text) for chunk in chunks) <= 250
    assert sum(chunk.text.count(r"$\alpha, b. C + d$") for chunk in chunks) == 60
