"""Which OCR engines and languages this machine has, and how to get the others."""

import shutil
import subprocess
import sys
from functools import cache

from msgspec import Struct

from inspector.model.errors import InspectorError
from inspector.model.ocr import OcrSettings
from inspector.ocr.models import model_path

SECONDS_TO_ANSWER = 20


class Engine(Struct):
    name: str
    is_present: bool
    detail: str  # its models or languages, or else how to install it


def ocr_engines(settings: OcrSettings) -> list[Engine]:
    try:
        models = ", ".join(
            path.name for path in (model_path("det", settings.models), model_path("rec", settings.models))
        )
        rapidocr = Engine("RapidOCR", True, models)
    except InspectorError as problem:
        rapidocr = Engine("RapidOCR", False, str(problem))
    problem_with_tesseract = tesseract_lack(settings.language)
    languages = "languages: " + ", ".join(sorted(tesseract_languages() - {"osd"}))
    return [rapidocr, Engine("Tesseract", not problem_with_tesseract, problem_with_tesseract or languages)]


@cache
def tesseract_languages() -> frozenset[str]:
    """pytesseract's own list would import pandas, and leaves out names such as chi_sim_vert."""
    try:
        listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, timeout=SECONDS_TO_ANSWER).stdout
    except (OSError, subprocess.TimeoutExpired):
        return frozenset()
    return frozenset(listed.decode(errors="replace").partition("\n")[2].split())


def tesseract_lack(language: str) -> str:
    """What is missing for Tesseract to read these languages, with the command that installs it. "" if nothing is."""
    wanted = (language or "eng").split("+")
    missing = [name for name in wanted if name not in tesseract_languages()]
    if not shutil.which("tesseract"):
        return f"Tesseract is not installed; {_installing(wanted, with_program=True)}"
    if missing:
        return f"Tesseract lacks the language {' and '.join(missing)}; {_installing(missing, with_program=False)}"
    return ""


def with_english(language: str) -> str:
    """Most texts quote some. In a script that runs from the right, Tesseract then reads hard words as Latin rubbish."""
    return language if language in ("", "ara", "heb") else f"{language}+eng"


def _installing(languages: list[str], with_program: bool) -> str:
    if sys.platform == "darwin":
        return "run: brew install tesseract tesseract-lang"
    if sys.platform == "win32":
        return "run: winget install --interactive UB-Mannheim.TesseractOCR, tick the languages, and put it on PATH"
    packages = [f"tesseract-ocr-{name.lower().replace('_', '-')}" for name in languages]
    return "on Debian or Ubuntu, run: sudo apt install " + " ".join(["tesseract-ocr"] * with_program + packages)
