"""The step that gathers the forensic facts of every report."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from inspector.model.forensics import Forensics, RedactedLater
from inspector.model.hidden import HiddenText
from inspector.model.messages import Message
from inspector.model.settings import Limits, Settings
from inspector.model.source import Source
from inspector.pdf.history.redacted import redacted_passages
from inspector.pdf.history.revisions import find_revisions
from inspector.pdf.history.signatures import find_signatures
from inspector.pdf.open import MUPDF_ERRORS, open_pdf, take_warnings
from inspector.pdf.structure.actions import find_actions
from inspector.pdf.structure.attachments import find_attachments, is_portfolio
from inspector.pdf.structure.inventory import find_comments, find_layers, find_xmp_history

T = TypeVar("T")


def gather_forensics(source: Source, settings: Settings, hidden: list[HiddenText]) -> Forensics:
    pdf = open_pdf(source, settings.limits)
    facts = gather_contents(pdf.document, settings.limits)
    facts.hidden, facts.revisions = hidden, find_revisions(pdf)
    facts.signatures = _collect(facts, Message.of("signatures", "signatures"), find_signatures(pdf, settings.forensics))
    places = dict.fromkeys((passage.page, passage.revision) for passage in redacted_passages(pdf))
    facts.redacted_later = [RedactedLater(*place) for place in places]
    take_warnings()
    return facts


def gather_contents(document: Any, limits: Limits) -> Forensics:
    """What the objects alone show, even of a file with no pages left."""
    facts = Forensics()
    facts.actions = _collect(facts, Message.of("active-content", "active content"), find_actions(document))
    facts.attachments = _collect(facts, Message.of("attachments", "attachments"), find_attachments(document, limits))
    facts.is_portfolio = bool(facts.attachments) and is_portfolio(document)
    facts.comments = _collect(facts, Message.of("comments", "comments"), find_comments(document))
    facts.layers = _collect(facts, Message.of("layers", "layers"), find_layers(document))
    with suppress(*MUPDF_ERRORS):  # damaged metadata is a finding of its own
        facts.xmp_history = list(find_xmp_history(document))
    return facts


def _collect(facts: Forensics, subject: Message, search: Iterator[T]) -> list[T]:
    """Damage ends only the search that meets it, and is noted in `faults`."""
    found: list[T] = []
    try:
        found += search
    except MUPDF_ERRORS:
        facts.faults.append(subject)
    return found
