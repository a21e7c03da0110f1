"""Checks each stream that the pages draw, once, and names the pages that a fault touches."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from inspector.model.damage import Damage, DamagedPart
from inspector.model.messages import Message
from inspector.model.repair import LOSS_KEY
from inspector.model.settings import MEGABYTE
from inspector.pdf.damage.content import ZEROS, content_fault
from inspector.pdf.damage.faults import BAD_CHECKSUM, JUMBLED, MISSING, NOT_A_FONT, StreamError
from inspector.pdf.damage.filters import decode, stream_fault, without_armour
from inspector.pdf.damage.images import check_image
from inspector.pdf.damage.page_objects import Role, Used, content_streams, decoded_content, parts_of
from inspector.pdf.metadata import tidy
from inspector.pdf.nodes import Node, all_objects, mupdf, page_node
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf, take_warnings

PARTS = {
    Role.CONTENT: DamagedPart.CONTENT,
    Role.FORM: DamagedPart.CONTENT,
    Role.IMAGE: DamagedPart.IMAGE,
    Role.FONT: DamagedPart.FONT,
    Role.FONT_PROGRAM: DamagedPart.FONT,
    Role.GLYPHS: DamagedPart.FONT,
    Role.CHARACTER_MAP: DamagedPart.FONT,
}
RECORDED = Message.of("damaged-in-original", "was damaged in the file of which this is a copy")
SYNTAX_TROUBLE = re.compile("syntax error|unknown keyword|lexical|invalid character", re.IGNORECASE)
# A careless writer makes the same few mistakes over and over. Jumbled content makes a new one on every line.
MOST_COMPLAINTS = 12
# When so many streams in a row fail their checksums, and in no other way, the writer got the checksums wrong.
STREAMS_TO_BLAME_THE_WRITER = 3


class DamageFinder:
    def __init__(self, pdf: OpenPdf) -> None:
        self.found: list[Damage] = []  # an entry for each object on each page
        self._pdf = pdf
        self._most_bytes = pdf.limits.decompressed_mb * MEGABYTE
        self._checked: set[int] = set()
        self._faults: dict[int, Message] = {}
        self._is_syntax_suspect = False
        self._are_checksums_wrong: bool | None = None

    def check_page(self, number: int) -> None:
        """Add to `found`. Call it right after reading the page, for MuPDF's warnings of its syntax."""
        complaints = {warning for warning in take_warnings() if SYNTAX_TROUBLE.search(warning)}
        self._is_syntax_suspect = bool(complaints)
        with suppress(*MUPDF_ERRORS):  # a page that cannot be loaded says so itself
            page = Used(page_node(self._pdf.document, number), Role.PAGE)
            if page.node[LOSS_KEY].is_true:
                self.found.append(Damage(DamagedPart.CONTENT, page.node.holder, RECORDED, [number], spoils_text=True))
            for used in self._walk(page, self._checked, only_named=False):
                self._check(used)
            if self._is_syntax_suspect:
                self._check_syntax(page, len(complaints))
            if self._faults:
                drawn = self._walk(page, set(), only_named=True)
                self.found += [self._damage(used, number) for used in drawn if used.node.number in self._faults]

    def fault_of(self, stream: Node) -> Message | None:
        """For a stream that no page draws."""
        self._check(Used(stream, Role.GLYPHS))
        return self._faults.get(stream.number)

    def _walk(self, page: Used, seen: set[int], only_named: bool) -> Iterator[Used]:
        waiting = [page]
        while waiting:
            used = waiting.pop()
            # Resources may stand in a parent of many pages, or be shared by forms that name different ones.
            is_resources = used.role is Role.RESOURCES
            key = -used.node.address if is_resources and not used.node.number else used.node.number
            if not used.node or (key and key in seen and not (is_resources and only_named)):
                continue
            seen.add(key)
            if used.role in PARTS:
                yield used
            waiting += parts_of(used, only_named)

    def _check(self, used: Used) -> None:
        node = used.node
        try:
            if node.is_missing:
                raise StreamError(MISSING)
            if not node.is_stream or node["F"]:  # its data may be in another file
                return
            if used.role is Role.IMAGE:
                check_image(node, self._pdf.limits)
            elif used.role is Role.FONT_PROGRAM:
                self._check_font(node)
            else:
                for chunk in decode(node, without_armour(node), self._most_bytes):
                    self._is_syntax_suspect |= PARTS[used.role] is DamagedPart.CONTENT and ZEROS in chunk
        except StreamError as problem:
            if not (problem.fault is BAD_CHECKSUM and self._is_writers_fault()):
                self._faults[node.number] = problem.fault

    def _check_font(self, program: Node) -> None:
        data = b"".join(decode(program, without_armour(program), self._most_bytes))
        if data.strip() and not program["DecodeParms"]:  # an empty program is a font that was left out
            try:
                mupdf.fz_new_font_from_buffer(None, mupdf.fz_new_buffer_from_copied_data(data), 0, 0)
            except MUPDF_ERRORS:
                raise StreamError(NOT_A_FONT) from None

    def _check_syntax(self, page: Used, complaints: int) -> None:
        forms = [used.node for used in self._walk(page, set(), only_named=True) if used.role is Role.FORM]
        for owner in page.node, *forms:
            streams = content_streams(owner)
            is_explained = any(stream.number in self._faults for stream in streams)
            if streams and not is_explained and (fault := content_fault(decoded_content(owner))):
                at_fault = (each for each in streams if content_fault(decoded_content(each)))
                self._faults[next(at_fault, streams[0]).number] = fault
        drawn = [*content_streams(page.node), *forms]
        if complaints > MOST_COMPLAINTS and drawn and not any(each.number in self._faults for each in drawn):
            self._faults[drawn[0].number] = JUMBLED

    def _is_writers_fault(self) -> bool:
        """Damage strikes here and there. Judged on the file's first streams, so that every process agrees."""
        if self._are_checksums_wrong is None:
            streams = (node for node in all_objects(self._pdf.document) if node["Filter"].name == "FlateDecode")
            faults = [stream_fault(each, self._most_bytes) for each in islice(streams, STREAMS_TO_BLAME_THE_WRITER)]
            self._are_checksums_wrong = faults == [BAD_CHECKSUM] * STREAMS_TO_BLAME_THE_WRITER
        return self._are_checksums_wrong

    def _damage(self, used: Used, page: int) -> Damage:
        part, number = PARTS[used.role], used.node.number
        name = tidy(used.owner["BaseFont"].name).rpartition("+")[2] if used.owner else ""
        return Damage(part, number, self._faults[number], [page], name, _spoils_text(used))


def _spoils_text(used: Used) -> bool:
    if used.role is Role.FONT_PROGRAM and (font := used.owner):
        encoding = font["Encoding"]
        return not font["ToUnicode"].is_stream and (not encoding or encoding.name.startswith("Identity"))
    return used.role not in (Role.IMAGE, Role.GLYPHS)
