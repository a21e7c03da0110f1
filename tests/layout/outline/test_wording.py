"""The many ways in which headings, bookmarks and contents pages word one title."""

import pymupdf
import pytest

from tests.making import check_here, prose, save, write

CHAPTERS = [
    {"title": title, "n": n, "word": word, "han": han, "page": page}
    for title, n, word, han, page in [
        ("Harbours", 1, "One", "一", 1),
        ("Rivers and Canals", 2, "Two", "二", 5),
        ("The Open Sea", 3, "Three", "三", 10),
        ("Coming Home", 4, "Four", "四", 15),
    ]
]
FRONT_PAGES, PAGES = 3, 20
STARTS = [chapter["page"] + FRONT_PAGES for chapter in CHAPTERS]


def starts(tmp_path, heading="{title}", contents=(), bookmarks=()):
    document = pymupdf.open()
    for number in range(1, PAGES + 1):
        page = document.new_page()
        if number > FRONT_PAGES:
            write(page, prose(number, 12), top=200)
    for chapter, start in zip(CHAPTERS, STARTS, strict=True):
        document[start - 1].insert_text((72, 150), heading.format(**chapter), fontsize=18, fontname="china-s")
    for row, text in enumerate(contents):
        document[1].insert_text((72, 100 + 24 * row), text, fontname="helv" if text.isascii() else "china-s")
    document.set_toc([[1, title, page] for title, page in bookmarks])
    return [entry.page for entry in check_here(save(document, tmp_path / "a.pdf")).facts.outline.entries]


def lines(form):
    return [form.format(**chapter) for chapter in CHAPTERS]


@pytest.mark.parametrize(
    ("heading", "bookmark"),
    [
        ("{title}", "Chapter {word}: {title}"),
        ("Chapter {word}: {title}", "{n}. {title}"),
        ("Chapter {n}: {title}", "Chapter {n}"),
        ("{han} {title}", "{title}"),
        ("{title}", "{title} / {page}"),
    ],
)
def test_offset_bookmarks_find_headings_that_are_numbered_otherwise(tmp_path, heading, bookmark):
    bookmarks = zip(lines(bookmark), [chapter["page"] for chapter in CHAPTERS], strict=True)
    assert starts(tmp_path, heading, bookmarks=bookmarks) == STARTS


@pytest.mark.parametrize(
    "contents",
    [
        ["In This Book", *lines("{title}  {page}")],
        ["Contents", *lines("{title}, p. {page}")],
        ["Contents", *lines("{word} {title} ... {page}")],
        ["目录", *lines("{page:03} {title}")],
        ["目录", *lines("{han}、{title}……第{page}页")],
    ],
)
def test_contents_pages_of_other_styles(tmp_path, contents):
    assert starts(tmp_path, contents=contents) == STARTS


@pytest.mark.parametrize(
    "bookmarks",
    [
        [("Untitled", page) for page in range(1, PAGES + 1)],
        [(prose(page)[:30], page) for page in range(1, PAGES + 1)],
        [("first half.pdf", 1), ("second half.pdf", 11)],
    ],
)
def test_junk_bookmarks_give_way_to_the_contents_page(tmp_path, bookmarks):
    assert starts(tmp_path, contents=["Contents", *lines("{title} ... {page}")], bookmarks=bookmarks) == STARTS
