import io
import textwrap

import pymupdf
import pytest
from PIL import Image

from inspector import Kind, to_markdown
from tests.making import book, extract_here, prose, save, write

BOX = (150, 300, 350, 450)


def photo(colour="teal", **options):
    picture = Image.new("RGB", (200, 150), colour)
    picture.paste("orange", (0, 0, 60, 50))
    picture.save(data := io.BytesIO(), "JPEG", **options)
    return data.getvalue()


def put(page, x, y, text, size=11):
    page.insert_text((x, y), text, fontname="tiro", fontsize=size)


def extracted(tmp_path, document, **options):
    result = extract_here(save(document, tmp_path / "a.pdf"), **options)
    return result, [block for block in result.blocks if block.kind is Kind.FIGURE]


def colours(asset):
    return {colour for _, colour in Image.open(io.BytesIO(asset.data)).convert("RGB").getcolors(1 << 24)}


def test_a_photograph_keeps_its_bytes_its_place_and_its_caption(tmp_path):
    page = (document := book())[0]
    page.insert_image(BOX, stream=photo())
    put(page, 150, 470, "Figure 1. The harbour")
    write(page, prose(5), 520)
    result, _ = extracted(tmp_path, document)
    assert [block.kind for block in result.blocks] == [Kind.PARAGRAPH, Kind.FIGURE, Kind.CAPTION, Kind.PARAGRAPH]
    assert [(asset.name, asset.data) for asset in result.assets] == [("p1-1.jpg", photo())]
    assert "![Figure](a.assets/p1-1.jpg)\n\nFigure 1. The harbour" in to_markdown(result.blocks, "a.assets")
    assert extracted(tmp_path, document, figures=False)[0].assets == []


@pytest.mark.parametrize("how", ["covered", "clipped", "round"])
def test_nothing_covered_or_cropped_away_comes_out(tmp_path, how):
    page = (document := book())[0]
    page.insert_image(BOX, stream=photo())
    if how == "covered":
        page.draw_rect((148, 298, 214, 354), fill=(0, 0, 0))
    else:
        path = b"215 0 400 842 re" if how == "clipped" else b"150 392 m 350 392 l 350 542 l 280 542 l 150 430 l h"
        last = page.get_contents()[-1]
        document.update_stream(last, b"q " + path + b" W n " + document.xref_stream(last) + b" Q")
    [asset] = extracted(tmp_path, document)[0].assets
    assert not any(red > 200 and 120 < green < 200 and blue < 60 for red, green, blue in colours(asset))


def test_a_photographs_private_data_stays_behind(tmp_path):
    (exif := Image.Exif())[0x010E] = "taken at home"
    (document := book())[0].insert_image(BOX, stream=photo(exif=exif))
    [asset] = extracted(tmp_path, document)[0].assets
    assert b"taken at home" not in asset.data


def test_a_charts_labels_leave_the_prose_and_stay_with_it(tmp_path):
    page = (document := book())[0]
    page.draw_line((140, 450), (400, 450))
    for index, height in enumerate([60, 110, 85, 130]):
        page.draw_rect((150 + 60 * index, 450 - height, 185 + 60 * index, 450), fill=(0, 0.4, 0.8), color=None)
        put(page, 158 + 60 * index, 461, f"Q{index + 1}", 8)
    result, [figure] = extracted(tmp_path, document)
    assert (figure.text, len(result.blocks), figure.asset) == ("Q1 Q2 Q3 Q4", 2, "p1-1.png")


@pytest.mark.parametrize(
    ("captions", "count"), [(["Figure 1. Both banks"], 1), (["Figure 1. Left", "Figure 2. Right"], 2)]
)
def test_panels_under_one_caption_are_one_figure(tmp_path, captions, count):
    page = (document := book())[0]
    for x, colour in (80, "teal"), (310, "navy"):
        page.insert_image((x, 300, x + 200, 450), stream=photo(colour))
    for x, caption in zip((80, 310), captions, strict=False):
        put(page, x, 470, caption)
    assert len(extracted(tmp_path, document)[1]) == count


def test_logos_icons_boxes_and_tables_are_not_figures(tmp_path):
    document = book(4)
    for page in document:
        page.insert_image((400, 600, 520, 690), stream=photo())
    page = document[2]
    page.insert_image((72, 260, 88, 272), stream=photo("navy"))
    page.draw_rect((66, 300, 500, 400), radius=0.1, fill=(0.9, 0.9, 1))
    write(page, prose(9), 320)
    for row in range(4):
        page.draw_rect((72, 450 + 20 * row, 372, 470 + 20 * row), fill=(0.9, 0.9, 0.9))
        for column, text in enumerate(["Ferry", str(row), "open"]):
            put(page, 80 + 100 * column, 464 + 20 * row, text)
    assert extracted(tmp_path, document)[1] == []


def test_highlights_and_notes_are_comments_and_stay_out_of_the_text(tmp_path):
    page = (document := pymupdf.open()).new_page()
    write(page, "The keeper opened the harbour map before noon, and a visitor copied it with great care.", width=52)
    highlight = page.add_highlight_annot([*page.search_for("noon, and"), *page.search_for("a visitor")])
    highlight.set_info(content="Which day?", title="Reader", modDate="D:20240311093000Z")
    reply = page.add_text_annot((400, 120), "Monday.")
    reply.set_irt_xref(highlight.xref)
    page.add_freetext_annot((72, 300, 300, 330), "Check this", fill_color=(1, 1, 0))
    result, _ = extracted(tmp_path, document)
    first, second = result.comments
    assert (first.kind, first.quoted, first.text, first.author) == (
        "highlight",
        "noon, and a visitor",
        "Which day?",
        "Reader",
    )
    assert (first.date[:10], first.page, [each.text for each in first.replies]) == ("2024-03-11", 1, ["Monday."])
    assert second.text == "Check this" and "Check" not in to_markdown(result.blocks)


def test_a_formula_drawn_as_paths_leaves_no_hole(tmp_path):
    page = (document := book())[0]
    put(page, 72, 300, "It follows that")
    for x in range(142, 180, 8):
        page.draw_circle((x + 3, 297), 3, fill=(0, 0, 0), color=None)
    put(page, 185, 300, "holds for every harbour.")
    result, _ = extracted(tmp_path, document)
    wanted = "It follows that [formula] holds for every harbour.\n\n![Formula](a/p1-1.png)\n"
    assert to_markdown(result.blocks, "a").endswith(wanted)


def test_pictures_in_one_frame_with_words_under_each_are_several_figures(tmp_path):
    page = (document := book())[0]
    page.draw_rect((145, 295, 355, 660), radius=0.02)
    for top, colour in (300, "teal"), (480, "navy"):
        page.insert_image((150, top, 350, top + 150), stream=photo(colour))
        put(page, 150, top + 163, f"The harbour in {colour}", 9)
    assert len(extracted(tmp_path, document)[1]) == 2


def test_a_histogram_of_outlined_bars_needs_no_caption(tmp_path):
    page = (document := book())[0]
    for index, height in enumerate([40, 120, 90, 60, 20]):
        page.draw_rect((150 + 40 * index, 450 - height, 190 + 40 * index, 450))
    assert len(extracted(tmp_path, document)[1]) == 1


def test_a_caption_within_the_figures_frame_stays_whole(tmp_path):
    page = (document := book())[0]
    page.draw_rect((145, 295, 355, 495), radius=0.02)
    page.insert_image(BOX, stream=photo())
    put(page, 150, 470, "Figure 1. The harbour as it lay at low water in", 8)
    put(page, 150, 480, "the spring", 8)
    result, figures = extracted(tmp_path, document)
    assert result.blocks[-1].text.endswith("low water in the spring") and figures[0].text == ""


def test_the_box_of_a_running_head_joins_no_figures(tmp_path):
    page = (document := pymupdf.open()).new_page()
    page.draw_rect((50, 30, 550, 70), fill=(0.9, 0.9, 0.9))
    for number, left in enumerate((70, 330), 1):
        page.insert_image((left, 90, left + 200, 240), stream=photo(["teal", "navy"][number - 1]))
        put(page, left, 260, f"Figure {number}. A harbour")
    write(page, prose(), 320)
    assert [figure.box[1] for figure in extracted(tmp_path, document)[1]] == [90, 90]


def slides():
    document = pymupdf.open()
    for seed in range(3):
        page = document.new_page(width=720, height=540)
        put(page, 60, 70, ["Tides", "Nets", "Ropes"][seed], 36)
        write(page, prose(seed, 2), 200, size=18, width=60)
    return document, document.new_page(width=720, height=540)


def test_a_slides_title_on_a_picture_stays_its_title(tmp_path):
    document, page = slides()
    page.insert_image((40, 30, 540, 405), stream=photo())
    put(page, 60, 80, "The Harbour", 36)
    result, _ = extracted(tmp_path, document)
    assert [block.text for block in result.blocks if block.page == 4 and block.kind is Kind.HEADING] == ["The Harbour"]


def test_a_slides_labels_are_as_large_as_its_text(tmp_path):
    document, page = slides()
    put(page, 60, 70, "The Cycle", 36)
    for index, word in enumerate(["Ebb", "Flood", "Slack", "Neap"]):
        page.draw_circle((150 + 110 * index, 300), 50)
        put(page, 130 + 110 * index, 305, word, 18)
    put(page, 280, 375, "Twice daily", 18)
    assert "Twice daily" in extracted(tmp_path, document)[1][0].text


def test_an_axis_title_of_several_words_belongs_to_its_chart(tmp_path):
    page = (document := book())[0]
    page.insert_image(BOX, stream=photo())
    page.insert_text((146, 430), "Depth of the water in m", fontname="tiro", fontsize=8, rotate=90)
    put(page, 150, 470, "Figure 1. The harbour")
    _, (figure,) = extracted(tmp_path, document)
    assert figure.text == "Depth of the water in m"


def test_a_page_number_close_over_a_figure_is_no_label(tmp_path):
    document = pymupdf.open()
    for number in range(1, 5):
        put(page := document.new_page(), 330, 60, str(number), 9)
        write(page, prose(number), 300)
    document[2].insert_image((150, 66, 350, 216), stream=photo())
    result, (figure,) = extracted(tmp_path, document)
    assert figure.text == ""
    assert [removal.text for removal in result.removed] == ["1", "2", "3", "4"]


def test_a_title_beside_a_photograph_and_a_shaded_heading_under_it_come_before_the_columns(tmp_path):
    page = (document := pymupdf.open()).new_page()
    page.insert_image((72, 100, 272, 250), stream=photo())
    page.insert_text((310, 150), "The Northern Harbours", fontname="tibo", fontsize=14)
    page.draw_rect((72, 262, 272, 282), color=None, fill=(0.9, 0.9, 0.9))
    page.insert_text((75, 276), "Progress", fontname="tibo", fontsize=11)
    rows = textwrap.wrap(text := prose(3, 10), 44)
    cut = next(at for at in range(6, len(rows)) if rows[at][0].islower())
    for index, row in enumerate(rows):
        put(page, *((72, 300 + 13 * index) if index < cut else (310, 276 + 13 * (index - cut))), row)
    assert [block.text for block in extracted(tmp_path, document)[0].blocks] == [
        "",
        "The Northern Harbours",
        "Progress",
        text,
    ]


def test_lines_that_are_pictures_each_leave_a_mark(tmp_path):
    page = (document := book())[0]
    for y in 400, 490:
        put(page, 72, y, "The harbour board met in May.")
    for row in range(4):
        (strip := pymupdf.open().new_page(width=300, height=10)).insert_text((0, 8), f"Item {row} of the minutes")
        picture = strip.get_pixmap(dpi=200, alpha=True)
        page.insert_image((72, 410 + 18 * row, 372, 420 + 18 * row), pixmap=picture)
    assert (
        sum(block.kind is Kind.FORMULA for block in extract_here(save(document, tmp_path / "a.pdf"), ocr=False).blocks)
        == 4
    )
