"""Puts a file's revisions and signatures in order."""

from itertools import pairwise

from inspector.model.dossier import Change, Event
from inspector.model.facts import Metadata
from inspector.model.forensics import Forensics, Revision, Signature


def build_timeline(facts: Forensics, metadata: Metadata, changes: dict[int, list[Change]]) -> list[Event]:
    """In the order of the file's bytes, since dates are only claims."""
    created, modified = metadata.get("created"), metadata.get("modified")
    events = []
    if not facts.revisions:
        software = metadata.get("producer") or metadata.get("creator")
        events.append(Event(1, modified or created, "Written once", software))
    for before, revision in pairwise([Revision(0, 0), *facts.revisions]):
        # An update that leaves the date and the software alone says nothing of when, or by what, it was made.
        date = revision.date if revision.date != before.date else ""
        software = revision.software if date or revision.software != before.software else ""
        title = f"Revision {revision.number}"
        events.append(Event(revision.number, date, title, software, changes.get(revision.number, [])))
    if created and created != events[0].date:
        events.insert(0, Event(1, created, "Created", metadata.get("creator")))
    events += map(_signing, facts.signatures)
    return sorted(events, key=lambda event: event.revision or len(events))


def _signing(signature: Signature) -> Event:
    detail = f"{signature.status}: {signature.problem}" if signature.problem else signature.status.value
    if signature.later:
        detail += f"; changed later: {', '.join(signature.later)}"
    return Event(signature.revision, signature.time, signature.title[0].upper() + signature.title[1:], detail)
