"""The ways in which chapters, items and pages are counted: digits, Han and Roman numerals, and English words."""

from functools import cache

SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
HAN_DIGITS = "一二三四五六七八九十百千零〇两兩壹贰叁肆伍陆柒捌玖拾"
# Parts of regular expressions. The last two are in lower case.
HAN_COUNT = "[一二三四五六七八九十]+"
COUNT = rf"[\d{HAN_DIGITS}]+"
ROMAN = r"(?:xl|lx{0,3}|x{1,3}|(?=[iv]))(?:ix|iv|vi{0,3}|i{1,3}|(?<=[xl]))"
_ONES = "one|two|three|four|five|six|seven|eight|nine"
SPELLED = (
    f"(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ]?(?:{_ONES}))?"
    f"|(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven|twelve|{_ONES}"
)

SYMBOLS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
SYMBOLS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
# No front matter is longer; beyond it lie words such as "di" and "mix".
LARGEST_READ = 199


def to_roman(number: int) -> str:
    text = ""
    for symbol, value in SYMBOLS.items():
        count, number = divmod(number, value)
        text += symbol * count
    return text


def from_roman(text: str) -> int | None:
    return _values().get(text.lower())


@cache
def _values() -> dict[str, int]:
    return {to_roman(number): number for number in range(1, LARGEST_READ + 1)}
