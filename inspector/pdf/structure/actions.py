"""Lists what a PDF asks a viewer to do. Nothing is ever run."""

from collections.abc import Iterator
from typing import Any

from inspector.model.forensics import Action
from inspector.pdf.forms import field_name, fields_of, page_nodes
from inspector.pdf.nodes import Node, descend, named_entries, trailer_of
from inspector.pdf.structure.attachments import file_name

ACTIVE_KINDS = {
    "JavaScript": "JavaScript",
    "Launch": "launch action",
    "SubmitForm": "submit action",
    "ImportData": "import action",
    "RichMediaExecute": "rich media",
    "Rendition": "rich media",
    "Movie": "rich media",
    "Sound": "rich media",
}
# These are ordinary links when they wait for a click, and active when they fire by themselves.
LINK_KINDS = {"URI": "automatic link", "GoToR": "automatic link", "GoToE": "automatic link"}
MEDIA_ANNOTATIONS = {"RichMedia", "Movie", "Sound", "Screen", "3D"}
DOCUMENT_EVENTS = {
    "WC": "on closing",
    "WS": "before saving",
    "DS": "after saving",
    "WP": "before printing",
    "DP": "after printing",
}
PAGE_EVENTS = {"O": "on opening the page", "C": "on leaving the page"}
ANNOTATION_EVENTS = {
    "E": "on pointing",
    "X": "on pointing away",
    "D": "on a click",
    "U": "on a click",
    "Fo": "on entering a field",
    "Bl": "on leaving a field",
    "PO": "on opening the page",
    "PC": "on leaving the page",
    "PV": "on showing the page",
    "PI": "on hiding the page",
    "K": "on typing in a field",
    "F": "on formatting a field",
    "V": "on changing a field",
    "C": "on recalculating a field",
}
CLICK = "on a click"
LONGEST_TARGET = 200


def find_actions(document: Any) -> Iterator[Action]:
    catalog = trailer_of(document)["Root"]
    yield from _chain(catalog["OpenAction"], "on opening")
    for _, script in named_entries(catalog["Names/JavaScript"]):
        yield from _chain(script, "on opening")
    yield from _events(catalog, DOCUMENT_EVENTS)
    if form := catalog["AcroForm/XFA"]:
        yield Action("XFA form", "on opening", form.holder)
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
        yield from _chain(bookmark["A"], f"{CLICK} on a bookmark")


def _of_annotation(annotation: Node, page: int | None) -> Iterator[Action]:
    if (subtype := annotation["Subtype"].name) in MEDIA_ANNOTATIONS:
        conditions = annotation["RichMediaSettings/Activation/Condition"].name, annotation["3DA/A"].name
        trigger = next((ANNOTATION_EVENTS[key] for key in conditions if key in ("PO", "PV")), CLICK)
        yield Action("rich media", trigger, annotation.holder, page, subtype)
    if action := annotation["A"]:
        yield from _chain(action, CLICK, page)
    if annotation["AA"]:
        place = f" ({field_name(annotation)})" if subtype in ("Widget", "") else ""
        for found in _events(annotation, ANNOTATION_EVENTS, page):
            found.trigger += place
            yield found


def _events(owner: Node, triggers: dict[str, str], page: int | None = None) -> Iterator[Action]:
    if events := owner["AA"]:
        for key, action in events.entries():
            yield from _chain(action, triggers.get(key, f"on the event {key}"), page)


def _chain(first: Node, trigger: str, page: int | None = None) -> Iterator[Action]:
    kinds = ACTIVE_KINDS if trigger.startswith(CLICK) else ACTIVE_KINDS | LINK_KINDS
    for action in descend([first], "Next") if first["Next"] else [first]:
        name = action["S"].name
        if name == "URI" and action["URI"].text.lower().startswith("javascript:"):
            name = "JavaScript"
        if name in kinds:
            target = action["JS"].text or action["URI"].text or file_name(action["F"]) or action["Win/F"].text
            target = f"{target} {action['Win/P'].text}".strip()
            if target or name != "JavaScript" or action["JS"].is_stream:  # typesetters leave empty scripts
                yield Action(kinds[name], trigger, action.holder, page, target[:LONGEST_TARGET])
