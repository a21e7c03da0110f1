"""The step that reads a PDF's title, authors and citation."""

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
