"""A copy in the making, which passes between MuPDF and qpdf as bytes and keeps its lock throughout."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pikepdf
import pymupdf

from inspector.model.errors import CorruptError, InspectorError
from inspector.model.messages import Message
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf, take_warnings
from inspector.pdf.passwords import authenticate


class Draft:
    def __init__(self, original: OpenPdf, keep_lock: bool) -> None:
        self.data = b""
        self._original = original
        self._keeps_lock = keep_lock and is_locked(original)
        if self._keeps_lock and (original.is_decrypted_copy or original.is_salvaged):
            template = "its lock cannot be carried over to a copy; --unlock writes one without it"
            raise InspectorError(Message.of("lock-not-kept", template))

    def open_pages(self) -> Any:
        """A PyMuPDF document of the draft as it stands. Changes to it are not kept."""
        if not self.data:
            return self._original.open_copy()
        document = pymupdf.open(stream=self.data, filetype="pdf")
        if document.needs_pass:
            authenticate(document, self._original.source.passwords)
        return document

    def open_objects(self) -> pikepdf.Pdf:
        """The same with pikepdf."""
        if not self.data:
            with self.editing_pages():
                pass
        return pikepdf.open(io.BytesIO(self.data), password=self._original.password if self._keeps_lock else "")

    @contextmanager
    def editing_pages(self) -> Iterator[Any]:
        with _rewriting():
            document = self.open_pages()
            yield document
            lock = pymupdf.PDF_ENCRYPT_KEEP if self._keeps_lock else pymupdf.PDF_ENCRYPT_NONE
            self.data = bytes(document.tobytes(encryption=lock, no_new_id=True))

    @contextmanager
    def editing_objects(self, may_pack: bool = True) -> Iterator[pikepdf.Pdf]:
        """Saving drops every object that nothing refers to. PDF/A-1 forbids packing the others into streams."""
        with _rewriting(), self.open_objects() as pdf:
            yield pdf
            packing = pikepdf.ObjectStreamMode.generate if may_pack else pikepdf.ObjectStreamMode.disable
            pdf.save(
                saved := io.BytesIO(),
                encryption=self._keeps_lock or None,
                object_stream_mode=packing,
                fix_metadata_version=False,
            )
            self.data = saved.getvalue()


def is_locked(pdf: OpenPdf) -> bool:
    if pdf.is_salvaged:
        return pdf.objects.is_encrypted
    return pdf.needs_password or bool((pdf.document.metadata or {}).get("encryption"))


@contextmanager
def _rewriting() -> Iterator[None]:
    try:
        yield
    except (pikepdf.PikepdfError, *MUPDF_ERRORS) as problem:
        raise CorruptError(Message.of("cannot-rewrite", "the file is too damaged to be written afresh")) from problem
    finally:
        take_warnings()
