"""How to recognise text."""

from typing import Literal

from msgspec import Struct

OcrEngine = Literal["rapidocr", "tesseract"]


class OcrSettings(Struct, frozen=True, forbid_unknown_fields=True):
    engine: OcrEngine = "rapidocr"
    language: str = ""  # for Tesseract, such as chi_sim+eng
    models: str = ""  # a folder with RapidOCR's models, in place of the bundled ones
