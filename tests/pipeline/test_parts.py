import random

import pytest

from inspector.document.edit import select_pages
from inspector.model.page import Route
from inspector.pipeline.parts import NEIGHBOURS, PAGES_IN_PART, parts_to_read
from tests.making import book, extract_here, save


@pytest.mark.parametrize("seed", range(30))
def test_parts_are_in_order_and_hold_the_wanted_pages_with_their_neighbours(seed):
    pick = random.Random(seed)
    count = pick.choice([1, 9, 270, 281, 4000, pick.randrange(1, 3000)])
    wanted = pick.sample(range(1, count + 1), min(count, pick.choice([1, 3, 200])))
    parts = parts_to_read(count, wanted)
    pages = [page for part in parts for page in part]
    assert pages == sorted(set(pages)) and (pages[0], pages[-1]) == (1, count)
    assert all(0 < len(part) <= PAGES_IN_PART for part in parts)
    near = {each for page in wanted for each in range(max(1, page - NEIGHBOURS), min(count, page + NEIGHBOURS) + 1)}
    assert near <= set(pages)
    assert len(pages) == count or 2 * len(pages) <= count


def test_one_page_of_a_long_book_reads_as_in_the_whole(tmp_path):
    document = book(400)
    for page in document:
        page.insert_text((72, 40), "The Harbour Yearbook", fontname="tiro", fontsize=9)
        page.insert_text((300, 800), str(page.number + 11), fontname="tiro", fontsize=9)
    path = save(document, tmp_path / "long.pdf")
    whole, one = extract_here(path), extract_here(path, pages=(range(222, 223),))
    assert one.blocks == select_pages(whole.blocks, {222})
    assert "Yearbook" not in one.blocks[0].text
    assert one.outline.printed_pages[222] == "232"
    assert len(one.routes) == 400 and one.routes[221] is Route.TEXT and one.routes.count(Route.UNREAD) > 200


def test_a_sample_repeats_no_words_that_a_page_outside_it_may_hide(tmp_path):
    document = book(400, title="The case of Zebulon Quaife")
    document.set_toc([[1, "Opening", 1], [1, "Zebulon Quaife", 80]])
    page = document[79]
    page.insert_text((72, 500), "Zebulon Quaife", fontname="tiro", fontsize=11)
    page.draw_rect((70, 488, 160, 504), fill=(0, 0, 0))
    one = extract_here(save(document, tmp_path / "long.pdf"), pages=(range(222, 223),))
    assert "Quaife" not in repr(one)
