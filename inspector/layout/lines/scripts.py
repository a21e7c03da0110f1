"""Finds superscripts and subscripts by their size and their place beside the text that they belong to."""

from itertools import groupby

from msgspec.structs import replace

from inspector.model.page import LOWERED, RAISED, Line, Span
from inspector.text.join_lines import is_unspaced
from inspector.text.scripts import in_script

# Against the text beside it: a script is smaller, but not as much smaller as a word beside a large initial.
LARGEST, SMALLEST = 0.9, 0.42
# In ems of that text: the least rise or drop, and the most.
LEAST_RISE, LEAST_DROP, MOST_SHIFT = 0.18, 0.08, 0.75
# In ems: a script in the text's own size must be shifted further.
FULL_SIZE_SHIFT = 0.27
LONGEST_SCRIPT = 24


def with_scripts(line: Line) -> Line:
    """The line with its scripts in their own characters, or else flagged. The same line if it has none."""
    spans = line.spans
    baseline = line.main.baseline
    for span in spans:  # most lines leave here, and a loop is much quicker than any()
        if span.baseline != baseline and abs(span.baseline - baseline) > LEAST_DROP * span.size:
            break
    else:
        return line
    found, base = [], None
    for index, span in enumerate(spans):
        # A note's number comes before its text.
        beside = base or next((each for each in spans[index + 1 :] if span.size < LARGEST * each.size), None)
        script = as_script(span, beside, base is None) if beside and span.baseline != beside.baseline else None
        if script and _is_logo(spans, index):
            script = None
        base = base if script or not span.text.strip() else span
        found.append(script or span)
    if all(new is old for new, old in zip(found, spans, strict=True)):
        return line
    # Half of an exponent in raised characters would read as all of it.
    for _, run in groupby(range(len(spans)), lambda at: found[at] is not spans[at] and round(spans[at].baseline)):
        places = list(run)
        if flag := next(
            (found[at].style & (RAISED | LOWERED) for at in places if found[at].style != spans[at].style), 0
        ):
            for at in places:
                found[at] = replace(spans[at], style=spans[at].style | flag)
    main = max(found, key=lambda span: len(span.text) * (span in spans))
    text = "".join([span.text for span in found])
    return replace(line, text=text, spans=found, main=main)


def as_script(span: Span, base: Span, comes_first: bool = False) -> Span | None:
    """The span as a superscript or subscript of `base`, or None if it is not one."""
    words = span.text.strip()
    if not (0 < len(words) <= LONGEST_SCRIPT and base.size) or span.latex or span.style & (RAISED | LOWERED):
        return None
    rise, scale = (base.baseline - span.baseline) / base.size, span.size / base.size
    if scale >= LARGEST:
        is_like = span.font == base.font or words.lstrip("+-−").isdigit()
        is_shifted = is_like and len(words) < 4 and scale < 1 / LARGEST and abs(rise) > FULL_SIZE_SHIFT
    else:
        is_shifted = scale > SMALLEST and (rise > LEAST_RISE or (rise < -LEAST_DROP and not comes_first))
    if not is_shifted or abs(rise) > MOST_SHIFT or any(map(is_unspaced, filter(str.isalpha, words))):
        return None
    if rise > 0 and words in ("◦", "∘"):  # TeX has no other degree sign
        return replace(span, text=span.text.replace(words, "°"))
    if text := in_script(span.text, rise > 0):
        return replace(span, text=text)
    is_plain = not any(character.isascii() and character.isalnum() for character in words) and len(words) < 3
    return replace(span, style=span.style if is_plain else span.style | (RAISED if rise > 0 else LOWERED))


def _is_logo(spans: list[Span], index: int) -> bool:
    """A capital that is shifted between two others, as in LaTeX."""
    around = "".join([span.text[-1] for span in spans[index - 1 : index]] + [s.text for s in spans[index : index + 2]])
    return (
        index > 0 and len(spans[index].text) == 1 and len(around) > 2 and around[:3].isalpha() and around[:3].isupper()
    )
