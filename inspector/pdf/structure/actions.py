"""Lists what a PDF asks a viewer to do. Nothing is ever run."""

from collections.abc import Iterator
from typing import Any

from inspector.model.forensics import Action, ActionKind
from inspector.model.messages import Message
from inspector.pdf.forms import field_name, fields_of, page_nodes
from inspector.pdf.nodes import Node, descend, named_entries, trailer_of
from inspector.pdf.structure.attachments import file_name

ACTIVE_KINDS = {
    "JavaScript": ActionKind.JAVASCRIPT,
    "Launch": ActionKind.LAUNCH,
    "SubmitForm": ActionKind.SUBMIT,
    "ImportData": ActionKind.IMPORT,
    "RichMediaExecute": ActionKind.MEDIA,
    "Rendition": ActionKind.MEDIA,
    "Movie": ActionKind.MEDIA,
    "Sound": ActionKind.MEDIA,
}
# These are ordinary links when they wait for a click, and active when they fire by themselves.
LINK_KINDS = {"URI": ActionKind.LINK, "GoToR": ActionKind.LINK, "GoToE": ActionKind.LINK}
MEDIA_ANNOTATIONS = {"RichMedia", "Movie", "Sound", "Screen", "3D"}
OPENING = Message.of("on-opening", "on opening")
PAGE_OPENING = Message.of("on-opening-the-page", "on opening the page")
PAGE_LEAVING = Message.of("on-leaving-the-page", "on leaving the page")
CLICK = Message.of("on-a-click", "on a click")
BOOKMARK_CLICK = Message.of("on-a-bookmark-click", "on a click on a bookmark")
DOCUMENT_EVENTS = {
    "WC": Message.of("on-closing", "on closing"),
    "WS": Message.of("before-saving", "before saving"),
    "DS": Message.of("after-saving", "after saving"),
    "WP": Message.of("before-printing", "before printing"),
    "DP": Message.of("after-printing", "after printing"),
}
PAGE_EVENTS = {"O": PAGE_OPENING, "C": PAGE_LEAVING}
ANNOTATION_EVENTS = {
    "E": Message.of("on-pointing", "on pointing"),
    "X": Message.of("on-pointing-away", "on pointing away"),
    "D": CLICK,
    "U": CLICK,
    "Fo": Message.of("on-entering-a-field", "on entering a field"),
    "Bl": Message.of("on-leaving-a-field", "on leaving a field"),
    "PO": PAGE_OPENING,
    "PC": PAGE_LEAVING,
    "PV": Message.of("on-showing-the-page", "on showing the page"),
    "PI": Message.of("on-hiding-the-page", "on hiding the page"),
    "K": Message.of("on-typing-in-a-field", "on typing in a field"),
    "F": Message.of("on-formatting-a-field", "on formatting a field"),
    "V": Message.of("on-changing-a-field", "on changing a field"),
    "C": Message.of("on-recalculating-a-field", "on recalculating a field"),
}
LONGEST_TARGET = 200


def find_actions(document: Any) -> Iterator[Action]:
    catalog = trailer_of(document)["Root"]
    yield from _chain(catalog["OpenAction"], OPENING)
    for _, script in named_entries(catalog["Names/JavaScript"]):
        yield from _chain(script, OPENING)
    yield from _events(catalog, DOCUMENT_EVENTS)
    if form := catalog["AcroForm/XFA"]:
        yield Action(ActionKind.XFA, OPENING, form.holder)
    on_pages = set()
    for number, page in page_nodes(document):
        yield from _events(page, PAGE_EVENTS, number)
        for annotation in page["Annots"].elements():
            on_pages.add(annotation.number)
            yield from _of_annotation(annotation, number)
    for field in fields_of(document):
        if field.number not in on_pages:
            yield from _of_annotation(field, None)
    for bookmark in descend([catalog["Outlines/First"]], "First", "Next"):
        yield from _chain(bookmark["A"], BOOKMARK_CLICK)


def _of_annotation(annotation: Node, page: int | None) -> Iterator[Action]:
    if (subtype := annotation["Subtype"].name) in MEDIA_ANNOTATIONS:
        conditions = annotation["RichMediaSettings/Activation/Condition"].name, annotation["3DA/A"].name
        trigger = next((ANNOTATION_EVENTS[key] for key in conditions if key in ("PO", "PV")), CLICK)
        yield Action(ActionKind.MEDIA, trigger, annotation.holder, page, subtype)
    if action := annotation["A"]:
        yield from _chain(action, CLICK, page)
    if annotation["AA"]:
        for found in _events(annotation, ANNOTATION_EVENTS, page):
            found.field = field_name(annotation) if subtype in ("Widget", "") else ""
            yield found


def _events(owner: Node, triggers: dict[str, Message], page: int | None = None) -> Iterator[Action]:
    if events := owner["AA"]:
        for key, action in events.entries():
            yield from _chain(action, triggers.get(key) or Message.of("on-event", "on the event {key}", key=key), page)


def _chain(first: Node, trigger: Message, page: int | None = None) -> Iterator[Action]:
    kinds = ACTIVE_KINDS if trigger in (CLICK, BOOKMARK_CLICK) else ACTIVE_KINDS | LINK_KINDS
    for action in descend([first], "Next") if first["Next"] else [first]:
        name = action["S"].name
        if name == "URI" and action["URI"].text.lower().startswith("javascript:"):
            name = "JavaScript"
        if name in kinds:
            target = action["JS"].text or action["URI"].text or file_name(action["F"]) or action["Win/F"].text
            target = f"{target} {action['Win/P'].text}".strip()
            if target or name != "JavaScript" or action["JS"].is_stream:  # typesetters leave empty scripts
                yield Action(kinds[name], trigger, action.holder, page, target[:LONGEST_TARGET])
