"""A dossier as tables of plain text, which the terminal, the app and the HTML report all draw."""

from inspector.formats.writers.evidence import evidence_in_words, place_in_words
from inspector.formats.writers.fact_sheet import FactTable, file_size
from inspector.model.dossier import PRESENT, Change, Dossier
from inspector.model.forensics import Signature
from inspector.model.messages import Message
from inspector.model.report import Finding

NO_FINDINGS = "No damage, revision, signature, hidden text, active content, attachment, comment or layer was found."


def describe_file(dossier: Dossier) -> str:
    pages = f"{dossier.pages:,} page{'s' * (dossier.pages != 1)}"
    return f"{pages}, {file_size(dossier.size)}, SHA-256 {dossier.sha256}"


def describe_change(change: Change) -> Message:
    before, after, subject = change.before, change.after, change.place
    if before == after or {before, after} == {PRESENT, ""}:
        return change.summary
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
    comments = [(str(each.page), each.kind, each.author, each.date, each.text) for each in dossier.comments]
    layers = [(each.name, "shown" if each.is_on else "hidden", str(each.object)) for each in facts.layers]
    history = [(each.action, each.date, each.software, each.detail) for each in facts.xmp_history]
    tables = [
        FactTable("Timeline", ("Event", "Date", "Software or status"), [*events]),
        *map(_signature_table, facts.signatures),
        FactTable("Changes", ("Revision", "Kind", "Change"), [*changes]),
        FactTable("Hidden text", ("No.", "Page", "Place", "How", "Words"), [*hidden]),
        FactTable("Active content", ("Kind", "Trigger", "Page", "Object", "Script or target"), [*actions]),
        FactTable(
            "Portfolio members" if facts.is_portfolio else "Attachments", ("No.", "Name", "Size", "SHA-256"), [*files]
        ),
        FactTable("Comments", ("Page", "Kind", "Author", "Date", "Text"), [*comments]),
        FactTable("Layers", ("Name", "On opening", "Object"), [*layers]),
        FactTable("History, as the XMP tells it", ("Action", "Date", "Software", "Detail"), [*history]),
    ]
    return [table for table in tables if table.rows]


def _signature_table(signature: Signature) -> FactTable:
    evidence = evidence_in_words(Finding("", evidence={"status": str(signature.status.message), **signature.evidence}))
    return FactTable(signature.title[0].upper() + signature.title[1:], ("", ""), list(evidence))
