import zipfile

import docx
import pytest

from inspector.document.model import Cell, Kind
from inspector.formats.readers.docx.package import NAMESPACE
from inspector.formats.readers.number_formats import spell
from inspector.model.errors import CorruptError, LimitError
from inspector.model.hidden import Concealment
from inspector.model.settings import Limits, Settings
from tests.making import extract_here

COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def numbered(text, level=0, list_id=1):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>')


@pytest.fixture
def read(tmp_path):
    def read(body, prologue="", limits=None, **parts):
        with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as bundle:
            for name, xml in (parts | {"document": f"<w:body>{body}</w:body>"}).items():
                spaces = f'xmlns:w="{NAMESPACE}" xmlns:mc="{COMPATIBILITY}"'
                bundle.writestr(f"word/{name}.xml", f"{prologue}<w:{name} {spaces}>{xml}</w:{name}>")
        return extract_here(tmp_path / "a.docx", settings=Settings(limits=limits or Limits())).blocks

    return read


def texts(blocks):
    return [block.plain_text for block in blocks]


def test_headings_lists_and_merged_cells_stand_in_their_places(tmp_path):
    made = docx.Document()
    made.core_properties.title = "Annual report"
    made.add_heading("Accounts", 2)
    made.add_paragraph("ink", "List Bullet")
    made.add_paragraph("count", "List Number")
    table = made.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(0, 2)).text = "Total"
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Spring"
    for row, column, text in (1, 1, "417"), (1, 2, "417"), (2, 1, "638"):
        table.cell(row, column).text = text
    made.add_paragraph("The end.")
    made.save(tmp_path / "a.pdf")
    document = extract_here(tmp_path / "a.pdf")
    heading, bullet, item, table, end = document.blocks
    assert (document.format, document.title, document.page_count) == ("docx", "Annual report", None)
    assert (heading.kind, heading.level, heading.page) == (Kind.HEADING, 2, None)
    assert (bullet.kind, bullet.number, item.number, end.text) == (Kind.LIST_ITEM, None, 1, "The end.")
    assert table.rows == [
        [Cell("Total", column_span=3)],
        [Cell("Spring", row_span=2), Cell("417"), Cell("417")],
        [Cell("638"), Cell("")],
    ]


def test_what_word_does_not_show_stays_out(read):
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Secret"/></w:style>'
    )
    seen = (
        run("Pay ")
        + f"<w:del>{run('never ')}</w:del><w:moveFrom>{run('moved ')}</w:moveFrom><w:ins>{run('today')}</w:ins>"
        + run(" vanished", "<w:vanish/>")
        + run(" styled", '<w:rStyle w:val="Heir"/>')
        + "<w:r><w:instrText>PAGE</w:instrText></w:r>"
        + run(".", '<w:vanish w:val="0"/>')
    )
    body = paragraph(seen) + paragraph("all hidden", '<w:pStyle w:val="Heir"/>')
    assert texts(read(body, styles=styles)) == ["Pay today."]


WHITE = run("words", '<w:color w:val="FFFFFF"/>')
NAVY = '<w:shd w:val="clear" w:fill="000080"/>'


def table(content, style="Grid", cell=""):
    cells = f"<w:tc><w:tcPr>{cell}</w:tcPr>{paragraph(content)}</w:tc>"
    return f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/></w:tblPr><w:tr>{cells}</w:tr></w:tbl>'


@pytest.mark.parametrize(
    ("body", "is_seen"),
    [
        (paragraph(WHITE), False),
        (paragraph("words", '<w:pStyle w:val="Faint"/>'), False),
        (paragraph(run("words", '<w:sz w:val="2"/>')), False),
        (paragraph(run("words", '<w:color w:val="000080"/>'), NAVY), False),
        (table(WHITE), False),
        (table(WHITE, cell=NAVY), True),
        (table(WHITE, "Banded"), True),
        (paragraph(WHITE, NAVY), True),
        (paragraph(run("words", '<w:color w:val="auto"/>'), '<w:pStyle w:val="Faint"/>'), True),
        (paragraph(run("words", '<w:color w:val="FFFFFF"/><w:highlight w:val="black"/>')), True),
        (
            paragraph(f'<w:r><w:rPr><w:sz w:val="2"/></w:rPr><w:txbxContent>{paragraph(WHITE)}</w:txbxContent></w:r>'),
            True,
        ),
        (paragraph(f'<w:r><anchor behindDoc="1"/></w:r>{WHITE}'), True),
    ],
)
def test_words_without_size_or_contrast_stay_out(read, body, is_seen):
    styles = (
        '<w:style w:styleId="Faint"><w:rPr><w:color w:val="FEFEFE"/></w:rPr></w:style><w:style w:styleId="Grid"/>'
        f'<w:style w:styleId="Banded"><w:tblStylePr><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr></w:style>'
    )
    assert texts(read(body, styles=styles)) == ["words"] * is_seen


def test_words_own_list_styles_nest(tmp_path):
    made = docx.Document()
    for style in "List Bullet", "List Bullet 2", "List Number 3":
        made.add_paragraph("item", style)
    made.save(tmp_path / "a.docx")
    assert [block.level for block in extract_here(tmp_path / "a.docx").blocks] == [1, 2, 3]


def test_a_text_box_is_read_once(read):
    box = f"<w:txbxContent>{paragraph('In the box.')}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert texts(read(paragraph(f"{run('Before')}<w:r>{both}</w:r>{run(' after.')}"))) == [
        "Before after.",
        "In the box.",
    ]


def test_notes_end_their_section(read):
    cited = paragraph(run("A claim.") + '<w:r><w:footnoteReference w:id="7"/></w:r>')
    body = cited + paragraph("More.") + paragraph("Next", '<w:outlineLvl w:val="0"/>')
    blocks = read(body, footnotes=f'<w:footnote w:id="7">{paragraph("Its source.")}</w:footnote>')
    assert texts(blocks) == ["A claim.[1]", "More.", "[1] Its source.", "Next"]
    assert blocks[2].kind is Kind.FOOTNOTE


def test_clauses_get_the_numbers_that_word_draws(read):
    numbering = (
        '<w:abstractNum w:abstractNumId="0">'
        '<w:lvl w:ilvl="0"><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:isLgl/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    body = numbered("总则") + numbered("甲", 1) + numbered("付款") + numbered("乙", 1) + numbered("附件", list_id=2)
    assert texts(read(body, numbering=numbering)) == ["第一条 总则", "1.1 甲", "第二条 付款", "2.1 乙", "第一条 附件"]


@pytest.mark.parametrize(
    ("number", "format", "expected"),
    [
        (14, "upperRoman", "XIV"),
        (28, "lowerLetter", "bb"),
        (12, "chineseCounting", "十二"),
        (105, "chineseCounting", "一百零五"),
    ],
)
def test_numbers_are_spelled(number, format, expected):
    assert spell(number, format) == expected


def test_chapters_without_styles_are_found_by_their_words(read):
    blocks = read(
        paragraph("第一章 总则") + paragraph(run("面积为 10") + run("3", '<w:vertAlign w:val="superscript"/>'))
    )
    assert [(block.kind, block.text) for block in blocks] == [
        (Kind.HEADING, "第一章 总则"),
        (Kind.PARAGRAPH, "面积为 10³"),
    ]


def test_styles_that_are_based_on_each_other_end(read):
    styles = "".join(f'<w:style w:styleId="{a}"><w:basedOn w:val="{b}"/></w:style>' for a, b in ("AB", "BA"))
    assert texts(read(paragraph("Words.", '<w:pStyle w:val="A"/>'), styles=styles)) == ["Words."]


@pytest.mark.parametrize("limit", [{"decompressed_mb": 1}, {"memory_mb": 10}])
def test_a_decompression_bomb_is_refused(read, limit):
    with pytest.raises(LimitError, match=next(iter(limit))):
        read(" " * 3_000_000, limits=Limits(**limit))


@pytest.mark.parametrize("depth", [300, 5000])
def test_deep_nesting_is_refused(read, depth):
    with pytest.raises(LimitError, match="nesting"):
        read("<w:sdt>" * depth + "</w:sdt>" * depth)


def test_entities_and_broken_xml_are_refused(read):
    with pytest.raises(CorruptError, match="entities"):
        read(paragraph("&a;"), prologue='<!DOCTYPE d [<!ENTITY a "aaaa">]>')
    with pytest.raises(CorruptError, match="damaged"):
        read("<w:p>")


def test_what_is_left_out_is_on_record_without_hidden_words(tmp_path):
    made = docx.Document()
    made.sections[0].header.paragraphs[0].text = "Draft 3"
    made.add_paragraph("Pay ").add_run("never").font.hidden = True
    made.save(tmp_path / "a.docx")
    removed = extract_here(tmp_path / "a.docx").removed
    assert [(each.reason, each.text) for each in removed] == [(Concealment.INVISIBLE, ""), ("running head", "Draft 3")]
