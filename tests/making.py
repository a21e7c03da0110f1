"""Small PDFs for tests."""

import random
import textwrap
import time

import pymupdf

from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.check import check_document
from inspector.pipeline.extract import extract_document
from inspector.pipeline.runner import InlineRunner

WHO = ["The keeper", "A visitor", "The young clerk", "Her teacher", "The old captain", "Every student"]
DID = ["opened", "carried", "described", "repaired", "counted", "remembered", "copied"]
WHAT = ["the harbour map", "a box of letters", "the winter diary", "these photographs", "the first volume"]
WHEN = ["before noon", "with great care", "on the second day", "while it rained", "for the last time"]


def prose(seed=0, sentences=6):
    pick = random.Random(seed).choice
    return " ".join(f"{pick(WHO)} {pick(DID)} {pick(WHAT)} {pick(WHEN)}." for _ in range(sentences))


def write(page, text, top=120, left=72, size=11, font="tiro", width=84):
    """Returns the baseline below the text."""
    for line in textwrap.wrap(text, width):
        page.insert_text((left, top), line, fontname=font, fontsize=size)
        top += 1.35 * size
    return top


def book(pages=1, **metadata):
    """An open document with a paragraph of `prose(page number)` on each page."""
    document = pymupdf.open()
    for number in range(1, pages + 1):
        write(document.new_page(), prose(number))
    document.set_metadata(metadata)
    return document


def save(document, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(document.tobytes(**options))
    return path


def check_here(path, deep=False, passwords=(), settings=None):
    """The report, made in this process, where a debugger and monkeypatch can reach."""
    return check_document(Source.of(path, passwords), InlineRunner(), settings or Settings(), deep)


def extract_here(path, passwords=(), settings=None, **options):
    source = Source.of(path, passwords)
    return extract_document(source, InlineRunner(), settings or Settings(), ExtractOptions(**options)).open()


def rules_of(report):
    """Without the note that Times is not embedded, which nearly every test's PDF earns."""
    return {each.rule for each in report.findings if (each.rule, each.severity) != ("font-not-embedded", "info")}


def wait_until(condition, seconds=120):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
