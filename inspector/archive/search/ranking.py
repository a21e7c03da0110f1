"""Scores a passage by which terms it has, how near each other, and whether its headings have them too."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from inspector.archive.search.passages import PASSAGE_SIZE, Passage
from inspector.archive.search.query import Term
from inspector.archive.search.tokens import fold

# BM25's constants. Length counts for less than is usual, since a short passage is seldom a whole answer.
SATURATION, LENGTH_EFFECT = 1.2, 0.4
# Beside about 1 for a term in the text. A heading says what the whole section is about.
IN_SECTION, IN_CHAPTER, IN_TITLE = 1.2, 0.5, 0.5
# Characters. Terms this near are in one sentence, and those next to each other are likely one expression.
NEAR, NEXT_TO = 80, 2
WHEN_NEAR, WHEN_NEXT_TO = 0.5, 0.4
# A list of contents has every heading's words, and answers nothing.
LISTS = re.compile(r"(?:table of )?contents|(?:concept |subject )?index|目 ?[录次]|索 ?引")
IN_A_LIST = 0.4
MOST_MATCHES_COMPARED = 20


def rarity(matching: int, passages: int) -> float:
    """BM25's weight for a term that so many of the passages have."""
    return math.log(1 + (passages - matching + 0.5) / (matching + 0.5))


def score(passage: Passage, terms: Sequence[Term], weights: Sequence[float]) -> float:
    text, section, chapter, title = map(fold, (passage.text, passage.section, passage.chapter_title, passage.title))
    damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * len(text) / PASSAGE_SIZE)
    spans = [[match.span() for match in term.pattern.finditer(text)] for term in terms]
    total = covered = 0.0
    for term, weight, found in zip(terms, weights, spans, strict=True):
        places = (section, IN_SECTION), (chapter, IN_CHAPTER), (title, IN_TITLE)
        above = next((bonus for heading, bonus in places if term.pattern.search(heading)), 0)
        total += weight * (len(found) * (SATURATION + 1) / (len(found) + damping) + above)
        covered += weight * bool(found or above)
    total += _nearness([found[:MOST_MATCHES_COMPARED] for found in spans], weights)
    return total * math.sqrt(covered / sum(weights)) * (IN_A_LIST if LISTS.fullmatch(chapter) else 1)


def _nearness(spans: list[list[tuple[int, int]]], weights: Sequence[float]) -> float:
    starts = sorted((start, term) for term, found in enumerate(spans) for start, _ in found)
    best, end = 0.0, 0
    for index, (start, _) in enumerate(starts if len(spans) > 1 else ()):
        while end < len(starts) and starts[end][0] <= start + NEAR:
            end += 1
        near = [weights[term] for term in {term for _, term in starts[index:end]}]
        best = max(best, sum(near) - max(near))
    in_a_row = sum(
        weights[first] + weights[second]
        for first, second in pairwise(range(len(spans)))
        if any(0 <= start - end <= NEXT_TO for _, end in spans[first] for start, _ in spans[second])
    )
    return WHEN_NEAR * best + WHEN_NEXT_TO * in_a_row
