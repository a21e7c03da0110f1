import re

from hypothesis import given
from hypothesis import strategies as st

from inspector.document.chunks import cut_chunks
from inspector.document.model import Block, Cell, Kind
from tests.making import prose

HEADER = [Cell("Φ"), Cell("Ψ")]
CHINESE = "这本书是为了拆开来看而写的，里面有两种语言。"

sentences = st.builds(prose, st.integers(0, 99), st.integers(1, 40)) | st.integers(1, 90).map(CHINESE.__mul__)
awkward = st.builds(str.__mul__, st.text("ab 字*<|`.。&", min_size=1, max_size=9), st.integers(1, 400)).filter(
    str.strip
)
texts = sentences | awkward
rows = st.lists(st.builds(Cell, st.text("ab |<", max_size=40) | texts, st.integers(1, 2)), min_size=2, max_size=2)
any_block = st.one_of(
    st.builds(Block, st.sampled_from([Kind.PARAGRAPH, Kind.FOOTNOTE]), texts),
    st.builds(Block, st.sampled_from([Kind.HEADING, Kind.LIST_ITEM]), texts, level=st.integers(1, 3)),
    st.builds(Block, st.just(Kind.CODE), st.lists(texts, min_size=1, max_size=3).map("\n  ".join)),
    st.builds(Block, st.just(Kind.TABLE), rows=st.lists(rows, min_size=1, max_size=9).map([HEADER].__add__)),
)


def letters(blocks):
    return re.sub(r"[\sΦΨ]", "", "".join(block.plain_text for block in blocks))


def paginate(blocks):
    page = 1
    for block in blocks:
        block.page = page
        if len(block.text) > 500:
            page += 1
            block.turns = [(250, page)]
    return blocks


@given(st.lists(any_block, min_size=1, max_size=8).map(paginate), st.sampled_from([200, 800]))
def test_chunks_hold_the_whole_text_once_and_are_never_too_long(blocks, size):
    chunks = cut_chunks(blocks, "Title", size)
    assert letters(block for chunk in chunks for block in chunk.blocks) == letters(blocks)
    assert max(len(chunk.text) for chunk in chunks) <= 1.25 * size


@given(st.lists(st.builds(Block, st.just(Kind.PARAGRAPH), sentences), min_size=1, max_size=20).map(paginate))
def test_prose_is_cut_at_sentences_and_within_the_bounds(blocks):
    chunks = cut_chunks(blocks, "Title", 800)
    assert all(chunk.text.rstrip()[-1] in ".。" for chunk in chunks)
    assert sum(len(chunk.text) < 600 for chunk in chunks) <= (1 if len(chunks) > 4 else 2)


def test_paragraphs_that_fit_stay_whole():
    blocks = [Block(Kind.PARAGRAPH, prose(seed, 7)) for seed in range(8)]
    assert [chunk.blocks for chunk in cut_chunks(blocks, "Title", 800)] == [blocks[i : i + 2] for i in (0, 2, 4, 6)]


def test_a_heading_stays_with_its_text_and_names_the_section():
    blocks = [Block(Kind.HEADING, "Chapter 1 Paper", level=1)]
    for title, level in ("Rags", 2), ("Linen", 3), ("Wood", 2):
        blocks += [Block(Kind.HEADING, title, level=level), Block(Kind.PARAGRAPH, prose(level, 13))]
    chunks = cut_chunks(blocks, "Paper", 800)
    assert [chunk.section for chunk in chunks] == ["Paper > Rags", "Paper > Rags > Linen", "Paper > Wood"]
    assert all(chunk.blocks[-1].kind is Kind.PARAGRAPH for chunk in chunks)


def test_a_split_table_repeats_its_header_and_cites_its_own_pages():
    table = Block(Kind.TABLE, page=4, rows=[HEADER] + [[Cell(str(n)), Cell(prose(n, 1))] for n in range(60)])
    table.turns = [(30, 5)]
    chunks = cut_chunks([table], "Title", 800)
    assert len(chunks) > 3 and all("| Φ | Ψ |\n| --- | --- |\n" in chunk.text for chunk in chunks)
    assert (chunks[0].end_page, chunks[-1].start_page) == (4, 5)


def test_the_parts_of_a_wide_table_are_full():
    rows = [[Cell(prose(n, 2)), *[Cell("1,234")] * 13] for n in range(30)]
    rows[9] = [Cell("Receipts", column_span=14)]
    chunks = cut_chunks([Block(Kind.TABLE, page=1, rows=[[Cell("2013")] * 14, *rows])], "Title", 800)
    assert all(600 <= len(chunk.text) <= 1000 and "<table>" not in chunk.text for chunk in chunks)


def test_each_part_of_a_long_paragraph_cites_its_own_pages():
    first, second = CHINESE * 50, CHINESE.replace("书", "册") * 50
    for chunk in cut_chunks([Block(Kind.PARAGRAPH, first + second, 7, turns=[(len(first), 8)])], "Title", 800):
        assert (chunk.start_page == 7, chunk.end_page == 8) == ("书" in chunk.text, "册" in chunk.text)


def test_each_page_of_a_table_or_of_code_has_its_anchor():
    table = Block(Kind.TABLE, page=4, rows=[HEADER, [Cell("a"), Cell("b")], [Cell("c"), Cell("d")]], turns=[(2, 5)])
    code = Block(Kind.CODE, "if a:\n    b()", 5, turns=[(6, 6)])
    [chunk] = cut_chunks([table, code], "Title", 800)
    header = "| Φ | Ψ |\n| --- | --- |"
    assert chunk.text.rstrip().split("\n\n") == [
        *("<!-- p4 -->", f"{header}\n| a | b |", "<!-- p5 -->", f"{header}\n| c | d |"),
        *("```\nif a:\n```", "<!-- p6 -->", "```\n    b()\n```"),
    ]
