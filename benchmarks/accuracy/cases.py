"""Scores the small hard cases. Each line of expect.jsonl gives a file and what must hold for it:

verdict           what `check --json` says; a list where several are right
condition         likewise
rules, no_rules   findings that it must and must not report
has, once, lacks  what `extract --format txt` prints: in this order, exactly once, never
chapters          titles and first pages in the chapter index that `archive` writes
"""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.accuracy import product
from benchmarks.accuracy.figures import OCR_SLACK, Figure, Score
from benchmarks.accuracy.product import Record

CHECKED, EXTRACTED = {"verdict", "condition", "rules", "no_rules"}, {"has", "once", "lacks"}
RECOVERED = ("OCR_REQUIRED", "PARTIAL", "GARBLED")


def text_faults(case: Record, text: str) -> Iterator[str]:
    text, position = " ".join(text.split()), 0
    for wanted in case.get("has", []):
        if (found := text.find(wanted, position)) < 0:
            yield f"missing or out of order: {wanted[:40]}"
        else:
            position = found + len(wanted)
    yield from (f"{text.count(t)} times: {t[:40]}" for t in case.get("once", []) if text.count(t) != 1)
    yield from (f"should be gone: {t}" for t in case.get("lacks", []) if t in text)


def check_faults(case: Record, report: Record) -> Iterator[str]:
    rules = {finding["rule"] for finding in report.get("findings", [])}
    for field in case.keys() & {"verdict", "condition"}:
        if report.get(field) not in (case[field] if isinstance(case[field], list) else [case[field]]):
            yield f"{field} {report.get(field)}, not {case[field]}"
    if not report:
        yield "no report"
    yield from (f"no finding {rule}" for rule in case.get("rules", []) if rule not in rules)
    yield from (f"false finding {rule}" for rule in case.get("no_rules", []) if rule in rules)


def chapter_faults(case: Record, chapters: list[Record]) -> Iterator[str]:
    starts = {row["title"]: int(row["start_page"]) for row in chapters}
    if not case.get("chapters", {}).items() <= starts.items():
        yield f"chapters {starts}"


def score(listing: Path) -> Score:
    cases = [(listing.parent / case["file"], case) for case in map(json.loads, listing.read_text("utf-8").splitlines())]
    reports = product.check(file for file, case in cases if case.keys() & CHECKED)
    texts = product.extract([file for file, case in cases if case.keys() & EXTRACTED], "txt")
    books = product.archive(file for file, case in cases if "chapters" in case)
    failed = []
    for file, case in cases:
        faults = [*check_faults(case, reports[file])] if case.keys() & CHECKED else []
        if faults := [*faults, *text_faults(case, texts.get(file, "")), *chapter_faults(case, books[file].chapters)]:
            failed.append((file, "; ".join(faults)))
    # Only a file that needs recovery may fail on one machine and hold on another.
    verdicts = [report["verdict"] for report in product.check(file for file, _ in failed).values()]
    slack = OCR_SLACK * any(verdict in RECOVERED for verdict in verdicts)
    held = Figure("held", len(cases) - len(failed), len(cases), slack=slack)
    return Score([held], [f"{file.name}: {faults}" for file, faults in failed])
