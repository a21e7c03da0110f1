"""Measures how far each channel of RapidOCR's two networks goes, and writes inspector/ocr/networks/*.txt.

The specimens are drawn here, in MuPDF's own fonts, and worn at random. When the bundled models change, run
`python -m scripts.ocr_ranges`.
"""

import random
import string
from collections.abc import Iterator
from itertools import takewhile

import cv2
import numpy as np
import onnx
import pymupdf

from inspector.ocr.ink import resized
from inspector.ocr.models import Role, model_path, open_session
from inspector.ocr.networks.calibrated import CONVOLUTIONS, Ranges
from inspector.ocr.networks.graph import Graph
from inspector.ocr.networks.rewrite import adapted_graph, write_ranges
from inspector.ocr.recogniser import Grey, as_planes

LATIN_FONTS = "tiro", "tiro", "tiit", "tibo", "helv", "hebo", "heit", "cour", "cobo"
PROSE = """The keeper of the archive quickly checked every page, and wrote its title in a big ledger. Just before six,
"Volume IV" was missing: who had taken it? Readers may fill in Form B-17 (£4.50, or 12%) by 28 March 1906; they
will find maps, JOURNALS and a dozen letters there. Éléphant, über, año, façade."""
IDEOGRAPHS = [
    bytes([row, cell]).decode(encoding)
    for encoding, rows in (("gb2312", range(0xB0, 0xD7)), ("big5", range(0xA4, 0xC6)), ("euc_jp", [0xA4, 0xA5]))
    for row in rows
    for cell in range(0xA1, 0xF4)
] + list("，。、；：（）《》“”0123456789" * 30)
LINES, PAGES = 160, 30
CLIPPED = 2  # per cent of the specimens: finer steps gain more than their extremes lose
pick = random.Random(0)


def _phrase(length: int) -> tuple[str, str]:
    """Its text and its font."""
    kind = pick.random()
    if kind < 0.4:
        return "".join(pick.choices(IDEOGRAPHS, k=length // 2 + 1)), "china-s"
    if kind < 0.55:
        return "".join(pick.choices(string.printable[:95] + string.digits * 4, k=length)), pick.choice(LATIN_FONTS)
    return " ".join(pick.choices(PROSE.split(), k=length))[:length], pick.choice(LATIN_FONTS)


def _worn(page: pymupdf.Page, ppi: int) -> Grey:
    pixmap = page.get_pixmap(dpi=ppi, colorspace=pymupdf.csGRAY)
    image = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width) / 255
    kind = pick.random()
    if kind < 0.3:
        return (255 * image).astype(np.uint8)
    image = cv2.GaussianBlur(image, (0, 0), pick.uniform(0.3, 0.9))
    if kind < 0.5:
        return (255 * (image > pick.uniform(0.5, 0.75))).astype(np.uint8)
    ink, paper = sorted((pick.uniform(0, 110), pick.uniform(170, 255)), reverse=kind > 0.92)
    noise = np.random.default_rng(pick.randrange(1000)).normal(0, pick.uniform(0, 12), image.shape)
    return np.clip(ink + (paper - ink) * image + noise, 0, 255).astype(np.uint8)


def lines() -> Iterator[Grey]:
    for _ in range(LINES):
        text, font = _phrase(pick.choice([1, 4, 16, 24, 32]))
        page = pymupdf.open().new_page(width=pymupdf.get_text_length(text, font, 10) + 5, height=pick.uniform(11, 15))
        page.insert_text((2, page.rect.height / 2 + 3), text, fontname=font, fontsize=10)
        image, height = _worn(page, pick.choice([100, 150, 200, 300])), pick.choice([32, 48])
        width = pick.uniform(0.8, 1.2) * image.shape[1] * 48 / image.shape[0]
        yield resized(image, 8 * max(4, round(width / 8)), height)


def pages() -> Iterator[Grey]:
    for _ in range(PAGES):
        page, top = pymupdf.open().new_page(width=256, height=256), 0.0
        while top < 256:
            text, font = _phrase(pick.choice([2, 12, 50, 50]))
            size = pick.choice([6, 8, 10, 10, 10, 14, 30])
            top += size * pick.uniform(1.1, 2)
            page.insert_text((pick.uniform(0, 60), top), text, fontname=font, fontsize=size)
        page.draw_rect(pymupdf.Rect(pick.sample(range(256), 4)).normalize(), fill=pick.choice([None, 0.2, 0.7]))
        yield np.rot90(resized(_worn(page, 200), 320, 320), pick.choice([0, 0, 0, 1, 2]))


def measure(graph: Graph, specimens: Iterator[Grey]) -> Ranges:
    """For what goes in and out of each convolution over the picture, up to where the recogniser pools its rows."""
    found: dict[str, list[np.ndarray]] = {}
    pooled = set()
    for each in takewhile(lambda each: each.kind not in ("AveragePool", "ConvTranspose"), graph.operations):
        if each.kind in ("ReduceMean", "GlobalAveragePool") or each.inputs[0] in pooled:
            pooled.add(each.output)
        elif each.kind in (*CONVOLUTIONS, "Add"):
            found |= {each.inputs[0]: [], each.output: []}
    session = open_session(graph.serialised(list(found)))
    for specimen in specimens:
        for name, values in zip(found, session.run(None, {graph.input: as_planes(specimen)}), strict=True):
            found[name].append(np.array([summary(values, axis=(0, 2, 3)) for summary in (np.min, np.max, np.mean)]))
    ranges = {}
    for name, summaries in found.items():
        low, high, mean = np.swapaxes(summaries, 0, 1)
        ranges[name] = np.array([np.percentile(low, CLIPPED, 0), np.percentile(high, 100 - CLIPPED, 0), mean.mean(0)])
    return ranges


def main() -> None:
    specimens: dict[Role, Iterator[Grey]] = {"rec": lines(), "det": pages()}
    for role, pictures in specimens.items():
        path = model_path(role)
        write_ranges(path, measure(adapted_graph(onnx.load(path)), pictures))


if __name__ == "__main__":
    main()
