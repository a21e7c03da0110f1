"""OCR beside stock RapidOCR: CPU time and character error.

One page each of English prose, Chinese prose and a Chinese table is drawn at random from CORPUS_DIR/books and
rasterised at 200 ppi, once clean and once skewed, blurred, noisy and compressed. Both engines get the same
one-page PDF and one thread, and pay for rendering it. Models are loaded beforehand and no page is cached.
Error is the edit distance from the book's own text layer, with both readings put in that layer's order.

A second argument is the seed, for other pages.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pymupdf
from rapidfuzz.distance import Levenshtein

from benchmarks.scanning import PPI, Piece, chosen_pages, scan
from benchmarks.timing import show
from inspector.model.ocr import OcrSettings
from inspector.ocr.models import load_model
from inspector.ocr.read_page import recognise
from inspector.ocr.recogniser import load_recogniser
from inspector.pdf.render import render

PAGES = {"English prose": 1, "Chinese prose": 1, "Chinese table": 1}

Engine = Callable[[pymupdf.Document], list[Piece]]


def ours() -> Engine:
    load_model("det", "", quick=True)
    load_recogniser("")
    load_recogniser("", quick=True)

    def read(document: pymupdf.Document) -> list[Piece]:
        page = recognise(render(document, 1, PPI), 1, OcrSettings(), [], may_turn=True)
        return [((line.x0 + line.x1) / 2, (line.y0 + line.y1) / 2, line.text) for line in page.lines]

    return read


def stock() -> Engine:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": 1, "Global.log_level": "error"})
    engine(_pixels(pymupdf.open(stream=b"warming up", filetype="txt"), 36))  # its models load on first use

    def read(document: pymupdf.Document) -> list[Piece]:
        result = engine(_pixels(document, PPI))
        return [(*box.mean(axis=0) * 72 / PPI, text) for box, text in zip(result.boxes, result.txts, strict=True)]

    return read


def _pixels(document: pymupdf.Document, ppi: int) -> np.ndarray:
    pixmap = document[0].get_pixmap(dpi=ppi)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, 3)


def main(corpus: Path, seed: int) -> None:
    engines = {"ours": ours(), "stock": stock()}
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for kind, path, index in chosen_pages(corpus / "books", seed, PAGES):
        for noisy in (False, True):
            page = scan(path, index, noisy)
            figures = Counter(characters=len(page.truth))
            for name, read in engines.items():
                start = time.process_time()
                pieces = read(pymupdf.open(stream=page.pdf))
                figures[f"{name} ms"] = round(1000 * (time.process_time() - start))
                figures[name] = Levenshtein.distance(page.truth, page.in_order(pieces, name == "ours"))
            show([(f"{kind}, {'noisy' if noisy else 'clean'}", f"{_compared(figures)}  {page.name}")])
            for group in "All pages", *["All prose"] * ("prose" in kind):
                totals[group] += figures
    show((group, _compared(figures)) for group, figures in totals.items())


def _compared(figures: Counter[str]) -> str:
    our_error, their_error = (figures[name] / figures["characters"] for name in ("ours", "stock"))
    our_time, their_time = figures["ours ms"] / 1000, figures["stock ms"] / 1000
    return (
        f"error {our_error:.2%} against {their_error:.2%}; "
        f"CPU {our_time:.1f} s against {their_time:.1f} s ({our_time / their_time:.2f})"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 2)
