"""A dossier as tables of plain text, which the terminal, the app and the HTML report all draw."""

from inspector.formats.writers.evidence import place_in_words
from inspector.formats.writers.fact_sheet import FactTable, file_size
from inspector.model.dossier import PRESENT, Change, Dossier
from inspector.model.messages import Message

NO_FINDINGS = "No revision, signature, hidden text, active content or attachment was found."


def describe_file(dossier: Dossier) -> str:
    pages = f"{dossier.pages:,} page{'s' * (dossier.pages != 1)}"
    return f"{pages}, {file_size(dossier.size)}, SHA-256 {dossier.sha256}"


def describe_change(change: Change) -> Message:
    before, after, subject = change.before, change.after, change.subject
    if change.page:
        subject = Message.of("on-page", "p. {page}, {subject}", page=change.page, subject=subject)
    if not (before or after):
        return subject
    if before == after:
        return Message.of("changed", "{subject}: changed", subject=subject)
    if (before, after) == (PRESENT, ""):
        return Message.of("removed", "{subject}: removed", subject=subject)
    if (before, after) == ("", PRESENT):
        return Message.of("added", "{subject}: added", subject=subject)
    if not after:
        return Message.of("removed-words", "{subject}: removed “{before}”", subject=subject, before=before)
    if not before:
        return Message.of("added-words", "{subject}: added “{after}”", subject=subject, after=after)
    return Message.of("became", "{subject}: “{before}” became “{after}”", subject=subject, before=before, after=after)


def dossier_tables(dossier: Dossier) -> list[FactTable]:
    """The dossier's tables that have rows."""
    facts = dossier.forensics
    events = [(event.title, event.date or "no date", event.detail) for event in dossier.timeline]
    changes = [
        (str(event.revision), str(change.kind.message), str(describe_change(change)))
        for event in dossier.timeline
        for change in event.changes
    ]
    hidden = [
        (str(number), str(words.page), place_in_words(words.box), str(words.reason.message), words.text)
        for number, words in enumerate(dossier.hidden_words, 1)
    ]
    actions = [
        (str(action.kind.message), str(action.occasion), str(action.page or ""), str(action.object), action.target)
        for action in facts.actions
    ]
    files = [
        (str(file.number), file.name, "unreadable" if file.size is None else file_size(file.size), file.sha256 or "")
        for file in facts.attachments
    ]
    tables = [
        FactTable("Timeline", ("Event", "Date", "Software or status"), [*events]),
        FactTable("Changes", ("Revision", "Kind", "Change"), [*changes]),
        FactTable("Hidden text", ("No.", "Page", "Place", "How", "Words"), [*hidden]),
        FactTable("Active content", ("Kind", "Trigger", "Page", "Object", "Script or target"), [*actions]),
        FactTable("Attachments", ("No.", "Name", "Size", "SHA-256"), [*files]),
    ]
    return [table for table in tables if table.rows]
