import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.model.page import Span
from inspector.pdf.lines.right_to_left import in_reading_order
from inspector.pdf.visibility.characters import Character, text_of
from inspector.text.indic import in_typing_order
from tests.making import book, extract_here, save

SIZE = 12


def last_text(tmp_path, draw):
    document = book()
    draw(document[0])
    return extract_here(save(document, tmp_path / "a.pdf")).blocks[-1].text


def put(page, x, text, y=400):
    page.insert_text((x, y), text, fontname="tiro", fontsize=SIZE)
    return x + pymupdf.get_text_length(text, "tiro", SIZE)


def spaced(text, tracking):
    def draw(page):
        x = 72
        for letter in text:
            x = put(page, x, letter) + tracking * SIZE

    return draw


@pytest.mark.parametrize("tracking", [0.2, 0.4, 1.0])
@pytest.mark.parametrize("text", ["WORK HISTORY AND TRAINING", "Annual report 2021"])
def test_letter_spacing_closes_up(tmp_path, text, tracking):
    assert last_text(tmp_path, spaced(text, tracking)) == text


@pytest.mark.parametrize("text", ["Options A B C D E", "Rolls 3 1 4 1 5 9", "Take x y z w", "M T W T F S S"])
def test_a_row_of_single_letters_keeps_its_spaces(tmp_path, text):
    assert last_text(tmp_path, lambda page: put(page, 72, text)) == text


@pytest.mark.parametrize("is_accent_first", [True, False])
def test_an_accent_joins_the_letter_beneath_it(tmp_path, is_accent_first):
    def draw(page):
        x = 72
        for letter, accent in zip("eleve", "´ `  ", strict=True):
            for part in [accent, letter] if is_accent_first else [letter, accent]:
                part.strip() and put(page, x, part)
            x += pymupdf.get_text_length(letter, "tiro", SIZE)
        put(page, x, " isn´t `it")

    assert last_text(tmp_path, draw) == "élève isn´t `it"


def test_words_drawn_one_by_one_make_one_line(tmp_path):
    def draw(page):
        x = 72
        for word in "Each ", "word ", "alone":
            x = put(page, x, word)
            page.draw_rect((500, 700, 510, 710))

    assert last_text(tmp_path, draw) == "Each word alone"


def drawn(glyphs):
    """Glyphs from left to right. MuPDF gives a ligature's later letters first, with no width."""
    span = Span("", 0, 0, 0, 10)
    return [
        [Character(letter, (5 * at + 5 * bool(n), 0, 5 * at + 5, 10), span) for n, letter in enumerate(glyph)][::-1]
        for at, glyph in enumerate(glyphs)
    ]


@given(st.randoms(use_true_random=False))
@pytest.mark.parametrize(
    ("glyphs", "text"),
    [
        (".םירפס 4,250 שי", "יש 4,250 ספרים."),
        ("הנשב 12.5% לש", "של 12.5% בשנה"),
        ("(Visual Basic) הפשב בתכנ", "נכתב בשפה (Visual Basic)"),
        ("תולעמ -5 ויה", "היו -5 מעלות"),
        ("םימי 3-5 ךות", "תוך 3-5 ימים"),
        (")1987( תנשב", "בשנת (1987)"),
        (["ب", "لا", "ط", " ", "٤", "٢"], "٤٢ طلاب"),
        ("The word םולש םוי means a good day", "The word יום שלום means a good day"),
    ],
)
def test_right_to_left_text_reads_in_order_however_it_was_drawn(glyphs, text, random):
    clusters = drawn(glyphs)
    random.shuffle(clusters)
    assert text_of(in_reading_order([each for cluster in clusters for each in cluster])) == text


@pytest.mark.parametrize(
    ("found", "wanted"),
    [
        (["िकसान का पिरवार", "िस्थित"], ["किसान का परिवार", "स्थिति"]),
        (["किसान का परिवार"], ["किसान का परिवार"]),
        (["कायर् धमर्"], ["कार्य धर्म"]),
        (["েদশ"], ["দেশ"]),
        (["ெசால்"], ["சொல்"]),
    ],
)
def test_indic_vowels_follow_their_consonants(found, wanted):
    assert in_typing_order(found) == wanted


def test_hebrew_drawn_in_reading_order_keeps_its_spaces_and_brackets(tmp_path):
    text = "הספינה הגיעה לנמל (בשעה 7) עם 320 נוסעים."
    assert last_text(tmp_path, lambda page: page.insert_htmlbox((72, 400, 520, 450), f"<p dir=rtl>{text}</p>")) == text


def test_a_spaced_word_closes_up_with_its_long_number(tmp_path):
    assert last_text(tmp_path, spaced("Total 1,250.75", 0.3)) == "Total 1,250.75"


@pytest.mark.parametrize(("width", "is_struck"), [(0.5, True), (1.8, True), (6, False)])
def test_a_stroke_strikes_out_unless_it_is_a_highlighters(tmp_path, width, is_struck):
    document = book()
    start = put(document[0], 72, "Pay within ")
    put(document[0], end := put(document[0], start, "thirty"), " sixty days.")
    document[0].draw_line((start, 396.5), (end, 396.5), width=width, color=(1, 0.8, 0))
    block = extract_here(save(document, tmp_path / "a.pdf")).blocks[-1]
    assert [block.text[mark.start : mark.end] for mark in block.marks] == ["thirty"] * is_struck
