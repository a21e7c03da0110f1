"""The types of XMP properties: those that XMP predefines, and those that a packet's extension schemas add."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from importlib.resources import files

from inspector.model.messages import Message
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.review import Review
from inspector.pdf.pdfa.xmp_values import Value

EXTENSIONS = "{http://www.aiim.org/pdfa/ns/extension/}schemas"
DATE = r"-?\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])(T\d\d(:\d\d(:\d\d(\.\d+)?)?)?(Z|[+-]\d\d(:\d\d)?)?)?)?)?"
SIMPLE_TYPES = {
    "boolean": "True|False",
    "integer": r"[+-]?\d+",
    "real": r"[+-]?(\d+\.?\d*|\.\d+)",
    "date": DATE,
    "mimetype": r"[-\w+.]+/[-\w+.]+",
    "gpscoordinate": r"\d{1,3},\d{1,2}(,\d{1,2}|\.\d+)[NSEW]",
    **dict.fromkeys(
        ["text", "propername", "agentname", "renditionclass", "locale", "rational", "uri", "url", "xpath"], "(?s).*"
    ),
}
CHOICE = re.compile(r"(?:(?:open|closed) )?choice(?: of)? ?")
# For each kind of declaration, by its prefix: its namespace's last part, its texts, and its lists with their kind.
DECLARATIONS: dict[str, tuple[str, tuple[str, ...], dict[str, str]]] = {
    "pdfaSchema": (
        "schema",
        ("schema", "namespaceURI", "prefix"),
        {"property": "pdfaProperty", "valueType": "pdfaType"},
    ),
    "pdfaProperty": ("property", ("name", "valueType", "category", "description"), {}),
    "pdfaType": ("type", ("type", "namespaceURI", "prefix", "description"), {"field": "pdfaField"}),
    "pdfaField": ("field", ("name", "valueType", "description"), {}),
}


@dataclass
class Schemas:
    properties: dict[str, str] = field(default_factory=dict)  # types by {namespace}name
    structures: dict[str, dict[str, str]] = field(default_factory=dict)  # the same for each structure's fields

    def copy(self) -> "Schemas":
        return Schemas(dict(self.properties), dict(self.structures))

    def knows(self, kind: str) -> bool:
        form, _, inner = kind.partition(" ")
        if form in ("bag", "seq", "alt"):
            return self.knows(inner or "text")
        return kind in SIMPLE_TYPES or kind in self.structures or kind == "lang alt"

    def fits(self, value: Value, kind: str) -> bool:
        form, _, inner = kind.partition(" ")
        if kind == "lang alt":
            return value.form == "alt" and all(item.form == "simple" and item.language for item in value.items)
        if form in ("bag", "seq", "alt"):
            return value.form == form and all(self.fits(item, inner or "text") for item in value.items)
        if fields := self.structures.get(kind):
            return value.form == "struct" and all(
                self.fits(each, fields.get(n, "")) for n, each in value.fields.items()
            )
        pattern = SIMPLE_TYPES["text"] if kind in self.structures else SIMPLE_TYPES.get(kind)
        return bool(value.form == "simple" and pattern and re.fullmatch(pattern, value.text))


def predefined_schemas(part: int) -> Schemas:
    schemas, other_edition = Schemas(), "2005:" if part == 1 else "2004:"
    for line in files(__package__).joinpath("xmp_schemas.txt").read_text("utf-8").splitlines():
        if line[:1].isalpha():
            structure, _, namespace = line.rpartition(" ")
        elif line.startswith(" ") and other_edition not in line:
            kind, names = line.rpartition(":")[2].strip().split(" = ")
            table = schemas.structures.setdefault(structure, {}) if structure else schemas.properties
            table |= {f"{{{namespace}}}{name}": kind for name in names.split()}
    return schemas


class ExtensionReader:
    """Checks a packet's extension schemas, and adds what they declare."""

    def __init__(self, review: Review, stream: Entry, schemas: Schemas) -> None:
        self._review = review
        self._stream = stream
        self._schemas = schemas

    def read(self, container: Value) -> None:
        if container.form != "bag" or container.prefix != "pdfaExtension":
            self._fail("pdfaExtension:schemas")
        kinds: list[str] = []
        for item in container.items:
            schema, lists = self._declaration(item, "pdfaSchema")
            for each in lists["valueType"]:
                declared, inner = self._declaration(each, "pdfaType")
                fields = self._typed(inner["field"], "pdfaField", declared["namespaceURI"])
                self._schemas.structures[_kind(declared["type"])] = fields
                kinds += fields.values()
            properties = self._typed(lists["property"], "pdfaProperty", schema["namespaceURI"])
            self._schemas.properties |= properties
            kinds += properties.values()
        if not all(map(self._schemas.knows, kinds)):
            self._fail("valueType")

    def _typed(self, items: list[Value], prefix: str, namespace: str) -> dict[str, str]:
        declared = [self._declaration(item, prefix)[0] for item in items]
        if any(each.get("category", "internal") not in ("internal", "external") for each in declared):
            self._fail(f"{prefix}:category")
        return {f"{{{namespace}}}{each['name']}": _kind(each["valueType"]) for each in declared}

    def _declaration(self, item: Value, prefix: str) -> tuple[dict[str, str], dict[str, list[Value]]]:
        ending, texts, lists = DECLARATIONS[prefix]
        namespace = f"{{http://www.aiim.org/pdfa/ns/{ending}#}}"
        given = {name.removeprefix(namespace): value for name, value in item.fields.items()}
        for name in [*texts, *given]:
            value, form = given.get(name), "simple" if name in texts else "seq" if name in lists else None
            if not value or value.form != form or value.prefix != prefix:
                self._fail(f"{prefix}:{name.rpartition('}')[2]}")
        values = defaultdict(Value, given)
        return {name: values[name].text for name in texts}, {name: values[name].items for name in lists}

    def _fail(self, name: str) -> None:
        message = Message.of("pdfa-extension", "in an XMP extension schema, {name} is missing or wrong", name=name)
        self._review.fail(("6.7.8", "6.6.2.3.3"), self._stream, message)


def _kind(written: str) -> str:
    return CHOICE.sub("", " ".join(written.lower().split())) or ("text" if written else "")
