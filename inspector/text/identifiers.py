"""Standard numbers of publications."""

import re
from itertools import cycle


def checked_isbn(isbn: str) -> str:
    """Without its hyphens, or "" if its check digit is wrong."""
    bare = re.sub("[- ]", "", isbn)
    digits = [10 if digit == "X" else int(digit) for digit in bare]
    weights, modulus = (cycle((1, 3)), 10) if len(digits) == 13 else (cycle(range(10, 0, -1)), 11)
    return "" if sum(digit * weight for digit, weight in zip(digits, weights, strict=False)) % modulus else bare
