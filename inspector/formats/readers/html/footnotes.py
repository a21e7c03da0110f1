"""Ties a page's references to the notes that they point to."""

import re
from urllib.parse import unquote

from lxml.etree import _Element as Element

from inspector.formats.readers.html.elements import drop, set_attributes, text_of
from inspector.formats.readers.html.tags import BLOCKS, HEADINGS, LOOKS, NOTE, NOTE_LABEL, NOTE_REFERENCE

LABEL = re.compile(r"[\[(〔【（]?((?:note |注 ?)?(?:[\w-]{1,20}|[*†‡§]+))[\])〕】）]?")
# A link on the line that can only be a reference, if its note begins in the same way.
BRACKETED = re.compile(r"[\[〔【](?:注 ?)?\d{1,4}[\]〕】]|[①-⑳]|[*†‡]{1,3}")
NAMED_AS_NOTE = re.compile("noteref|footnote|_ftn|_edn")
AROUND_A_LABEL = "[]().〔〕【】（） "


def tie_notes(page: Element) -> None:
    """A note comes after its first reference, so a link that leads back up is the note's own."""
    links = [link for link in page.iter("a") if link.get("href", "").startswith("#")]
    if not (links := [link for link in links if _is_reference(link) or BRACKETED.fullmatch(text_of(link))]):
        return
    order = {element: index for index, element in enumerate(page.iter())}
    targets = {name: each for each in reversed(order) for name in (each.get("id"), each.get("name")) if name}
    notes: dict[Element, Element] = {}  # by their targets
    for link in links:
        target = targets.get(unquote(link.get("href", "")[1:]))
        # Chinese e-books show a small picture in place of a number.
        shown = text_of(link) or (str(len(notes) + 1) if link.find(".//img") is not None else "")
        if target is None or order[target] < order[link] or not (label := LABEL.fullmatch(shown)):
            continue
        if (note := notes.get(target)) is None:
            if (note := _take_note(target, link, label[1])) is None:
                continue
            notes[target] = note
        if NOTE not in note.attrib:
            set_attributes(note, {NOTE: str(len(notes)), NOTE_LABEL: f"[{label[1]}]"})
        drop(link)
        link.text = f"[{label[1]}]"
        link.set(NOTE_REFERENCE, note.get(NOTE, ""))


def _take_note(target: Element, link: Element, label: str) -> Element | None:
    """The element with the note's words. It loses the number that it opens with, which it gets anew."""
    first = next((each for each in (target, *target.iterancestors()) if each.tag in BLOCKS), None)
    if first is None or first.tag == "body" or first in link.iterancestors():
        return None
    words = text_of(first)
    if next(first.iter(*HEADINGS), None) is not None or not (_is_reference(link) or words.startswith(text_of(link))):
        return None
    if words.strip(AROUND_A_LABEL) in ("", label):  # the number stands alone, as a term before its definition
        if (note := first.getnext()) is None or (first.tag, note.tag) != ("dt", "dd"):
            return None
        drop(first)
        return note
    back = next((each for each in first.iter("a") if "#" in each.get("href", "") and text_of(each)), None)
    if back is not None and text_of(back).strip(AROUND_A_LABEL) == label and words.startswith(text_of(back)):
        drop(back)
        back.tail = re.sub(r"^[.．、:)](?=\s|[^\x00-\x7f])", "", back.tail or "")
    return first


def _is_reference(link: Element) -> bool:
    parent = link.getparent()
    is_raised = link.find("sup") is not None or (parent is not None and parent.tag == "sup")
    is_raised |= "sup" in link.get(LOOKS, "").split()
    return is_raised or bool(NAMED_AS_NOTE.search(" ".join(map(str, link.values()))))
