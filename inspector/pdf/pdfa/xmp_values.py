"""Reads an XMP packet as a tree of properties."""

from dataclasses import dataclass, field

from lxml import etree

from inspector.pdf.metadata import LANGUAGE, RDF

ARRAYS = {f"{RDF}Bag": "bag", f"{RDF}Seq": "seq", f"{RDF}Alt": "alt"}
XML = "{http://www.w3.org/XML/1998/namespace}"
Element = etree._Element


class SerialisationError(ValueError):
    """The packet is not RDF as XMP writes it."""


@dataclass
class Value:
    form: str = "simple"  # or struct, bag, seq or alt
    text: str = ""
    prefix: str = ""  # of the property's name, as written
    language: str | None = None
    items: "list[Value]" = field(default_factory=list)
    fields: "dict[str, Value]" = field(default_factory=dict)  # by {namespace}name


def read_packet(packet: bytes) -> dict[str, Value]:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(packet.rstrip(b"\0") if b"\0" not in packet[:8] else packet, parser)
    except etree.XMLSyntaxError as problem:
        raise SerialisationError(str(problem.msg)) from None
    if (rdf := next(root.iter(f"{RDF}RDF"), None)) is None:
        raise SerialisationError("no rdf:RDF")
    properties: dict[str, Value] = {}
    for description in _children(rdf):
        if description.tag != f"{RDF}Description":
            raise SerialisationError(f"{etree.QName(description).localname} in place of rdf:Description")
        _add_fields(description, properties)
    return properties


def _children(element: Element) -> list[Element]:
    return [child for child in element if isinstance(child.tag, str)]


def _add_fields(element: Element, fields: dict[str, Value]) -> None:
    prefixes = {f"{{{namespace}}}": prefix or "" for prefix, namespace in element.nsmap.items()}
    found = [
        (name, Value(text=str(text), prefix=prefixes.get(name[: name.find("}") + 1], "")))
        for key, text in element.items()
        if (name := str(key)).startswith("{") and not name.startswith((RDF, XML))
    ]
    for name, value in [*found, *((child.tag, _value(child)) for child in _children(element))]:
        if name in fields or not name.startswith("{"):
            raise SerialisationError(f"{name.rpartition('}')[2]} is given twice, or has no namespace")
        fields[name] = value


def _value(element: Element) -> Value:
    value, children = Value(prefix=element.prefix or "", language=element.get(LANGUAGE)), _children(element)
    if element.get(f"{RDF}parseType") == "Resource" or not children:
        _add_fields(element, value.fields)
        is_struct = bool(value.fields or element.get(f"{RDF}parseType"))
        value.form, value.text = (
            "struct" if is_struct else "simple",
            element.get(f"{RDF}resource") or element.text or "",
        )
    elif len(children) > 1:
        raise SerialisationError(f"{etree.QName(element).localname} has several values")
    elif children[0].tag in ARRAYS:
        if any(item.tag != f"{RDF}li" for item in _children(children[0])):
            raise SerialisationError(f"an item of {etree.QName(element).localname} is not rdf:li")
        value.form, value.items = ARRAYS[children[0].tag], [_value(item) for item in _children(children[0])]
    else:
        value.form = "struct"
        _add_fields(children[0], value.fields)
    if qualified := value.fields.get(f"{RDF}value"):  # the other fields only qualify it
        qualified.prefix, qualified.language = value.prefix, qualified.language or value.language
        return qualified
    return value
