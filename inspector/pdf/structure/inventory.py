"""Lists what a PDF holds besides its pages: comments, layers and the history in its XMP."""

from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from inspector.model.inventory import CommentFacts, Layer, XmpEvent
from inspector.pdf.forms import page_nodes
from inspector.pdf.metadata import RDF, iso_date, tidy
from inspector.pdf.nodes import trailer_of

NOT_COMMENTS = {
    "",
    "Link",
    "Widget",
    "Popup",
    "PrinterMark",
    "TrapNet",
    "Watermark",
    "Screen",
    "RichMedia",
    "Movie",
    "3D",
}
HISTORY = "{http://ns.adobe.com/xap/1.0/mm/}History"
EVENT = "{http://ns.adobe.com/xap/1.0/sType/ResourceEvent#}"
# Layout programs note every saving, thousands of times over.
MOST_EVENTS = 200


def find_comments(document: Any, with_text: bool = False) -> Iterator[CommentFacts]:
    for number, page in page_nodes(document):
        for each in page["Annots"].elements():
            if (kind := each["Subtype"].name) not in NOT_COMMENTS:
                date = iso_date(each["M"].text or each["CreationDate"].text)
                text = each["Contents"].text if with_text else ""
                yield CommentFacts(tidy(kind), number, each.holder, each["T"].text, date, text)


def find_layers(document: Any) -> Iterator[Layer]:
    layers = trailer_of(document)["Root/OCProperties"]
    on, off = ({group.number for group in layers[f"D/{state}"].elements()} for state in ("ON", "OFF"))
    is_usually_on = layers["D/BaseState"].name != "OFF"
    for group in layers["OCGs"].elements():
        if group.is_dictionary:
            is_on = group.number not in off and (is_usually_on or group.number in on)
            yield Layer(group["Name"].text, group.number, is_on)


def find_xmp_history(document: Any) -> Iterator[XmpEvent]:
    """The first event and the latest ones."""
    stream = trailer_of(document)["Root/Metadata"]
    if not stream.is_stream or b"History" not in (packet := b"".join(stream.chunks())):
        return
    try:
        root = ElementTree.fromstring(packet.strip(b"\0 \t\r\n"))
    except (ElementTree.ParseError, LookupError, ValueError):
        return
    # Those nested deeper belong to the document's ingredients.
    items = [item for rdf in root.iter(f"{RDF}RDF") for item in rdf.findall(f"*/{HISTORY}/*/{RDF}li")]
    for item in items[:1] + items[1:][1 - MOST_EVENTS :]:
        values = {name: text for each in item.iter() for name, text in [*each.items(), (each.tag, each.text or "")]}
        yield XmpEvent(
            *(tidy(values.get(EVENT + key, "")) for key in ("action", "when", "softwareAgent", "parameters"))
        )
