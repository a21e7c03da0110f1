"""Small changes to a parsed page."""

from lxml import etree
from lxml.etree import _Element as Element

from inspector.document.model import Omission
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.places import places_within
from inspector.formats.readers.html.tags import PLACE


def text_of(element: Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split())


def drop(element: Element) -> None:
    """Empties it where it stands, so that the text after it stays, and the places within it."""
    places = places_within(element)
    element.clear(keep_tail=True)  # type: ignore[call-arg]
    if places:
        element.set(PLACE, " ".join(places))


def drop_boilerplate(element: Element, extras: Extras) -> None:
    if text := " ".join(" ".join(map(str, element.itertext())).split()):
        extras.leave_out(Omission.BOILERPLATE, text)
    drop(element)


def put_in_place(element: Element, tag: str, text: str) -> None:
    """Makes it an element with this text and nothing else."""
    drop(element)
    element.tag, element.text = tag, xml_safe(text)


def set_attributes(element: Element, values: dict[str, str]) -> None:
    for name, value in values.items():
        element.set(name, xml_safe(value))


def xml_safe(text: str) -> str:
    """The parser lets control characters in, though an element cannot be given them."""
    return (
        text
        if text.isprintable()
        else "".join([c for c in text if c in "\t\n\r" or " " <= c < "\ufffe" or c > "\uffff"])
    )


def has_class(element: Element, *names: str) -> bool:
    return not set(names).isdisjoint(element.get("class", "").split())
