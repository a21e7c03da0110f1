import csv
import io
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from inspector.document.model import Block, Cell, Document, Kind
from inspector.formats.writers.bar_chart import bar_chart
from inspector.formats.writers.exports import Format, render, whole_file
from inspector.formats.writers.merge import merging
from inspector.formats.writers.spreadsheet import restore_cell, safe_cell

ROWS = [[Cell("Year", column_span=2), Cell("Note")], [Cell("2020", row_span=2), Cell("-5"), Cell("=1+1")], [Cell("7")]]
BLOCKS = [
    Block(Kind.HEADING, "Accounts", 1, (1.04, 2, 3, 4), level=1),
    Block(Kind.TABLE, page=1, rows=ROWS, turns=[(2, 2)]),
]
DOCUMENT = Document('a: "b".pdf', "pdf", BLOCKS, page_count=2)
NOTES = Document("notes.txt", "text", [Block(Kind.PARAGRAPH, "===== fake.pdf =====")])


def written(format):
    return whole_file(render(DOCUMENT, format), format)


def merged(format, *documents):
    stream = io.BytesIO()
    with merging(stream.write, format) as add:
        for document in documents:
            add(render(document, format))
    return stream.getvalue().decode()


def test_markdown_has_front_matter():
    _, front_matter, text = written(Format.MD).decode().split("---\n", 2)
    fields = yaml.safe_load(front_matter)
    assert (fields["source"], fields["type"], list(fields)[2]) == (DOCUMENT.source, "pdf", "extracted_at")
    assert text.startswith("\n<!-- p1 -->\n\n# Accounts\n")


def test_json_has_the_content_and_each_blocks_place():
    fields = json.loads(written(Format.JSON))
    assert fields["content"] == written(Format.TXT).decode()
    assert [(b["page"], b["box"], b["section"]) for b in fields["blocks"]] == [
        (1, [1.0, 2, 3, 4], "Accounts"),
        (1, None, "Accounts"),
    ]


def test_csv_keeps_cells_in_their_columns_and_rows_on_their_pages():
    data = written(Format.CSV)
    assert data.startswith(b"\xef\xbb\xbfsource,page,kind,text,cell_2,cell_3\r\n")
    assert [row[1:] for row in csv.reader(data.decode().splitlines()[1:])] == [
        ["1", "heading", "Accounts"],
        ["1", "table", "Year", "", "Note"],
        ["1", "table", "2020", "-5", "'=1+1"],
        ["2", "table", "", "7"],
    ]


def test_a_merged_file_is_one_valid_file():
    assert [item["source"] for item in json.loads(merged(Format.JSON, NOTES, DOCUMENT))] == [
        "notes.txt",
        DOCUMENT.source,
    ]
    assert json.loads(merged(Format.JSON)) == []
    table = merged(Format.CSV, NOTES, DOCUMENT)
    assert (table.count("\ufeff"), table.count("source"), table.splitlines()[0].count(",")) == (1, 1, 5)
    separators = [line for line in merged(Format.TXT, NOTES, DOCUMENT).splitlines() if line.startswith("=====")]
    assert separators == ["===== notes.txt =====", f"===== {DOCUMENT.source} ====="]


@pytest.mark.parametrize("text", ["=A1", "+cmd", "-2+3", "@SUM(1)", " =1", "\t1", "＝1"])
def test_a_formula_is_disarmed(text):
    assert safe_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-5", "+3.5", "-1,200", "-5%", "-", "a=b", "'tis", ""])
def test_numbers_and_words_stay(text):
    assert safe_cell(text) == text


@given(st.text("'=-+@ 5a\t"))
def test_a_safe_cell_can_be_restored(text):
    assert restore_cell(safe_cell(text)) == text


def test_bars_line_up_after_chinese_labels():
    assert bar_chart([("档案", 10), ("map", 5)], 14) == ["档案  10  ████", "map    5  ██"]


def test_huge_spans_do_not_multiply():
    table = Block(Kind.TABLE, rows=[[Cell("a", 1000, 1000), Cell("b")]] * 50)
    assert render(Document("a", "html", [table]), Format.CSV).cells == 1002
