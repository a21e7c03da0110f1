"""The step that reads a file which is not a PDF."""

import re

from inspector.document.clean import clean_blocks, split_lines
from inspector.document.model import Document
from inspector.files.content import content_of
from inspector.files.text import decode
from inspector.formats.identify import PDF_SUFFIXES
from inspector.formats.magic_bytes import LOCKED_OFFICE_FILE
from inspector.formats.readers.contents import Contents
from inspector.model.errors import CorruptError, InspectorError, LockedError, UnsupportedError
from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Parcel
from inspector.pipeline.survey import Identity

# What a server says in place of a file that it does not hand out.
REFUSAL = re.compile(
    r"\b(?:40[0-9]|410|429|50[0-4]|error|not found|forbidden|denied|unavailable|unauthori[sz]ed|expired|captcha"
    r"|(?:log|sign) ?in|just a moment|redirect\w*)\b|错误|錯誤|不存在|找不到|登录|登入|验证",
    re.IGNORECASE,
)
LONGEST_REFUSAL = 1000


def read_other_format(
    source: Source, settings: Settings, identity: Identity, options: ExtractOptions
) -> Parcel[Document]:
    contents = _read(source, settings, identity)
    if options.pages is not None:
        raise InspectorError(f"a {identity.format} file has no pages to choose from")
    if _is_page_named_pdf(source, identity) and _is_refusal(contents):
        raise _failed_download(identity)
    if options.clean:
        blocks = clean_blocks(contents.blocks, settings.cleaning)
    else:
        blocks = [line for block in contents.blocks for line in split_lines(block) if line.plain_text.strip()]
    title, author = " ".join(contents.title.split()), " ".join(contents.author.split())
    document = Document(source.name, identity.format, blocks, identity.sha256, title, author)
    document.hides_words = contents.hides_words
    return Parcel(document)


def check_other_format(source: Source, settings: Settings, identity: Identity) -> None:
    """Whoever keeps a web page under the name of a PDF believes that they have the PDF, so it is never sound."""
    _read(source, settings, identity)
    if _is_page_named_pdf(source, identity):
        raise _failed_download(identity)


def _read(source: Source, settings: Settings, identity: Identity) -> Contents:
    """Each reader is imported only for its own format."""
    data = content_of(source, settings.limits).data
    if identity.format == "docx":
        from inspector.formats.readers.docx import read_docx

        return read_docx(data, settings.limits)
    if identity.format == "html":
        from inspector.formats.readers.html import read_html

        return read_html(decode(data[:]), settings.limits)
    if identity.format == "markdown":
        from inspector.formats.readers.markdown import read_markdown

        return read_markdown(decode(data[:]), settings.limits)
    if identity.format == "text":
        from inspector.formats.readers.plain_text import read_plain_text

        return read_plain_text(decode(data[:]))
    if identity.format == "empty":
        raise CorruptError("the file is empty")
    if identity.format == LOCKED_OFFICE_FILE:
        raise LockedError(f"it is a {LOCKED_OFFICE_FILE}: save a copy without the password")
    raise UnsupportedError(f"unsupported type: {identity.format}; PDF, docx, HTML, Markdown and text can be read")


def _is_page_named_pdf(source: Source, identity: Identity) -> bool:
    return source.relative.suffix.lower() in PDF_SUFFIXES and identity.format != "docx"


def _is_refusal(contents: Contents) -> bool:
    text = " ".join([contents.title, *(block.plain_text for block in contents.blocks)])
    return not contents.blocks or bool(REFUSAL.search(text if len(text) <= LONGEST_REFUSAL else contents.title))


def _failed_download(identity: Identity) -> CorruptError:
    content = "an HTML page" if identity.format == "html" else "plain text"
    return CorruptError(f"it is not a PDF but {content}, as a failed download leaves behind")
