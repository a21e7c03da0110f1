"""The XML parts of a docx file, read within the limits."""

import posixpath
import re
import zipfile
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from inspector.formats.magic_bytes import open_zip
from inspector.formats.readers.markup import TREE_GROWTH, ZIP_ERRORS, check_depth, too_deep
from inspector.formats.registry import Bytes
from inspector.model.errors import CorruptError, LimitError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
W = f"{{{NAMESPACE}}}"


class Package:
    def __init__(self, data: Bytes, limits: Limits) -> None:
        self._zip = open_zip(data)
        self._limits = limits
        self._names: dict[Element, str] = {}  # of the parts read so far, by their roots
        self._relationships: dict[str, dict[str | None, Element]] = {}
        self._room = limits.decompressed_mb * MEGABYTE  # for the related files together

    def names(self, pattern: str) -> list[str]:
        return [name for name in self._zip.namelist() if re.fullmatch(pattern, name)]

    def part(self, pattern: str) -> Element:
        """An empty element stands for a part that is not there."""
        member = next((m for m in self._zip.infolist() if re.fullmatch(pattern, m.filename)), None)
        if member is None:
            return etree.Element("missing")
        try:
            root = self._parse(self._unpack(member))
        except (*ZIP_ERRORS, etree.XMLSyntaxError) as problem:
            if "depth" in str(problem):
                raise too_deep(self._limits) from None
            template = "the docx file is damaged: {part}: {problem}"
            raise CorruptError(
                Message.of("docx-damaged", template, part=member.filename, problem=str(problem))
            ) from None
        check_depth(root, self._limits)
        self._names[root] = member.filename
        return root

    def address(self, element: Element, key: str) -> str:
        """Where a relationship of the element's part leads: to a member's name, or to an address outside the file."""
        folder, name = posixpath.split(part := self._names.get(element.getroottree().getroot(), ""))
        if part not in self._relationships:
            listed = self.part(re.escape(f"{folder}/_rels/{name}.rels"))
            self._relationships[part] = {each.get("Id"): each for each in listed}
        if (found := self._relationships[part].get(key)) is None:
            return ""
        target = found.get("Target", "")
        if found.get("TargetMode") == "External":
            return target
        return posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")

    def related_part(self, element: Element, key: str) -> Element:
        name = self.address(element, key)
        self._spend(name)
        return self.part(re.escape(name))

    def related(self, element: Element, key: str) -> bytes:
        """Empty for what is damaged or not within the file."""
        if not (member := self._spend(self.address(element, key))):
            return b""
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size)
        except ZIP_ERRORS:
            return b""

    def _spend(self, name: str) -> zipfile.ZipInfo | None:
        """Counts each use, since a small file can refer to one large member many times."""
        member = self._zip.NameToInfo.get(name)
        self._room -= member.file_size if member else 0
        if self._room < 0:
            template = "its pictures and embedded parts unpack to over {size:,} MB"
            what = Message.of("docx-parts-size", template, size=self._limits.decompressed_mb)
            raise LimitError(what, "decompressed_mb")
        return member

    def _unpack(self, member: zipfile.ZipInfo) -> bytes:
        unpacked = Message.of(
            "docx-part-size", "{part} unpacks to {size:,} MB", part=member.filename, size=member.file_size // MEGABYTE
        )
        if member.file_size > self._limits.decompressed_mb * MEGABYTE:
            raise LimitError(unpacked, "decompressed_mb")
        if member.file_size * TREE_GROWTH > self._limits.memory_mb * MEGABYTE:
            template = "{unpacked}, too much to parse in {memory} MB"
            what = Message.of("docx-part-memory", template, unpacked=unpacked, memory=self._limits.memory_mb)
            raise LimitError(what, "memory_mb")
        with self._zip.open(member) as file:
            return file.read(member.file_size)

    def _parse(self, xml: bytes) -> Element:
        if b"<!DOCTYPE" in xml:
            raise ValueError("it declares XML entities, which Word never does")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
        return etree.fromstring(xml.replace(STRICT_NAMESPACE, NAMESPACE.encode(), 1), parser)


def child(element: Element | None, *names: str) -> Element | None:
    """The first child of the first name, its first child of the second, and so on."""
    for name in names:
        element = None if element is None else next(element.iterchildren(W + name), None)
    return element


def value(element: Element | None, *names: str) -> str | None:
    """Empty for a property that is there without a value, and None for one that is not there."""
    found = child(element, *names)
    return None if found is None else found.get(f"{W}val", "")


def switch(element: Element | None, *names: str) -> bool | None:
    state = value(element, *names)
    return None if state is None else state not in ("0", "false", "off")
