"""Runs the product's commands on many files at once, and hands back what each file gave."""

import csv
import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.timing import INSPECTOR

Record = dict[str, Any]


class Archived(NamedTuple):
    meta: Record
    chapters: list[Record]


def check(files: Iterable[Path]) -> defaultdict[Path, Record]:
    """A file with no report has an empty one."""
    reports = map(json.loads, _run("check", files, "--json").splitlines())
    return defaultdict(dict, {Path(report["path"]): report for report in reports})


def extract(files: Iterable[Path], format: str = "md", *options: str) -> dict[Path, str]:
    """A file that fails gives no text, and so scores zero."""
    texts = {}
    for batch in _with_distinct_stems(files):
        with tempfile.TemporaryDirectory() as folder:
            _run("extract", batch, "--format", format, "-o", folder, *options)
            texts |= {file: _read_output(Path(folder, f"{file.stem}.{format}")) for file in batch}
    return texts


def archive(files: Iterable[Path]) -> defaultdict[Path, Archived]:
    """Each file's row of the meta file, and its rows of the chapter index."""
    books = defaultdict(lambda: Archived(defaultdict(str), []))
    with tempfile.TemporaryDirectory() as library:
        _run("archive", files, "--library", library, "--new-edition")
        chapters = _csv_rows(Path(library).glob("*/index/*_chapter_index.csv"))
        for meta in _csv_rows(Path(library).glob("*/meta/*_meta.csv")):
            own = [row for row in chapters if (row["doc_id"], row["edition"]) == (meta["doc_id"], meta["edition"])]
            books[Path(meta["source_path"])] = Archived(meta, own)
    return books


def _run(command: str, files: Iterable[Path], *options: str) -> str:
    if not (files := list(files)):
        return ""
    run = subprocess.run([*INSPECTOR, command, *files, *options], capture_output=True, encoding="utf-8")
    if run.returncode not in (0, 1) or "Traceback" in run.stderr:  # 1 only says that some file has trouble
        raise SystemExit(f"inspector {command} failed:\n{run.stderr}")
    return run.stdout


def _read_output(path: Path) -> str:
    return path.read_text("utf-8") if path.exists() else ""


def _with_distinct_stems(files: Iterable[Path]) -> Iterator[list[Path]]:
    """Outputs are named after the stem, so a.pdf and a.docx go into separate runs."""
    left = list(dict.fromkeys(files))
    while left:
        batch = list({file.stem.casefold(): file for file in left}.values())
        left = [file for file in left if file not in batch]
        yield batch


def _csv_rows(paths: Iterable[Path]) -> list[Record]:
    return [row for path in paths for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())]
