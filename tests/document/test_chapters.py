import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.document.chapter_edits import chapter_changes
from inspector.document.chapters import cut_chapters
from inspector.document.model import Block, Document, Kind
from inspector.model.outline import Outline, OutlineEntry, OutlineSource
from inspector.model.record import Record
from tests.making import prose


def text(page=None, top=None):
    return Block(Kind.PARAGRAPH, prose(), page, top and (72, top, 500, top + 60))


def heading(title, level=1, page=None, top=None):
    return Block(Kind.HEADING, title, page, top and (72, top, 500, top + 20), level)


def cut(blocks, entries=(), source=OutlineSource.BOOKMARKS, chosen=None, title=""):
    outline = Outline([OutlineEntry(*entry) for entry in entries], source)
    document = Document("a", "pdf", blocks, page_count=blocks[-1].page, outline=outline, record=Record(title))
    return cut_chapters(document, chosen, "Whole", 800)


def titles(chapters):
    return [chapter.title for chapter in chapters]


def outlined(lines):
    """Each line is a title on a page of its own, indented by its depth. Those that end in ! are chapters."""
    entries = [(line.strip(" !"), len(line) - len(line.lstrip()) + 1, page) for page, line in enumerate(lines, 1)]
    return [block for title, level, page in entries for block in (heading(title, level, page), text(page))], entries


@pytest.mark.parametrize("has_bookmarks", [True, False])
@pytest.mark.parametrize(
    "lines",
    [
        ["Paper!", " Rags", " Wood", "Ink!", " Soot"],
        ["The Book!", " Paper!", "  Rags", " Ink!"],
        ["Preface!", "Part I Making!", " Paper!", " Ink!", "Part Two!", " Shelves!", "  Oak", "Index!"],
        ["第一部分 制作!", " 第一章 纸!", "  第一节 麻", "第二部分 保存!", " 第二章 架!"],
        ["I Making!", " 1 Paper!", "  1.1 Rags", " 2 Ink!", "II Keeping!", " 3 Shelves!"],
        ["Paper!", " 1 Rags", " 2 Wood", "Ink!", " 1 Soot"],
        ["Part 1 Paper!", " 1.1 Rags", "Part 2 Ink!", " 2.1 Soot"],
        ["Chapter 1 Paper!", *[" Rags"] * 20, "Chapter 2 Ink!"],
        ["Paper!", "Appendix A Tables!", *[" A.1 Sizes"] * 20],
        ["Paper!", "Appendices!", " Appendix A Sizes!", " Appendix B Mills!"],
    ],
)
def test_the_chapter_level(lines, has_bookmarks):
    blocks, entries = outlined(lines)
    chapters = cut(blocks, entries if has_bookmarks else [])
    assert titles(chapters) == [line.strip(" !") for line in lines if line.endswith("!")]
    assert chapters[0].source == ("bookmarks" if has_bookmarks else "headings")


@pytest.mark.parametrize(("title", "top"), [("Ink", None), ("Ink", 20), ("2. INK", 298), ("Other words", 298)])
def test_a_cut_in_mid_page(title, top):
    blocks = [heading("Paper", 1, 1, 80), text(1, 120), text(2, 80), heading("Ink", 1, 2, 300), text(2, 340)]
    first, second = cut(blocks, [("Paper", 1, 1), (title, 1, 2, top)])
    assert (first.blocks, second.blocks) == (blocks[:3], blocks[3:])
    assert first.end_page == second.start_page == 2


def test_a_chapter_that_opens_with_a_picture_keeps_its_page():
    blocks, entries = [text(1), text(4)], [("Paper", 1, 1), ("Ink", 1, 3)]
    chapters = cut(blocks, entries)
    assert [chapter.start_page for chapter in chapters] == [1, 3]
    assert [chapter.start_page for chapter in cut(blocks, chosen=[chapter.start for chapter in chapters])] == [1, 3]


def test_a_label_stays_with_its_title():
    blocks = [text(1), heading("Chapter 1", 2, 2), heading("Paper", 1, 2), text(2)]
    blocks += [heading("Chapter 2", 2, 3), heading("Ink", 1, 3), text(3)]
    assert titles(cut(blocks)) == ["Front matter", "Chapter 1 Paper", "Chapter 2 Ink"]
    assert [chapter.first_block for chapter in cut(blocks, [("Paper", 1, 2), ("Ink", 1, 3)])] == [0, 1, 4]


def test_plain_lines_that_name_chapters_but_not_their_list_or_a_mention():
    lines = ["目录", "第一章 纸", "第二章 墨", "", "第一章 纸", "", "第二章讲的是墨。", "", "第二章 墨", ""]
    chapters = cut([Block(Kind.PARAGRAPH, line) if line else text() for line in lines])
    assert [(c.title, c.first_block) for c in chapters] == [("正文前段", 0), ("第一章 纸", 4), ("第二章 墨", 8)]


def test_a_preface_that_the_contents_page_omits():
    blocks, entries = outlined(["Title", "Preface", "Paper", "Ink"])
    assert titles(cut(blocks, entries[2:], OutlineSource.CONTENTS_PAGE)) == ["Front matter", "Preface", "Paper", "Ink"]


def test_a_heading_that_is_repeated_page_after_page_begins_one_chapter():
    assert titles(cut(outlined(["Paper", "Paper", "Paper", "Ink"])[0])) == ["Paper", "Ink"]


def test_a_text_without_headings_is_one_chapter():
    assert titles(cut([text(), text()])) == ["Whole"]


def test_references_and_a_first_chapter_that_the_outline_omits():
    blocks, entries = outlined(["1 Paper", "2 Ink", "3 Glue", " 3.1 Hide", "References", "Appendix A Mills"])
    assert titles(cut(blocks, entries[1:4])) == ["1 Paper", "2 Ink", "3 Glue", "References", "Appendix A Mills"]


def test_each_chapters_own_references_stay_in_it():
    blocks, entries = outlined(["1 Paper", " References", "2 Ink", " References"])
    assert titles(cut(blocks, entries[::2])) == ["1 Paper", "2 Ink"]


def test_a_count_within_one_chapter_gives_no_chapters():
    lines = ["Summary", "Findings", " 1 Rags", " 2 Wood", " 3 Soot", " 4 Oil", "Advice", "Costs"]
    assert titles(cut(outlined(lines)[0])) == ["Summary", "Findings", "Advice", "Costs"]


def test_a_slide_that_is_bookmarked_by_its_number_has_its_title():
    blocks, _ = outlined(["Paper", "Ink", "Glue"])
    assert titles(cut(blocks, [("Paper", 1, 1), ("Slide Number 2", 1, 2)])) == ["Paper", "Ink"]


def test_captions_in_an_outline_begin_no_chapters():
    blocks, entries = outlined(["Paper", "Table 2: Mills", "Ink"])
    assert titles(cut(blocks, entries)) == ["Paper", "Ink"]


@pytest.mark.parametrize("changed", range(6))
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_heading_that_is_measured_anew_moves_no_numbered_chapter(changed, level):
    lines = ["1 Paper", "1.1 Rags", "2 Ink", "Soot in a jar", "3 Glue", "4 Thread"]
    levels = [level if place == changed else usual for place, usual in enumerate([2, 3, 2, 3, 2, 2])]
    blocks = [text(1)]
    for place, (title, own) in enumerate(zip(lines, levels, strict=True)):
        blocks += [heading(title, own, place + 1), text(place + 1), text(place + 2)]
    assert titles(cut(blocks))[1:] == ["1 Paper", "2 Ink", "3 Glue", "4 Thread"]


def test_a_change_of_chapters_is_told():
    old, new = cut(outlined(["Paper", "Ink", "Glue"])[0]), cut(outlined(["Paper", "Inks", " Glue", "Thread"])[0])
    assert chapter_changes(old, old) == []
    assert list(map(str, chapter_changes(old, new))) == [
        "the chapter “Ink” on page 2 becomes “Inks”",
        "“Glue” on page 3 no longer begins a chapter",
        "“Thread” on page 4 now begins a chapter",
    ]


NAMES = st.sampled_from(["Part I", "Chapter 1", "Chapter 2 Ink", "1 Paper", "2 Ink", "Notes", ""])
LEVELS, PAGES = st.integers(1, 3), st.integers(1, 6)


@given(
    st.lists(st.builds(heading, NAMES, LEVELS, PAGES) | st.builds(text, PAGES), min_size=1, max_size=20),
    st.lists(st.tuples(NAMES, LEVELS, st.none() | st.integers(1, 8)), max_size=8),
)
def test_every_block_is_in_one_chapter_and_the_starts_can_be_kept(blocks, entries):
    blocks.sort(key=lambda block: block.page)
    chapters = cut(blocks, entries)
    assert [block for chapter in chapters for block in chapter.blocks] == blocks
    assert all(chapter.blocks and chapter.title for chapter in chapters)
    again = cut(blocks, entries, chosen=[chapter.start for chapter in chapters])
    assert [(c.title, c.first_block) for c in again] == [(c.title, c.first_block) for c in chapters]


def test_a_chapter_takes_the_number_that_its_bookmark_lacks():
    blocks = [heading("第 1 章 纸", page=1), text(1), heading("第 2 章 墨与砚", page=2), text(2)]
    assert titles(cut(blocks, [("纸", 1, 1), ("墨", 1, 2)])) == ["第 1 章 纸", "墨"]


def test_a_slide_that_says_it_continues_begins_no_chapter():
    blocks, _ = outlined(["Paper", "Paper (cont.)", "Paper (Cont’d)", "Ink", "Ink (contents)", "墨", "墨（续）"])
    assert titles(cut(blocks)) == ["Paper", "Ink", "Ink (contents)", "墨"]


def test_what_stands_above_a_papers_title_is_no_chapter_of_its_own():
    sections = [block for page in (2, 3, 4) for block in (heading(f"{page - 1} Ink", 2, page), *[text(page)] * 4)]
    chapters = cut([text(1), heading("On paper", 1, 1), text(1), *sections])
    assert (titles(chapters), chapters[0].first_block) == (["On paper", "1 Ink", "2 Ink", "3 Ink"], 0)


def test_a_large_heading_at_the_end_does_not_hide_the_count():
    lines = [" Tides", "  1 Rags", "  2 Wood", "  3 Soot", "Appendices", " Appendix A Sizes"]
    assert titles(cut(outlined(lines)[0])) == [line.strip() for line in lines]


def test_the_count_sets_a_misread_contents_page_right():
    blocks, _ = outlined(["Preface", "1 Rags", " 1.1 Linen", "2 Wood", "3 Soot", "4 Oil"])
    entries = [("Preface", 1, 1), ("1 Rags", 1, 2), ("1.1 Linen", 1, 3), ("2 Wood", 1, 4), ("3 Soot", 2, 5)]
    found = titles(cut(blocks, entries, OutlineSource.CONTENTS_PAGE))
    assert found == ["Preface", "1 Rags", "2 Wood", "3 Soot", "4 Oil"]


def test_an_index_that_passed_for_contents_gives_way_to_the_headings():
    blocks = [
        block for page in (1, 2, 3) for block in (heading(f"Tide {'abc'[page - 1]}", 1, page, 50), text(page, 99))
    ]
    entries = [("anchor", 1, 1, 120), ("buoy", 1, 2, 120), ("cleat", 1, 3, 120)]
    assert titles(cut(blocks, entries, OutlineSource.CONTENTS_PAGE)) == ["Tide a", "Tide b", "Tide c"]


def test_half_of_a_wrapped_entry_takes_its_whole_heading():
    blocks, _ = outlined(["Tides", "The Keeping of Maps"])
    found = cut(blocks, [("Tides", 1, 1), ("of Maps", 1, 2)], OutlineSource.CONTENTS_PAGE)
    assert titles(found) == ["Tides", "The Keeping of Maps"]


def test_the_lines_of_the_title_are_one_chapter():
    blocks = [heading("Harbour Ltd", 1, 1), heading("Annual Report", 1, 1), text(1), heading("Ships", 1, 2), text(2)]
    assert titles(cut(blocks, title="Harbour Ltd Annual Report")) == ["Harbour Ltd Annual Report", "Ships"]


def test_a_standards_repeated_title_goes_with_its_first_clause():
    blocks = [heading("前言", 1, 2), text(2), heading("潮汐观测", 1, 3), heading("1 范围", 1, 3), text(3)]
    found = cut([text(1), *blocks], title="潮汐观测")
    assert [(each.title, each.first_block) for each in found[1:]] == [("前言", 1), ("1 范围", 3)]


def test_a_bare_appendix_heading_names_the_first_appendix():
    blocks, _ = outlined(["1 Rags", "2 Wood"])
    blocks += [heading("Appendix", 1, 3), heading("A Sizes", 1, 3), text(3)]
    assert titles(cut(blocks)) == ["1 Rags", "2 Wood", "Appendix A Sizes"]


def test_the_usual_sections_of_a_paper_stand_level():
    lines = ["Abstract", "Background", "Methods", " Samples", " Results", " Discussion", "   References"]
    assert titles(cut(outlined(lines)[0])) == [line.strip() for line in lines if line != " Samples"]


def test_one_chapter_of_a_book_is_cut_at_its_sections():
    lines = ["Chapter 4 Paper", " Rags", " Wood"]
    assert titles(cut(outlined(lines)[0])) == [line.strip() for line in lines]
