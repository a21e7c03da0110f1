import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.api.library import Library
from inspector.api.search import search
from inspector.archive.search.index_file import INDEX_FILE
from inspector.archive.search.passages import hit_in, passages_of
from inspector.archive.search.query import parse_query
from inspector.archive.search.tokens import fold
from inspector.document.model import Block, Document, Kind
from inspector.model.errors import UsageError
from inspector.model.outline import Outline
from tests.making import book, save

NOTES = """# 系統

## 核心

作業系統的內核用C++寫成，不用 C# 。著名的Café很安静。

# Winter

The winter diary of the harbour, and a diary of winter.

## Twice

内核 内核

合 同 书
"""


def add(root, name, text):
    (root.parent / name).write_text(text, "utf-8")
    Library(root).add(root.parent / name)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    root = tmp_path_factory.mktemp("search") / "library"
    add(root, "[N1] notes.md", NOTES)
    document = book(3)
    document[2].insert_text((72, 400), "A lighthouse stands by the harbour, written in C.")
    document.insert_page(1)
    document[1].insert_image(document[1].rect, pixmap=document[0].get_pixmap(dpi=100))
    Library(root).add(save(document, root.parent / "[P2] book.pdf"), ocr=False)
    return root


@pytest.fixture
def library(shared, tmp_path):
    return shutil.copytree(shared, tmp_path / "book_library")


def marked(query, root, **options):
    return [[hit.snippet[start:end] for start, end in hit.matches] for hit in search(query, root, **options).hits]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("内核", [["内核", "内核"], ["內核"]]),
        ("写", [["寫"]]),
        ("成", [["成"]]),
        ("作业系统 著名", [["作業系統", "著名"]]),
        ("核用c++写", [["核用C++寫"]]),
        ("合同书", [["合 同 书"]]),
        ('"作业 系统"', [["作業系統"]]),
        ("c++", [["C++"]]),
        ("Ｃ#", [["C#"]]),
        ("c", [["C"]]),
        ("CAFE", [["Café"]]),
        ("“diary of winter”", [["diary of winter"]]),
        ('"harbour winter"', []),
        ("lighth*", [["lighthouse"]]),
        ("lighthouse OR NEAR(", [["lighthouse"]]),
        ("系核", []),
    ],
)
def test_queries(shared, query, expected):
    assert marked(query, shared) == expected


@given(st.text("内核a\"'*+-:^() \0“", max_size=12))
def test_no_query_is_a_syntax_error(shared, query):
    assert all(hit.matches for hit in search(f"{query} 核", shared).hits)


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)


def test_a_hit_cites_its_page_or_else_its_section(shared):
    [page], [section] = search("lighthouse", shared).hits, search("c++", shared).hits
    assert (page.doc_id, page.edition, page.page) == ("P2", "", 4)
    assert (section.page, section.chapter_title, section.section) == (None, "系統", "核心")
    assert (shared / "N1/chapters" / section.chapter).is_file()


def test_the_page_is_that_of_the_match_itself(shared):
    blocks = [Block(Kind.PARAGRAPH, "begins here and ends there", page=7, turns=[(16, 8)])]
    document = Document("a", "pdf", blocks, outline=Outline(printed_pages={8: "iv"}))
    [passage] = passages_of("P2", Library(shared).book("P2").editions[0], document)
    hits = [hit_in(passage, parse_query(word).terms, 0) for word in ("and", "ends")]
    assert [(hit.page, hit.printed_page) for hit in hits] == [(7, None), (8, "iv")]


def test_the_filter_and_the_unsearchable_pages(shared):
    assert [(gap.doc_id, gap.pages) for gap in search("harbour", shared).unsearchable] == [("P2", [2])]
    results = search("harbour", shared, doc_ids="n1")
    assert ([hit.doc_id for hit in results.hits], results.unsearchable) == (["N1"], [])


def test_the_index_follows_the_tree(library):
    assert not marked("lantern", library)
    add(library, "[T3] more.txt", "A lantern.")
    shutil.rmtree(library / "P2")
    assert (marked("lantern", library), marked("lighthouse", library)) == ([["lantern"]], [])
    assert b"A lighthouse" not in (library / INDEX_FILE).read_bytes()


def test_a_lost_or_damaged_index_is_rebuilt(library):
    expected = search("内核", library)
    (library / INDEX_FILE).write_bytes(b"rubbish" * 1000)
    assert search("内核", library) == expected
    (library / INDEX_FILE).unlink()
    assert search("内核", library) == expected


def test_a_damaged_book_is_named_and_the_others_searched(library):
    (library / "P2/meta/P2_manifest.json").write_text("{")
    results = search("harbour", library)
    assert [hit.doc_id for hit in results.hits] == ["N1"]
    assert "damaged" in results.unsearchable[0].problem


@pytest.mark.parametrize(("query", "folder", "doc_ids"), [("?!", ".", ()), ("a", "nowhere", ()), ("a", ".", ["X9"])])
def test_what_cannot_be_searched_is_refused(shared, query, folder, doc_ids):
    with pytest.raises(UsageError):
        search(query, shared / folder, doc_ids=doc_ids)


def test_the_command(cli, library):
    result = cli("search", "lighthouse", "--json")
    assert json.loads(result.stdout)["page"] == 4
    assert "unsearchable" in result.stderr
    assert "«內核»" in cli("search", "内核").stdout


def test_a_removed_book_leaves_no_word_in_the_index(library):
    assert marked("lighthouse", library)
    Library(library).remove("P2")
    assert b"ighthouse" not in (library / INDEX_FILE).read_bytes()
    assert marked("diary", library)


MANUAL = """# Manual

## Contents of the cellar

How do I know? I cannot store a thing: the ropes and all else do rot, and I say how.

## Storing ropes

Coil each rope, and keep it dry.

## Knots

A knot weakens the line. Many lines were knotted, and many a rope too.

## 实体对齐

实体对齐用于消除不同来源的冲突。

## 其他

每个实体都有名称。表格的各列应当对齐。
"""


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    add(root := tmp_path_factory.mktemp("manual") / "library", "[M1] Manual.md", MANUAL)
    return root


@pytest.mark.parametrize(
    ("query", "sections", "is_partial"),
    [
        ("How do I store ropes?", ["Storing ropes", "Contents of the cellar", "Knots"], True),
        ("什么是实体对齐", ["实体对齐", "其他"], True),
        ("什麼是實體對齊？", ["实体对齐", "其他"], True),
        ("How do I know?", ["Contents of the cellar"], False),
        ("coiled rope", ["Storing ropes"], False),
        ('"coiled" rope', [], False),
        ('"dry" rope zebra', ["Storing ropes"], True),
        ("what is it?", [], False),
    ],
)
def test_questions_and_inflections(manual, query, sections, is_partial):
    results = search(query, manual)
    assert ([hit.section for hit in results.hits], results.is_partial) == (sections, is_partial)
    assert all(hit.matches for hit in results.hits)


def test_partial_matches_are_announced_and_can_be_refused(cli, manual):
    assert "partial match" in cli("search", "coil zebra", "--library", manual).stderr
    assert not search("coil zebra", manual, partial=False).hits


def test_the_best_hit_is_found_however_late_it_was_indexed(library, monkeypatch):
    add(library, "[Z9] last.md", "# Log\n\n" + "## Day\n\nA tide came.\n\n" * 200 + "## Tides\n\nThe tide is a tide.\n")
    assert search("tide", library, limit=1).hits[0].section == "Tides"
    monkeypatch.setattr("inspector.archive.search.finder.MOST_CANDIDATES", 5)
    assert search("why is the tide in a lighthouse?", library, limit=1).hits[0].doc_id == "P2"
