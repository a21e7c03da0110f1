"""Damages sound PDFs as a bad disk or transfer would, and sees whether `check` notices.

Each copy has one run of bytes overwritten inside one stream: a page's content, a font program or an image. Only damage
that changes how the page is drawn counts. `check`, with no option, must give the condition `damaged`, name that page in
a finding, and accuse nobody of a redaction; a page that lost words must not leave the file at SKIP. The sound originals
must not be called damaged.
"""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pymupdf

from benchmarks.accuracy import product
from benchmarks.accuracy.figures import Figure, Score
from benchmarks.accuracy.product import Record

TRIES = 12


def streams(page: pymupdf.Page, kind: str) -> list[int]:
    if kind == "content":
        return page.get_contents()
    if kind == "image":
        return [image[0] for image in page.get_images()]
    paths = [f"FontDescriptor/FontFile{n}" for n in ("", 2, 3)]
    found = [page.parent.xref_get_key(font[0], path) for font in page.get_fonts() for path in paths]
    return [int(value.split()[0]) for sort, value in found if sort == "xref"]


def look(data: bytes, index: int) -> tuple[bytes, int]:
    page = pymupdf.open(stream=data)[index]
    return page.get_pixmap(dpi=50).samples, len(page.get_text().split())


def damaged(pdf: Path) -> Iterator[tuple[str, int, bool, bytes]]:
    """For each kind of stream: the page, whether it lost words, and the file's bytes."""
    data, document, lot = pdf.read_bytes(), pymupdf.open(pdf), random.Random(pdf.name)
    for kind in ("content", "font", "image"):
        choices = [(page.number, xref) for page in document for xref in streams(page, kind)]
        for index, xref in lot.sample(choices, min(TRIES, len(choices))):
            raw = document.xref_stream_raw(xref)
            if len(raw) < 600 or data.count(raw) != 1:
                continue
            start, size = data.index(raw) + int(len(raw) * lot.uniform(0.1, 0.6)), min(512, len(raw) // 4)
            copy = data[:start] + lot.choice([bytes(size), lot.randbytes(size)]) + data[start + size :]
            (before, words), (after, words_left) = look(data, index), look(copy, index)
            if before != after:
                yield kind, index + 1, words_left < words - 5, copy
                break


def faults(report: Record, sound: Record, page: int, lost_words: bool) -> Iterator[str]:
    new = [finding for finding in report.get("findings", []) if finding not in sound.get("findings", [])]
    if report.get("condition") != "damaged":
        yield f"condition {report.get('condition')}"
    if not any(page in finding["pages"] and "damaged" in finding["rule"] for finding in new):
        yield f"no damage finding names page {page}"
    if any(finding["rule"] == "redaction-failed" for finding in new):
        yield "accused of a redaction"
    if lost_words and report.get("verdict") == "SKIP":
        yield "SKIP with words lost"


def score(papers: Path) -> Score:
    """On the papers, and on the tables in the folder beside them."""
    pymupdf.TOOLS.mupdf_display_errors(False)
    pdfs = [*sorted(papers.glob("*.pdf")), *sorted(papers.with_name("tables").glob("*.pdf"))]
    with tempfile.TemporaryDirectory() as folder:
        copies = {}
        for pdf in pdfs:
            for kind, page, lost_words, data in damaged(pdf):
                (copy := Path(folder, kind, pdf.name)).parent.mkdir(exist_ok=True)
                copy.write_bytes(data)
                copies[copy] = pdf, page, lost_words
        reports = product.check([*pdfs, *copies])
    misses = [
        f"{copy.parent.name}/{copy.name}: {'; '.join(found)}"
        for copy, (pdf, page, lost_words) in copies.items()
        if (found := list(faults(reports[copy], reports[pdf], page, lost_words)))
    ]
    accused = [f"{pdf.name}: sound, but called damaged" for pdf in pdfs if reports[pdf].get("condition") == "damaged"]
    figures = [
        Figure("judged-right", len(copies) - len(misses), len(copies)),
        Figure("accused", len(accused), len(pdfs), is_error=True),
    ]
    return Score(figures, misses + accused)
