import numpy as np
import pytest

from inspector.ocr.word_spaces import with_lost_spaces


def restored(printed, chance=0.1):
    """A "_" is a space that was not read, and a "." is a gap half as wide."""
    characters, places, columns = [], [], []
    for each in printed:
        characters.append("" if each in "_." else each)
        places.append(len(columns) + 2)
        columns += {" ": [0] * 8, "_": [0] * 8, ".": [0] * 4}.get(each, [1] * 10 + [0] * 2)
    ink = np.array([columns] * 32, np.bool_)
    return "".join(with_lost_spaces(characters, places, [chance] * len(places), ink))


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("total due is_1,900", "total due is 1,900"),
        ("Functional_and_pathway differences", "Functional and pathway differences"),
        ("paid 28_euros,_once", "paid 28 euros, once"),
        ("paid on 1_1 and 2,_1", "paid on 11 and 2,1"),
        ("a nar.row gap", "a narrow gap"),
        ("w_i_d_e t_y_p_e", "wide type"),
        ("档案_馆 book_书", "档案馆 book书"),
    ],
)
def test_a_gap_as_wide_as_the_other_spaces_parts_words(printed, text):
    assert restored(printed) == text


def test_a_gap_that_the_recogniser_rules_out_stays_closed():
    assert restored("make instal_l", chance=0.005) == "make install"
