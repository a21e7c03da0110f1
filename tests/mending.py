"""Makes mended copies in this process, and judges them without our own reader."""

import io
import re

import pikepdf
import pymupdf
from pdfminer.high_level import extract_text

from inspector.mend.job import repair_document
from inspector.model.repair import RepairOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.workers.worker_calls import InlineRunner


def mend_here(path, passwords=(), **options):
    """The account, whose `path` is that of the copy if there is one."""
    mended = repair_document(Source.of(path, passwords), InlineRunner(), Settings(), RepairOptions(**options))
    if mended.data:
        mended.repair.path = path.with_name(f"copy of {path.name}")
        mended.repair.path.write_bytes(mended.data)
    return mended.repair


def codes(messages):
    return [message.code for message in messages]


def look(path, password=""):
    with pymupdf.open(path) as document:
        document.authenticate(password)
        return [page.get_pixmap(dpi=110).digest for page in document]


def words(path, password=""):
    """As another parser reads them, which knows nothing of what is hidden."""
    return extract_text(path, password=password).split()


def holds_anywhere(path, word):
    """In the text, in any string or in any stream, also where kerning parts it or it is in hexadecimal."""
    expanded = io.BytesIO()
    with pikepdf.open(path) as pdf:
        assert not pdf.check_pdf_syntax()
        pdf.save(
            expanded,
            compress_streams=False,
            stream_decode_level=pikepdf.StreamDecodeLevel.generalized,
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
        )
    data = re.sub(rb"[)>][-\d. ]*[(<]", b"", expanded.getvalue() + path.read_bytes()).lower()
    forms = [word.lower().encode(name) for name in ("utf-8", "utf-16-be", "utf-16-le")]
    forms += [word.encode(name).hex().encode() for name in ("utf-8", "utf-16-be")]
    return word in "".join(words(path)) or any(form in data for form in forms)
