"""`triage` beside the five commands and pdf-inspector, and on a large collection.

python -m benchmarks.triage CORPUS [FILES]

Ordinary documents are runs of ten pages from the corpus's books. Wrong verdicts are counted against the corpus's
truth.csv. The large collection is generated, has FILES files (10,000 by default), and is compared with its own
first tenth, which also runs on one core. Linux only, as it pins cores.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.checking import five_commands
from benchmarks.collection import mixed_collection, ordinary_collection
from benchmarks.timing import INSPECTOR, measure, pdfs_in, peer_python, show

ORDINARY_FILES = 120
PEER = """
import sys, pdf_inspector
for path in sys.argv[1:]:
    try:
        found = pdf_inspector.detect_pdf(path)
        print(found.pdf_type == "text_based" and not found.pages_needing_ocr)
    except Exception:
        print(False)
"""


def ordinary(corpus: Path, work: Path) -> None:
    ordinary_collection(folder := work / "ordinary", corpus, ORDINARY_FILES)
    ours = measure([*INSPECTOR, "triage", folder, "--out", work / "ordinary-out", "--jobs", "2"])
    five = measure(five_commands(folder, cores=2))
    peer = measure([peer_python("pdf-inspector"), "-c", PEER, *pdfs_in(folder)])
    for name, cost in ("triage", ours), ("five commands", five), ("pdf-inspector detect_pdf", peer):
        show([(f"{name}, ten-page files", f"{cost}, {1000 * cost.cpu / ORDINARY_FILES:.0f} ms CPU a file")])
    show([("throughput against the five commands", f"{five.wall / ours.wall:.1f}x")])


def wrong_verdicts(corpus: Path) -> None:
    rows = list(csv.DictReader((corpus / "truth.csv").read_text("utf-8").splitlines()))
    files = [corpus / row["file"] for row in rows]
    reports = subprocess.run([*INSPECTOR, "check", "--json", *files], capture_output=True).stdout.splitlines()
    answers = subprocess.run([peer_python("pdf-inspector"), "-c", PEER, *files], capture_output=True).stdout.split()
    said_skip = {
        "triage": [json.loads(report)["verdict"] == "SKIP" for report in reports],
        "pdf-inspector detect_pdf": [answer == b"True" for answer in answers],
    }
    for name, skips in said_skip.items():
        pairs = [(row["verdict"] == "SKIP", is_skip) for row, is_skip in zip(rows, skips, strict=True)]
        wrong = f"{pairs.count((False, True))} misses, {pairs.count((True, False))} false alarms"
        show([(f"{name}, {len(rows)} labelled files", wrong)])


def large(work: Path, files: int) -> None:
    mixed_collection(whole := work / "whole", files)
    mixed_collection(tenth := work / "tenth", files // 10)

    def run(folder: Path, out: str, cores: str):
        return measure(["taskset", "-c", cores, *INSPECTOR, "triage", folder, "--out", work / out], watch_memory=True)

    show([(f"{files // 10:,} files, one core", one_core := run(tenth, "one", "0"))])
    show([(f"{files // 10:,} files, two cores", small := run(tenth, "two", "0,1"))])
    show([(f"{files:,} files, two cores", first := run(whole, "all", "0,1"))])
    show([("the same again, unchanged", again := run(whole, "all", "0,1"))])
    show(
        [
            ("two cores against one", f"{one_core.wall / small.wall:.2f}x"),
            ("throughput against the tenth", f"{10 * small.wall / first.wall:.2f}x, {files / first.wall:.0f} files/s"),
            (
                "rerun against the first run",
                f"{again.wall / first.wall:.1%} of wall, {again.cpu / first.cpu:.1%} of CPU",
            ),
            ("store", f"{(work / 'all' / 'triage.sqlite').stat().st_size / files:,.0f} bytes a file"),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        ordinary(Path(sys.argv[1]), Path(scratch))
        wrong_verdicts(Path(sys.argv[1]))
        large(Path(scratch), int(sys.argv[2]) if sys.argv[2:] else 10_000)
