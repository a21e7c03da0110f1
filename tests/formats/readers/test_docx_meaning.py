import io
import zipfile

import pytest
from PIL import Image

from inspector.document.markdown import to_markdown
from inspector.document.model import Kind
from inspector.formats.readers.docx import read_docx
from inspector.formats.readers.docx.package import NAMESPACE
from inspector.formats.readers.number_formats import spell
from inspector.model.settings import Limits
from tests.formats.readers.test_docx import numbered, paragraph, run
from tests.making import check_here

SPACES = f'xmlns:w="{NAMESPACE}" xmlns:m="math" xmlns:a="drawing" xmlns:r="relationships" xmlns:x="newer"'


def package(body, related=None, **parts):
    """`related` gives each relationship's target, which is also its ID, and its content or None for an address."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as bundle:
        for name, xml in (parts | {"document": f"<w:body>{body}</w:body>"}).items():
            bundle.writestr(f"word/{name}.xml", f"<w:{name} {SPACES}>{xml}</w:{name}>")
        links = ""
        for name, content in (related or {}).items():
            links += f'<Relationship Id="{name}" Target="{name}" TargetMode="{"Internal" if content else "External"}"/>'
            if content:
                bundle.writestr(f"word/{name}", content)
        bundle.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
    return file.getvalue()


def read(*arguments, **parts):
    return read_docx(package(*arguments, **parts), Limits())


def markdown(*arguments, **parts):
    return to_markdown(read(*arguments, **parts).blocks, "a").strip()


def field(instruction, form="", result=""):
    def step(kind, inner=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inner}</w:fldChar></w:r>'

    start = (
        step("begin", form and f"<w:ffData>{form}</w:ffData>") + f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    )
    return start + (result and step("separate") + result) + step("end")


def picture(name, crop="", side=2_000_000):
    fill = f'<a:pic><a:blipFill><a:blip r:embed="{name}"/><a:srcRect {crop}/></a:blipFill></a:pic>'
    frame = f'<a:extent cx="{side}" cy="{side}"/><a:docPr descr="Map"/>'
    return paragraph(f"<w:r><w:drawing><a:inline>{frame}{fill}</a:inline></w:drawing></w:r>")


HALF = "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"), "μg"),
        (run("\uf0fe", '<w:rFonts w:ascii="Wingdings"/>') + run("W", '<w:rFonts w:ascii="Symbol"/>'), "☑Ω"),
        (field("FORMCHECKBOX", '<w:checkBox><w:default w:val="1"/></w:checkBox>'), "☑"),
        (field("FORMCHECKBOX", '<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'), "☐"),
        (field("FORMDROPDOWN", '<w:ddList><w:listEntry w:val="A"/><w:listEntry w:val="B"/></w:ddList>'), "A"),
        (field("FORMTEXT", "<w:textInput/>", run("Ann")), "Ann"),
        (
            '<w:sdt><w:sdtPr><x:checkbox><x:checked x:val="1"/></x:checkbox></w:sdtPr>'
            f"<w:sdtContent>{run('☒')}</w:sdtContent></w:sdt>",
            "☑",
        ),
        (field(r"EQ \f(3,4)"), r"$\frac{3}{4}$"),
        (field(r'SYMBOL 163 \f "Symbol"'), "≤"),
        (field('HYPERLINK "https://a.org/"', result=run("here")), "[here](https://a.org/)"),
        (field('HYPERLINK "file:///c:/a"', result=run("here")), "here"),
        (run("30", "<w:dstrike/>") + run(" 60 ") + run("days", "<w:b/>"), "~~30~~ 60 **days**"),
        (run("CO") + run("2", '<w:vertAlign w:val="subscript"/>'), "CO₂"),
        (run("10") + run("3", '<w:position w:val="8"/>'), "10³"),
        (run("by") + run("Edith", '<w:highlight w:val="black"/>') + run("us"), "by███us"),
        (
            run("by ") + run("x", "<w:vanish/>") + run("Edith ", '<w:highlight w:val="black"/>') * 2 + run("now"),
            "by ███ now",
        ),
        (run("Pay ") + f'<w:bdo w:val="rtl">{run("00")}{run("91")}</w:bdo>', "Pay 1900"),
        (run("seen", '<w:shd w:val="clear" w:fill="000000"/>'), "seen"),
        (run("1") + HALF, r"1 $\frac{1}{2}$"),
        (run("So") + f"<m:oMathPara>{HALF}</m:oMathPara>" + run("holds"), "So\n\n$$\\frac{1}{2}$$\n\nholds"),
    ],
)
def test_meaning_is_kept(content, expected):
    assert markdown(paragraph(content)) == expected


@pytest.mark.parametrize(
    "content",
    ['<w:sym w:font="Private" w:char="F041"/>', '<w:object><a:OLEObject ProgID="Equation.DSMT4"/></w:object>'],
)
def test_what_cannot_be_read_leaves_a_mark_and_a_warning(content):
    document = read(paragraph(f"<w:r>{content}</w:r>"))
    assert (document.blocks[0].text, len(document.warnings)) == ("\ufffd", 1)


def test_numbers_run_on_and_deleted_paragraph_ends_take_none():
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="P%1"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:lvlRestart w:val="0"/><w:lvlText w:val="A%2"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    cut = numbered("b", 1).replace("</w:numPr>", "</w:numPr><w:rPr><w:del/></w:rPr>")
    body = numbered("a") + cut + cut + numbered("c", 1) + numbered("d") + numbered("e", 1)
    assert markdown(body, numbering=numbering).split("\n\n") == ["P1 a", "A1 bbc", "P2 d", "A2 e"]


@pytest.mark.parametrize(
    ("number", "format", "expected"),
    [
        (12, "chineseLegalSimplified", "壹拾贰"),
        (3, "ideographLegalTraditional", "參"),
        (1010, "chineseCountingThousand", "一千零一十"),
        (110, "japaneseCounting", "百十"),
        (20, "ideographDigital", "二〇"),
        (22, "ordinal", "22nd"),
        (112, "ordinalText", "One hundred twelfth"),
        (40, "cardinalText", "Forty"),
        (7, "001, 002, 003, ...", "007"),
        (3, "bahtText", None),
    ],
)
def test_number_formats(number, format, expected):
    assert spell(number, format) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>Inner words<p hidden>Obey"),
        ("a.txt", "Inner words"),
        (
            "a.mht",
            "MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\nInner=20words",
        ),
        ("a.docx", package(paragraph("Inner words"))),
    ],
    ids=["html", "text", "mht", "docx"],
)
def test_embedded_parts_are_read(name, content):
    assert markdown(f'<w:altChunk r:id="{name}"/>', {name: content}) == "Inner words"


def test_an_embedded_part_that_is_not_read_leaves_a_note():
    document = read('<w:altChunk r:id="a.rtf"/>', {"a.rtf": r"{\rtf1 words}"})
    assert (document.blocks[0].kind, len(document.warnings)) == (Kind.NOTE, 1)


def test_diagrams_and_charts_give_their_words_and_numbers():
    points = "".join(f'<pt modelId="{word}"><t><p><r><t>{word}</t></r></p></t></pt>' for word in ("Dig", "Plan"))
    related = {
        "d.xml": f'<model><ptLst>{points}</ptLst><cxnLst><cxn srcId="Plan" destId="Dig"/></cxnLst></model>',
        "c.xml": '<c><ser><tx><v>Cost</v></tx><cat><pt idx="0"><v>May</v></pt></cat>'
        '<val><pt idx="0"><v>4.4000000000000004</v></pt></val></ser></c>',
    }
    body = paragraph('<w:r><w:drawing><a:relIds r:dm="d.xml"/><a:chart r:id="c.xml"/></w:drawing></w:r>')
    assert markdown(body, related) == "- Plan\n  - Dig\n\n[Figure]\n\n|  | Cost |\n| --- | --- |\n| May | 4.4 |"


def test_a_figure_holds_only_what_shows():
    image = Image.new("RGB", (200, 100), "blue")
    image.paste("red", (0, 0, 100, 100))
    image.save(file := io.BytesIO(), "PNG")
    body = picture("a.png", 'l="50000"') + picture("a.png", side=200_000) + picture("file:///b.png")
    document = read(body, {"a.png": file.getvalue(), "file:///b.png": None})
    assert to_markdown(document.blocks, "a") == "![Map](a/figure-1.png)\n\n[Figure: Map]\n"
    assert [Image.open(io.BytesIO(asset.data)).getcolors() for asset in document.assets] == [[(10_000, (0, 0, 255))]]


def test_comments_keep_their_replies_and_no_hidden_words():
    comments = "".join(
        f'<w:comment w:id="{key}" w:author="{author}"><w:p x:paraId="P{key}">{run(text)}</w:p></w:comment>'
        for key, author, text in [(1, "Ann", "Ask Varga"), (2, "Bo", "Done")]
    )
    quoted = run("ten pounds") + run("Varga", "<w:vanish/>")
    body = paragraph(f'{run("Pay ")}<w:commentRangeStart w:id="1"/>{quoted}<w:commentRangeEnd w:id="1"/>')
    document = read(body, comments=comments, commentsExtended='<x:commentEx x:paraId="P2" x:paraIdParent="P1"/>')
    [comment] = document.comments
    assert (comment.author, comment.quoted, comment.replies[0].text) == ("Ann", "ten pounds", "Done")
    assert "Varga" not in repr(document)


@pytest.mark.parametrize(
    ("look", "condition"), [('<w:highlight w:val="black"/>', "concealing"), ("<w:vanish/>", "sound")]
)
def test_hidden_words_are_reported(tmp_path, look, condition):
    (tmp_path / "a.docx").write_bytes(package(paragraph(run("Lent by ") + run("Varga", look))))
    report = check_here(tmp_path / "a.docx")
    assert (report.condition, [finding.rule for finding in report.findings]) == (condition, ["docx-text-hidden"])


@pytest.mark.parametrize(
    "look",
    [
        '<w:highlight w:val="black"/><w:color w:val="0D0D0D"/>',
        '<w:shd w:val="solid" w:color="000000"/><w:color w:val="000000"/>',
        "<x:textFill><x:noFill/></x:textFill>",
        '<w:w w:val="1"/>',
    ],
)
def test_words_with_no_ink_to_see_stay_out(look):
    assert markdown(paragraph(run("Lent.") + run("Edgar", look))) == "Lent." + "███" * ("w:color" in look)


@pytest.mark.parametrize(
    ("head", "body", "is_kept"),
    [
        ("Invoice No. 88213", "Pay soon.", True),
        ("Invoice No. 88213", "Invoice No. 88213 is due.", False),
        ("Harbour Ltd", "Pay soon.", False),
    ],
)
def test_a_header_that_alone_names_the_record_stays(head, body, is_kept):
    blocks = read(paragraph(run(body)), header1=paragraph(run(head))).blocks
    assert [block.text for block in blocks] == [head] * is_kept + [body]
