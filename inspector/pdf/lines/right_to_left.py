"""Puts a line of Arabic or Hebrew in reading order, from where its glyphs stand."""

import re
import unicodedata
from bisect import bisect_right

from msgspec.structs import replace

from inspector.pdf.visibility.characters import Character, text_of
from inspector.text.characters import RIGHT_TO_LEFT

# A glyph's class: a Left-to-right or Right-to-left letter, a Number, what Separates or Terminates one, a Plus or
# minus, or Other.
CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "CS": "S", "ES": "P", "ET": "T"}
# As the classes stand from left to right: what keeps that direction, and what is turned round in an English line.
FORWARD_RUN = re.compile(r"L(?:[^R]*[LN]T*)?|(?:(?<![^O])P)?T*N(?:[SP]?N)*T*")
BACKWARD_RUN = re.compile(r"R(?:[^L]*R)?")
MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
BRACKET = re.compile(r"[(\[{]|(?P<closing>[)\]}])")
# In ems: a character with less width is a vowel mark or a ligature's further letter, and a wider gap is a space.
NO_WIDTH, WORD_GAP = 0.01, 0.2

Cluster = list[Character]


def in_reading_order(characters: list[Character]) -> list[Character]:
    clusters = _spaced(_clusters(characters))
    classes = "".join([CLASSES.get(unicodedata.bidirectional(cluster[0].text), "O") for cluster in clusters])
    if not clusters:
        return characters
    if 2 * classes.count("R") >= classes.count("L"):
        return _turned(clusters, classes)
    ordered, start = [], 0
    for run in BACKWARD_RUN.finditer(classes):
        ordered += [*_flat(clusters[start : run.start()]), *_turned(clusters[run.start() : run.end()], run[0])]
        start = run.end()
    return ordered + _flat(clusters[start:])


def _clusters(characters: list[Character]) -> list[Cluster]:
    """The glyphs from left to right, each with all its letters and marks."""
    clusters: list[Cluster] = []
    marks, waiting = [], list[Character]()
    for character in characters:
        if unicodedata.category(character.text) == "Mn":
            marks.append(character)
        elif character.box[2] - character.box[0] > NO_WIDTH * character.span.size:
            clusters.append([character, *reversed(waiting)])
            waiting = []
        elif clusters and not RIGHT_TO_LEFT.match(character.text):
            clusters[-1].append(character)
        else:  # MuPDF turns a run round letter by letter, so these come before their glyph
            waiting.append(character)
    if not clusters:
        return []
    clusters[-1] += waiting
    clusters.sort(key=lambda cluster: cluster[0].centre[0])
    lefts = [cluster[0].box[0] for cluster in clusters]
    for mark in marks:
        clusters[max(bisect_right(lefts, mark.centre[0] + NO_WIDTH * mark.span.size) - 1, 0)].append(mark)
    return clusters


def _spaced(clusters: list[Cluster]) -> list[Cluster]:
    """With one space in each gap between words. MuPDF's own lie on top of letters where a line changes direction."""
    spaced: list[Cluster] = []
    end, has_space = 0.0, False
    for cluster in clusters:
        first = cluster[0]
        if first.text.isspace():
            has_space = True
            continue
        gap = (first.box[0] - end) / (first.span.size or 1)
        if spaced and gap > (WORD_GAP / 2 if has_space else WORD_GAP):
            spaced.append([replace(first, text=" ", box=(end, first.box[1], first.box[0], first.box[3]))])
        spaced.append(cluster)
        end, has_space = max(end, first.box[2]), False
    return spaced


def _turned(clusters: list[Cluster], classes: str) -> list[Character]:
    """From right to left, but for numbers and Latin words."""
    runs: list[tuple[bool, list[Character]]] = []
    start = 0
    for run in [*FORWARD_RUN.finditer(classes), None]:
        runs += [(False, cluster) for cluster in clusters[start : run.start() if run else None]]
        if run:
            runs.append((True, _flat(clusters[run.start() : run.end()])))
            start = run.end()
    runs.reverse()
    # Some files map a bracket to its shape, and others to its meaning.
    first = BRACKET.search(text_of([each for is_forward, run in runs if not is_forward for each in run]))
    table = MIRRORED if first and first["closing"] else {}
    return [
        each if is_forward else replace(each, text=each.text.translate(table))
        for is_forward, run in runs
        for each in run
    ]


def _flat(clusters: list[Cluster]) -> list[Character]:
    return [character for cluster in clusters for character in cluster]
