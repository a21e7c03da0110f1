"""What a citation says of a document."""

from msgspec import Struct

AUTHOR_SEPARATOR = "; "


class Record(Struct, omit_defaults=True):
    """A field is empty where the document does not show it."""

    title: str = ""
    author: str = ""  # several are parted by AUTHOR_SEPARATOR
    year: str = ""
    journal: str = ""
    publisher: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""  # within the journal, such as 582-600
    doi: str = ""
    isbn: str = ""
