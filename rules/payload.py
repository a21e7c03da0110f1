"""What a PDF carries besides its pages, and whether that fits what it claims to be."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from inspector import Facts, Finding, Message, Severity, rule
from inspector.model.condition import Condition
from inspector.model.forensics import Action, ActionKind, Attachment
from inspector.model.phrases import listed

MOST_NAMED = 3
MOST_ATTACHMENTS = 20
MOST_OBJECTS = 50


@rule("active-content", Severity.WARNING, condition=Condition.AT_RISK)
def active_content(facts: Facts) -> Iterator[Finding]:
    """The file asks a viewer to run a script, start a program, send a form, play media or follow a link unasked.
    Forms often do so for good reasons. None of it is run here, and a link that waits for a click does not count.

    Open it only in a viewer with scripts switched off. `inspector forensics FILE` lists each action.
    """
    by_kind: defaultdict[ActionKind, list[Action]] = defaultdict(list)
    for action in facts.forensics.actions:
        by_kind[action.kind].append(action)
    for kind, actions in by_kind.items():
        triggers = {str(action.trigger): action.trigger for action in actions}
        what = kind.message
        if len(actions) > 1:
            what = Message.of("in-places", "{kind} in {count:,} places", kind=what, count=len(actions))
        message = Message.of(
            "active-content", "{what}: {when}", what=what, when=listed([*triggers.values()], MOST_NAMED)
        )
        evidence = {"triggers": list(triggers), "objects": sorted({action.object for action in actions})}
        yield Finding.of(message, sorted({action.page for action in actions if action.page}), evidence)


@rule("attachment", Severity.INFO)
def attachment(facts: Facts) -> Iterator[Finding]:
    """Other files are embedded in this one. Copies of one file are one finding. A portfolio keeps its
    content in them, and its own page is only a cover sheet.

    Save one with `inspector forensics FILE --save-attachment NUMBER`, and check it as a file of its own.
    """
    files = facts.forensics.attachments
    if facts.forensics.is_portfolio:
        message = Message.of("portfolio", "this is a portfolio: its content is in the attachments, not on its pages")
        yield Finding.of(message, evidence={"objects": [file.object for file in files]}, severity=Severity.WARNING)
    copies: defaultdict[object, list[Attachment]] = defaultdict(list)
    for file in files:
        copies[file.sha256 or file.number].append(file)
    groups = list(copies.values())
    for file, *others in groups[:MOST_ATTACHMENTS]:
        measure = Message.of("undecodable", "cannot be decoded")
        if file.size is not None:
            measure = Message.of(
                "size-and-hash", "{size:,} bytes, SHA-256 {hash}", size=file.size, hash=file.sha256 or ""
            )
        message = Message.of(
            "attachment",
            "attachment {number}, “{name}”: {measure}",
            number=file.number,
            name=file.name,
            measure=measure,
        )
        evidence: dict[str, Any] = {
            "name": file.name,
            "size": file.size,
            "sha256": file.sha256,
            "objects": [each.object for each in (file, *others)],
        }
        if others:
            message = Message.of(
                "with-copies", "{attachment}, in {count:,} copies", attachment=message, count=1 + len(others)
            )
            evidence["names"] = list(dict.fromkeys(each.name for each in (file, *others)))
        yield Finding.of(message, sorted({each.page for each in (file, *others) if each.page}), evidence)
    if rest := groups[MOST_ATTACHMENTS:]:
        yield Finding.of(
            Message.of("more-attachments", "and {count:,} more, which `inspector forensics` lists", count=len(rest))
        )


@rule("comments", Severity.INFO)
def comments(facts: Facts) -> Iterator[Finding]:
    """Readers left notes, highlights, stamps or drawings in the file, often with their names and the dates.

    `inspector forensics FILE` lists them. Look them over before you share the file.
    """
    if found := facts.forensics.comments:
        authors = list(dict.fromkeys(each.author for each in found if each.author))
        dates = sorted(each.date for each in found if each.date)
        message = Message.of("comment-count", "comments: {count:,}", count=len(found))
        if authors:
            message = Message.of(
                "comments-by", "{comments}, by {authors}", comments=message, authors=listed(authors, MOST_NAMED)
            )
        evidence = {
            "kinds": dict(Counter(each.kind for each in found)),
            "authors": authors,
            "dates": list(dict.fromkeys(dates[:1] + dates[-1:])),
            "objects": [each.object for each in found[:MOST_OBJECTS]],
        }
        yield Finding.of(message, sorted({each.page for each in found}), evidence)


@rule("layers", Severity.INFO)
def layers(facts: Facts) -> Iterator[Finding]:
    """Parts of the pages are in layers that a reader can switch on and off, so the file has more than one look.

    `inspector forensics FILE` lists them.
    """
    if found := facts.forensics.layers:
        hidden = [layer.name for layer in found if not layer.is_on]
        message = Message.of(
            "layer-count", "layers: {count:,}, of which {hidden:,} hidden", count=len(found), hidden=len(hidden)
        )
        shown = [layer.name for layer in found if layer.is_on]
        objects = [layer.object for layer in found[:MOST_OBJECTS]]
        yield Finding.of(
            message, [], {"shown": shown[:MOST_OBJECTS], "hidden": hidden[:MOST_OBJECTS], "objects": objects}
        )


@rule("forensics-incomplete", Severity.WARNING, condition=Condition.DAMAGED)
def forensics_incomplete(facts: Facts) -> Iterator[Finding]:
    """Damage stopped the search for signatures, active content or attachments, so there may be more than is listed.

    Save a working copy with `inspector forensics FILE --save-working-copy`, and check that.
    """
    if faults := facts.forensics.faults:
        yield Finding.of(
            Message.of("forensics-incomplete", "damage stopped the search for {what}", what=listed(faults))
        )
