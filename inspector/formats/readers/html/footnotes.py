"""Ties a page's references to the notes that they point to."""

import re
from urllib.parse import unquote

from lxml.etree import _Element as Element

from inspector.formats.readers.html.elements import drop, set_attributes, text_of
from inspector.formats.readers.html.tags import BLOCKS, HEADINGS, NOTE, NOTE_LABEL, NOTE_REFERENCE

LABEL = re.compile(r"[\[(]?((?:note |注 ?)?(?:[\w-]{1,20}|[*†‡§]+))[\])]?")
NAMED_AS_NOTE = re.compile("noteref|footnote|_ftn|_edn")


def tie_notes(page: Element) -> None:
    """A note comes after its first reference, so a link that leads back up is the note's own."""
    links = [link for link in page.iter("a") if link.get("href", "").startswith("#") and _is_reference(link)]
    if not links:
        return
    order = {element: index for index, element in enumerate(page.iter())}
    targets = {name: each for each in reversed(order) for name in (each.get("id"), each.get("name")) if name}
    count = 0
    for link in links:
        target = targets.get(unquote(link.get("href", "")[1:]))
        if target is None or order[target] < order[link] or not (label := LABEL.fullmatch(text_of(link))):
            continue
        note = next((each for each in (target, *target.iterancestors()) if each.tag in BLOCKS), None)
        if note is None or note in link.iterancestors() or next(note.iter(*HEADINGS), None) is not None:
            continue
        if NOTE not in note.attrib:
            count += 1
            set_attributes(note, {NOTE: str(count), NOTE_LABEL: f"[{label[1]}]"})
        drop(link)
        link.text = f"[{label[1]}]"
        link.set(NOTE_REFERENCE, note.get(NOTE, ""))


def _is_reference(link: Element) -> bool:
    parent = link.getparent()
    is_raised = link.find("sup") is not None or (parent is not None and parent.tag == "sup")
    return is_raised or bool(NAMED_AS_NOTE.search(" ".join(map(str, link.values()))))
