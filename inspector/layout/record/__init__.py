"""Reads a document's title, authors and citation from its first pages. What is in doubt stays empty."""

from collections import Counter

from msgspec.structs import replace

from inspector.layout.record.byline import find_authors
from inspector.layout.record.citation import find_citation
from inspector.layout.record.passages import read_front_page
from inspector.layout.record.title import find_title
from inspector.model.page import Page
from inspector.model.record import AUTHOR_SEPARATOR, Record

# A book's cover, half title, title page and imprint lie within these.
FRONT_PAGES = 5
# Points, for a document that is only a cover.
USUAL_BODY_SIZE = 11


def find_record(pages: list[Page], declared: Record, file_title: str) -> Record:
    """`declared` is the file's metadata, which counts where the pages bear it out."""
    front = [read_front_page(page) for page in pages[:FRONT_PAGES]]
    sizes = sum((page.sizes for page in [page for page in front if not page.is_sparse] or front[1:]), Counter[float]())
    title = find_title(front, max(sizes, key=sizes.__getitem__, default=USUAL_BODY_SIZE), declared.title, file_title)
    authors = find_authors(front, title, declared.author)
    return replace(find_citation(front, title), title=title.text, author=AUTHOR_SEPARATOR.join(authors))
