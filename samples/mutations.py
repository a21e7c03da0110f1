"""Damages the samples in seeded ways, and runs them through check, extract and archive.

python -m samples.mutations 2000
"""

import random
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pymupdf

import inspector
from inspector.api.extract import export_sources
from inspector.formats.writers.exports import Format
from inspector.model.errors import WorkerError
from inspector.model.options import ExtractOptions
from inspector.model.settings import Limits
from inspector.workers.sources import find_sources

SAMPLES = Path(__file__).parent.parent / "library"
SETTINGS = inspector.Settings(limits=Limits(seconds=60))
ODD_NUMBERS = [b"0", b"-1", b"1", b"99999999", b"2147483648", b"0.00001", b"null", b"[]", b"<<>>", b"(x)", b"/X"]
# Most of a sample's bytes are fonts and images; its structure and page content lie between these.
TOKEN = re.compile(rb"(?<=[ \[\n])-?\d+(?:\.\d+)?(?=[ \]/>\n])|/[A-Za-z]{3,}")
REFERENCE = re.compile(rb"\d+(?= 0 R)")


def mutate(data: bytes, pick: random.Random) -> bytes:
    way = pick.choice(["cut", "bytes", "gap", "tokens", "tokens", "tokens", "references"])
    place = pick.randrange(len(data))
    if way == "cut":
        return data[:place]
    if way == "gap":
        return data[:place] + data[place + pick.randrange(1, 2000) :]
    changed = bytearray(data)
    if way == "bytes":
        for _ in range(pick.randrange(1, 40)):
            changed[pick.randrange(len(data))] = pick.randrange(256)
        return bytes(changed)
    found = list((TOKEN if way == "tokens" else REFERENCE).finditer(data))
    for match in sorted(pick.sample(found, min(len(found), pick.randrange(1, 12))), key=lambda m: -m.start()):
        is_number = way == "tokens" and not match[0].startswith(b"/")
        changed[match.start() : match.end()] = pick.choice(ODD_NUMBERS) if is_number else pick.choice(found)[0]
    return bytes(changed)


def write_mutants(folder: Path, seeds: range) -> None:
    originals = [data for path in sorted(SAMPLES.glob("*.pdf")) for data in _forms(path)]
    folder.mkdir()
    for seed in seeds:
        pick = random.Random(seed)
        (folder / f"{seed:05}.pdf").write_bytes(mutate(pick.choice(originals), pick))


def faults(work: Path, seeds: range) -> Iterator[str]:
    """A crash, a hang, a failing rule or a book that does not verify. OCR is left out for its cost."""
    write_mutants(folder := work / "mutants", seeds)
    for report in inspector.check_all(folder, settings=SETTINGS):
        if report.verdict is inspector.Verdict.FAILED and "limits." not in report.reason.partition("raise")[2]:
            yield f"check {report.path}: {report.reason}"
        yield from (f"{f.rule} {report.path}: {f.message}" for f in report.findings if "rule failed" in f.message)
    library = inspector.Library(work / "library", SETTINGS)
    extracted = export_sources(find_sources([folder]), work / "text", Format.MD, ExtractOptions(ocr=False), SETTINGS)
    for command, outcomes in ("extract", extracted), ("archive", library.add_all(folder, ocr=False)):
        yield from (f"{command} {o.source.name}: {o.error}" for o in outcomes if isinstance(o.error, WorkerError))
    yield from (f"verify {each}" for each in library.verify() if each.problems)


def _forms(path: Path) -> Iterator[bytes]:
    """As it is, and with its page content laid bare."""
    yield path.read_bytes()
    with suppress(RuntimeError, ValueError):  # a sample that does not open
        if not (document := pymupdf.open(path)).is_pdf:
            return
        for stream in [stream for page in document for stream in page.get_contents()]:
            document.update_stream(stream, document.xref_stream(stream), compress=False)
        yield document.tobytes(no_new_id=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = list(faults(Path(scratch), range(int(sys.argv[1]))))
    print(*found, f"{len(found)} faults in {sys.argv[1]} mutations", sep="\n")
    sys.exit(bool(found))
