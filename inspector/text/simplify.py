"""Simplified characters for traditional ones, place for place."""

from functools import cache
from typing import Any


def simplified(text: str) -> str:
    """Always as long as `text`, so that an offset in one is an offset in the other."""
    if text.isascii():
        return text
    converted: str = _converter().convert(text)
    return converted if len(converted) == len(text) else text


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
