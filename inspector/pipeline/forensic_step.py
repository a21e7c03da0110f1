"""The step that gathers the forensic facts of every report."""

from collections.abc import Iterator
from typing import TypeVar

from inspector.model.forensics import Forensics
from inspector.model.hidden import HiddenText
from inspector.model.messages import Message
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.history.revisions import find_revisions
from inspector.pdf.history.signatures import find_signatures
from inspector.pdf.open import MUPDF_ERRORS, open_pdf, take_warnings
from inspector.pdf.structure.actions import find_actions
from inspector.pdf.structure.attachments import find_attachments, is_portfolio

T = TypeVar("T")


def gather_forensics(source: Source, settings: Settings, hidden: list[HiddenText]) -> Forensics:
    """Find revisions, signatures, actions and attachments. Damage ends only the search that meets it."""
    pdf, facts = open_pdf(source, settings.limits), Forensics(hidden)

    def collect(subject: Message, search: Iterator[T]) -> list[T]:
        found: list[T] = []
        try:
            found += search
        except MUPDF_ERRORS:
            facts.faults.append(subject)
        return found

    facts.revisions = find_revisions(pdf)
    facts.signatures = collect(Message.of("signatures", "signatures"), find_signatures(pdf, settings.forensics))
    facts.actions = collect(Message.of("active-content", "active content"), find_actions(pdf.document))
    facts.attachments = collect(
        Message.of("attachments", "attachments"), find_attachments(pdf.document, settings.limits)
    )
    facts.is_portfolio = bool(facts.attachments) and is_portfolio(pdf.document)
    take_warnings()
    return facts
