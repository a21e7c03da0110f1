"""The XML parts of a docx file, read within the limits."""

import re
import zipfile
import zlib

from lxml import etree
from lxml.etree import _Element as Element

from inspector.formats.magic_bytes import open_zip
from inspector.formats.readers.markup import check_depth, too_deep
from inspector.formats.registry import Bytes
from inspector.model.errors import CorruptError, LimitError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
W = f"{{{NAMESPACE}}}"
# A parsed tree takes about this many times the memory of its XML.
TREE_GROWTH = 10


class Package:
    def __init__(self, data: Bytes, limits: Limits) -> None:
        self._zip = open_zip(data)
        self._limits = limits

    def names(self, pattern: str) -> list[str]:
        return [name for name in self._zip.namelist() if re.fullmatch(pattern, name)]

    def part(self, pattern: str) -> Element:
        """An empty element stands for a part that is not there."""
        member = next((m for m in self._zip.infolist() if re.fullmatch(pattern, m.filename)), None)
        if member is None:
            return etree.Element("missing")
        try:
            root = self._parse(self._unpack(member))
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, etree.XMLSyntaxError) as problem:
            if "depth" in str(problem):
                raise too_deep(self._limits) from None
            template = "the docx file is damaged: {part}: {problem}"
            raise CorruptError(
                Message.of("docx-damaged", template, part=member.filename, problem=str(problem))
            ) from None
        check_depth(root, self._limits)
        return root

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
