"""The step that reads a PDF's title, authors and citation."""

from msgspec.structs import replace

from inspector.layout.record import find_record
from inspector.model.facts import Metadata
from inspector.model.page import Page
from inspector.model.record import Record
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Parcel
from inspector.text.file_titles import parse_file_name


def read_record(first_part: Parcel[list[Page]], metadata: Metadata, source: Source, settings: Settings) -> Record:
    name = parse_file_name(source.file_name, settings.names.id_pattern)
    return find_record(first_part.open(), Record(metadata.get("title"), metadata.get("author")), name.title)


def with_page_range(record: Record, printed: dict[int, str], page_count: int) -> Record:
    """An article that does not state its pages has those printed on it, unless they count from 1."""
    first, last = (whole if (whole := printed.get(page, "")).isdecimal() else "0" for page in (1, page_count))
    is_run = int(first) > 1 and int(last) - int(first) == page_count - 1 > 0
    return replace(record, pages=f"{first}-{last}") if record.journal and is_run and not record.pages else record
