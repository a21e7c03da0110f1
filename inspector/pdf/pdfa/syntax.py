"""The requirements on a file's bytes: its header, its tables, and the way that objects are written."""

import re

from inspector.model.messages import Message
from inspector.pdf.damage.content import syntax_runs
from inspector.pdf.history.revisions import revision_sizes, section_offsets
from inspector.pdf.open import OpenPdf
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.review import Review
from inspector.pdf.structure.envelope import Data
from inspector.pdf.structure.raw_objects import RawObject, raw_objects

EOL = rb"(?:\r\n|\r|\n)"
HEADERS = re.compile(rb"%PDF-\d\.\d"), re.compile(rb"%PDF-1\.[0-7][\r\n]")
BINARY_COMMENT = re.compile(rb"%PDF-[^\r\n]*" + EOL + rb"%[\x80-\xff]{4}")
ENDING = re.compile(rb"%%EOF" + EOL + rb"?\Z")
TABLE = re.compile(rb"\s*xref(\s+)(?=\d)")
SUBSECTION = re.compile(rb"\s*\d+(\s+)(\d+)[ \t]*" + EOL)
TABLE_ENTRY_BYTES = 20
OBJECT_HEADER = re.compile(rb"\d+[\s\0]\d+[\s\0]obj[\r\n]")
OBJECT_END = re.compile(rb"(?<=[\r\n])endobj[\r\n]")
STREAM_END = re.compile(EOL + rb"endstream")
# One `<` that does not open pairs of hexadecimal digits. Strings and images may hold one innocently.
BAD_HEX = re.compile(rb"(?<!<)(?:<<)*+<(?!(?:[\s\0]*+[0-9A-Fa-f][\s\0]*+[0-9A-Fa-f])*+[\s\0]*+>)")
FILE_ID = re.compile(rb"/ID\s*\[([^\]]*)\]")
# A linearized file's first trailer follows the table of its first page.
FIRST_TRAILER = re.compile(rb"(?s)/Linearized.{0,400}?endobj\s*xref[\s\dnf]*+trailer(.*?)startxref")


def check_syntax(review: Review, pdf: OpenPdf) -> None:
    data = pdf.content.data
    if not HEADERS[review.part > 1].match(data):
        message = Message.of("pdfa-header", "the file does not begin with the header of a permitted version")
        review.fail(("6.1.2", "6.1.2"), None, message)
    elif not BINARY_COMMENT.match(data):
        message = Message.of("pdfa-binary-comment", "no comment of four binary bytes follows the header")
        review.fail(("6.1.2", "6.1.2"), None, message)
    if not ENDING.search(data, max(0, len(data) - 8)):
        review.fail(("6.1.3", "6.1.3"), None, Message.of("pdfa-ending", "the file does not end with its end mark"))
    _check_trailer(review, data)
    if pdf.document.is_repaired or pdf.is_salvaged:
        review.fail(("6.1.4", "6.1.4"), None, Message.of("pdfa-xref", "the cross-reference table is wrong"))
    for offset in section_offsets(data):
        _check_table(review, data, offset)
    for found in raw_objects(pdf):
        _check_object(review, data, found)


def check_hex_strings(review: Review, source: bytes, place: Entry | int) -> None:
    if BAD_HEX.search(source) and any(BAD_HEX.search(run) for run, is_string in syntax_runs(source) if not is_string):
        message = Message.of("pdfa-hex-string", "a hexadecimal string is not made of pairs of hexadecimal digits")
        review.fail(("6.1.6", "6.1.6"), place, message)


def _check_trailer(review: Review, data: Data) -> None:
    review.forbid(("6.1.3", "6.1.3"), review.trailer, "Encrypt")
    if not any(each.raw != "" for each in review.trailer["ID"].elements()):
        review.fail(("6.1.3", "6.1.3"), None, Message.of("pdfa-no-id", "the trailer has no file identifier"))
    first, last = FIRST_TRAILER.search(data[:65536]), data.rfind(b"trailer")
    is_updated = len(revision_sizes(data)) > 1
    if first and not is_updated and (ids := [FILE_ID.search(first[1]), FILE_ID.search(data, last)]) and all(ids):
        written = {b"".join(each[1].upper().split()) for each in ids if each}
        if len(written) > 1:
            review.fail(("6.1.3", ""), None, Message.of("pdfa-two-ids", "the two trailers' identifiers differ"))


def _check_table(review: Review, data: Data, offset: int) -> None:
    if not (table := TABLE.match(data, offset)):
        review.fail(("6.1.4", ""), None, Message.of("pdfa-xref-stream", "it has a cross-reference stream"))
        return
    if not re.fullmatch(EOL, table[1]):
        message = Message.of("pdfa-xref-eol", "the keyword xref is not followed by a single line end")
        review.fail(("6.1.4", "6.1.4"), None, message)
    position = table.end()
    while subsection := SUBSECTION.match(data, position):
        if subsection[1] != b" ":
            message = Message.of("pdfa-xref-spacing", "a table's subsection header is not parted by a single space")
            review.fail(("6.1.4", ""), None, message)
        position = subsection.end() + TABLE_ENTRY_BYTES * int(subsection[2][:10])


def _check_object(review: Review, data: Data, found: RawObject) -> None:
    if found.is_misplaced:
        review.fail(("6.1.4", "6.1.4"), found.number, Message.of("pdfa-xref", "the cross-reference table is wrong"))
        return
    check_hex_strings(review, data[found.start : found.body_end], found.number)
    end = found.body_end
    if found.data_start:
        if not found.has_right_length:
            message = Message.of("pdfa-stream-length", "a stream's /Length is not its length")
            review.fail(("6.1.7", "6.1.7.1"), found.number, message)
            return
        end = found.data_start + found.length
        is_opened = data[found.body_end : found.data_start] in (b"stream\n", b"stream\r\n")
        if not is_opened or (found.length and not STREAM_END.match(data, end)):
            message = Message.of("pdfa-stream-keywords", "the line ends around a stream's data are wrong")
            review.fail(("6.1.7", "6.1.7.1"), found.number, message)
    is_begun = data[found.start - 1] in b"\r\n" and OBJECT_HEADER.match(data, found.start)
    if not (is_begun and OBJECT_END.match(data, max(0, data.find(b"endobj", end)))):
        message = Message.of("pdfa-object-spacing", "the spacing around obj or endobj is wrong")
        review.fail(("6.1.8", "6.1.9"), found.number, message)
