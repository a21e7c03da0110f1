"""Mends, in memory, the faults of a page tree that would lose pages."""

from typing import Any

import pymupdf

from inspector.pdf.handle import handle_of

mupdf = pymupdf.mupdf


def mend_page_tree(document: Any) -> int:
    """MuPDF trusts the root's count, and would leave out the pages beyond it. Returns how many that restores."""
    trailer = mupdf.pdf_trailer(handle_of(document))
    root = mupdf.pdf_dict_getp(trailer, "Root/Pages")
    if mupdf.pdf_is_dict(mupdf.pdf_dict_gets(root, "Parent")):  # a loop, which would make every page unreadable
        mupdf.pdf_dict_dels(root, "Parent")
    pending, seen, pages = [root.m_internal], set(), 0
    while pending:
        node = pending.pop()
        if (number := mupdf.ll_pdf_to_num(node)) not in seen:
            seen.add(number)
            if kids := mupdf.ll_pdf_dict_gets(node, "Kids"):
                pending += [mupdf.ll_pdf_array_get(kids, index) for index in range(mupdf.ll_pdf_array_len(kids))]
            else:
                pages += mupdf.ll_pdf_to_name(mupdf.ll_pdf_dict_gets(node, "Type")) == "Page"
    uncounted: int = max(0, pages - document.page_count)
    if uncounted:
        mupdf.pdf_dict_puts(root, "Count", mupdf.pdf_new_int(pages))
    return uncounted
