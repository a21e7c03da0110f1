import pymupdf
import pytest

from inspector import to_markdown
from inspector.document.plain_text import to_text
from tests.layout.setting import line, stack, texts_of
from tests.making import book, extract_here, prose, save, write


def run(page, *parts, x=72, y=400, rotate=0):
    """Each part is its text, and perhaps its font, size and rise. Returns where each begins."""
    starts = []
    for part in parts:
        text, font, size, rise = (
            (*part, *("tiro", 11, 0)[len(part) - 1 :]) if isinstance(part, tuple) else (part, "tiro", 11, 0)
        )
        place = (y - rise, 700 - x) if rotate else (x, y - rise)
        page.insert_text(place, text, fontname=font, fontsize=size, rotate=rotate)
        starts.append(x)
        x += pymupdf.get_text_length(text, font, size)
    return [*starts, x]


def blocks_of(tmp_path, document):
    return extract_here(save(document, tmp_path / "a.pdf")).blocks


def test_bold_italics_and_code_are_marked(tmp_path):
    document = book()
    run(
        document[0], "Use ", ("great", "tibo"), " care with ", ("the", "tiit"), " command ", ("rm", "cour"), ", please."
    )
    assert to_markdown(blocks_of(tmp_path, document)).endswith("Use **great** care with *the* command `rm`, please.\n")


def test_a_face_that_is_the_bodys_is_no_emphasis(tmp_path):
    write((document := pymupdf.open()).new_page(), prose(), font="tiit")
    assert [block.marks for block in blocks_of(tmp_path, document)] == [()]


@pytest.mark.parametrize("rotate", [0, 90])
@pytest.mark.parametrize(
    ("script", "text"),
    [
        (("-3", "tiro", 7, 4), "10⁻³"),
        (("12", "tiro", 7, -2), "10₁₂"),
        (("0.5", "tiro", 7, 4), "10^(0.5)"),
        (("th", "tiro", 7, 4), "10th"),
        (("000", "tiro", 8, 0), "10000"),
    ],
)
def test_scripts_keep_their_meaning(tmp_path, script, text, rotate):
    document = book()
    run(document[0], "The error is near 10", script, " in all.", rotate=rotate)
    assert to_text(blocks_of(tmp_path, document)).endswith(f"The error is near {text} in all.\n")


def test_a_script_in_the_size_of_its_text(tmp_path):
    document = book()
    run(document[0], "The error is near 10", ("6", "tiro", 11, 4), " in all.")
    assert blocks_of(tmp_path, document)[-1].text == "The error is near 10⁶ in all."


@pytest.mark.parametrize(("rise", "reach", "is_struck"), [(3, 0, True), (-1.5, 0, False), (3, 200, False)])
def test_a_line_through_words_strikes_them_out(tmp_path, rise, reach, is_struck):
    document = book()
    _, start, end, _ = run(document[0], "Pay within ", "thirty", " sixty days.")
    document[0].draw_line((start, 400 - rise), (end + reach, 400 - rise), width=0.6)
    wanted = "[struck out: thirty]" if is_struck else "thirty"
    assert to_text(blocks_of(tmp_path, document)).endswith(f"Pay within {wanted} sixty days.\n")


@pytest.mark.parametrize(("address", "is_kept"), [("https://example.org/a", True), ("javascript:alert(1)", False)])
def test_a_link_over_a_line_break_is_one_link(tmp_path, address, is_kept):
    page = (document := book())[0]
    _, start, end = run(page, "The keeper opened the harbour map with great care and then went to ", "the first")
    rest = run(page, "volume", " of the diary.", y=414.85)
    for box in (start, 390, end, 403), (rest[0], 405, rest[1], 418):
        page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(box), "uri": address})
    wanted = f"[the first volume]({address})" if is_kept else "the first volume"
    assert to_markdown(blocks_of(tmp_path, document)).endswith(f"went to {wanted} of the diary.\n")


def test_a_footnote_is_tied_to_its_reference_and_not_to_a_power(tmp_path):
    page = (document := book())[0]
    run(page, "The hall has 40 m", ("2", "tiro", 7, 4), " of floor.", ("2", "tiro", 7, 4))
    run(page, ("2", "tiro", 6, 3), (" As measured in spring.", "tiro", 8), y=760)
    wanted = 'The hall has 40 m² of floor.[²](#note-1-1)\n\n<a id="note-1-1"></a>² As measured in spring.\n'
    assert to_markdown(blocks_of(tmp_path, document)).endswith(wanted)


@pytest.mark.parametrize(
    ("rows", "texts"),
    [
        (["- 450.00", "+ 120.00", "− 75.50 EUR"], ["- 450.00", "+ 120.00", "− 75.50 EUR"]),
        (["- 3 apples", "- some pears"], ["3 apples", "some pears"]),
        (["- 3 degrees at night", "- 8 degrees at dawn"], ["- 3 degrees at night", "- 8 degrees at dawn"]),
        (["✓ Sketching", "✗ Flash"], ["✓ Sketching", "✗ Flash"]),
        (["● Post", "○ Courier"], ["● Post", "○ Courier"]),
        (["● Post", "● Courier"], ["Post", "Courier"]),
    ],
)
def test_a_marker_goes_only_where_it_says_nothing(rows, texts):
    assert texts_of(stack(["As follows:", *rows]))[1:] == texts


def test_pinyin_stays_out_of_the_sentence():
    syllables = zip(["xiǎo", "niǎo", "de", "gē"], ["小", "鸟", "的", "歌。"], strict=True)
    lines = [
        each
        for at, (sound, character) in enumerate(syllables)
        for each in (line(sound, 100 + 30 * at, 119), line(character, 100 + 30 * at, 140, 20))
    ]
    assert texts_of(lines) == ["小鸟的歌。"]


@pytest.mark.parametrize(
    ("found", "wanted"),
    [("于2025 年3 月完成", "于2025年3月完成"), ("于 2025 年使用 GNU make 完成", "于 2025 年使用 GNU make 完成")],
)
def test_chinese_gets_no_space_on_one_side_only(found, wanted):
    assert texts_of([line(found)]) == [wanted]


def test_a_quantity_at_the_start_of_a_line_opens_no_clause():
    rows = ["2.5 % of the water had left the tank by noon, and the salt in it reached", "0.52 g/L in the evening."]
    assert texts_of(stack(rows)) == [" ".join(rows)]


def test_stroked_words_are_bold_unless_the_whole_page_is_stroked(tmp_path):
    page = (document := book())[0]
    _, start = run(page, "Mind ", y=400)
    page.insert_text((start, 400), "the tide", fontname="tiro", fontsize=11, render_mode=2, border_width=0.03)
    run(page, " at noon.", x=start + pymupdf.get_text_length("the tide", "tiro", 11))
    assert to_markdown(blocks_of(tmp_path, document)).endswith("Mind **the tide** at noon.\n")

    page = (document := pymupdf.open()).new_page()
    page.insert_text((72, 400), "Mind the tide at noon.", fontname="tiro", render_mode=2, border_width=0.03)
    assert "*" not in to_markdown(blocks_of(tmp_path / "all", document))


@pytest.mark.parametrize(("shift", "wanted"), [(2.5, "④"), (12, "○4")])
def test_a_number_within_a_circle_is_one_character(tmp_path, shift, wanted):
    page = (document := book())[0]
    writer = pymupdf.TextWriter(page.rect)
    writer.append((61, 400), "见○", font=pymupdf.Font("cjk"), fontsize=11)
    writer.append((72 + shift, 400), "4", font=pymupdf.Font("cjk"), fontsize=11)
    writer.write_text(page)
    assert blocks_of(tmp_path, document)[-1].text.replace(" ", "").endswith(wanted)
