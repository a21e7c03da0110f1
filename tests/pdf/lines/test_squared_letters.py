import pymupdf

from tests.making import extract_here, save

TITLE = "Methods for the sensory evaluation of tea"


def in_squares(tmp_path, text, is_kerned):
    page, x = (document := pymupdf.open()).new_page(), 50
    writer, font = pymupdf.TextWriter(page.rect), pymupdf.Font("cjk")
    for letter in text:
        width = pymupdf.get_text_length(letter, "tiro", 12) if is_kerned else 12
        if letter != " ":
            writer.append((x + width / 2 - 6, 100), chr(ord(letter) + 0xFEE0), font=font, fontsize=12)
        x += width
    writer.write_text(page)
    return extract_here(save(document, tmp_path / "a.pdf")).blocks[0].text


def test_letters_in_overlapping_squares_get_their_spaces(tmp_path):
    assert in_squares(tmp_path, TITLE, is_kerned=True) == TITLE


def test_a_long_word_in_plain_squares_stays_whole(tmp_path):
    assert in_squares(tmp_path, "internationalisation", is_kerned=False) == "internationalisation"
