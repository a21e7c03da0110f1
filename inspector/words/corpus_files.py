"""The files that a corpus makes of its texts. One text is in memory at a time."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from heapq import nsmallest
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from inspector.document.counted_text import line_key
from inspector.files.text import read_text
from inspector.formats.writers.exports import separated
from inspector.formats.writers.spreadsheet import csv_file, csv_rows
from inspector.words.results import CorpusEntry
from inspector.workers.output_folder import OutputFolder

if TYPE_CHECKING:
    from inspector.words.vocabulary import Vocabulary

MERGED = "merged.txt"
SEGMENTED = "segmented.txt"
FREQUENCY = "word_frequency.csv"
KEYWORDS = "keywords.csv"
WORD_FILES = SEGMENTED, FREQUENCY, KEYWORDS


def write_merged(
    outputs: OutputFolder, entries: Iterable[CorpusEntry], count: Callable[[CorpusEntry, str], object] | None = None
) -> None:
    """`count` gets each text on the way, so that none is read twice."""
    with outputs.writing_for_batch(MERGED) as merged:
        for entry in entries:
            text = text_of(outputs.path, entry)
            merged.write(separated(entry.source, text.encode()))
            if count:
                count(entry, counted_part(text, entry))


def write_merged_and_words(
    outputs: OutputFolder, entries: Iterable[CorpusEntry], vocabulary: "Vocabulary", top: int
) -> list[tuple[str, int]]:
    """Returns every word with its count, commonest first."""
    counts: Counter[str] = Counter()
    documents_with: Counter[str] = Counter()
    lengths: list[tuple[str, int]] = []
    with outputs.writing_for_batch(SEGMENTED) as segmented:

        def count(entry: CorpusEntry, text: str) -> None:
            words = vocabulary.words(text)
            segmented.write("\n".join([*words, ""]).encode())
            counts.update(words)
            documents_with.update(set(words))
            lengths.append((entry.source, len(words)))

        write_merged(outputs, entries, count)
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    with outputs.writing_for_batch(FREQUENCY, is_table=True) as frequency:
        frequency.write(csv_file([("word", "count"), *ranked]))
    rarity = {word: math.log((1 + len(lengths)) / (1 + found)) + 1 for word, found in documents_with.items()}
    with (
        (outputs.path / SEGMENTED).open(encoding="utf-8", newline="\n") as lines,
        outputs.writing_for_batch(KEYWORDS, is_table=True) as keywords,
    ):
        keywords.write(csv_file([("source", "ranking", "rank", "word", "count", "tfidf")]))
        for source, length in lengths:
            own = Counter("".join(islice(lines, length)).split("\n")[:-1])
            keywords.write(csv_rows([source, *row] for row in _keywords(own, rarity, top)))
    return ranked


def counted_part(text: str, entry: CorpusEntry) -> str:
    """The text without its formulas, its figures and our own notes."""
    if entry.counted_lines:
        text = "\n".join([entry.counted_lines.get(line_key(line), line) for line in text.split("\n")])
    for note in entry.notes:
        text = text.replace(note, "")
    return text


def text_of(folder: Path, entry: CorpusEntry) -> str:
    return read_text(folder / entry.file).replace("\r\n", "\n")


def _keywords(counts: Counter[str], rarity: dict[str, float], top: int) -> Iterator[tuple[object, ...]]:
    total = counts.total()
    scores = {word: count / total * rarity[word] for word, count in counts.items()}
    for ranking, measure in ("count", counts), ("tfidf", scores):
        best = nsmallest(top, [(-worth, word) for word, worth in measure.items()])
        for rank, (_, word) in enumerate(best, 1):
            yield ranking, rank, word, counts[word], round(scores[word], 6)
