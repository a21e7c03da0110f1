"""Finds a page's font dictionaries, says what they declare, and gives them new maps."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import pymupdf

from inspector.model.fonts import FontFacts
from inspector.pdf.handle import handle_of
from inspector.pdf.open import MUPDF_ERRORS

mupdf = pymupdf.mupdf

NAME_BYTES = 31  # MuPDF keeps no more of a font's name
SUBSET_TAG = re.compile(r"^.{6}\+")
# The 14 fonts that every reader has, with the names under which Windows knows the same designs.
STANDARD = re.compile(
    r"(Helvetica|Arial|Times(-Roman|NewRoman)?|Courier(New)?|Symbol|ZapfDingbats)"
    r"(PS)?([-,](Bold)?(Italic|Oblique)?)?(MT)?"
)
PROGRAMS = ("FontFile", "FontFile2", "FontFile3")
TYPES = {"CIDFontType0": "CID Type 1", "CIDFontType2": "CID TrueType", "Type1": "Type 1", "Type3": "Type 3"}
ROWS_IN_SECTION = 100  # the most that a CMap allows


class FontObject:
    """One font dictionary."""

    def __init__(self, dictionary: Any, resources: Any) -> None:
        self.dictionary = dictionary
        self.resources = resources
        self.subtype = _name(dictionary, "Subtype")
        descendant = mupdf.pdf_array_get(mupdf.pdf_dict_gets(dictionary, "DescendantFonts"), 0)
        self._base = descendant if self.subtype == "Type0" else dictionary
        number = mupdf.pdf_to_num(dictionary)
        if self.subtype == "Type3":
            self._full_name = _name(dictionary, "Name") or f"Type3 ({number} 0 R)"
        else:
            self._full_name = _name(self._base, "BaseFont")
        self.name = span_name(self._full_name)
        self.title = _readable(SUBSET_TAG.sub("", self._full_name))
        self.key = f"{self.title} #{number or _fingerprint(dictionary)}"

    def facts(self) -> FontFacts:
        descriptor = mupdf.pdf_dict_gets(self._base, "FontDescriptor")
        programs = [key for key in PROGRAMS if mupdf.pdf_is_stream(mupdf.pdf_dict_gets(descriptor, key))]
        subtype = _name(self._base, "Subtype")
        return FontFacts(
            self.name,
            self.title,
            type=TYPES.get(subtype, subtype)
            + ("C" if "FontFile3" in programs and "1" in TYPES.get(subtype, "") else ""),
            encoding=self._encoding(),
            is_embedded=bool(programs) or self.subtype == "Type3",
            is_subset=bool(SUBSET_TAG.match(self._full_name)),
            is_standard=self.subtype != "Type0" and bool(STANDARD.fullmatch(self.name.replace(" ", ""))),
            has_to_unicode=bool(mupdf.pdf_dict_gets(self.dictionary, "ToUnicode").m_internal),
        )

    def _encoding(self) -> str:
        encoding = mupdf.pdf_dict_gets(self.dictionary, "Encoding")
        if not encoding.m_internal:
            return "built-in"
        if mupdf.pdf_is_dict(mupdf.pdf_resolve_indirect(encoding)):
            named = _name(encoding, "CMapName") or _name(encoding, "BaseEncoding")
            is_custom = mupdf.pdf_dict_gets(encoding, "Differences").m_internal
            return "custom" if is_custom or not named else named.removesuffix("Encoding")
        return _name(self.dictionary, "Encoding").removesuffix("Encoding")


@lru_cache(maxsize=1024)
def span_name(full_name: str) -> str:
    """A font's name as `Span.font` has it."""
    return SUBSET_TAG.sub("", full_name[:NAME_BYTES])


def find_fonts(document: Any, numbers: Iterable[int], seen: set[int] | None = None) -> Iterator[FontObject]:
    """The fonts that these pages and their forms can use. Objects whose numbers are in `seen` are passed over."""
    pdf = handle_of(document)
    seen = set() if seen is None else seen
    for number in numbers:
        try:
            page = mupdf.pdf_lookup_page_obj(pdf, number - 1)
            pending = [mupdf.pdf_dict_get_inheritable(page, mupdf.PDF_ENUM_NAME_Resources)]
            annotations = mupdf.pdf_dict_gets(page, "Annots")
            for index in range(mupdf.pdf_array_len(annotations)):
                resources = mupdf.pdf_dict_getp(mupdf.pdf_array_get(annotations, index), "AP/N/Resources")
                if resources.m_internal:
                    pending.append(resources)
            while pending:
                if _is_new(resources := pending.pop(), seen):
                    yield from (FontObject(font, resources) for font in _members(resources, "Font", seen))
                    forms = [*_members(resources, "XObject", seen), *_members(resources, "Pattern", seen)]
                    pending += [mupdf.pdf_dict_gets(form, "Resources") for form in forms]
        except MUPDF_ERRORS:
            continue  # reading the page reports the damage


def to_unicode_cmap(meanings: Mapping[int, str]) -> bytes:
    """MuPDF looks codes up by value, so two bytes serve for simple fonts too."""
    rows = [f"<{code:04X}> <{text.encode('utf-16-be', 'replace').hex()}>" for code, text in sorted(meanings.items())]
    lines = ["begincmap", "1 begincodespacerange <0000> <FFFF> endcodespacerange"]
    for start in range(0, len(rows), ROWS_IN_SECTION):
        section = rows[start : start + ROWS_IN_SECTION]
        lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
    return "\n".join([*lines, "endcmap"]).encode()


def overlay_maps(document: Any, numbers: Iterable[int], maps: Mapping[str, bytes]) -> None:
    """Lay each new map over its font's own, which still answers for every other code."""
    pdf = handle_of(document)
    for font in list(find_fonts(document, numbers)):
        if font.key in maps:
            header, old = mupdf.pdf_new_dict(pdf, 1), mupdf.pdf_dict_gets(font.dictionary, "ToUnicode")
            if old.m_internal:
                mupdf.pdf_dict_puts(header, "UseCMap", old)
            stream = mupdf.pdf_add_stream(pdf, mupdf.fz_new_buffer_from_copied_data(maps[font.key]), header, 0)
            mupdf.pdf_dict_puts(font.dictionary, "ToUnicode", stream)


def _members(resources: Any, kind: str, seen: set[int]) -> list[Any]:
    table = mupdf.pdf_dict_gets(resources, kind)
    if not _is_new(table, seen):
        return []
    members = [mupdf.pdf_dict_get_val(table, index) for index in range(mupdf.pdf_dict_len(table))]
    return [member for member in members if _is_new(member, seen)]


def _is_new(item: Any, seen: set[int]) -> bool:
    number = mupdf.pdf_to_num(item)
    if not item.m_internal or number in seen:
        return False
    if number:
        seen.add(number)
    return True


def _name(dictionary: Any, key: str) -> str:
    name: str = mupdf.pdf_to_name(mupdf.pdf_dict_gets(dictionary, key))
    return name.encode("utf-8", "surrogateescape").decode("latin-1")


def _readable(name: str) -> str:
    """Names are UTF-8 by the standard, and GBK in files from Chinese Windows."""
    for encoding in "utf-8", "gbk":
        with suppress(UnicodeError):
            return name.encode("latin-1").decode(encoding)
    return name


def _fingerprint(dictionary: Any) -> str:
    """A font written straight into a page's resources has no number."""
    printed = pymupdf.JM_object_to_buffer(dictionary, 1, 1)
    return f"{zlib.crc32(mupdf.fz_buffer_extract(printed)):08x}"
