from inspector import Block, Kind
from inspector.document.edit import select_pages
from inspector.document.model import Cell
from tests.making import book, extract_here, save


def test_a_paragraph_is_cut_at_its_page_turns():
    block = Block(Kind.PARAGRAPH, "one two three", 1, turns=[(3, 2), (8, 3)])
    assert select_pages([block], {2, 3}) == [Block(Kind.PARAGRAPH, "two three", 2, turns=[(4, 3)])]
    assert [piece.text for piece in select_pages([block], {1, 3})] == ["one", "three"]


def test_the_later_part_of_a_table_keeps_the_header():
    rows = [[Cell(text)] for text in ("head", "a", "b")]
    [piece] = select_pages([Block(Kind.TABLE, page=1, rows=rows, turns=[(2, 2)])], {2})
    assert (piece.page, piece.rows) == (2, [rows[0], rows[2]])


def test_pages_read_as_they_do_in_the_whole_book(tmp_path):
    document = book(6)
    for page in document:
        page.insert_text((72, 40), "A Running Head", fontsize=8)
    path = save(document, tmp_path / "a.pdf")
    assert extract_here(path, pages=(range(4, 5),)).blocks == select_pages(extract_here(path).blocks, {4})
