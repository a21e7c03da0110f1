"""Marks, formulas, figures, readers' notes and evidence, as the document screen shows them."""

import io
from pathlib import Path

import pytest
from PIL import Image

from inspector.api.workbench.open_document import OpenDocument
from inspector.api.workbench.pages import MARK_COLOUR
from inspector.document.model import Asset, Block, Comment, CommentKind, Document, Kind, Mark, MarkKind
from inspector.model.messages import Message
from inspector.model.page import Route
from inspector.tui.document.block_text import blocks_text
from tests.making import book, save
from tests.tui.driving import app_on, document_of


def colours_shown(person):
    png = person.app.screen.tab.picture.png
    return {f"#{bytes(rgb).hex()}" for _, rgb in Image.open(io.BytesIO(png)).getcolors(1 << 24)} if png else set()


@pytest.mark.parametrize(
    ("mark", "shown", "style"),
    [
        (Mark(2, 4, MarkKind.STRONG), "a bc [d]", "bold"),
        (Mark(2, 4, MarkKind.STRUCK_OUT), "a [struck out: bc] [d]", "strike"),
        (Mark(2, 4, MarkKind.LINK, "https://example.org"), "a bc <https://example.org> [d]", "underline"),
        (Mark(3, 4, MarkKind.SUPERSCRIPT), "a b^c [d]", ""),
    ],
)
def test_a_mark_is_styled_and_one_that_changes_the_meaning_is_spelled_out(mark, shown, style):
    text = blocks_text([Block(Kind.PARAGRAPH, "a bc [d]", marks=(mark,))])
    assert text.plain == shown
    assert not style or [shown[span.start : span.end] for span in text.spans if style in span.style] == ["bc"]


async def test_figures_formulas_notes_and_warnings_are_shown(monkeypatch):
    Image.new("RGB", (40, 30), "#0000ff").save(png := io.BytesIO(), "png")
    reply = Comment(CommentKind.NOTE, "No, spring.", author="Bo")
    document = Document(
        "a.pdf",
        "pdf",
        [
            Block(Kind.FIGURE, page=1, asset="p1-1.png", description="Tide curve"),
            Block(Kind.FORMULA, "3/4", page=1, marks=(Mark(0, 3, MarkKind.FORMULA, r"\frac{3}{4}"),)),
        ],
        page_count=2,
        routes=[Route.TEXT] * 2,
        assets=[Asset("p1-1.png", png.getvalue())],
        comments=[
            Comment(CommentKind.HIGHLIGHT, "Neap?", "high water", "Ann", "2020-05-06", 2, (9, 9, 99, 99), [reply])
        ],
        warnings=[Message.verbatim("some glyphs are in doubt")],
    )
    monkeypatch.setattr(OpenDocument, "_extract", lambda *_: document)
    async with document_of(save(book(2), Path("a.pdf")), "2", "▣ Figure  Tide curve", size=(80, 24)) as person:
        await person.sees(r"\frac{3}{4}", "some glyphs are in doubt", "8 Notes")
        await person.opens("f", "picture 1 of 1")
        await person.until(lambda: colours_shown(person) == {"#0000ff"})
        await person.opens("8", "“high water”")
        await person.sees("Ann · 2020-05-06", "No, spring.")
        await person.opens("enter", "Page 2 of 2")
        await person.sees("Readers' notes", "Neap?")
        await person.until(lambda: MARK_COLOUR in colours_shown(person))


async def test_evidence_is_given_in_words_and_framed_on_its_page(samples):
    async with document_of(samples("Failed redaction"), size=(80, 24)) as person:
        await person.sees("▬ concealing", "mm from the top")
        await person.opens("enter", "Page 1 of 1")
        await person.until(lambda: MARK_COLOUR in colours_shown(person))


async def test_conditions_are_counted_filtered_and_sorted_and_the_rest_is_accounted_for(samples):
    (samples("Broken", "Damaged index", "Mixed") / "cover.jpg").touch()
    async with app_on("books", size=(80, 24)) as person:
        await person.sees("✓ 1 sound  △ 1 at risk  ✗ 1 damaged", "1 passed over")
        await person.opens("S", "Sort the list")
        await person.fill(order="condition")
        await person.until(lambda: person.titles == ["Broken download", "Damaged index", "Mixed page sizes"])
        await person.press(*"/condition:at-risk", "enter")
        await person.until(lambda: person.titles == ["Damaged index"])
        await person.opens("P", "cover.jpg (an image")
