"""Writes what a PDF says about itself: bookmarks, page labels, title and author, and the record of a loss."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name

from inspector.model.outline import OutlineEntry
from inspector.model.repair import LOSS_KEY
from inspector.text.numerals import from_roman, to_roman

# The largest integer that every reader takes has ten digits.
MOST_DIGITS = 9
DEEPEST_FIELD = 32  # it ends a loop of parents
STAMP_KEYS = {"/Type", "/Rect", "/AP", "/AS", "/F", "/P", "/OC", "/StructParent"}


def write_bookmarks(pdf: pikepdf.Pdf, entries: Sequence[OutlineEntry]) -> None:
    """In place of any that it has."""
    discard(pdf.Root, "/Outlines")
    pages = list(pdf.pages)
    with pdf.open_outline() as outline:
        parents = [(0, outline.root)]
        for entry in entries:
            item = pikepdf.OutlineItem(entry.title, _destination(pages[(entry.page or 1) - 1], entry.top))
            while parents[-1][0] >= max(entry.level, 1):
                parents.pop()
            parents[-1][1].append(item)
            parents.append((max(entry.level, 1), item.children))


def write_labels(pdf: pikepdf.Pdf, printed: Mapping[int, str]) -> None:
    """A page that prints no number gets its place in brackets, which no printed number can be taken for."""
    ranges: list[int | Dictionary] = []
    following = None
    for index in range(len(pdf.pages)):
        label = printed.get(index + 1) or f"[{index + 1}]"
        style, value = _numbering(label)
        if not style:
            ranges += index, Dictionary(P=label)
        elif (style, value) != following:
            ranges += index, Dictionary(S=Name(style), St=value)
        following = style, value + 1
    pdf.Root.PageLabels = Dictionary(Nums=Array(ranges))


def write_names(pdf: pikepdf.Pdf, title: str, author: str) -> None:
    """In Info and, if the file has it, in XMP. An empty one is left as it is."""
    for key, value in ("/Title", title), ("/Author", author):
        if value:
            _info(pdf)[key] = value
    if (title or author) and isinstance(pdf.Root.get("/Metadata"), pikepdf.Stream):
        with pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as xmp:
            if title:
                xmp["dc:title"] = title
            if author:
                xmp["dc:creator"] = [author]


def record_loss(pdf: pikepdf.Pdf, pages: str, lost_words: Iterable[int]) -> None:
    """Writing a file afresh removes the signs of damage, so the copy states it."""
    _info(pdf)[f"/{LOSS_KEY}"] = pages
    for number in lost_words:
        pdf.pages[number - 1].obj[f"/{LOSS_KEY}"] = True


def mend_types(pdf: pikepdf.Pdf) -> None:
    """qpdf itself gives pages the type and size that they lack."""
    pdf.Root.Type, pdf.Root.Pages.Type = Name.Catalog, Name.Pages


def remove_signatures(pdf: pikepdf.Pdf, also_blank: bool = False) -> None:
    """They would show as broken. What one draws stays as a stamp, since readers draw an empty field their own way."""

    def goes(field: object) -> bool:
        is_signature = isinstance(field, Dictionary) and _inherited(field, "/FT") == Name.Sig
        return is_signature and (also_blank or isinstance(_inherited(field, "/V"), Dictionary))

    for each in list(dictionaries(pdf)):
        for key in "/Fields", "/Kids":
            if isinstance(members := each.get(key), Array) and any(map(goes, list(members))):
                each[key] = Array([member for member in list(members) if not goes(member)])
    for page in pdf.pages:
        if isinstance(annotations := page.obj.get("/Annots"), Array) and any(map(goes, list(annotations))):
            page.obj.Annots = Array([each for each in list(annotations) if not goes(each) or _becomes_stamp(each)])
    for each in dictionaries(pdf):
        if isinstance(value := each.get("/V"), Dictionary) and "/ByteRange" in value:
            discard(each, "/V", "/Lock")
        discard(each, "/SigFlags")
    discard(pdf.Root, "/Perms", "/DSS")


def dictionaries(pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    """Every dictionary and stream, also those that stand inside another object."""
    return (each for each in containers(pdf) if not isinstance(each, Array))


def containers(pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    waiting = [each for each in pdf.objects if isinstance(each, Array | Dictionary | pikepdf.Stream)]
    while waiting:
        yield (each := waiting.pop())
        members = list(each) if isinstance(each, Array) else [value for _, value in each.items()]
        waiting += [member for member in members if isinstance(member, Array | Dictionary) and not member.is_indirect]


def discard(holder: pikepdf.Object, *keys: str) -> bool:
    """Whether it had any of them."""
    held = [key for key in keys if key in holder]
    for key in held:
        del holder[key]
    return bool(held)


def _inherited(field: Any, key: str) -> pikepdf.Object | None:
    for _ in range(DEEPEST_FIELD):
        if not isinstance(field, Dictionary) or key in field:
            break
        field = field.get("/Parent")
    return field.get(key) if isinstance(field, Dictionary) else None


def _becomes_stamp(widget: pikepdf.Object) -> bool:
    """False for one that draws nothing."""
    discard(widget, *(set(widget.keys()) - STAMP_KEYS))
    widget.Subtype = Name.Stamp
    corners = list(rect) if isinstance(rect := widget.get("/Rect"), Array) else []
    return "/AP" in widget and len(corners) == 4 and corners[0] != corners[2] and corners[1] != corners[3]


def _info(pdf: pikepdf.Pdf) -> pikepdf.Object:
    if not isinstance(pdf.trailer.get("/Info"), Dictionary):
        pdf.trailer.Info = pdf.make_indirect(Dictionary())
    return pdf.trailer.Info


def _destination(page: pikepdf.Page, top: float | None) -> Array:
    if top is None or page.obj.get("/Rotate"):
        return Array([page.obj, Name.Fit])
    return Array([page.obj, Name.XYZ, None, round(pikepdf.Rectangle(page.cropbox).ury - top), None])


def _numbering(label: str) -> tuple[str, int]:
    """The style in which a reader can count to this label, if there is one."""
    if label.isascii() and label.isdigit() and label[0] != "0" and len(label) <= MOST_DIGITS:
        return "/D", int(label)
    if (value := from_roman(label)) and label in (roman := to_roman(value), roman.upper()):
        return ("/R" if label.isupper() else "/r"), value
    return "", 0
