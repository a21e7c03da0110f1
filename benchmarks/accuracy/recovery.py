"""Scores recovered text: for each file of truth.csv, does page 1 yield the phrase that is printed on it?"""

import csv
import re
import unicodedata
from pathlib import Path

from benchmarks.accuracy import product
from benchmarks.accuracy.figures import OCR_SLACK, Figure, Score

LATIN_OR_CJK = re.compile("[\x00-\u024f\u2000-\u206f\u3000-\u30ff\u4e00-\u9fff]+")


def fold(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def score(listing: Path) -> Score:
    rows = csv.DictReader(listing.read_text("utf-8").splitlines())
    chosen = {listing.parent / row["file"]: row for row in rows if LATIN_OR_CJK.fullmatch(fold(row["must_contain"]))}
    passwords = [f"--password={row['password']}" for row in chosen.values() if row["password"]]
    texts = product.extract(chosen, "txt", "--pages", "1", "--no-clean", *passwords)
    misses = [
        f"{row['file']} ({row['verdict']}) lacks: {row['must_contain']}"
        for file, row in chosen.items()
        if fold(row["must_contain"]).lower() not in fold(texts[file]).lower()
    ]
    return Score([Figure("found", len(chosen) - len(misses), len(chosen), slack=OCR_SLACK)], misses)
