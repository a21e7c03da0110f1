"""Finds words that were redacted in a later revision, and so are still in an earlier one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import pymupdf

from inspector.model.errors import InspectorError
from inspector.pdf.damage.page_objects import content_streams
from inspector.pdf.forms import page_nodes
from inspector.pdf.history.revisions import MOST_DESCRIBED, open_revision, revision_sizes
from inspector.pdf.nodes import xref_entries
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf

# No channel of a redaction's bar is lighter than this.
DARK = 0.35
# A bar is made to fit its words. A banner in a new design is many times their size.
MOST_BAR_TO_WORDS = 4


class RedactedPassage(NamedTuple):
    page: int  # in the latest revision
    revision: int  # one that still holds it
    text: str


def redacted_passages(pdf: OpenPdf) -> list[RedactedPassage]:
    """Words count as redacted when they are gone, and a bar or a redaction mark stood in their place."""
    if len(sizes := revision_sizes(pdf.content.data)) < 2:
        return []
    offsets = {number: entry.ofs for number, entry in xref_entries(pdf.document) if entry.type == "n"}
    rewritten = {}
    for number, page in page_nodes(pdf.document):
        streams = {stream.number: offsets.get(stream.number, 0) for stream in content_streams(page)}
        if max(streams.values(), default=0) >= sizes[0]:
            rewritten[page.number] = number, streams
    found: dict[tuple[int, str], RedactedPassage] = {}
    earlier = list(enumerate(sizes[:-1], 1)) if rewritten else []
    for revision, size in earlier[:1] + earlier[1:][-MOST_DESCRIBED:]:
        with suppress(InspectorError, *MUPDF_ERRORS):
            document = open_revision(pdf, size).document
            for old_number, page in page_nodes(document):
                number, streams = rewritten.get(page.number, (0, {}))
                # A stamp adds a stream, and leaves the others as they were.
                if number and any(streams.get(stream.number, size) >= size for stream in content_streams(page)):
                    for text in _redacted(document[old_number - 1], pdf.document[number - 1]):
                        found.setdefault((number, text), RedactedPassage(number, revision, text))
    return list(found.values())


def redacted_words(pdf: OpenPdf) -> list[str]:
    return [passage.text for passage in redacted_passages(pdf)]


def _redacted(before: Any, after: Any) -> Iterator[str]:
    kept = {(word[4], round(word[0]), round(word[3])) for word in after.get_text("words")}
    gone = [word for word in before.get_text("words") if (word[4], round(word[0]), round(word[3])) not in kept]
    if not gone:
        return
    marks = [mark.rect for mark in before.annots([pymupdf.PDF_ANNOT_REDACT])]
    for area in marks + [pymupdf.Rect(bar) for bar in _bars(after) - _bars(before)]:
        words = [word for word in gone if area.contains(((word[0] + word[2]) / 2, (word[1] + word[3]) / 2))]
        covered = sum(pymupdf.Rect(word[:4]).get_area() for word in words)
        if words and (area in marks or area.get_area() <= MOST_BAR_TO_WORDS * covered):
            yield " ".join(word[4] for word in words)


def _bars(page: Any) -> set[tuple[int, ...]]:
    dark = [path for path in page.get_cdrawings() if path.get("fill") and max(path["fill"]) <= DARK]
    rectangles = [item[1] for path in dark for item in path["items"] if item[0] == "re"]
    return {tuple(map(round, pymupdf.Rect(box).normalize())) for box in rectangles + [path["rect"] for path in dark]}
