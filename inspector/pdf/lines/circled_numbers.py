"""Joins a number to the circle that is drawn around it as a glyph of its own, as TeX does."""

import re

from inspector.pdf.visibility.characters import Character, text_of

CIRCLES = "○◯\u20dd"
CIRCLE_AND_NUMBER = re.compile(rf"[{CIRCLES}] ?([1-9]\d?)(?!\d)|(?<!\d)([1-9]\d?) ?[{CIRCLES}]", re.ASCII)
LAST_CIRCLED = 20


def circle_numbers(characters: list[Character]) -> list[Character]:
    kept = characters.copy()
    if len(text := text_of(characters)) != len(characters):
        return kept
    for found in reversed(list(CIRCLE_AND_NUMBER.finditer(text))):
        circle, group = (characters[found.start()], 1) if found[1] else (characters[found.end() - 1], 2)
        digit, number = characters[found.start(group)], int(found[group])
        if number <= LAST_CIRCLED and circle.box[0] < digit.centre[0] < circle.box[2]:
            kept[found.start() : found.end()] = [Character(chr(ord("①") + number - 1), circle.box, digit.span)]
    return kept
