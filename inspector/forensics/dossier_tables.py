"""A dossier as tables of plain text, which the terminal, the app and the HTML report all draw."""

from inspector.formats.writers.fact_sheet import FactTable, file_size
from inspector.model.dossier import PRESENT, Change, Dossier
from inspector.model.geometry import Box

NO_FINDINGS = "No revision, signature, hidden text, active content or attachment was found."


def describe_file(dossier: Dossier) -> str:
    pages = f"{dossier.pages:,} page{'s' * (dossier.pages != 1)}"
    return f"{pages}, {file_size(dossier.size)}, SHA-256 {dossier.sha256}"


def describe_change(change: Change) -> str:
    before, after = change.before, change.after
    subject = f"p. {change.page}, {change.subject}" if change.page else change.subject
    if {before, after} == {PRESENT, ""}:
        return f"{subject}: {'removed' if before else 'added'}"
    if before and after:
        return f"{subject}: changed" if before == after else f"{subject}: “{before}” became “{after}”"
    if before or after:
        return f"{subject}: removed “{before}”" if before else f"{subject}: added “{after}”"
    return subject


def dossier_tables(dossier: Dossier) -> list[FactTable]:
    """Only those that have rows."""
    facts = dossier.forensics
    events = [(event.title, event.date or "no date", event.detail) for event in dossier.timeline]
    changes = [
        (str(event.revision), change.kind.value, describe_change(change))
        for event in dossier.timeline
        for change in event.changes
    ]
    hidden = [
        (str(number), str(words.page), _place(words.box), words.reason.value, words.text)
        for number, words in enumerate(dossier.hidden_words, 1)
    ]
    actions = [
        (action.kind, action.trigger, str(action.page or ""), str(action.object), action.target)
        for action in facts.actions
    ]
    files = [
        (str(file.number), file.name, "unreadable" if file.size is None else file_size(file.size), file.sha256 or "")
        for file in facts.attachments
    ]
    tables = [
        FactTable("Timeline", ("Event", "Date", "Software or status"), [*events]),
        FactTable("Changes", ("Revision", "Kind", "Change"), [*changes]),
        FactTable("Hidden text", ("No.", "Page", "Box", "How", "Words"), [*hidden]),
        FactTable("Active content", ("Kind", "Trigger", "Page", "Object", "Script or target"), [*actions]),
        FactTable("Attachments", ("No.", "Name", "Size", "SHA-256"), [*files]),
    ]
    return [table for table in tables if table.rows]


def _place(box: Box) -> str:
    return ",".join(str(round(edge)) for edge in box)
