import asyncio
import json
import os
import sys

import pymupdf
import pytest

from inspector.api import assistant
from inspector.api.assistant import AssistantTools
from inspector.api.library import Library
from inspector.model.errors import InspectorError
from tests.archive.shelving import add, contents, make_book
from tests.making import book, save


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("assistant")
    library, document = Library(root / "library"), book(1, title="Statement of Zorblat")
    document[0].insert_text((72, 400), "Witness Zorblat")
    document[0].draw_rect((70, 385, 200, 406), fill=(0, 0, 0))
    document[0].insert_image((72, 450, 372, 700), pixmap=chart())
    add(library, save(document, root / "R2.pdf"))
    add(library, make_book(root / "R1_Books.pdf"))
    locked = make_book(root / "R3_Locked.pdf", 3, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame9")
    add(library, locked, ("sesame9",), allow_clear_text=True)
    return library.folder


def chart():
    page = pymupdf.open().new_page(width=300, height=250)
    for bar in range(6):
        page.draw_rect((20 + 45 * bar, 200 - 30 * bar, 50 + 45 * bar, 240), fill=(bar / 6, 0.3, 0.6))
    return page.get_pixmap()


def test_the_sdks_own_client_reads_the_library_and_changes_nothing(folder):
    mcp = pytest.importorskip("mcp")
    arguments = ["-m", "inspector", "mcp", "--library", str(folder)]
    [figure] = (folder / "R2/figures").iterdir()
    calls = [
        ("list_books", {}),
        ("search", {"query": "What is the bindery?"}),
        ("read_pages", {"doc_id": "R2", "first": 1}),
        ("read_chapter", {"doc_id": "R1", "number": 2}),
        ("health_report", {"doc_id": "R2"}),
        ("cite", {"doc_id": "R1", "style": "ris"}),
        ("get_figure", {"doc_id": "R2", "name": f"figures/{figure.name}"}),
        ("get_figure", {"doc_id": "R2", "name": "../raw/R2_Statement_of.pdf"}),
        ("read_pages", {"doc_id": "../library/R1", "first": 1}),
    ]

    async def converse():
        async with mcp.Client(
            mcp.StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return [await client.call_tool(name, given) for name, given in calls]

    before, results = contents(folder), asyncio.run(converse())
    assert [result.is_error for result in results] == [False] * 7 + [True] * 2 and contents(folder) == before
    books, found, pages, chapter, health = (json.loads(result.content[0].text) for result in results[:5])
    assert [each["doc_id"] for each in books["books"]] == ["R1", "R2"] and "R3" in books["withheld"]
    assert [(hit["doc_id"], hit["page"]) for hit in found["hits"]] == [("R1", 6)]
    assert figure.name in pages["pages"][0]["text"] and chapter["text"].startswith("<!-- p2 -->")
    assert health["condition"] == "concealing" and results[6].content[0].type == "image"
    assert "Zorblat" not in repr(results) and str(folder) not in repr(results)


def test_a_locked_books_text_needs_consent(folder):
    with pytest.raises(InspectorError, match="--allow-clear-text"):
        AssistantTools(folder).read_pages("R3", 1)
    assert AssistantTools(folder, allow_clear_text=True).search("bindery", "R3")["hits"]


def test_long_answers_come_in_parts(folder, monkeypatch):
    tools = AssistantTools(folder)
    whole = tools.read_chapter("R1", 2)
    monkeypatch.setattr(assistant, "LONGEST_ANSWER", 500)
    first = tools.read_chapter("R1", 2)
    second = tools.read_chapter("R1", 2, start=first["next_start"])
    assert whole["text"].startswith(first["text"]) and second["text"].startswith("<!-- p")
    assert tools.read_pages("R1", 2, 99)["next_page"] == 3


def test_a_hit_says_where_to_read_on(folder):
    tools = AssistantTools(folder)
    hit = tools.search("bindery")["hits"][0]
    passage = tools.read_chapter(hit["doc_id"], hit["chapter_number"], start=hit["start"])
    assert passage["chapter"] == hit["chapter_title"]
    assert "bindery" in passage["text"].split("\n\n")[1].lower()
