"""The figures behind a verdict, page by page."""

from enum import StrEnum

from msgspec import Struct

from inspector.model.page import Route


class Verdict(StrEnum):
    """From best to worst. Where several apply, the last wins."""

    SKIP = "SKIP"
    PARTIAL = "PARTIAL"
    OCR_REQUIRED = "OCR_REQUIRED"
    GARBLED = "GARBLED"
    LOCKED = "LOCKED"
    CORRUPT = "CORRUPT"
    FAILED = "FAILED"


class Thresholds(Struct, frozen=True, forbid_unknown_fields=True):
    plenty_of_characters: int = 80
    no_characters: int = 20
    scan_coverage: float = 0.85
    no_scan_coverage: float = 0.30
    low_ppi: int = 150


class PageKind(StrEnum):
    TEXT = "text"
    BLANK = "blank"
    PICTURE = "picture"  # a cover or an illustration, with nothing to read
    SCAN = "scan"
    SCAN_WITH_LAYER = "scan with a text layer"
    POOR_LAYER = "scan with a poor text layer"
    OUTLINED = "outlined"
    DAMAGED = "damaged"


class PageFacts(Struct, omit_defaults=True):
    number: int
    width: float
    height: float
    rotation: int = 0
    visible_characters: int = 0
    invisible_characters: int = 0
    image_ratio: float = 0.0
    kind: PageKind = PageKind.TEXT
    route: Route = Route.TEXT


class Diagnosis(Struct):
    verdict: Verdict
    reason: str
    level: int = 1  # which level decided: 1 text, 2 images and paths, 3 a probe
    pages: list[PageFacts] = []
    ocr_pages: list[int] = []
    language: str = ""  # Tesseract's name for it, where the text or a probe tells
    l1_avg_chars: float | None = None
    l2_img_ratio: float | None = None
    l3_conf: float | None = None
