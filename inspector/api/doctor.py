"""What is installed."""

import shutil
from importlib import metadata
from typing import NamedTuple

from inspector.model.settings import Settings
from inspector.ocr.engines import ocr_engines
from inspector.translation import commas, tr, translatable, worded

LIBRARIES = {
    "pymupdf": translatable("reads and draws pages"),
    "pikepdf": translatable("checks streams, and rebuilds damaged files"),
    "pdfminer.six": translatable("gives a second opinion"),
    "pyhanko": translatable("checks signatures"),
    "textual": translatable("draws the app"),
}
SCALE_LIBRARIES = {"distributed": "--scheduler", "s3fs": translatable("s3:// sources"), "pyarrow": "--parquet"}
PROGRAMS = {
    "exiftool": (
        translatable("adds its view to check --deep"),
        translatable("apt install libimage-exiftool-perl, or brew install exiftool"),
    ),
    "ocrmypdf": (translatable("carries out a triage's OCR plan"), "pip install ocrmypdf"),
}


class Component(NamedTuple):
    name: str
    is_present: bool
    is_needed: bool
    detail: str  # what it does, or how to get it, in the reader's language


def doctor(settings: Settings | None = None) -> list[Component]:
    """The libraries and programs that we use, and whether each is there."""
    ocr = (settings or Settings()).ocr
    has_lite, has_full = bool(_version("pymupdf-lite")), bool(_version("pymupdf"))
    in_place = {"pymupdf": "pymupdf-lite"} if has_lite and not has_full else {}  # as on Intel Macs
    remedy = tr("reinstall Archive Inspector")
    found = [_library(in_place.get(name, name), tr(use), remedy, True) for name, use in LIBRARIES.items()]
    if has_lite and has_full:  # an earlier release installed it, and it shares pymupdf's folder
        clash = "clashes with pymupdf: run pip uninstall pymupdf-lite pymupdf, then reinstall Archive Inspector"
        found.append(Component(tr("no pymupdf-lite"), False, True, tr(clash)))
    for engine in ocr_engines(ocr):
        found.append(
            Component(engine.name, engine.is_present, engine.name.lower() == ocr.engine, worded(engine.detail))
        )
    for name, (use, remedy) in PROGRAMS.items():
        is_present = bool(shutil.which(name))
        found.append(Component(name, is_present, False, tr(use) if is_present else _lack(tr(use), tr(remedy))))
    return found + [
        _library(n, tr("for {use}", use=tr(use)), 'pip install ".[scale]"', False) for n, use in SCALE_LIBRARIES.items()
    ]


def _library(name: str, use: str, remedy: str, is_needed: bool) -> Component:
    version = _version(name)
    return Component(name, bool(version), is_needed, commas([version, use]) if version else _lack(use, remedy))


def _lack(use: str, remedy: str) -> str:
    return tr("{use}: {remedy}", use=use, remedy=remedy)


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return ""
