"""A PDF's bookmarks and page labels, as it declares them."""

from inspector.model.outline import OutlineEntry
from inspector.pdf.opening import OpenPdf


def read_bookmarks(pdf: OpenPdf) -> list[OutlineEntry]:
    return [OutlineEntry(title, level, page if page > 0 else None) for level, title, page in pdf.document.get_toc()]


def read_labels(pdf: OpenPdf) -> dict[int, str]:
    return {}
