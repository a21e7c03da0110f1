"""Compares two extractors' readings of a page."""

import unicodedata
from collections import Counter

from inspector.model.page import Page


def agreement(ours: Page, theirs: Page) -> float:
    """The share of our letters and digits that they have too.

    Order is left out because layouts differ. What only they have is left out because pdfminer also reads text
    that is clipped away or in a hidden layer.
    """
    wanted = _letters(ours)
    return round((wanted & _letters(theirs)).total() / wanted.total(), 3) if wanted else 1.0


def _letters(page: Page) -> Counter[str]:
    text = unicodedata.normalize("NFKC", "".join(line.text for line in page.lines))
    return Counter(filter(str.isalnum, text))
