"""Opens a PDF once for all the steps that run in this process."""

import io
import logging
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, BinaryIO

import pymupdf

from inspector.files.content import Content, content_of
from inspector.model.errors import CorruptError, LimitError, LockedError
from inspector.model.image_types import image_type
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits
from inspector.model.source import Source
from inspector.pdf.passwords import authenticate, decrypted_copy
from inspector.pdf.structure.envelope import Data, find_envelope
from inspector.pdf.structure.locks import foreign_encryption, rights_management
from inspector.pdf.structure.page_tree import mend_page_tree

if TYPE_CHECKING:
    import pikepdf

# MuPDF would print to stdout, which is where results go.
pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)
logging.getLogger("pikepdf").setLevel(logging.CRITICAL)
# Nothing that we judge depends on exact colour, and linking colour profiles is a twentieth of a check.
pymupdf.mupdf.fz_disable_icc()

MUPDF_ERRORS = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)


class NoPagesError(CorruptError):
    """Its second argument is what each library said."""

    def __str__(self) -> str:
        return str(self.message)

    @property
    def errors(self) -> dict[str, str]:
        return dict(self.args[1])


class _Document(pymupdf.Document):  # type: ignore[misc]
    def _loadOutline(self) -> None:
        """PyMuPDF would resolve every bookmark on opening. We read them ourselves, and only once."""


class OpenPdf:
    """A PDF opened with PyMuPDF (`document`) and, on first use, with pikepdf (`objects`). Never change them."""

    def __init__(self, source: Source, content: Content, limits: Limits) -> None:
        self.source = source
        self.content = content
        self.limits = limits
        self.password: str | bytes = ""
        self.needs_password = False
        self.is_salvaged = False
        self.is_decrypted_copy = False  # `document` is then not laid out as the file is
        self.uncounted_pages = 0
        self._body = memoryview(content.data)[find_envelope(content.data).body]
        self._data = self._body
        take_warnings()
        try:
            self.document = self.open_copy()
        except MUPDF_ERRORS as problem:
            if "encryption handler" in f"{problem} {problem.__cause__}":
                raise LockedError(foreign_encryption(content.data)) from None
            self.document = self._salvage(str(problem.__cause__ or problem))
        if lock := rights_management(self.document):
            raise LockedError(lock)
        self.opening_warnings = take_warnings()
        self.page_count: int = self.document.page_count
        if self.page_count > limits.pages:
            raise LimitError(Message.of("too-many-pages", "it has {pages:,} pages", pages=self.page_count), "pages")

    def open_copy(self) -> Any:
        """A PyMuPDF document of the caller's own, which may be changed in memory."""
        document = _Document(stream=self._data, filetype="pdf")
        if not document.is_pdf:
            raise ValueError("not a PDF")
        if document.needs_pass:
            self.needs_password = True
            document = self._unlocked(document)
        self.uncounted_pages = mend_page_tree(document)
        if not document.page_count:
            raise ValueError("no pages")
        return document

    def stream(self) -> BinaryIO:
        """The PDF without the bytes around it, for a library that wants a file."""
        return self.content.stream() if len(self._body) == len(self.content.data) else io.BytesIO(self._body)

    @cached_property
    def objects(self) -> "pikepdf.Pdf":
        """Raises `pikepdf.PikepdfError` for the rare file that only MuPDF opens."""
        return self.open_objects()

    def open_objects(self) -> "pikepdf.Pdf":
        """A pikepdf document of the caller's own."""
        import pikepdf

        most = min(self.limits.decompressed_mb * MEGABYTE, 2**32 - 1)
        if hasattr(pikepdf.settings, "set_qpdf_limits"):  # older Macs' release lacks it; the memory limit remains
            pikepdf.settings.set_qpdf_limits(flate_max_memory=most, run_length_max_memory=most)
        return pikepdf.open(self.stream(), password=self.password, inherit_page_attributes=False)

    def _unlocked(self, document: Any) -> Any:
        if not (passwords := self.source.passwords):
            raise LockedError(Message.of("needs-password", "it needs a password"))
        if (password := authenticate(document, passwords)) is not None:
            self.password = password
            return document
        if not (copy := decrypted_copy(self.stream(), passwords)):
            raise LockedError(Message.of("wrong-password", "the password is wrong"))
        (self.password, self._data), self.is_decrypted_copy = copy, True
        return pymupdf.open(stream=self._data, filetype="pdf")

    def _salvage(self, mupdf_error: str) -> Any:
        """qpdf can rebuild some cut-off files that MuPDF refuses."""
        import pikepdf

        try:
            self.objects.save(rebuilt := io.BytesIO(), fix_metadata_version=False)
            self._data = rebuilt.getbuffer()
            self.is_salvaged = True
            return self.open_copy()
        except (pikepdf.PikepdfError, *MUPDF_ERRORS) as problem:
            message = Message.of("no-pages", "no page can be recovered: the file is damaged or cut short")
            raise NoPagesError(message, {"MuPDF": mupdf_error, "qpdf": str(problem).rpartition(": ")[2]}) from None


def open_pdf(source: Source, limits: Limits) -> OpenPdf:
    """An image file opens as a PDF of its pages."""
    return _open(source, content_of(source, limits), limits)


def open_remains(data: Data) -> Any:
    """A PyMuPDF document for the objects of a file whose pages are lost, or None."""
    with suppress(*MUPDF_ERRORS):
        document = pymupdf.open(stream=memoryview(data), filetype="pdf")
        if document.is_pdf and not document.needs_pass:
            return document
    return None


def forget_pdf() -> None:
    _open.cache_clear()
    empty_store()


def empty_store() -> None:
    """Drop the fonts and images that MuPDF keeps, which would otherwise grow to 256 MB."""
    pymupdf.mupdf.fz_empty_store()


def take_warnings() -> list[str]:
    """What MuPDF has complained of since the last call."""
    return [line for line in pymupdf.TOOLS.mupdf_warnings().splitlines() if line]


@lru_cache(maxsize=1)
def _open(source: Source, content: Content, limits: Limits) -> OpenPdf:
    if image_type(content.data[:8]):
        from inspector.pdf.image_files import as_pdf

        content = as_pdf(content, limits)
    return OpenPdf(source, content, limits)
