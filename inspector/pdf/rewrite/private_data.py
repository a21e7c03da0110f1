"""Removes what a PDF carries besides its pages, and looks for hidden words in all that is left."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream, String, sanitize

from inspector.model.messages import Message
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.rewrite.catalog import containers, dictionaries, discard
from inspector.text.misreadings import letters_of
from inspector.text.secrets import Secrets

# All else is dropped, so that what some program added under a key of its own goes too.
CATALOG_KEYS = {
    "/Type", "/Version", "/Pages", "/PageLabels", "/Outlines", "/Dests", "/Names", "/PageLayout", "/PageMode", "/Lang",
    "/ViewerPreferences", "/OCProperties", "/OutputIntents", "/MarkInfo", "/StructTreeRoot",
}  # fmt: skip
PAGE_KEYS = {
    "/Type", "/Parent", "/Resources", "/Contents", "/MediaBox", "/CropBox", "/BleedBox", "/TrimBox", "/ArtBox",
    "/Rotate", "/UserUnit", "/Group", "/Annots", "/StructParents", "/Tabs", "/OutputIntents",
}  # fmt: skip
PRIVATE_KEYS = ("/Metadata", "/PieceInfo", "/LastModified", "/AA", "/Alternates", "/OPI", "/PTEX.FileName",
                "/PTEX.InfoDict", "/Stm", "/StmOwn")  # fmt: skip
HARMLESS_ACTIONS = (Name.GoTo, Name.URI, Name.Named)
WORDING_KEYS = ("/ActualText", "/Alt", "/E")
# Strings that drawing depends on.
TECHNICAL_KEYS = ("/Registry", "/Ordering", "/CharSet", "/Panose", "/O", "/U", "/OE", "/UE", "/Perms")
# JPEG's segments for Exif and XMP, for Photoshop's data, and for a comment. Exif may hold a thumbnail and a place.
PRIVATE_SEGMENTS = (0xE1, 0xED, 0xFE)
START_OF_SCAN = 0xDA
# A shorter passage turns up by chance among operators and numbers.
SHORTEST_SOUGHT = 8


def expose_content(pdf: pikepdf.Pdf, passages: dict[int, list[str]]) -> None:
    """Makes objects of inline images. Drops comments, and the ActualText and descriptions that repeat hidden words."""
    seen: set[tuple[int, int]] = set()
    for number, page in enumerate(pdf.pages, 1):
        page.externalize_inline_images(min_size=0)
        hidden = list(filter(None, map(letters_of, passages.get(number, ()))))
        if (content := _without_wording(page, Entry(page.obj)["Contents"].one_or_many(), hidden)) is not None:
            page.obj.Contents = pdf.make_stream(content)
        for form in _forms(page.obj, set() if hidden else seen):
            if (content := _without_wording(form, [Entry(form)], hidden)) is not None:
                form.write(content)
    everywhere = [letters for texts in passages.values() for text in texts if (letters := letters_of(text))]
    for each in dictionaries(pdf) if everywhere else ():
        _drop_wording(each, everywhere)


def strip_private_data(pdf: pikepdf.Pdf, secrets: Secrets) -> None:
    sanitize.remove_javascript(pdf)
    sanitize.remove_attachments(pdf)
    _keep_only(pdf.Root, CATALOG_KEYS)
    _keep_only(pdf.trailer, {"/Root", "/Size", *(("/Encrypt", "/ID") if pdf.is_encrypted else ())})
    if isinstance(names := pdf.Root.get("/Names"), Dictionary):
        _keep_only(names, {"/Dests"})
    pages = {page.obj.objgen for page in pdf.pages}
    for page in pdf.pages:
        _keep_only(page.obj, PAGE_KEYS)
        annotations = page.obj.get("/Annots")
        links = [each for each in annotations if _is_fit_link(each, secrets)] if isinstance(annotations, Array) else []
        discard(page.obj, "/Annots")
        if links:
            page.obj.Annots = Array(links)
    pdf.remove_unreferenced_resources()
    for each in list(dictionaries(pdf)):
        # A tag or a destination may still lead to a page or an annotation that was deleted.
        if each.get("/Type") == Name.Page and each.objgen not in pages:
            _keep_only(each, set())
        elif isinstance(target := each.get("/Obj"), Dictionary | Stream) and not _is_fit_link(target, secrets):
            each["/Obj"] = pdf.make_indirect(Dictionary())
        elif isinstance(action := each.get("/A"), Dictionary) and "/S" in action and not _is_fit(action, secrets):
            discard(each, "/A")
        if not _is_table_of_names(each):
            discard(each, *PRIVATE_KEYS)
        is_jpeg = isinstance(each, Stream) and each.get("/Filter") in (Name.DCTDecode, Array([Name.DCTDecode]))
        if is_jpeg and (bare := _bare_jpeg(stored := each.read_raw_bytes())) != stored:
            coding: Any = {"filter": each.Filter, "decode_parms": each.get("/DecodeParms")}
            each.write(bare, **coding)
    for holder, key, text in list(_strings(pdf)) if secrets else ():
        if secrets.are_in(text):
            holder[key] = String(secrets.masked(text))


def find_traces(pdf: pikepdf.Pdf, secrets: Secrets, passages: Sequence[str]) -> Iterator[Message]:
    """Where a hidden word stands in a string, or a hidden passage in a stream as text or in hexadecimal."""
    if secrets and any(secrets.are_in(text) for _, _, text in _strings(pdf)):
        yield Message.of("trace-in-string", "a hidden word is still in one of its strings")
    sought = [text for text in passages if len(text) >= SHORTEST_SOUGHT and secrets.are_in(text)]
    forms = [text.encode(encoding, "replace") for text in sought for encoding in ("utf-8", "utf-16-be", "utf-16-le")]
    forms += [digits.encode() for form in forms for digits in (form.hex(), form.hex().upper())]
    for each in pdf.objects if forms else ():
        if isinstance(each, Stream) and each.get("/Type") not in (Name.ObjStm, Name.XRef):
            data = each.read_raw_bytes() if each.get("/Subtype") == Name.Image else each.read_bytes()
            if any(form in data for form in forms):
                template = "hidden words are still in object {object}"
                yield Message.of("trace-in-stream", template, object=each.objgen[0])


def _is_table_of_names(each: pikepdf.Object) -> bool:
    """A Type 3 font may call a glyph AA, and resources may so call a form or a font."""
    return isinstance(each.get("/AA"), Stream) or (isinstance(aa := each.get("/AA"), Dictionary) and "/Type" in aa)


def _keep_only(holder: pikepdf.Object, keys: set[str]) -> None:
    discard(holder, *(set(holder.keys()) - keys))


def _is_fit_link(annotation: Any, secrets: Secrets) -> bool:
    if not isinstance(annotation, Dictionary) or annotation.get("/Subtype") != Name.Link:
        return False
    return not isinstance(action := annotation.get("/A"), Dictionary) or _is_fit(action, secrets)


def _is_fit(action: pikepdf.Object, secrets: Secrets) -> bool:
    discard(action, "/Next")
    return action.get("/S") in HARMLESS_ACTIONS and not secrets.are_in(_text_of(action.get("/URI")))


def _strings(pdf: pikepdf.Pdf) -> Iterator[tuple[Any, int | str, str]]:
    for each in containers(pdf):
        if isinstance(each, Array) and len(each) and each[0] == Name.Indexed:
            continue
        for key, value in enumerate(each) if isinstance(each, Array) else each.items():
            if isinstance(value, String) and key not in TECHNICAL_KEYS:
                yield each, key, _text_of(value)


def _text_of(value: object) -> str:
    if not isinstance(value, String):
        return ""
    try:
        return bytes(value).decode()  # producers write UTF-8 without its mark
    except UnicodeDecodeError:
        return str(value)


def _forms(holder: pikepdf.Object, seen: set[tuple[int, int]]) -> Iterator[pikepdf.Object]:
    resources = holder.get("/Resources")
    table = resources.get("/XObject") if isinstance(resources, Dictionary) else None
    for _, each in table.items() if isinstance(table, Dictionary) else ():
        if isinstance(each, Stream) and each.get("/Subtype") == Name.Form and each.objgen not in seen:
            seen.add(each.objgen)
            yield each
            yield from _forms(each, seen)


def _without_wording(drawn: Any, streams: list[Entry], hidden: list[str]) -> bytes | None:
    """The content written again, if it may hold a comment or any of its marks repeated hidden words."""
    is_changed = any(b"%" in stream.data() for stream in streams)
    if not streams or not (is_changed or hidden):
        return None
    steps: list[Any] = []
    for step in pikepdf.parse_content_stream(drawn):
        if str(step.operator) in ("BDC", "DP") and isinstance(marks := step.operands[-1], Dictionary):
            is_changed |= _drop_wording(marks, hidden)
        steps.append(step)
    return pikepdf.unparse_content_stream(steps) if is_changed else None


def _drop_wording(holder: pikepdf.Object, hidden: list[str]) -> bool:
    said = {key: letters_of(_text_of(holder.get(key))) for key in WORDING_KEYS}
    telling = [key for key, text in said.items() if text and any(_repeats(text, each) for each in hidden)]
    return discard(holder, *telling)


def _repeats(said: str, hidden: str) -> bool:
    """A ligature's two or three letters are in any passage."""
    return said == hidden or (min(len(said), len(hidden)) > len("ffi") and (said in hidden or hidden in said))


def _bare_jpeg(data: bytes) -> bytes:
    """Without its private segments. The coded picture is copied as it is."""
    kept, at = [data[:2]], 2
    while (header := re.match(rb"\xff([^\xff\x00])(..)", data[at : at + 4], re.S)) and header[1][0] != START_OF_SCAN:
        end = at + 2 + max(2, int.from_bytes(header[2]))
        kept += [data[at:end]] * (header[1][0] not in PRIVATE_SEGMENTS)
        at = end
    return b"".join([*kept, data[at:]])
