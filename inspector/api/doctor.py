"""What is installed."""

import shutil
from importlib import metadata
from typing import NamedTuple

from inspector.model.settings import Settings
from inspector.ocr.engines import ocr_engines

LIBRARIES = {
    "pymupdf": "reads and draws pages",
    "pikepdf": "checks streams, and rebuilds damaged files",
    "pdfminer.six": "gives a second opinion",
    "pyhanko": "checks signatures",
    "textual": "draws the app",
}
SCALE_LIBRARIES = {"distributed": "--scheduler", "s3fs": "s3:// sources", "pyarrow": "--parquet"}
PROGRAMS = {
    "exiftool": ("adds its view to check --deep", "apt install libimage-exiftool-perl, or brew install exiftool"),
    "ocrmypdf": ("carries out a triage's OCR plan", "pip install ocrmypdf"),
}


class Component(NamedTuple):
    name: str
    is_present: bool
    is_needed: bool
    detail: str  # what it does, or how to get it


def doctor(settings: Settings | None = None) -> list[Component]:
    """The libraries and programs that we use, and whether each is there."""
    ocr = (settings or Settings()).ocr
    found = [_library(name, use, "reinstall Archive Inspector", True) for name, use in LIBRARIES.items()]
    if _version("pymupdf-lite"):  # an earlier release installed it, and it shares pymupdf's folder
        clash = "clashes with pymupdf: run pip uninstall pymupdf-lite pymupdf, then reinstall Archive Inspector"
        found.append(Component("no pymupdf-lite", False, True, clash))
    for engine in ocr_engines(ocr):
        found.append(Component(engine.name, engine.is_present, engine.name.lower() == ocr.engine, str(engine.detail)))
    for name, (use, remedy) in PROGRAMS.items():
        is_present = bool(shutil.which(name))
        found.append(Component(name, is_present, False, use if is_present else f"{use}: {remedy}"))
    return found + [_library(n, f"for {use}", 'pip install ".[scale]"', False) for n, use in SCALE_LIBRARIES.items()]


def _library(name: str, use: str, remedy: str, is_needed: bool) -> Component:
    version = _version(name)
    return Component(name, bool(version), is_needed, f"{version}, {use}" if version else f"{use}: {remedy}")


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return ""
