"""A document's bytes as text, with a warning wherever that may be wrong."""

import codecs
import re

from inspector.files.text import guess_encoding, is_damaged_utf8
from inspector.formats.readers.extras import Extras
from inspector.model.errors import CorruptError
from inspector.model.messages import Message

# The detector's confidence. Bytes in an encoding that it does not know score under the first, a few words of a known
# one under the second.
LEAST_CONFIDENCE = 0.05
SURE = 0.15
# Browsers look in the first kilobyte, and start again if the label comes later in the head.
LABEL_REACH = 65536
COMMENT_OR_SCRIPT = re.compile(rb"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)", re.DOTALL | re.IGNORECASE)
LABEL = re.compile(rb"""(?:<meta\s[^<>]*?charset|\A\s*<\?xml[^<>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)
# A label that could be read as ASCII is not in UTF-16. The others stand for their encodings' larger editions.
AS_BROWSERS_READ = {"utf-16le": "utf-8", "utf-16be": "utf-8", "gbk": "gb18030", "euc-jp": "euc_jis_2004"}
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode_text(data: bytes, extras: Extras) -> str:
    encoding, confidence = guess_encoding(data)
    if confidence < LEAST_CONFIDENCE:
        template = "its encoding cannot be told: it is damaged, mixed or too short; save it as UTF-8"
        raise CorruptError(Message.of("encoding-unknown", template))
    if confidence < SURE:
        template = "it is too short to be sure of its encoding, and was read as {encoding}"
        extras.warn(Message.of("encoding-guessed", template, encoding=encoding))
    return _decode(data, encoding, extras)


def decode_page(data: bytes, extras: Extras) -> str:
    """By its label, as browsers do. A page that was saved again as UTF-8 under its old label is read as that."""
    import webencodings

    label = LABEL.search(COMMENT_OR_SCRIPT.sub(b"", data[:LABEL_REACH]))
    labelled = webencodings.lookup(label[1].decode()) if label else None
    if not labelled or labelled.name == "replacement" or data.startswith(BYTE_ORDER_MARKS):
        return decode_text(data, extras)
    encoding = AS_BROWSERS_READ.get(labelled.name, labelled.codec_info.name)
    if not data.isascii() and (data.decode(errors="ignore").encode() == data or is_damaged_utf8(data)):
        encoding = "utf-8"
    return _decode(data, encoding, extras)


def _decode(data: bytes, encoding: str, extras: Extras) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as problem:
        template = "some bytes are not valid {encoding}, first in line {line}; each is marked with \ufffd"
        line = data.count(b"\n", 0, problem.start) + 1
        extras.warn(Message.of("invalid-bytes", template, encoding=encoding, line=line))
        return data.decode(encoding, "replace")
