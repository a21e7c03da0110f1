"""What a font's name says of its part in formulas, and the cheap test of whether a page has any."""

import re
from bisect import bisect_left
from functools import lru_cache

from inspector.model.page import ITALIC, MONOSPACE, RIGHTWARD, Line, Page, Span

MATHS_FONT = re.compile(
    r"math|cm(?:mi|b?sy|ex)|ms[ab]m|eu(?:[frs][mb]|ex)|[tp]x[a-z]?(?:mi|sy|ex)|r[tp]xr|--m-|\bmt2?(?:mi|sy|ex)|rmtmi"
    r"|rsfs|stmary|esint|katex|mjx|mt.?extra|euclid|bbm|bbold|dsrom|bdx|(?:^|\+)symbol(?:mt|neu)?\b|standardsym",
    re.IGNORECASE,
)
# Word processors take a unit's µ or a bullet from these, so their letters alone make no formula.
GENERAL_SYMBOLS = re.compile("symbol(?:mt|neu)?$|standardsym|mathematicalpi|greekwithmath", re.IGNORECASE)
# Where ordinary letters are variables or have an alphabet of their own. The first that matches counts.
ALPHABETS = {
    "mathbb": "msbm|txsyb|syb|bbm|bbold|dsrom|katex_ams|mathbb|symbolb",
    "mathfrak": "eufm|eufb|fraktur|mathfrak",
    "mathcal": "sy(?!mbol(?:mt)?$)|eus[mb]|rsfs|calli|caligr|script",
    "boldsymbol": "mib|bmi|eurb|bold.*ital|ital.*bold",
    "": "mi|ital|eurm",
}
MATHS_SIGN = re.compile("[\U0001d400-\U0001d7ff∑∏∫∬∮√∂∇∈∉⊂⊆∀∃]")
RELATION = re.compile("[=≤≥≈≠]")
LONG_WORDS = re.compile(r"[A-Za-z]{3}\S* +[A-Za-z]{3}\S* +[A-Za-z]{3}")
# In ems, from baseline to baseline: as far as a limit or a matrix's next row lies from the nearest maths.
REACH = 2.6
# In points: the bar of a fraction of plain numbers. A page with more has a chart or a table.
THICKEST_BAR, LONGEST_BAR, MOST_BARS = 1.5, 20.0, 40


@lru_cache(maxsize=1024)
def is_maths_font(font: str) -> bool:
    return bool(MATHS_FONT.search(font))


@lru_cache(maxsize=1024)
def alphabet_of(font: str) -> str | None:
    """Of the Latin letters of a maths font: a command, nothing for variables, or None for upright text."""
    return next((name for name, sign in ALPHABETS.items() if re.search(sign, font, re.IGNORECASE)), None)


def lines_near_maths(page: Page) -> list[int]:
    """The lines that may hold part of a formula, by index. None on most pages."""
    spans = [span for line in page.lines for span in line.spans]
    text = "".join([line.text for line in page.lines])
    fonts = set(filter(is_maths_font, {span.font for span in spans}))
    fractions = _fraction_lines(page)
    if not fonts and not fractions and not (RELATION.search(text) or (not text.isascii() and MATHS_SIGN.search(text))):
        return []
    level = [(index, line) for index, line in enumerate(page.lines) if line.direction == RIGHTWARD and line.main.alpha]
    seeds = {index for index, line in level if index in fractions or _has_maths(line, fonts)}
    if not seeds:
        return []
    has_letters = any(span.font in fonts and not GENERAL_SYMBOLS.search(span.font) for span in spans)
    seeds |= {index for index, line in level if has_letters and any(map(_is_variable, line.spans))}
    heights = sorted([page.lines[index].main.baseline for index in seeds])

    def is_near(line: Line) -> bool:
        y, reach = line.main.baseline, REACH * line.main.size
        return bisect_left(heights, y - reach) < bisect_left(heights, y + reach)

    def is_beside(line: Line) -> bool:
        y, reach = line.main.baseline, line.main.size / 2
        return bisect_left(heights, y - reach) < bisect_left(heights, y + reach)

    return [
        i for i, line in level if i in seeds or is_beside(line) or (is_near(line) and not LONG_WORDS.search(line.text))
    ]


def _fraction_lines(page: Page) -> set[int]:
    """Those with a number over or under a bar of its own width. Such a fraction needs no font of maths."""
    bars = [s for s in page.shapes if s.y1 - s.y0 < THICKEST_BAR < s.x1 - s.x0 < LONGEST_BAR]
    if not 0 < len(bars) <= MOST_BARS:
        return set()
    numbers = [(at, span) for at, line in enumerate(page.lines) for span in line.spans if span.text.strip().isdecimal()]
    found: set[int] = set()
    for bar in bars:
        within = [
            (at, s)
            for at, s in numbers
            if bar.x0 - 1 < s.x0 and s.x1 < bar.x1 + 1 and bar.x1 - bar.x0 < s.x1 - s.x0 + 2 * s.size
        ]
        over = {at for at, span in within if 0 < bar.y0 - span.baseline < span.size / 2}
        under = {at for at, span in within if 0 < span.baseline - bar.y0 < 1.2 * span.size}
        found |= over | under if over and under else set()
    return found


def _has_maths(line: Line, fonts: set[str]) -> bool:
    for span in line.spans:
        if span.font in fonts and span.text.strip(" •·◦∗*†‡§¶©®™.\\{}<>|→←↩-–"):
            return True
    if not line.text.isascii() and MATHS_SIGN.search(line.text):
        return True
    return len(line.spans) > 2 and bool(RELATION.search(line.text)) and any(map(_is_variable, line.spans))


def _is_variable(span: Span) -> bool:
    return span.style & (ITALIC | MONOSPACE) == ITALIC and 0 < len(span.text.strip()) < 3
