"""Parts in other formats, which Word merges into the text when it opens the file."""

from collections.abc import Callable

from inspector.document.model import Block, Kind
from inspector.formats.identify import identify
from inspector.formats.readers.encodings import decode_page, decode_text
from inspector.formats.readers.extras import Extras
from inspector.formats.registry import DOCX, HTML, MARKDOWN, TEXT
from inspector.model.errors import CorruptError
from inspector.model.messages import Message

UNREAD = Message.of("docx-foreign-part", "a part in another format; open the file in Word and save it again")


def embedded_blocks(
    data: bytes, name: str, extras: Extras, read_docx: Callable[[bytes], list[Block]] | None
) -> list[Block]:
    try:
        if name.lower().endswith((".mht", ".mhtml")) or data.lstrip()[:13].lower() == b"mime-version:":
            return _page(_archived_page(data), extras)
        format = identify(data, name)
        if format in (HTML.name, "XML"):
            return _page(decode_page(data, extras), extras)
        if format in (TEXT.name, MARKDOWN.name):
            return [Block(Kind.PARAGRAPH, decode_text(data, extras))]
        if format == DOCX.name and read_docx:
            return read_docx(data)
    except (CorruptError, LookupError):
        pass
    return [extras.unread_note(UNREAD)]


def _page(text: str, extras: Extras) -> list[Block]:
    from inspector.formats.readers.html.blocks import blocks_of
    from inspector.formats.readers.html.parse import parse_visible

    body = parse_visible(text, extras).find("body")
    return [] if body is None else blocks_of(body, extras.pictures)


def _archived_page(data: bytes) -> str:
    """Raises `LookupError` if the archive has no page, or one in an unknown encoding."""
    import email

    page = [part for part in email.message_from_bytes(data.lstrip()).walk() if part.get_content_subtype() == "html"][0]  # noqa: RUF015
    payload = page.get_payload(decode=True)
    assert isinstance(payload, bytes)
    return payload.decode(page.get_content_charset("utf-8"), "replace")
