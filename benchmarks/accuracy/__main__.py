"""Scores accuracy on the corpus, and fails if a figure is worse than its recorded floor."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.accuracy import books, cases, damage, facts, formulas, marks, pdfa, product, recovery, tables, verdicts
from benchmarks.accuracy.figures import Figure, Score, read_floors, record_floors
from benchmarks.peers import PEERS, convert_with

# Each measure with the file or folder that it reads, relative to the corpus. These score Markdown alone.
MARKDOWN_MEASURES = {
    "books": (books.score, "books"),
    "marks": (marks.score, "books"),
    "tables": (tables.score, "tables"),
    "paper-tables": (tables.score, "paper-tables"),
    "formulas": (formulas.score, "formulas"),
}
MEASURES: dict[str, tuple[Callable[..., Score], str]] = MARKDOWN_MEASURES | {
    "facts": (facts.score, "everyday"),
    "verdicts": (verdicts.score, "truth.csv"),
    "recovery": (recovery.score, "truth.csv"),
    "cases": (cases.score, "../cases/expect.jsonl"),
    "reported": (cases.score, "../cases/reported/expect.jsonl"),
    "meaning": (cases.score, "../cases/meaning/expect.jsonl"),
    "corpus-cases": (cases.score, "expect.jsonl"),
    "damage": (damage.score, "papers"),
    "pdfa": (pdfa.score, "pdfa"),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these of: {', '.join(MEASURES)}")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each miss")
    parser.add_argument(
        "--keep-cache", action="store_true", help="reuse earlier OCR: quicker, but blind to its changes"
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--record", action="store_true", help="make the figures the new floors")
    choice.add_argument("--peer", choices=PEERS, help="score this tool's Markdown in place of ours")
    arguments = parser.parse_intermixed_args()
    known = MARKDOWN_MEASURES if arguments.peer else MEASURES
    if unknown := set(arguments.names) - set(known):
        parser.error(f"{', '.join(sorted(unknown))}: choose from {', '.join(known)}")
    arguments.names = arguments.names or list(known)
    return arguments


def measure(name: str, corpus: Path, peer: str | None) -> Score:
    score, place = MEASURES[name]
    if not (path := (corpus / place).resolve()).exists():
        print(f"  {name}: not measured, as there is no {path}")
        return Score([], [])
    if name in MARKDOWN_MEASURES:
        score = partial(score, convert=partial(convert_with, peer) if peer else product.extract)
    figures, misses = score(path)
    return Score([figure._replace(name=f"{name}-{figure.name}") for figure in figures], misses)


def main(arguments: argparse.Namespace) -> str | None:
    floors = {} if arguments.peer else read_floors()
    fallen: list[Figure] = []
    for name in arguments.names:
        figures, misses = measure(name, arguments.corpus, arguments.peer)
        worse = [figure for figure in figures if figure.name in floors and figure.is_worse_than(floors[figure.name])]
        for miss in misses if arguments.verbose or worse else []:
            print(f"    {miss}")
        for figure in figures:
            floor = f"floor {floors[figure.name]}" if figure.name in floors else ""
            print(f"  {figure.name:<32}{figure!s:<14}{floor}{'  WORSE' * (figure in worse)}", flush=True)
        if arguments.record:
            record_floors(figures)
        else:
            fallen += worse
    return f"worse than the floor: {', '.join(figure.name for figure in fallen)}" if fallen else None


if __name__ == "__main__":
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INSPECTOR_DATA"] = str(Path(scratch, "data"))  # a person's own corrections must not count
        if not arguments.keep_cache:
            os.environ["INSPECTOR_CACHE"] = str(Path(scratch, "cache"))
        sys.exit(main(arguments))
