"""Text hidden by how it is set, or by other type."""

import pymupdf
import pytest

from tests.making import book, check_here, extract_here, prose, rules_of, save

SECRET = "The witness lives at Elm Row"
AT = (72, 400)


def set_secret(page, operators=b"", **paint):
    page.insert_text(AT, SECRET, **paint)
    stream = page.get_contents()[-1]
    page.parent.update_stream(stream, page.parent.xref_stream(stream).replace(b"BT", operators + b" BT"))


def type_blocks(page):
    writer = pymupdf.TextWriter(page.rect)
    writer.append((70, 401), "█" * 24, font=pymupdf.Font("cjk"), fontsize=12)
    writer.write_text(page)


def under_blocks(page):
    set_secret(page)
    type_blocks(page)


def on_blocks(page, colour=(0, 0, 0)):
    type_blocks(page)
    set_secret(page, color=colour)


def on_a_stroke(page, colour=(0, 0, 0)):
    page.draw_line((66, 396), (240, 396), width=16)
    set_secret(page, color=colour)


def blended(page, mode="Screen"):
    resources = int(page.parent.xref_get_key(page.xref, "Resources")[1].split()[0])
    page.parent.xref_set_key(resources, "ExtGState", f"<</B<</BM/{mode}>>>>")
    page.draw_rect((60, 380, 300, 410), fill=(1, 1, 1), width=0)
    set_secret(page, b"/B gs")


def text_and_rules(tmp_path, draw):
    document = book()
    draw(document[0])
    path = save(document, tmp_path / "a.pdf")
    text = " ".join(block.text for block in extract_here(path).blocks)
    assert prose(1) in text
    return text, rules_of(check_here(path)) & {"redaction-failed", "text-hidden"}


@pytest.mark.parametrize(
    "draw",
    [
        under_blocks,
        on_blocks,
        on_a_stroke,
        blended,
        lambda page: set_secret(page, b"6 Tz"),
        lambda page: set_secret(page, b"1 0 0 0.08 0 300 cm"),
    ],
)
def test_it_stays_out_and_is_reported(tmp_path, draw):
    text, rules = text_and_rules(tmp_path, draw)
    assert "Elm" not in text
    assert rules


@pytest.mark.parametrize(
    "draw",
    [
        lambda page: on_blocks(page, (1, 1, 1)),
        lambda page: on_a_stroke(page, (1, 1, 1)),
        lambda page: blended(page, "Multiply"),
        lambda page: set_secret(page, b"50 Tz"),
    ],
)
def test_its_legible_twin_stays_in(tmp_path, draw):
    text, rules = text_and_rules(tmp_path, draw)
    assert (SECRET in text, rules) == (True, set())
