"""What differs between two revisions: pages, comments, form values, signatures and metadata."""

import hashlib
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from inspector.model.dossier import PRESENT, Change
from inspector.model.forensics import ChangeKind
from inspector.model.messages import Message
from inspector.pdf.damage.page_objects import decoded_content
from inspector.pdf.forms import field_name, fields_of, is_signature_field, page_nodes
from inspector.pdf.history.fingerprints import Fingerprints
from inspector.pdf.metadata import read_metadata
from inspector.pdf.nodes import Node, trailer_of
from inspector.pdf.open import OpenPdf
from inspector.pdf.pages import read_page
from inspector.pdf.visibility.hidden_text import take_hidden_words

INHERITED_PAGE_KEYS = ("Resources", "MediaBox", "CropBox", "Rotate")
PAGE_KEYS = ("Contents", "Group", "UserUnit", "AA")
# An XFA form's design, and what was entered in it.
XFA_PARTS = [
    (ChangeKind.OTHER, re.compile(rb"(?s)<template\b.*</template"), Message.of("xfa-design", "XFA form's design")),
    (ChangeKind.FORM, re.compile(rb"(?s)<\w+:datasets\b.*:datasets"), Message.of("xfa-data", "XFA form's data")),
]
CATALOG_PARTS = {
    "OpenAction": Message.of("opening-action", "opening action"),
    "AA": Message.of("document-actions", "document actions"),
    "Names/JavaScript": Message.of("scripts", "scripts"),
    "Names/EmbeddedFiles": Message.of("attachments", "attachments"),
    "OCProperties": Message.of("layers", "layers"),
    "Collection": Message.of("portfolio-view", "portfolio"),
    "Outlines/First": Message.of("bookmarks", "bookmarks"),
    "PageLabels/Nums": Message.of("page-labels", "page labels"),
    "Dests": Message.of("link-targets", "link targets"),
    "Names/Dests": Message.of("link-targets", "link targets"),
    "Names/Templates": Message.of("page-templates", "page templates"),
    "OutputIntents": Message.of("output-intents", "output intents"),
}


class ObjectState(NamedTuple):
    shown: str
    fingerprint: bytes = b""
    subject: Message | None = None  # where the name in its key is not what people call it


Key = tuple[ChangeKind, str, int | None, object]  # kind, name, page, and what tells like ones apart


class Snapshot:
    """What one revision holds."""

    def __init__(self, pdf: OpenPdf) -> None:
        self._pdf = pdf
        self._prints = Fingerprints()
        self.pages: list[bytes] = []
        self.looks: dict[tuple[str, int, int], bytes] = {}  # by field, page and object
        self.items: dict[Key, ObjectState] = dict(self._of_document())
        for number, page in page_nodes(pdf.document):
            parts = [*(page[key] for key in PAGE_KEYS), *map(page.inherited, INHERITED_PAGE_KEYS)]
            self.pages.append(b"/".join(map(self._prints.of, parts)))
            self.items.update(self._annotations(page, number))

    @property
    def entries(self) -> dict[Key, ObjectState]:
        """The form's values and signatures."""
        return {key: state for key, state in self.items.items() if key[0] in (ChangeKind.FORM, ChangeKind.SIGNATURE)}

    def is_signed(self, field: str) -> bool:
        return any((kind, field, None, None) in self.items for kind in (ChangeKind.SIGNATURE, ChangeKind.VALIDATION))

    def words(self, index: int | None) -> list[str]:
        """What a reader sees of a page's own content, so that words which were painted over count as removed."""
        if index is None:
            return []
        page = read_page(self._pdf.document, index + 1)
        take_hidden_words(self._pdf.document, page)
        return [word for line in page.lines for word in line.text.split()]

    def _of_document(self) -> Iterator[tuple[Key, ObjectState]]:
        catalog, metadata = trailer_of(self._pdf.document)["Root"], read_metadata(self._pdf)
        for key, value in metadata.info.items():
            yield (ChangeKind.METADATA, key, None, None), ObjectState(value)
        for key, value in metadata.xmp.items():
            if value != metadata.info.get(key):
                yield (ChangeKind.METADATA, f"{key} (XMP)", None, None), ObjectState(value)
        for path, subject in CATALOG_PARTS.items():
            if (part := catalog[path]).values() or part.elements():
                yield (ChangeKind.OTHER, path, None, None), ObjectState(PRESENT, self._prints.of(part), subject)
        if store := catalog["DSS"]:
            subject = Message.of("certificates", "certificates")
            yield (ChangeKind.VALIDATION, "DSS", None, None), ObjectState(PRESENT, self._prints.of(store), subject)
        yield from self._xfa(catalog["AcroForm/XFA"])
        for field in fields_of(self._pdf.document):
            if not (entry := field["V"]):
                continue
            if entry["Type"].name == "DocTimeStamp":
                subject = Message.of("timestamp", "timestamp")
                yield (ChangeKind.VALIDATION, field_name(field), None, None), ObjectState(PRESENT, b"", subject)
            elif is_signature_field(field):
                yield (ChangeKind.SIGNATURE, field_name(field), None, None), ObjectState(PRESENT)
            elif shown := ", ".join(each.text or each.name for each in entry.elements() or [entry]):
                yield (ChangeKind.FORM, field_name(field), None, None), ObjectState(shown)

    def _xfa(self, form: Node) -> Iterator[tuple[Key, ObjectState]]:
        streams = [stream for stream in form.elements() or [form] if stream.is_stream]
        rest = b"".join(decoded_content(stream) for stream in streams)
        for kind, pattern, subject in reversed(XFA_PARTS):
            if found := pattern.search(rest):
                rest = rest[: found.start()] + rest[found.end() :]
            # Without the usual packets, the whole of it counts as design.
            if part := found[0] if found else rest * (kind is ChangeKind.OTHER):
                yield (kind, "XFA", None, None), ObjectState(PRESENT, hashlib.sha256(part).digest(), subject)

    def _annotations(self, page: Node, number: int) -> Iterator[tuple[Key, ObjectState]]:
        for index, annotation in enumerate(page["Annots"].elements()):
            if (subtype := annotation["Subtype"].name) == "Widget":
                yield from self._field_layout(annotation, number)
                if annotation["AP"] or is_signature_field(annotation):
                    self.looks[field_name(annotation), number, annotation.number] = b"/".join(
                        self._prints.of(annotation[part]) for part in ("AP", "Rect")
                    )
            elif subtype not in ("Popup", ""):
                shown = ": ".join(filter(None, [annotation["T"].text, annotation["Contents"].text])) or PRESENT
                key = ChangeKind.COMMENT, subtype, number, annotation.number or -index
                subject = Message.of("annotation", "{subtype} annotation", subtype=subtype)
                yield key, ObjectState(shown, self._prints.of(annotation), subject)

    def _field_layout(self, widget: Node, number: int) -> Iterator[tuple[Key, ObjectState]]:
        """Filling a form moves no field and adds none. Signing may add its own."""
        if not is_signature_field(widget) or (widget["AP"] and not (widget["V"] or widget["Parent/V"])):
            layout = b"/".join(self._prints.of(widget[key]) for key in ("Rect", "A", "AA"))
            subject = Message.of("field", "field {name}", name=(name := field_name(widget)))
            yield (ChangeKind.OTHER, name, number, widget.number), ObjectState(PRESENT, layout, subject)


def compare(before: Snapshot, after: Snapshot, with_text: bool) -> Iterator[Change]:
    """List the differences. Without text, a page that differs is one Change that says only so."""
    for old, new in _changed_pages(before.pages, after.pages):
        page = (new if new is not None else old or 0) + 1
        edits = list(_edits(before.words(old), after.words(new), page)) if with_text else []
        if old is None:
            yield Change(ChangeKind.PAGE, Message.of("page-added", "page added"), page=page)
        elif new is None:
            yield Change(ChangeKind.PAGE, Message.of("page-removed", "page removed"), page=page)
        elif not edits:
            yield Change(ChangeKind.PAGE, Message.of("drawing-changed", "drawing changed"), page=page)
        yield from edits
    for key in before.items | after.items:
        was, now = before.items.get(key, ObjectState("")), after.items.get(key, ObjectState(""))
        is_now_signed = not now.shown and after.is_signed(key[1])
        if was != now and not is_now_signed:
            yield Change(key[0], now.subject or was.subject or Message.verbatim(key[1]), was.shown, now.shown, key[2])
    yield from _redrawn_fields(before, after)


def _redrawn_fields(before: Snapshot, after: Snapshot) -> Iterator[Change]:
    """A program that fills or signs one field may redraw the others, but never one that is already signed."""
    is_filled = before.entries != after.entries
    for key, look in before.looks.items():
        name, page, _ = key
        is_signed = before.is_signed(name)
        if after.looks.get(key, look) != look and (is_signed or not is_filled):
            yield Change(
                ChangeKind.OTHER, Message.of("field-look", "look of field {name}", name=name), PRESENT, PRESENT, page
            )


def _changed_pages(before: list[bytes], after: list[bytes]) -> Iterator[tuple[int | None, int | None]]:
    """Pairs of indexes, aligned so that an inserted page does not make all later ones differ."""
    if before == after:
        return
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if tag != "equal":
            pairs = zip_longest(range(old_start, old_end), range(new_start, new_end))
            yield from ((old, new) for old, new in pairs if None in (old, new) or before[old] != after[new])


def _edits(before: list[str], after: list[str], page: int) -> Iterator[Change]:
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if tag != "equal":
            removed, added = " ".join(before[old_start:old_end]), " ".join(after[new_start:new_end])
            yield Change(ChangeKind.PAGE, Message.of("text", "text"), removed, added, page)
