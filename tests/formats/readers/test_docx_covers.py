import pytest

from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from tests.formats.readers.test_docx import paragraph, run
from tests.formats.readers.test_docx_meaning import package, read
from tests.making import check_here

BLACK = '<a:solidFill><a:srgbClr val="000000"/></a:solidFill>'
WHITE = '<a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill>'
SECRET = "The account is 88213"
DOUBT = "[Doubtful: a shape lies in front of the text, and words that it hides may have been read.]"


def shape(left=0, top=0, width=200, height=16, fill=BLACK, wrap="None", behind=0, origin="paragraph", words=""):
    left, top, width, height = (12700 * each for each in (left, top, width, height))
    box = f"<w:txbxContent>{paragraph(words)}</w:txbxContent>" * bool(words)
    return (
        f'<w:r><w:drawing><a:anchor behindDoc="{behind}">'
        f'<a:positionH relativeFrom="column"><a:posOffset>{left}</a:posOffset></a:positionH>'
        f'<a:positionV relativeFrom="{origin}"><a:posOffset>{top}</a:posOffset></a:positionV>'
        f'<a:extent cx="{width}" cy="{height}"/><a:wrap{wrap}/>'
        f'<x:wsp><x:spPr><a:prstGeom prst="rect"/>{fill}</x:spPr>{box}</x:wsp></a:anchor></w:drawing></w:r>'
    )


def old_shape(more=""):
    style = "position:absolute;margin-left:0;margin-top:-1pt;width:200pt;height:18pt;z-index:2"
    return f'<w:r><w:pict><x:rect style="{style}" fillcolor="black [3213]" {more}/></w:pict></w:r>'


def body(drawing):
    return paragraph("Before") + paragraph(drawing + run(SECRET)) + paragraph("After")


def texts(drawing):
    return [block.text for block in read(body(drawing)).blocks]


@pytest.mark.parametrize(("drawing", "mark"), [(shape(), ["███"]), (shape(fill=WHITE), []), (old_shape(), ["███"])])
def test_a_paragraph_that_is_wholly_behind_a_shape_is_left_out(drawing, mark):
    assert texts(drawing) == ["Before", *mark, "After"]


def test_the_words_of_a_label_take_the_place_of_those_behind_it():
    assert texts(shape(fill=WHITE, words="Corrected")) == ["Before", "Corrected", "After"]


@pytest.mark.parametrize("drawing", [shape(left=70, width=40), shape(width=60), shape(top=300, origin="page")])
def test_words_that_may_be_behind_a_shape_stay_with_a_note(drawing):
    assert texts(drawing) == ["Before", SECRET, DOUBT, "After"]


@pytest.mark.parametrize("layer", [1, 3])
def test_a_shape_in_front_of_a_text_box_leaves_a_note(layer):
    box, cover = shape(top=100, fill="<a:noFill/>", words="Boxed"), shape(top=102)
    drawings = box.replace("behindDoc", 'relativeHeight="2" behindDoc') + cover.replace(
        "behindDoc", f'relativeHeight="{layer}" behindDoc'
    )
    assert texts(drawings) == ["Before", SECRET, "Boxed", *[DOUBT] * (layer > 2), "After"]


def test_the_note_follows_the_paragraph_that_the_shape_meets():
    assert texts(shape(top=-15, width=20)) == ["Before", DOUBT, SECRET, "After"]


@pytest.mark.parametrize(
    "drawing",
    [
        shape(fill="<a:noFill/>"),
        shape(fill='<a:solidFill><a:srgbClr val="FFFF00"><a:alpha val="40000"/></a:srgbClr></a:solidFill>'),
        shape(behind=1),
        shape(wrap="Square"),
        shape(height=2),
        shape(left=300, width=50),
        shape(left=-60, width=50),
        shape(top=100),
        old_shape('filled="f"'),
    ],
)
def test_a_shape_that_hides_nothing_changes_nothing(drawing):
    assert texts(drawing) == ["Before", SECRET, "After"]


@pytest.mark.parametrize(
    ("drawing", "verdict", "condition"),
    [
        (shape(), Verdict.SKIP, Condition.CONCEALING),
        (shape(fill=WHITE), Verdict.SKIP, Condition.SOUND),
        (shape(left=70, width=40), Verdict.PARTIAL, Condition.SOUND),
    ],
)
def test_only_a_certain_black_box_is_an_accusation(tmp_path, drawing, verdict, condition):
    (path := tmp_path / "a.docx").write_bytes(package(body(drawing)))
    report = check_here(path)
    assert (report.verdict, report.condition, len(report.findings)) == (verdict, condition, 1)
