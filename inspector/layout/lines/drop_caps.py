"""Puts a large initial before the first of the lines that it stands beside."""

from msgspec.structs import replace

from inspector.layout.lines.rows import BASELINE
from inspector.model.page import Line

# Against the text beside it: an initial spans two lines or more.
DROP_CAP = 1.9
# In ems: the widest gap between an initial and its text.
WIDEST_GAP = 1.5
# A page with more large single letters is a chart or a specimen.
MOST_INITIALS = 4


def attach_drop_caps(lines: list[Line], body_size: float) -> list[Line]:
    large = DROP_CAP * body_size
    initials = [line for line in lines if line.main.size > large and _is_one_letter(line.text)]
    for initial in initials if len(initials) <= MOST_INITIALS else ():
        beside = [line for line in lines if _is_beside(line, initial, body_size)]
        if len(beside) > 1:
            moved = {id(line): replace(line, x0=initial.x0) for line in beside}
            first = moved[id(min(beside, key=BASELINE))]
            first.text = initial.text.strip() + first.text
            lines = [moved.get(id(line), line) for line in lines if line is not initial]
    return lines


def _is_one_letter(text: str) -> bool:
    letter = text.strip(' “"‘')
    return len(letter) == 1 and letter.isalpha()


def _is_beside(line: Line, initial: Line, em: float) -> bool:
    size, baseline = initial.main.size, initial.main.baseline
    return (
        -em < line.x0 - initial.x1 < WIDEST_GAP * em
        and baseline - size < line.main.baseline < baseline + em / 2
        and DROP_CAP * line.main.size < size
    )
