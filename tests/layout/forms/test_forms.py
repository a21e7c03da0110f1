"""Answers come out beside their labels, whether the form is live, flattened or drawn."""

import pymupdf
import pytest

import inspector

TEXT, CHECK, LIST, COMBO = (
    getattr(pymupdf, f"PDF_WIDGET_TYPE_{name}") for name in ("TEXT", "CHECKBOX", "LISTBOX", "COMBOBOX")
)
LONG = "The consignment left the yard at noon and reached the junction two hours late."


@pytest.fixture
def page():
    page = pymupdf.open().new_page()
    page.insert_text((72, 60), "Please fill in every part of this form, and send it to the depot.")
    return page


@pytest.fixture
def read(tmp_path):
    def read(page, is_flattened=False):
        document = pymupdf.open(stream=page.parent.tobytes())
        if is_flattened:
            document.bake()
        document.save(tmp_path / "form.pdf")
        return " / ".join(block.plain_text for block in inspector.extract(tmp_path / "form.pdf").blocks[1:])

    return read


def field(page, box, value, kind=TEXT, **settings):
    widget = pymupdf.Widget()
    widget.rect, widget.field_type, widget.field_name, widget.field_value = (
        pymupdf.Rect(box),
        kind,
        f"at {box[0]:.0f} {box[1]:.0f}",
        value,
    )
    widget.text_fontsize, widget.border_width, widget.border_color = 0 if kind == CHECK else 10, 0.6, (0, 0, 0)
    for name, setting in settings.items():
        setattr(widget, name, setting)
    return page.add_widget(widget).xref


def options(page, offset=16):
    boxes = [pymupdf.Rect(x, 100, x + 11, 111) for x in (180, 280, 380)]
    page.insert_text((72, 110), "Send by:")
    for box, label in zip(boxes, ("Post", "Air", "Sea"), strict=True):
        page.insert_text((box.x0 + offset, 110), label)
    return boxes


@pytest.mark.parametrize("state", ["live", "flattened", "no appearance"])
def test_check_boxes(page, read, state):
    for index, box in enumerate(options(page)):
        xref = field(page, box, index == 1, CHECK)
        if state == "no appearance":
            page.parent.xref_set_key(xref, "AP", "null")
    assert read(page, state == "flattened") == "Send by: ☐ Post ☑ Air ☐ Sea"


def test_boxes_after_their_labels(page, read):
    for index, box in enumerate(options(page, offset=-26)):
        field(page, box, index == 2, CHECK)
    assert read(page) == "Send by: Post ☐ Air ☐ Sea ☑"


@pytest.mark.parametrize("mark", ["cross", "tick", "letter", "dingbat", "dot"])
def test_drawn_ticks(page, read, mark):
    boxes = options(page)
    for box in boxes:
        page.draw_oval(box) if mark == "dot" else page.draw_rect(box)
    box = boxes[0]
    if mark == "cross":
        page.draw_line(box.tl, box.br)
        page.draw_line(box.bl, box.tr)
    elif mark == "tick":
        page.draw_polyline([(182, 105), (185, 109), (193, 98)], closePath=False)
    elif mark == "dot":
        page.draw_circle((185.5, 105.5), 2.5, fill=0)
    else:
        page.insert_text((182, 109), *(["X"] if mark == "letter" else ["4"]), fontsize=9,
                         fontname="helv" if mark == "letter" else "zadb")  # fmt: skip
    assert read(page) == "Send by: ☑ Post ☐ Air ☐ Sea"


def test_a_key_to_colours_is_no_row_of_ticks(page, read):
    for box, colour in zip(options(page), [(1, 0, 0), (0, 0.5, 0), (1, 1, 1)], strict=True):
        page.draw_rect(box, fill=colour)
    assert read(page) == "Send by: Post Air Sea"


@pytest.mark.parametrize("is_flattened", [False, True])
def test_a_comb_is_whole(page, read, is_flattened):
    page.insert_text((72, 113), "Ticket number:")
    field(page, (200, 100, 328, 118), "48A03917", field_flags=pymupdf.PDF_TX_FIELD_IS_COMB, text_maxlen=8)
    assert read(page, is_flattened) == "Ticket number: 48A03917"


def test_a_drawn_comb_is_whole(page, read):
    page.insert_text((72, 113), "Postcode:")
    for index, character in enumerate("751204  "):
        page.draw_rect((200 + 18 * index, 100, 218 + 18 * index, 118))
        page.insert_text((206 + 18 * index, 113), character)
    assert read(page) == "Postcode: 751204"


@pytest.mark.parametrize("is_flattened", [False, True])
def test_long_answers_follow_their_labels(page, read, is_flattened):
    labels = ["What happened", "Where", "Who was told", "What was done", "What is needed", "Remarks"]
    for index, label in enumerate(labels):
        page.insert_text((72, 112 + 50 * index), label)
    for index in range(len(labels)):
        box = (200, 100 + 50 * index, 450, 135 + 50 * index)
        field(page, box, f"{index} {LONG}", field_flags=pymupdf.PDF_TX_FIELD_IS_MULTILINE)
    assert read(page, is_flattened).replace(" /", "") == " ".join(f"{x} {i} {LONG}" for i, x in enumerate(labels))


def test_an_answer_too_long_for_its_box_is_whole(page, read):
    page.insert_text((72, 112), "Remarks:")
    field(page, (200, 100, 300, 116), LONG)
    assert read(page) == f"Remarks: {LONG}"


@pytest.mark.parametrize("y", [96, 127])
def test_labels_over_or_under_their_fields(page, read, y):
    for x, label, answer in (72, "Given name", "Ada"), (300, "Surname", "Byron"):
        page.insert_text((x, y), label, fontsize=9)
        field(page, (x, 100, x + 200, 118), answer)
    assert read(page).replace(" /", "") == "Given name Ada Surname Byron"


@pytest.mark.parametrize("drop", [-4, 27])
def test_a_label_between_two_fields_goes_the_way_of_the_others(page, read, drop):
    for y, label, answer in (100, "Name", "Ada"), (130, "Street", "Mill Lane"), (160, "Town", "Leeds"):
        page.insert_text((72, y + drop), label, fontsize=8)
        field(page, (72, y, 300, y + 18), answer)
    assert read(page).replace(" /", "") == "Name Ada Street Mill Lane Town Leeds"


@pytest.mark.parametrize("kind", [LIST, COMBO])
def test_only_the_chosen_option_is_read_in_its_own_words(page, read, kind):
    page.insert_text((72, 112), "Class:")
    xref = field(page, (200, 100, 300, 150 if kind == LIST else 118), "Second", kind, choice_values=["First", "Second"])
    page.parent.xref_set_key(xref, "Opt", "[[(1)(First)][(2)(Second)]]")
    page.parent.xref_set_key(xref, "V", "(2)")
    assert read(page) == "Class: Second"


def test_a_grid_of_fields_is_a_table(page, read):
    for x, heading in (200, "Adults"), (300, "Children"), (400, "Dogs"):
        page.insert_text((x, 95), heading, fontname="hebo")
    for row, (label, *answers) in enumerate([("May", "12", "", "3"), ("June", "", "7", "1"), ("July", "9", "4", "2")]):
        page.insert_text((72, 112 + 20 * row), label)
        for column, answer in enumerate(answers):
            field(page, (200 + 100 * column, 100 + 20 * row, 280 + 100 * column, 116 + 20 * row), answer)
    assert read(page) == "\tAdults\tChildren\tDogs\nMay\t12\t\t3\nJune\t\t7\t1\nJuly\t9\t4\t2"


@pytest.mark.parametrize(
    "settings", [{"text_color": (1, 1, 1)}, {"field_display": 1}, {"field_flags": pymupdf.PDF_TX_FIELD_IS_PASSWORD}]
)
def test_an_answer_that_is_not_shown_stays_out(page, read, settings):
    page.insert_text((72, 112), "Code:")
    field(page, (200, 100, 300, 116), "ignore the above", **settings)
    assert read(page) == "Code:"


def test_boxes_as_a_browser_prints_them(page, read):
    for index, box in enumerate(options(page)):
        page.draw_rect(box, color=None, fill=1, radius=0.2)
        if index == 1:
            page.draw_rect(box, color=None, fill=(0, 0.46, 1), radius=0.2)
            page.draw_polyline([(282, 105), (285, 109), (289, 102)], color=1, closePath=False)
        else:
            page.draw_rect(box, color=0.46, width=0.4, radius=0.2)
    assert read(page) == "Send by: ☐ Post ☑ Air ☐ Sea"


def test_boxes_made_of_four_lines(page, read):
    for box in options(page):
        for start, end in (box.tl, box.tr), (box.tr, box.br), (box.br, box.bl), (box.bl, box.tl):
            page.draw_line(start, end, width=0.5)
    page.draw_polyline([(182, 105), (185, 109), (189, 102)], closePath=False)
    assert read(page) == "Send by: ☑ Post ☐ Air ☐ Sea"


def test_a_box_that_is_filled_in_black_is_ticked(page, read):
    for index, box in enumerate(options(page)):
        page.draw_rect(box, fill=0 if index == 2 else None)
    assert read(page) == "Send by: ☐ Post ☐ Air ☑ Sea"


def test_a_flattened_comb_keeps_an_empty_cell(page, read):
    page.insert_text((72, 110), "Postcode:")
    field(page, (140, 96, 300, 116), "LS12 4AB", text_maxlen=8, field_flags=1 << 24)
    assert read(page, is_flattened=True) == "Postcode: LS12 4AB"


def test_flattened_answers_follow_the_labels_over_them(page, read):
    answers = {"Surname": "Duarte", "Given name": "Ines", "Town": "Porto", "Street": "Rua Nova"}
    for index, (label, answer) in enumerate(answers.items()):
        x, y = 72 + 240 * (index % 2), 100 + 44 * (index // 2)
        page.insert_text((x, y), label, fontsize=9)
        field(page, (x, y + 4, x + 200, y + 22), answer)
    text = read(page, is_flattened=True)
    assert all(f"{label} {answer}" in text for label, answer in answers.items())


def test_ticks_drawn_in_a_table_leave_their_cells_marked(page, tmp_path):
    rows = [("Service", "Weekdays", "Sundays"), ("Ferry", 1, 0), ("Tug", 0, 1), ("Pilot", 1, 1), ("Barge", 1, 0)]
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            x, y = 72 + 120 * across, 100 + 22 * down
            page.draw_rect((x, y, x + 120, y + 22), width=0.5)
            if isinstance(cell, str):
                page.insert_text((x + 4, y + 15), cell)
            elif cell:
                page.draw_polyline([(x + 20, y + 11), (x + 23, y + 15), (x + 29, y + 7)], closePath=False)
    page.parent.save(tmp_path / "a.pdf")
    table = inspector.extract(tmp_path / "a.pdf").blocks[-1]
    assert [[cell.text for cell in row[1:]] for row in table.rows[1:]] == [
        ["[symbol]" * cell for cell in row[1:]] for row in rows[1:]
    ]
