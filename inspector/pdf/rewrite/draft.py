"""A copy in the making, which passes between MuPDF and qpdf as bytes and keeps its lock throughout."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pikepdf
import pymupdf

from inspector.model.errors import CorruptError, InspectorError
from inspector.model.messages import Message
from inspector.pdf.handle import handle_of
from inspector.pdf.nodes import mupdf
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf, take_warnings
from inspector.pdf.passwords import authenticate


class Draft:
    """MuPDF rounds the numbers that it writes, so it writes only what it changed, unless the file `is_broken`."""

    def __init__(self, original: OpenPdf, keep_lock: bool, is_broken: bool = False) -> None:
        self._original = original
        self._keeps_lock = keep_lock and is_locked(original)
        if self._keeps_lock and (original.is_decrypted_copy or original.is_salvaged):
            template = "its lock cannot be carried over to a copy; --unlock writes one without it"
            raise InspectorError(Message.of("lock-not-kept", template))
        with _rewriting():
            if is_broken or original.is_decrypted_copy or original.is_salvaged:
                self.data = _written(original.open_copy(), is_whole=True)
            else:
                self.data = original.stream().read()

    def open_pages(self) -> Any:
        """A PyMuPDF document of the draft as it stands. Changes to it are not kept."""
        document = pymupdf.open(stream=self.data, filetype="pdf")
        if document.needs_pass:
            authenticate(document, self._original.source.passwords)
        return document

    def open_objects(self) -> pikepdf.Pdf:
        """The same with pikepdf."""
        with warnings.catch_warnings(action="ignore"):  # that the password is not needed any more
            return pikepdf.open(io.BytesIO(self.data), password=self._original.password)

    @contextmanager
    def editing_pages(self) -> Iterator[Any]:
        with _rewriting():
            document = self.open_pages()
            yield document
            self.data = _written(document, is_whole=not document.can_save_incrementally())

    @contextmanager
    def editing_objects(self, may_pack: bool = True, version: str = "") -> Iterator[pikepdf.Pdf]:
        """Saving drops every object that nothing refers to. PDF/A-1 forbids packing the others into streams."""
        with _rewriting(), self.open_objects() as pdf:
            yield pdf
            packing = pikepdf.ObjectStreamMode.generate if may_pack else pikepdf.ObjectStreamMode.disable
            pdf.save(
                saved := io.BytesIO(),
                encryption=self._keeps_lock or None,
                object_stream_mode=packing,
                force_version=version,
                fix_metadata_version=False,
            )
            self.data = saved.getvalue()


def is_locked(pdf: OpenPdf) -> bool:
    if pdf.is_salvaged:
        return pdf.objects.is_encrypted
    return pdf.needs_password or bool((pdf.document.metadata or {}).get("encryption"))


def _written(document: Any, is_whole: bool) -> bytes:
    options, buffer = mupdf.PdfWriteOptions(), mupdf.FzBuffer(1 << 16)
    options.do_incremental, options.dont_regenerate_id = int(not is_whole), 1
    output = mupdf.FzOutput(buffer)
    mupdf.pdf_write_document(handle_of(document), output, options)
    output.fz_close_output()
    return bytes(mupdf.fz_buffer_extract(buffer))


@contextmanager
def _rewriting() -> Iterator[None]:
    try:
        yield
    except (pikepdf.PikepdfError, *MUPDF_ERRORS) as problem:
        raise CorruptError(Message.of("cannot-rewrite", "the file is too damaged to be written afresh")) from problem
    finally:
        take_warnings()
