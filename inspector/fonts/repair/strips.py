"""Shows specimens to the recogniser, set in short lines, and shares its answers out among them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from inspector.fonts.repair.references import JOINED, LIGATURES
from inspector.fonts.repair.repertoire import plain
from inspector.fonts.repair.specimens import Occurrence, Specimen, Word
from inspector.ocr.recogniser import STEP_WIDTH, STRIP_HEIGHT, Recogniser
from inspector.pdf.fonts.faces import EM

ABOVE, BELOW = round(1.02 * EM), round(0.35 * EM)  # of the baseline: room for accents and descenders
EM_ACROSS = 32  # pixels in the strip; the cost follows the width, and a narrower em is misread
SPACE = 0.45  # ems between excerpts
STRIP_LENGTH = 16  # ems
NEIGHBOURS = 2  # on each side of a specimen, which is enough to show the line's height and the letters' case
LEAST_VOTE = 0.003


class Answer(NamedTuple):
    """One character that the recogniser saw."""

    x: float
    text: str
    vote: dict[str, float]


def in_context(wanted: list[Specimen], times: int) -> list[Word]:
    """Few and short excerpts of the real text that show each specimen so many times, if the text does."""
    needs = Counter(dict.fromkeys(wanted, times))
    excerpts: dict[Word, None] = {}
    for specimen in sorted(wanted, key=lambda each: len(each.contexts)):
        options = [excerpt for excerpt in map(_excerpt, specimen.contexts) if excerpt not in excerpts]
        while needs[specimen] > 0 and options:
            best = max(options, key=lambda excerpt: (sum(needs[each] > 0 for each in set(excerpt)), len(set(excerpt))))
            options = [excerpt for excerpt in options if excerpt != best]
            excerpts[best] = None
            needs.subtract(set(best))
    return list(excerpts)


def collect_votes(recogniser: Recogniser, excerpts: Iterable[Word], space: float = SPACE) -> None:
    """Adds to the specimens' `votes`."""
    for line in _lines(excerpts):
        image, middles = _set(line, space)
        answers = _read(recogniser, image)
        everywhere = [(middle, index) for index, excerpt in enumerate(middles) for middle in excerpt]
        owners = [min(everywhere, key=lambda pair: abs(pair[0] - answer.x))[1] for answer in answers]
        for index, excerpt in enumerate(line):
            _share(
                excerpt,
                middles[index],
                [answer for answer, owner in zip(answers, owners, strict=True) if owner == index],
            )


def _excerpt(context: Occurrence) -> Word:
    return context.word[max(context.place - NEIGHBOURS, 0) : context.place + NEIGHBOURS + 1]


def _lines(excerpts: Iterable[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    length = 0.0
    for excerpt in excerpts:
        line.append(excerpt)
        length += sum(map(_width, excerpt))
        if length >= STRIP_LENGTH:
            yield line
            line, length = [], 0.0
    if line:
        yield line


def _width(specimen: Specimen) -> float:
    return specimen.advance if _keeps_its_place(specimen) else specimen.ink.width / EM + 0.1


def _keeps_its_place(specimen: Specimen) -> bool:
    """Some fonts declare no advances, or a full em for narrow letters."""
    width = specimen.ink.width / EM
    return 0.6 * width < specimen.advance < 1.2 and not (
        specimen.advance > 0.9 and width < 0.62 and specimen.ink.box[0] > 0.4
    )


def _set(line: list[Word], space: float) -> tuple[Image.Image, list[list[float]]]:
    """White on black, and the middle of each specimen's ink."""
    x, placed, middles = EM / 4, [], []
    for excerpt in line:
        middles.append(list[float]())
        for specimen in excerpt:
            left = round(x + (specimen.ink.left if _keeps_its_place(specimen) else 0.05 * EM))
            placed.append((specimen.ink, left))
            middles[-1].append(left + specimen.ink.width / 2)
            x += _width(specimen) * EM
        x += space * EM
    image = Image.new("L", (round(x + EM / 4), ABOVE + BELOW))
    for ink, left in placed:
        image.paste(255, (left, ABOVE + ink.top), ink.image)
    return image, middles


def _read(recogniser: Recogniser, image: Image.Image) -> list[Answer]:
    steps = max(4, round(image.width * EM_ACROSS / EM / STEP_WIDTH))
    strip = 255 - np.asarray(image.resize((steps * STEP_WIDTH, STRIP_HEIGHT), Image.Resampling.BILINEAR))
    chances, characters = recogniser.probabilities(strip), recogniser.characters
    best, answers = chances.argmax(axis=1), []
    for step, column in enumerate(best):
        if characters[column].strip() and (step == 0 or column != best[step - 1]):
            vote: dict[str, float] = {}
            for other in np.flatnonzero(chances[step] > LEAST_VOTE):
                if text := plain(characters[other].strip()):
                    vote[text] = vote.get(text, 0) + float(chances[step, other])
            answers.append(Answer((step + 0.5) * image.width / len(best), plain(characters[column]), vote))
    return answers


def _share(excerpt: Word, middles: list[float], answers: list[Answer]) -> None:
    """One answer to each specimen if the numbers agree, or else to the nearest, where several make a ligature."""
    if len(answers) == len(excerpt) and all(abs(a.x - x) < EM / 2 for a, x in zip(answers, middles, strict=True)):
        shares = [[answer] for answer in answers]
    else:
        shares = [[] for _ in excerpt]
        for answer in answers:
            nearest = min(range(len(excerpt)), key=lambda i: abs(middles[i] - answer.x) - excerpt[i].ink.width / 2)
            shares[nearest].append(answer)
    for specimen, middle, share in zip(excerpt, middles, shares, strict=True):
        if (joined := "".join(answer.text for answer in share)) in LIGATURES or joined in JOINED:
            specimen.votes.append({joined: 1.0})
        else:
            specimen.votes.append(min(share, key=lambda answer: abs(answer.x - middle)).vote if share else {})
