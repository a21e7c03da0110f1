"""The step that reads a PDF's title, authors and citation."""

from msgspec.structs import replace

from inspector.layout.record import find_record
from inspector.model.facts import Metadata
from inspector.model.outline import Outline
from inspector.model.page import Page
from inspector.model.record import Record
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Parcel
from inspector.text.divisions import PART
from inspector.text.file_titles import parse_file_name
from inspector.text.match_keys import title_key


def read_record(first_part: Parcel[list[Page]], metadata: Metadata, source: Source, settings: Settings) -> Record:
    name = parse_file_name(source.file_name, settings.names.id_pattern)
    return find_record(first_part.open(), Record(metadata.get("title"), metadata.get("author")), name.title)


def with_outline(record: Record, outline: Outline, page_count: int) -> Record:
    """With what only the whole document shows."""
    return with_page_range(_without_first_part(record, outline), outline.printed_pages, page_count)


def _without_first_part(record: Record, outline: Outline) -> Record:
    """Where the parts of a standard are bound together, the cover has only the first one's title."""
    if not (part := PART.search(record.title)) or not (whole := record.title[: part.start()].rstrip(" :：,—–-")):
        return record
    titles = [(entry.title, PART.search(entry.title)) for entry in outline.entries if entry.level == 1]
    parts = {label[0] for title, label in titles if label and title_key(title[: label.start()]) == title_key(whole)}
    return replace(record, title=whole) if len(parts) > 1 else record


def with_page_range(record: Record, printed: dict[int, str], page_count: int) -> Record:
    """An article that does not state its pages has those printed on it, unless they count from 1."""
    first, last = (whole if (whole := printed.get(page, "")).isdecimal() else "0" for page in (1, page_count))
    is_run = int(first) > 1 and int(last) - int(first) == page_count - 1 > 0
    return replace(record, pages=f"{first}-{last}") if record.journal and is_run and not record.pages else record
