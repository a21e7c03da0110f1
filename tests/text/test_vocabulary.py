"""Chapter labels, list markers and sentence ends, which every format shares."""

import pytest

from inspector.document.chapters import cut_chapters
from inspector.document.model import Document
from inspector.formats.readers.text_headings import named_level
from inspector.text.divisions import DIVISION
from inspector.text.markers import ITEM, TYPED_ITEM
from inspector.text.sentences import ends_sentence, ends_statement
from tests.layout.setting import blocks_of, flow, line
from tests.making import prose


@pytest.mark.parametrize("label", ["Lesson {}", "UNIT {}", "Kapitel {}", "Глава {}", "第{}课", "제 {} 장"])
def test_a_label_starts_a_chapter_in_text_and_on_a_page(label):
    titles = [label.format(number) for number in (1, 2, 3)]
    assert {named_level(title) for title in titles} == {named_level("Chapter 1")}
    blocks = blocks_of(*[[line(title, y=250), *flow([prose(n)], y=280)] for n, title in enumerate(titles)])
    chapters = cut_chapters(Document("a", "pdf", blocks), None, "A", 1000)
    assert [chapter.title for chapter in chapters] == titles


@pytest.mark.parametrize("text", ["Parts of speech", "Units", "Books", "Chapter 3.2", "下部结构"])
def test_a_plural_or_a_section_is_no_label(text):
    assert not DIVISION.match(text)


@pytest.mark.parametrize("text", ["Chapter 3 explains why", "book a table", "第一回合比赛开始"])
def test_a_sentence_is_no_heading(text):
    assert not named_level(text)


@pytest.mark.parametrize("text", ["• one", "- one", "1. One", "(a) one", "（一）甲", "三、甲", "[12] One", "第三条 甲"])
def test_an_item_is_one_in_every_format(text):
    assert ITEM.match(text)
    assert TYPED_ITEM.match(text)


@pytest.mark.parametrize("text", ["3.5 million people", "– or so it seemed", "·史密斯"])
def test_typed_text_needs_a_clear_marker(text):
    assert not TYPED_ITEM.match(text)


def test_quotes_and_note_marks_may_follow_a_stop():
    assert ends_sentence("“Yes.”²")
    assert ends_statement("the first; ")
    assert not ends_sentence("the first;")
    assert not ends_statement("")
