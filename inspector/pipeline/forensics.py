"""The steps that look for what a PDF hides."""

from inspector.model.forensics import Forensics, HiddenText
from inspector.model.settings import Settings
from inspector.model.source import Source


def gather_forensics(source: Source, settings: Settings, hidden: list[HiddenText]) -> Forensics:
    return Forensics(hidden)
