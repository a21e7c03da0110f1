"""Sketches of documents, for finding near-duplicates."""

from inspector.document.model import Document, Kind
from inspector.model.diagnosis import Diagnosis
from inspector.model.page import Page, Route
from inspector.model.sketch import Sketch
from inspector.text.sketching import sketch_of

# Of the pages. With more unread, what is left may be only a cover sheet that other scans have too.
MOST_UNREAD = 0.1


def sketch_pages(pages: list[Page]) -> Sketch:
    return sketch_of("\n".join([line.text for line in page.lines]) for page in pages)


def merge_sketches(parts: list[Sketch], diagnosis: Diagnosis) -> Sketch | None:
    """None if the text layer says too little of the document."""
    sketch = Sketch.merged(parts)
    return sketch if sketch.is_telling and len(diagnosis.ocr_pages) <= MOST_UNREAD * len(diagnosis.pages) else None


def sketch_document(document: Document) -> Sketch | None:
    """None if too little of it was read."""
    sketch = sketch_of(["\n".join([block.plain_text for block in document.blocks if block.kind is not Kind.NOTE])])
    is_read = document.routes.count(Route.UNREAD) <= MOST_UNREAD * len(document.routes)
    return sketch if sketch.is_telling and is_read else None
