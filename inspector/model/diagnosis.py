"""The figures behind a verdict, page by page."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from inspector.model.geometry import Box
from inspector.model.messages import Message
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


Count = Annotated[int, Meta(gt=0)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Thresholds(Struct, frozen=True, forbid_unknown_fields=True):
    plenty_of_characters: Count = 80  # on a page
    no_characters: Count = 20  # fewer are a page number or a stamp
    scan_coverage: Share = 0.85  # of the page, by images
    no_scan_coverage: Share = 0.30
    layer_agreement: Share = 0.97  # an OCR layer that agrees less with its scan is poor
    low_ppi: Count = 150


class PageKind(StrEnum):
    """The values are stored and documented, so they never change."""

    TEXT = "text"
    BLANK = "blank"
    PICTURE = "picture"  # a cover or an illustration, with nothing to read
    SCAN = "scan"
    SCAN_WITH_LAYER = "scan with a text layer"
    POOR_LAYER = "scan with a poor text layer"
    TEXT_WITH_SCAN = "text with a scanned part"  # a picture on it holds prose or a table
    OUTLINED = "outlined"
    DAMAGED = "damaged"


class PageFacts(Struct, omit_defaults=True):
    """What each level measured, and then what follows from it: `kind` and `route`."""

    number: int
    width: float
    height: float
    rotation: int = 0
    # Level 1: text.
    visible_characters: int = 0
    body_characters: int = 0  # those of the visible ones that lie inside the margins
    invisible_characters: int = 0  # of an OCR layer
    misreadings: int = 0  # spots in that layer that look like OCR errors, such as "20I5"
    misfits: tuple[tuple[float, float], ...] = ()  # the middles of a few of its lines that do not fit their print
    misfit_share: float = 0  # of its lines. A default of 0.0 would be omitted only where it was never pickled.
    problem: Message | None = None  # why the page could not be read
    loss: Message | None = None  # why some of its words may be missing, though the rest can be read
    # Level 2: images and paths.
    image_ratio: float = 0
    image_ppi: int = 0  # of the sharpest large image
    curves: int = 0  # filled shapes other than rectangles; counted only where they might outnumber the text
    outlined_letters: int = 0  # those of them that stand in rows like letters
    # Level 3: a probe.
    pictured_letters: int | None = None  # roughly how many show on the page beyond its text; None if not probed
    layer_agreements: tuple[float, ...] = ()  # for each line recognised, how much of it the layer has
    has_false_layer: bool = False  # its layer says something else than its scan, whatever the rest of the file's does
    text_pictures: tuple[Box, ...] = ()  # the pictures on a page of text that hold a body of text
    foreign_script: str = ""  # one that RapidOCR cannot read: Tesseract's name for its language, or "unknown"
    kind: PageKind = PageKind.TEXT
    route: Route = Route.TEXT


class Diagnosis(Struct):
    verdict: Verdict
    reason: str  # `message` in English
    level: int = 1  # which level decided: 1 text, 2 images and paths, 3 a probe
    pages: list[PageFacts] = []
    ocr_pages: list[int] = []
    language: str = ""  # Tesseract's name for it, once `name_language` has been asked
    l1_avg_chars: float | None = None  # a page, visible or in an OCR layer
    l2_img_ratio: float | None = None  # the mean over the pages
    l3_conf: float | None = None  # the OCR layer's agreement with its scan
    message: Message | None = None  # format version 1 stored none

    @classmethod
    def of(cls, verdict: Verdict, message: Message, **figures: Any) -> "Diagnosis":
        return cls(verdict, str(message), message=message, **figures)
