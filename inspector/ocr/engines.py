"""Which OCR engines and languages this machine has, and how to get the others."""

import shutil
import subprocess
import sys
from functools import cache

from msgspec import Struct

from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.ocr import OcrSettings
from inspector.ocr.models import model_path

SECONDS_TO_ANSWER = 20
REMEDY = Message.of("set-ocr-language", "if it is in another script, set ocr.language in inspector.toml")
ILLEGIBLE = Message.of("ocr-illegible", "OCR could not make it out; {remedy}", remedy=REMEDY)
UNSURE = Message.of("ocr-unsure", "OCR is unsure of its words, as it is of handwriting; compare them with the page")
PARTLY_ILLEGIBLE = Message.of("ocr-partly-illegible", "OCR could not make out all of it; {remedy}", remedy=REMEDY)


class Engine(Struct):
    name: str
    is_present: bool
    detail: Message  # its models or languages, or else how to install it


def ocr_engines(settings: OcrSettings) -> list[Engine]:
    try:
        models = ", ".join(
            path.name for path in (model_path("det", settings.models), model_path("rec", settings.models))
        )
        rapidocr = Engine("RapidOCR", True, Message.verbatim(models))
    except InspectorError as problem:
        rapidocr = Engine("RapidOCR", False, problem.message)
    lack, names = tesseract_lack(settings.language), ", ".join(sorted(tesseract_languages() - {"osd"}))
    languages = Message.of("tesseract-languages", "languages: {names}", names=names)
    return [rapidocr, Engine("Tesseract", not lack, lack or languages)]


@cache
def tesseract_languages() -> frozenset[str]:
    """pytesseract's own list would import pandas, and leaves out names such as chi_sim_vert."""
    try:
        listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, timeout=SECONDS_TO_ANSWER).stdout
    except (OSError, subprocess.TimeoutExpired):
        return frozenset()
    return frozenset(listed.decode(errors="replace").partition("\n")[2].split())


def tesseract_lack(language: str) -> Message | None:
    """What is missing for Tesseract to read these languages, if anything, with the command that installs it."""
    wanted = (language or "eng").split("+")
    missing = [name for name in wanted if name not in tesseract_languages()]
    if not shutil.which("tesseract"):
        return Message.of(
            "tesseract-missing",
            "Tesseract is not installed; {remedy}",
            remedy=_install_advice(wanted, with_program=True),
        )
    if missing:
        names, remedy = ", ".join(missing), _install_advice(missing, with_program=False)
        return Message.of(
            "tesseract-lacks-language", "Tesseract lacks the language {names}; {remedy}", names=names, remedy=remedy
        )
    return None


def with_english(language: str) -> str:
    """Most texts quote some. In a script that runs from the right, Tesseract then reads hard words as Latin rubbish,
    and in Vietnamese it drops accents.
    """
    return language if language in ("", "ara", "heb", "vie") else f"{language}+eng"


def _install_advice(languages: list[str], with_program: bool) -> Message:
    if sys.platform == "darwin":
        return Message.of("install-tesseract-mac", "run: brew install tesseract tesseract-lang")
    if sys.platform == "win32":
        return Message.of(
            "install-tesseract-windows",
            "run: winget install --interactive UB-Mannheim.TesseractOCR, tick the languages, and put it on PATH",
        )
    packages = [f"tesseract-ocr-{name.lower().replace('_', '-')}" for name in languages]
    names = " ".join(["tesseract-ocr"] * with_program + packages)
    return Message.of("install-tesseract-linux", "on Debian or Ubuntu, run: sudo apt install {names}", names=names)
