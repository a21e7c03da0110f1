"""Joins an accent that is drawn as a glyph of its own, as TeX does, to the letter that it stands over or under."""

import re
import unicodedata

from msgspec.structs import replace

from inspector.pdf.visibility.characters import Character

COMBINING = dict(
    zip(
        "´¨ˆ˜¯˘˙˚˝ˇ¸˛`^~ˊˋˉ",
        "\u0301\u0308\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328\u0300\u0302\u0303\u0301\u0300\u0304",
        strict=True,
    )
)
# The ASCII ones are mostly quotes or code, so they count only beside a vowel or an n, and with no closing quote.
LOOSE_ACCENT = re.compile(
    rf"[{re.escape(''.join(COMBINING))}]"
    r"(?:(?<![`^~])|(?:(?=[aeiounAEIOUNı])|(?<=[aeiounAEIOUN].))(?![^\n`]*['’`]))"
)
NEIGHBOURS = (1, -1, 2, -2)


def attach_accents(characters: list[Character]) -> list[Character]:
    kept: list[Character | None] = list(characters)
    for index, accent in enumerate(characters):
        if accent.text not in COMBINING:
            continue
        for at in [index + step for step in NEIGHBOURS if 0 <= index + step < len(kept)]:
            if (letter := kept[at]) and letter.text.isalpha() and letter.box[0] < accent.centre[0] < letter.box[2]:
                text = unicodedata.normalize("NFC", letter.text.replace("ı", "i") + COMBINING[accent.text])
                if len(text) == 1:
                    kept[at], kept[index] = replace(letter, text=text), None
                    break
    return [character for character in kept if character]
