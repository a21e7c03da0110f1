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

HAN_VALUES = dict(zip(HAN_DIGITS, [*range(1, 11), 100, 1000, 0, 0, 2, 2, *range(1, 11)], strict=True))
# The first letters of each English number, alone and before -teen or -ty.
STEMS = {"one": 1, "two": 2, "twe": 2, "thr": 3, "thi": 3, "fou": 4, "for": 4, "fiv": 5, "fif": 5, "six": 6}
STEMS |= {"sev": 7, "eig": 8, "nin": 9, "ten": 10, "ele": 11}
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


def value_of(count: str) -> int:
    """Of a count in digits, Han or Roman numerals, or English words. 0 if it is none."""
    if count.isdecimal():
        return int(count[:9])
    if count.isascii():
        return from_roman(count) or _spelled_value(count.lower())
    total = digit = 0
    for value in [HAN_VALUES.get(character, 0) for character in count]:
        total, digit = (total + (digit or 1) * value, 0) if value >= 10 else (total, 10 * digit + value)
    return total + digit


def _spelled_value(words: str) -> int:
    stem, is_tens, rest = words.partition("ty")
    if is_tens:
        return 10 * STEMS.get(stem[:3], 0) + _spelled_value(rest.lstrip("- "))
    return STEMS.get(words[:3], 0) + 10 * (words.endswith("teen") or words == "twelve")


@cache
def _values() -> dict[str, int]:
    return {to_roman(number): number for number in range(1, LARGEST_READ + 1)}
