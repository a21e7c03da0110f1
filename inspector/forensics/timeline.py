"""Puts a file's revisions and signatures in order."""

from collections.abc import Iterable
from itertools import pairwise

from inspector.model.dossier import Change, Event
from inspector.model.facts import Metadata
from inspector.model.forensics import Forensics, Revision, Signature
from inspector.model.messages import Message
from inspector.model.phrases import listed


def build_timeline(facts: Forensics, metadata: Metadata, changes: dict[int, list[Change]]) -> list[Event]:
    """List the events in the order of the file's bytes, since dates are only claims."""
    created, modified = metadata.get("created"), metadata.get("modified")
    events = []
    if not facts.revisions:
        software = metadata.get("producer") or metadata.get("creator")
        events.append(_saving(1, modified or created, Message.of("written-once", "Written once"), software))
    for before, revision in pairwise([Revision(0, 0), *facts.revisions]):
        # An update that leaves the date and the software alone says nothing of when, or by what, it was made.
        date = revision.date if revision.date != before.date else ""
        software = revision.software if date or revision.software != before.software else ""
        title = Message.of("revision", "Revision {number}", number=revision.number)
        events.append(_saving(revision.number, date, title, software, changes.get(revision.number, [])))
    if created and created != events[0].date:
        events.insert(0, _saving(1, created, Message.of("created", "Created"), metadata.get("creator")))
    events += map(_signing, facts.signatures)
    return sorted(events, key=lambda event: event.revision or len(events))


def _saving(revision: int, date: str, title: Message, software: str, changes: Iterable[Change] = ()) -> Event:
    return Event(revision, date, str(title), software, list(changes), title)


def _signing(signature: Signature) -> Event:
    detail = signature.status.message
    if signature.problem:
        detail = Message.of("status-because", "{status}: {problem}", status=detail, problem=signature.problem)
    if kinds := [kind.message for kind in signature.later]:
        detail = Message.of("changed-later", "{status}; changed later: {kinds}", status=detail, kinds=listed(kinds))
    title = signature.title[0].upper() + signature.title[1:]
    return Event(signature.revision, signature.time, title, str(detail), [], signature.name, detail, signature.object)
