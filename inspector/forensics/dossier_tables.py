"""A dossier as tables of plain text, which the terminal, the app and the HTML report all draw."""

from inspector.formats.writers.evidence import evidence_in_words, place_in_words
from inspector.formats.writers.fact_sheet import FactTable, file_size
from inspector.model.dossier import PRESENT, Change, Dossier, Event
from inspector.model.forensics import Signature
from inspector.model.messages import Message
from inspector.model.report import Finding
from inspector.translation import commas, tr, tr_count, translatable, worded

NO_FINDINGS = translatable(
    "No damage, revision, signature, hidden text, active content, attachment, comment or layer was found."
)


def describe_file(dossier: Dossier) -> str:
    pages = tr_count("{count:,} page", "{count:,} pages", dossier.pages)
    return commas([pages, file_size(dossier.size), f"SHA-256 {dossier.sha256}"])


def describe_change(change: Change) -> Message:
    before, after, subject = change.before, change.after, change.place
    if before == after or {before, after} == {PRESENT, ""}:
        return change.summary
    if not after:
        return Message.of("removed-words", "{subject}: removed “{before}”", subject=subject, before=before)
    if not before:
        return Message.of("added-words", "{subject}: added “{after}”", subject=subject, after=after)
    return Message.of("became", "{subject}: “{before}” became “{after}”", subject=subject, before=before, after=after)


def event_title(event: Event) -> str:
    return _capitalised(worded(event.title_wording or event.title))


def event_detail(event: Event) -> str:
    return worded(event.detail_wording) if event.detail_wording else event.detail


def dossier_tables(dossier: Dossier) -> list[FactTable]:
    """The dossier's tables that have rows."""
    facts = dossier.forensics
    events = [(event_title(event), event.date or tr("no date"), event_detail(event)) for event in dossier.timeline]
    changes = [
        (str(event.revision), worded(change.kind), worded(describe_change(change)))
        for event in dossier.timeline
        for change in event.changes
    ]
    hidden = [
        (str(number), str(words.page), place_in_words(words.box), worded(words.reason), words.text)
        for number, words in enumerate(dossier.hidden_words, 1)
    ]
    actions = [
        (worded(action.kind), worded(action.occasion), str(action.page or ""), str(action.object), action.target)
        for action in facts.actions
    ]
    files = [
        (
            str(file.number),
            file.name,
            tr("unreadable") if file.size is None else file_size(file.size),
            file.sha256 or "",
        )
        for file in facts.attachments
    ]
    comments = [(str(each.page), each.kind, each.author, each.date, each.text) for each in dossier.comments]
    layers = [(each.name, tr("shown" if each.is_on else "hidden"), str(each.object)) for each in facts.layers]
    history = [(each.action, each.date, each.software, each.detail) for each in facts.xmp_history]
    tables = [
        FactTable(tr("Timeline"), (tr("Event"), tr("Date"), tr("Software or status")), [*events]),
        *map(_signature_table, facts.signatures),
        FactTable(tr("Changes"), (tr("Revision"), tr("Kind"), tr("Change")), [*changes]),
        FactTable(tr("Hidden text"), (tr("No."), tr("Page"), tr("Place"), tr("How"), tr("Words")), [*hidden]),
        FactTable(
            tr("Active content"),
            (tr("Kind"), tr("Trigger"), tr("Page"), tr("Object"), tr("Script or target")),
            [*actions],
        ),
        FactTable(
            tr("Portfolio members") if facts.is_portfolio else tr("Attachments"),
            (tr("No."), tr("Name"), tr("Size"), "SHA-256"),
            [*files],
        ),
        FactTable(tr("Comments"), (tr("Page"), tr("Kind"), tr("Author"), tr("Date"), tr("Text")), [*comments]),
        FactTable(tr("Layers"), (tr("Name"), tr("On opening"), tr("Object")), [*layers]),
        FactTable(
            tr("History, as the XMP tells it"), (tr("Action"), tr("Date"), tr("Software"), tr("Detail")), [*history]
        ),
    ]
    return [table for table in tables if table.rows]


def _signature_table(signature: Signature) -> FactTable:
    evidence = evidence_in_words(Finding("", evidence={"status": str(signature.status.message), **signature.evidence}))
    return FactTable(_capitalised(worded(signature.name)), ("", ""), list(evidence))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
