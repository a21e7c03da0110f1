"""Roman numerals, as on the pages of a book's front matter."""

from functools import cache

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
