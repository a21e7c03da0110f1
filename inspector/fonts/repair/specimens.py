"""Gathers identical glyphs, so that each shape is identified once however many subsets repeat it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from itertools import groupby
from math import inf
from statistics import fmean
from typing import NamedTuple

from inspector.fonts.repair.shapes import Ink
from inspector.model.page import UNMAPPED
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph, Run

MOST_CONTEXTS = 48  # for one specimen; more would change no choice
FIRM_VOTE = 0.5
LISTED = 1.5  # a lead in log-odds, under which a person is asked
LONGEST_WORD = 14  # glyphs; a longer run, such as a line of Chinese, is cut


class Specimen:
    """One shape, with the glyphs that have it and what is known of it so far."""

    def __init__(self, ink: Ink, glyphs: list[Glyph]) -> None:
        self.ink = ink
        self.glyphs = glyphs
        self.fonts = {glyph.font for glyph in glyphs}
        self.count = sum(glyph.count for glyph in glyphs)
        self.advance = glyphs[0].advance
        self.contexts: list[Occurrence] = []
        self.hint = ""  # from a source that is right about most of the font, though the shape does not bear this out
        self.likeness: dict[str, float] = {}  # to the nearest few characters
        self.votes: list[dict[str, float]] = []  # the recogniser's, one for each time it was shown
        self.scores: dict[str, float] = {}  # all the evidence, as log-odds
        self.text = ""
        self.is_settled = False

    @property
    def best_likeness(self) -> float:
        return max(self.likeness.values(), default=1.0)  # a clue settles one without comparing

    @property
    def nearest(self) -> str:
        """By shape alone."""
        return max(self.likeness, key=self.likeness.__getitem__, default=self.text)

    @property
    def ranking(self) -> list[str]:
        return sorted(self.scores, key=lambda text: (-self.scores[text], text))

    @property
    def lead(self) -> float:
        """Of the best reading over the next."""
        first, second = [*sorted(self.scores.values(), reverse=True), -inf][:2]
        return first - second

    @property
    def is_vouched_for(self) -> bool:
        """By a clue, or by the recogniser."""
        return bool(self.hint) or self.vote_for(self.text) > FIRM_VOTE

    @property
    def is_doubtful(self) -> bool:
        return not self.is_settled and (self.text == UNMAPPED or self.lead < LISTED)

    def vote_for(self, text: str) -> float:
        """The recogniser's mean vote."""
        return fmean([vote.get(text, 0) for vote in self.votes] or [0])

    def share_of(self, test: Callable[["Word", int], bool]) -> float:
        """Of its contexts, that pass the test."""
        return fmean([test(*context) for context in self.contexts] or [0])

    def settle(self, text: str) -> None:
        self.text, self.is_settled = text, True


Word = tuple[Specimen, ...]


class Occurrence(NamedTuple):
    word: Word
    place: int

    def neighbour(self, step: int) -> str:
        return self.word[self.place + step].text if 0 <= self.place + step < len(self.word) else ""


def gather(inks: Mapping[Glyph, Ink]) -> dict[Glyph, Specimen]:
    alike = defaultdict(list)
    for glyph, ink in inks.items():
        alike[ink, round(glyph.advance, 2)].append(glyph)
    specimens: dict[Glyph, Specimen] = {}
    for glyphs in alike.values():
        groups = defaultdict(list)
        # Twins within one font, such as l and I in some faces, are different characters.
        has_twins = len({glyph.font for glyph in glyphs}) < len({(glyph.font, glyph.number) for glyph in glyphs})
        for glyph in glyphs:
            groups[glyph.number if has_twins else None].append(glyph)
        for group in groups.values():
            specimens |= dict.fromkeys(group, Specimen(inks[group[0]], group))
    return specimens


def find_words(runs: Counter[Run], specimens: Mapping[Glyph, Specimen]) -> Counter[Word]:
    """The runs, split at blank glyphs. Each specimen is given the commonest as its contexts."""
    words: Counter[Word] = Counter()
    for run, count in runs.items():
        for is_inked, glyphs in groupby(run, specimens.__contains__):
            if is_inked:
                word = tuple(map(specimens.__getitem__, glyphs))
                for start in range(0, len(word), LONGEST_WORD):
                    words[word[start : start + LONGEST_WORD]] += count
    for word, _ in words.most_common():
        for place, specimen in enumerate(word):
            if len(specimen.contexts) < MOST_CONTEXTS:
                specimen.contexts.append(Occurrence(word, place))
    return words


def by_font(specimens: list[Specimen]) -> dict[DrawnFont, list[Specimen]]:
    fonts = defaultdict(list)
    for specimen in specimens:
        for glyph in specimen.glyphs:
            fonts[glyph.font].append(specimen)
    return fonts
