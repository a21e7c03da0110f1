"""The files within an EPUB, read within the limits."""

import re
from html.entities import html5
from zipfile import ZipInfo

from lxml import etree
from lxml.etree import _Element as Element

from inspector.files.content import ZIP_ENCRYPTED
from inspector.files.names import folded
from inspector.formats.magic_bytes import NAME_IS_UTF8, book_folder, open_zip
from inspector.formats.readers.html.style_sheets import local_path
from inspector.formats.readers.markup import TREE_GROWTH, ZIP_ERRORS, check_depth
from inspector.formats.registry import Bytes
from inspector.model.errors import LimitError, LockedError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits

# These scramble a font so that it cannot be copied out, and need no key.
FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
# Adobe's, Kobo's, Apple's and Readium's. It often stays behind in a book whose protection was taken off.
RIGHTS_FILE = re.compile(r"(?:META-INF/)?(?:rights\.xml|sinf\.xml|license\.lcpl)")
# An ampersand that does not begin one of XML's own references.
STRAY_AMPERSAND = re.compile(rb"&(?!#|(?:amp|lt|gt|quot|apos);)(\w+;)?")
DRM = Message.of("epub-drm", "it is protected by DRM: get a copy without it from the publisher")


class Container:
    def __init__(self, data: Bytes, limits: Limits) -> None:
        self._zip, self._limits = open_zip(data), limits
        self._room = limits.decompressed_mb * MEGABYTE
        self._markup_room = limits.memory_mb * MEGABYTE // TREE_GROWTH
        top = book_folder(self._zip)
        self._members = {_utf8_name(each, top): each for each in self._zip.infolist()}
        self._loose_names = {folded(name): name for name in self._members}
        self.has_rights_file = any(RIGHTS_FILE.fullmatch(name) for name in self._members)
        self._encrypted: set[str] = set()
        for entry in self.xml("META-INF/encryption.xml").iter("{*}EncryptedData"):
            method = entry.find("{*}EncryptionMethod")
            if method is None or method.get("Algorithm") not in FONT_OBFUSCATION:
                self._encrypted |= {self.name_of(each.get("URI", "")) for each in entry.iter("{*}CipherReference")}

    def name_of(self, address: str, folder: str = "") -> str:
        """The member that an address means. Books that were made on Windows often get the case wrong."""
        return self.name_at(local_path(address, folder))

    def name_at(self, path: str) -> str:
        path = path.lstrip("/")
        return path if path in self._members else self._loose_names.get(folded(path), path)

    def names(self) -> list[str]:
        return list(self._members)

    def is_encrypted(self, name: str) -> bool:
        return name in self._encrypted

    def read(self, name: str) -> bytes | None:
        """None for a member that is missing, damaged or encrypted."""
        if (member := self._members.get(name)) is None or self.is_encrypted(name):
            return None
        if member.flag_bits & ZIP_ENCRYPTED:
            raise LockedError(Message.of("epub-password", "it is a password-protected ZIP file: save it without"))
        self._room -= member.file_size
        if self._room < 0:
            size = self._limits.decompressed_mb
            raise LimitError(Message.of("epub-size", "it unpacks to over {size:,} MB", size=size), "decompressed_mb")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size)
        except ZIP_ERRORS:
            return None

    def markup(self, name: str) -> bytes | None:
        """A member that is going to be parsed."""
        self._markup_room -= self._members[name].file_size if name in self._members else 0
        if self._markup_room < 0:
            template = "its text is too much to parse in {memory} MB"
            raise LimitError(Message.of("epub-memory", template, memory=self._limits.memory_mb), "memory_mb")
        return self.read(name)

    def xml(self, name: str) -> Element:
        """As much as can be parsed, since reading programs forgive much. No entity is expanded."""
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, recover=True)
        try:
            root = etree.fromstring(STRAY_AMPERSAND.sub(_reference, (self.markup(name) or b"").lstrip()), parser)
        except etree.XMLSyntaxError:
            root = None
        if root is None:
            return etree.Element("missing")
        check_depth(root, self._limits)
        return root


def _utf8_name(member: ZipInfo, top: str) -> str:
    """An EPUB's names are UTF-8, whether or not its ZIP file says so."""
    name = member.filename.removeprefix(top)
    return name if member.flag_bits & NAME_IS_UTF8 else name.encode("cp437", "replace").decode(errors="replace")


def _reference(stray: re.Match[bytes]) -> bytes:
    """Recovery would drop `&nbsp;` and the ampersand of `R&D`."""
    if stray.string[stray.end() : stray.end() + 1] == b"\0":  # UTF-16
        return stray[0]
    known = html5.get((stray[1] or b"").decode(), "")
    return b"".join([b"&#%d;" % ord(each) for each in known]) or b"&amp;" + (stray[1] or b"")
