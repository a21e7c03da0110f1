"""Scores verdicts against truth.csv.

A miss is SKIP for a file that needs work, the costly mistake: nobody looks at that file again. A false alarm is any
other verdict for a SKIP file.
"""

import csv
from pathlib import Path

from benchmarks.accuracy import product
from benchmarks.accuracy.figures import OCR_SLACK, Figure, Score


def score(listing: Path) -> Score:
    rows = csv.DictReader(listing.read_text("utf-8").splitlines())
    truth = {listing.parent / row["file"]: row["verdict"] for row in rows}
    reports = product.check(truth)
    said = [(path.name, wanted, reports[path].get("verdict")) for path, wanted in truth.items()]
    misses = sum(wanted != "SKIP" and got in ("SKIP", None) for _, wanted, got in said)
    false_alarms = sum(wanted == "SKIP" and got != "SKIP" for _, wanted, got in said)
    wrong = [f"{name}: {got}, not {wanted}" for name, wanted, got in said if got != wanted]
    figures = [
        Figure("right", len(said) - len(wrong), len(said), slack=OCR_SLACK),
        Figure("misses", misses, len(said), is_error=True),
        Figure("false-alarms", false_alarms, len(said), is_error=True),
    ]
    return Score(figures, wrong)
