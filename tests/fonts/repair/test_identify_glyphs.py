"""Glyphs that differ only in size, place or company."""

import pytest

from inspector.fonts.repair import clues
from tests.garbling import CHINESE, english, remap, stripped, typeset
from tests.making import extract_here, save

LOOK_ALIKES = [
    "Illinois filled 101 of its 110 old ILLUSTRATED volumes in 2010; I told Olga so.",
    "The well-known years 1910–1918 — “the long ones” — weren’t easy, and OPEN 0 too.",
]


@pytest.mark.parametrize(
    ("lines", "face"),
    [
        ([*english(), *LOOK_ALIKES], "tiro"),
        ([*english(), *LOOK_ALIKES], "helv"),
        ([*CHINESE, "一般来说——这是一个问题——我们一起研究（第一部分）；好吗？"], "cjk"),
        (
            [
                "カメラとロボットの力を、人口の多い工場でテストします。",
                "データをコピーして、カードに入力してください。",
            ],
            "cjk",
        ),
    ],
)
def test_look_alikes_are_told_apart(tmp_path, monkeypatch, lines, face):
    monkeypatch.setattr(clues, "SOURCES", clues.SOURCES[:1])
    document = extract_here(save(remap(typeset(lines, face), stripped), tmp_path / "a.pdf"))
    assert "".join("".join(block.text for block in document.blocks).split()) == "".join("".join(lines).split())
