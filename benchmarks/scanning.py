"""Turns pages of born-digital books into scans whose true text is known, and scores a reading of them."""

import math
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pymupdf

PPI = 200
SKEW_DEGREES = 0.8
HAN = re.compile("[\u4e00-\u9fff]")
# Dot leaders, Japanese, and glyphs that the text layer does not name.
UNSUITABLE = re.compile(r"(\. ?){6}|[\u3040-\u30ff\ue000-\uf8ff\ufffd\x00-\x08\x0e-\x1f]")
LOOK_ALIKES = str.maketrans("“”‘’–—−·\xad", "\"\"''---•-")
SPACE_OUTSIDE_WORDS = re.compile(r"(?<![A-Za-z]) | (?![A-Za-z])")
# Lines whose baselines are closer than this, in points, are one row.
ROW_STEP = 2

Piece = tuple[float, float, str]  # its middle in points, and its text


@dataclass(frozen=True)
class Scan:
    name: str
    pdf: bytes
    lines: list[tuple[pymupdf.Rect, int, str]]  # the true ones, each with its box and the number of its row
    unskew: pymupdf.Matrix

    @property
    def truth(self) -> str:
        return _in_rows([(row, box.x0, text) for box, row, text in self.lines])

    def in_order(self, pieces: list[Piece], is_straightened: bool) -> str:
        """Each piece goes to the row of the nearest true line, so that recognition is scored and layout is not."""
        placed = []
        for x, y, text in pieces:
            point = pymupdf.Point(x, y) * (pymupdf.Identity if is_straightened else self.unskew)
            placed.append((min(self.lines, key=lambda line: _distance(point, line[0]))[1], point.x, text))
        return _in_rows(placed)


def chosen_pages(books: Path, seed: int, counts: dict[str, int]) -> Iterator[tuple[str, Path, int]]:
    """So many pages of each kind, drawn at random from all the books."""
    pick = random.Random(seed)
    wanted = Counter(counts)
    pages = [(path, index) for path in sorted(books.glob("*.pdf")) for index in range(len(pymupdf.open(path)))]
    for path, index in pick.sample(pages, len(pages)):
        if wanted.total() and wanted[kind := _kind(pymupdf.open(path)[index])]:
            wanted[kind] -= 1
            yield kind, path, index


def scan(path: Path, index: int, noisy: bool) -> Scan:
    page = pymupdf.open(path)[index]
    pixmap = page.get_pixmap(dpi=PPI, colorspace=pymupdf.csGRAY)
    image = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width)
    stored = (
        cv2.imencode(".jpg", _worn(image), [cv2.IMWRITE_JPEG_QUALITY, 50]) if noisy else cv2.imencode(".png", image)
    )
    copy = pymupdf.open()
    copy.new_page(width=page.rect.width, height=page.rect.height).insert_image(page.rect, stream=stored[1].tobytes())
    middle = pymupdf.Matrix(1, 0, 0, 1, page.rect.width / 2, page.rect.height / 2)
    unskew = ~middle * pymupdf.Matrix(SKEW_DEGREES if noisy else 0) * middle
    return Scan(f"{path.stem}, page {index + 1}", copy.tobytes(deflate=True), _true_lines(page), unskew)


def _true_lines(page: pymupdf.Page) -> list[tuple[pymupdf.Rect, int, str]]:
    found = []
    for line in (line for block in page.get_text("dict")["blocks"] for line in block.get("lines", [])):
        main = max(line["spans"], key=lambda span: len(span["text"]))
        baseline, text = main["origin"][1], "".join(span["text"] for span in line["spans"])
        if text.strip():
            middle = baseline - main["size"] / 3
            found.append((baseline, pymupdf.Rect(line["bbox"][0], middle, line["bbox"][2], middle), text))
    lines, row, last = [], 0, -math.inf
    for baseline, box, text in sorted(found, key=lambda each: each[0]):
        if baseline - last > ROW_STEP:
            row, last = row + 1, baseline
        lines.append((box, row, text))
    return lines


def _distance(point: pymupdf.Point, box: pymupdf.Rect) -> float:
    return math.hypot(max(box.x0 - point.x, 0, point.x - box.x1), point.y - box.y0)


def _in_rows(pieces: list[tuple[int, float, str]]) -> str:
    """Spaces count only between Latin letters, and marks that print alike are equal."""
    text = unicodedata.normalize("NFKC", " ".join(text for _, _, text in sorted(pieces)))
    return SPACE_OUTSIDE_WORDS.sub("", " ".join(text.translate(LOOK_ALIKES).split()))


def _kind(page: pymupdf.Page) -> str:
    text = page.get_text()
    lines = text.splitlines()
    if page.get_images() or len(text) < 800 or UNSUITABLE.search(text):
        return ""
    han, length = len(HAN.findall(text)), len(text) / len(lines)
    if not han:
        return "English prose" if length > 45 and len(text) > 2000 else ""
    if han > 0.45 * len(text) and length > 22:
        return "Chinese prose"
    return "Chinese table" if han > 300 and length < 16 and len(page.get_cdrawings()) > 30 else ""


def _worn(image: np.ndarray) -> np.ndarray:
    """Skewed, blurred, on grey paper, with sensor noise."""
    height, width = image.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), SKEW_DEGREES, 1)
    blurred = cv2.GaussianBlur(cv2.warpAffine(image, turn, (width, height), borderValue=255), (0, 0), 0.8)
    noise = np.random.default_rng(0).normal(0, 12, image.shape)
    return np.clip(30 + 0.78 * blurred + noise, 0, 255).astype(np.uint8)
