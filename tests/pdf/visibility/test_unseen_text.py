"""Text that the text layer has and the page does not show, and the reverse."""

import pymupdf
import pytest

from inspector.model.hidden import Concealment
from inspector.pdf.render import render
from tests.making import book, extract_here, prose, save
from tests.pdf.visibility.test_hidden_text import RECT, SECRET, TEXT, add_stream, made, visible


def outcome(*steps):
    text, hidden = visible(made(*steps))
    assert text.startswith(prose(1))
    return text.removeprefix(prose(1)).strip(), {each.reason for each in hidden if each.letters}


def shown(text, x=100, y=442, font="helv"):
    return f"BT /{font} 12 Tf {x} {y} Td ({text}) Tj ET "


def declared(text, content):
    return f"/Span<</ActualText<feff{text.encode('utf-16-be').hex()}>>>BDC {content} EMC "


def resource(path, make):
    """A step that lists an object among the page's resources. `make` gives its source."""

    def add(page):
        document = page.parent
        document.update_object(number := document.get_new_xref(), make(document))
        document.xref_set_key(int(document.xref_get_key(page.xref, "Resources")[1].split()[0]), path, f"{number} 0 R")

    return add


@pytest.mark.parametrize(
    ("said", "drawn"),
    [
        ("Pay 9,100.00 now", "Pay 1,900.00 now"),
        ("7", "1"),
        ("A loss of -25", "A loss of 25"),
        ("1.900", "1,900"),
        ("Pay €40", "Pay $40"),
        ("The claim is refused", "The claim is granted"),
        ("yes", "no"),
        ("Rate 5", "Rate 5%"),
        ("x > 5", "x < 5"),
    ],
)
def test_what_is_drawn_wins_over_a_false_actual_text(said, drawn):
    assert outcome(declared(said, shown(drawn))) == (drawn, {Concealment.SUBSTITUTED})


@pytest.mark.parametrize("said", ["", " ", "\u200b", "The buyer has a claim"])
def test_an_actual_text_cannot_take_words_away(said):
    assert outcome(declared(said, shown("The buyer has not a claim"))) == ("The buyer has not a claim", set())


def test_only_the_false_part_of_a_line_changes():
    line = "BT /helv 12 Tf 100 442 Td (The sum of ) Tj " + declared("900", "(100) Tj") + "( is due) Tj ET "
    honest = declared("fi", shown("f", y=400))
    assert outcome(line + honest) == ("The sum of 100 is due fi", {Concealment.SUBSTITUTED})


def test_restored_words_must_be_visible_too():
    assert outcome(declared("", TEXT), RECT + "f") == ("", {Concealment.COVERED})


@pytest.mark.parametrize(
    ("said", "drawn"), [("ffi", "f"), ("Small Caps", "SMaLL CaPS"), ("किताब", "fdrkc"), ("é", "e")]
)
def test_an_honest_actual_text_is_believed(said, drawn):
    text, reasons = outcome(declared(said, shown(drawn)))
    assert (text.replace(" ", ""), reasons) == (said.replace(" ", ""), set())


def test_a_broken_word_may_be_declared_once():
    assert outcome(declared("Drucker", shown("Druck-")) + declared("", shown("er", y=428))) == ("Drucker", set())


def test_a_cell_declared_at_each_of_its_lines_is_read_once():
    whole = "Average time to hire"
    assert outcome(declared(whole, shown("Average time")) + declared(whole, shown("to hire", y=428))) == (whole, set())


@pytest.mark.parametrize(
    "clip",
    [
        "0 0 595 842 re " + RECT + "W* n",
        "0 842 m 595 842 l 595 200 l h W n",
        "90 400 m 260 400 l 260 470 l 250 470 l 250 410 l 90 410 l h W n",
        "90 445 200 .2 re W n",
        ".707 .707 -.707 .707 0 0 cm 0 0 2000 20 re W n .707 -.707 .707 .707 0 0 cm",
        "0 0 50 50 re W n",
    ],
)
def test_words_outside_a_clipping_path_go(clip):
    assert outcome(f"{clip} {TEXT}") == ("", {Concealment.CLIPPED})


def test_words_inside_a_rounded_frame_stay():
    frame = "100 436 m 240 436 l 250 436 250 456 240 456 c 100 456 l 90 456 90 436 100 436 c W n "
    assert outcome(frame + TEXT) == (SECRET, set())


@pytest.mark.parametrize(
    ("cell", "kept"),
    [
        ("Spare couplings for the depot", "Spare couplings…"),
        ("Spare couplings", "Spare couplings"),
        ("1234567890123456", "123456789012…"),
    ],
)
def test_a_clipped_cell_does_not_run_into_the_next(cell, kept):
    row = f"q 96 436 80 20 re W n {shown(cell)} Q {shown('Steel', x=179)}"
    text, reasons = outcome(row)
    assert text == f"{kept} Steel"
    assert reasons <= {Concealment.CUT_OFF}


def type_3(glyph_of):
    def make(document):
        letters = sorted(set(SECRET) - {" "})
        glyphs = "".join(f"/{each} {add_stream(document, '<<>>', glyph_of(each))} 0 R" for each in letters)
        codes = " ".join(f"{ord(each)}/{each}" for each in letters)
        return (
            "<</Type/Font/Subtype/Type3/Name/Plotter/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 500 700]/FirstChar 32"
            f"/LastChar 126/Widths[{'500 ' * 95}]/Encoding<</Differences[32/space {codes}]>>/CharProcs<<{glyphs}>>>>"
        )

    return resource("Font/T", make)


BLANK, INKED = "500 0 0 0 500 700 d1", "500 0 0 0 500 700 d1 50 0 200 700 re f"
STROKED = "500 0 d0 60 w 100 700 m 100 0 l 400 0 l S"


@pytest.mark.parametrize(
    "glyph",
    [BLANK, "500 0 d0", "500 0 d0 1 g 0 0 500 700 re f", BLANK + " 0 0 m f", BLANK + " 0 0 500 700 re n" + " " * 99],
)
def test_a_blank_type_3_font_shows_nothing(glyph):
    assert outcome(type_3(lambda _: glyph), shown(SECRET, font="T")) == ("", {Concealment.INVISIBLE})


def test_blank_words_go_from_among_inked_ones():
    font = type_3(lambda letter: BLANK if letter in "ElmRow" else INKED)
    assert outcome(font, shown("Witness Elm Row", font="T")) == ("Witness", {Concealment.INVISIBLE})


def blank_font(name):
    subset = pytest.importorskip("fontTools.fontBuilder")
    from io import BytesIO

    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {ord(each): f"g{ord(each)}" for each in SECRET}
    builder = subset.FontBuilder(1000)
    builder.setupGlyphOrder(order := [".notdef", *names.values()])
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (500, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": name, "styleName": "Regular"})
    builder.setupPost()
    builder.save(program := BytesIO())
    return program


def test_a_blank_font_is_found_though_it_has_the_name_of_one_on_an_earlier_page(tmp_path):
    document, program = book(2), blank_font("Air")
    document[1].insert_font("air", fontbuffer=program.getvalue())
    document[1].insert_text((72, 500), SECRET, fontname="air")
    for number in range(1, document.xref_length()):
        if document.xref_get_key(number, "BaseFont")[0] == "name":
            document.xref_set_key(number, "BaseFont", "/Helvetica")
    assert not any(SECRET in block.text for block in extract_here(save(document, tmp_path / "a.pdf")).blocks)


def test_a_blank_outline_font_shows_nothing():
    program = blank_font("Air")

    def write(page):
        page.insert_font("air", fontbuffer=program.getvalue())
        page.insert_text((100, 400), SECRET, fontname="air")

    assert outcome(write) == ("", {Concealment.INVISIBLE})


def test_a_type_3_font_drawn_with_the_pen_is_seen_unless_covered():
    steps = type_3(lambda _: STROKED), shown(SECRET, font="T")
    assert outcome(*steps) == (SECRET, set())
    assert outcome(*steps, RECT + "f") == ("", {Concealment.COVERED})


@pytest.mark.parametrize(
    ("rule", "shows"),
    [
        ("/VE[/Not ON]", False),
        ("/VE[/Not OFF]", True),
        ("/VE[/And ON [/Or OFF [/Not ON]]]", False),
        ("/VE[/Or OFF ON]/OCGs OFF", True),
        ("/OCGs[ON OFF]/P/AllOn", False),
        ("/OCGs[ON ON]/P/AllOn", True),
        ("/OCGs[ON OFF]/P/AnyOn", True),
        ("/OCGs[ON OFF]/P/AnyOff", True),
        ("/OCGs[ON]/P/AnyOff", False),
        ("/OCGs[ON OFF]/P/AllOff", False),
        ("/OCGs OFF/P/AllOff", True),
        ("/OCGs[]", True),
    ],
)
def test_layer_rules_are_obeyed_in_text_and_in_drawings(rule, shows):
    def make(document):
        groups = {group["name"].upper(): f"{number} 0 R" for number, group in document.get_ocgs().items()}
        return "<</Type/OCMD" + rule.replace("ON", groups["ON"]).replace("OFF", groups["OFF"]) + ">>"

    steps = resource("Properties/M", make), f"/OC /M BDC {TEXT} EMC"
    assert outcome(*steps) == ((SECRET, set()) if shows else ("", {Concealment.LAYER}))
    assert (min(render(made(*steps), 1, 72, (96, 386, 244, 406)).samples) < 255) == shows


def test_print_marks_and_line_numbers_are_one_entry():
    marks = "".join(shown(number, x=10, y=700 - 14 * number) for number in range(1, 40))
    slug = shown("Chapter_03.indd 41 12/03/2011 10:42", y=12)
    document = made(marks + slug, lambda page: page.set_cropbox(pymupdf.Rect(40, 40, 555, 802)))
    text, hidden = visible(document)
    assert (text, [each.reason for each in hidden]) == (prose(1), [Concealment.PRINT_MARK])
