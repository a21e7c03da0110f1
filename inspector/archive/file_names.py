"""What a book and its files are called."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath

from inspector.archive.manifest import Description, Manifest
from inspector.document.model import Document, Kind
from inspector.files.names import folded, safe_stem
from inspector.formats.registry import FORMATS
from inspector.model.errors import UsageError
from inspector.model.facts import FileName
from inspector.model.messages import Message
from inspector.model.record import Record
from inspector.text.file_titles import HAS_CJK, split_languages
from inspector.text.titles import is_leftover, is_nobody, plain_line

FIGURES = "figures"
# These hold all that the original does, hidden or not.
WHOLE_COPIES = ("raw/", "mended/")
# With these, the longest path stays well within Windows' 260 characters.
LONGEST_ID_BYTES = 40
LONGEST_LABEL_BYTES = 24
LONGEST_TITLE_BYTES = 90
# Two of 100,000 books then share an ID once in 50,000 libraries.
CONTENT_ID_DIGITS = 12
# A name made for a machine, such as mnesia-4.21.3 or scan0042.
SLUG = re.compile(r"\S*[-.\d]\S*")
SAFE_SUFFIX = re.compile(r"\.[a-z\d]{1,8}")


@dataclass(frozen=True)
class Paths:
    """Within a book's folder. The editions share the manifest and the two CSV files."""

    doc_id: str
    label: str = ""

    @property
    def prefix(self) -> str:
        return f"{self.doc_id}_{self.label}" if self.label else self.doc_id

    @property
    def manifest(self) -> str:
        return f"meta/{self.doc_id}_manifest.json"

    @property
    def meta(self) -> str:
        return f"meta/{self.doc_id}_meta.csv"

    @property
    def chapter_index(self) -> str:
        return f"index/{self.doc_id}_chapter_index.csv"

    @property
    def report(self) -> str:
        return f"meta/{self.prefix}_report.json"

    @property
    def chunk_list(self) -> str:
        return f"index/{self.prefix}_chunks.jsonl"

    @property
    def blocks(self) -> str:
        return f"meta/{self.prefix}_blocks.json"

    @property
    def text(self) -> str:
        return f"text/extracted_text_{self.label}.txt" if self.label else "text/extracted_text.txt"

    @property
    def notes(self) -> str:
        return f"notes/{self.prefix}_notes.md"

    @property
    def mended(self) -> str:
        return f"mended/{self.prefix}_mended.pdf"

    def chapter_name(self, number: str, title: str) -> str:
        return f"{self.prefix}_ch{number}_{safe_stem(title, longest=LONGEST_TITLE_BYTES)}.md"

    def raw(self, description: Description, file_name: str, format: str, manifest: Manifest) -> str:
        title = safe_stem(description.title_en or description.title_zh, "original", LONGEST_TITLE_BYTES)
        given = PurePosixPath(file_name).suffix.lower()
        fitting = (
            FORMATS[format].suffixes if format in FORMATS else (given if SAFE_SUFFIX.fullmatch(given) else ".bin",)
        )
        suffix = given if given in fitting else fitting[0]
        taken = {folded(edition.raw) for edition in manifest.editions if edition.label != self.label}
        names = (f"raw/{self.prefix}_{title}{f'_{n}' if n > 1 else ''}{suffix}" for n in count(1))
        return next(name for name in names if folded(name) not in taken)


def is_editable(path: str) -> bool:
    """Whether this file of a book is one that people may edit."""
    return path.endswith((".md", ".txt", ".csv")) and not path.startswith("raw/")


def content_id(sha256: str) -> str:
    return f"D{sha256[:CONTENT_ID_DIGITS].upper()}"


def safe_id(doc_id: str) -> str:
    return safe_stem(doc_id, "", LONGEST_ID_BYTES)


def checked_id(doc_id: str) -> str:
    if not doc_id or safe_id(doc_id) != doc_id:
        raise UsageError(
            Message.of(
                "bad-id",
                "{doc_id} cannot be an ID: use up to {longest} letters, digits, - and _",
                doc_id=repr(doc_id),
                longest=LONGEST_ID_BYTES,
            )
        )
    return doc_id


def checked_label(label: str) -> str:
    if safe_stem(label, "", LONGEST_LABEL_BYTES) != label or "_" in label or re.fullmatch(r"(?i)ch\d+", label):
        raise UsageError(
            Message.of(
                "bad-label",
                "{label} cannot label an edition: use a short word, such as zh, scan or 2nd",
                label=repr(label),
            )
        )
    return label


def next_label(manifest: Manifest) -> str:
    if not manifest.editions:
        return ""
    return next(label for number in count(len(manifest.editions) + 1) if not manifest.edition(label := f"ed{number}"))


def describe(name: FileName, document: Document | None) -> Description:
    """A book's titles, author and citation. A name that a person gave counts for more than what the file says."""
    titles, author, record = (name.title_en, name.title_zh), name.author, document.record if document else Record()
    if document:
        author = (
            author or record.author or ("" if document.page_count or is_nobody(document.author) else document.author)
        )
        if title := _title_within(name, document):
            titles = split_languages(title)
        elif is_leftover(name.title):
            titles = "", ""
    citation = record.year, record.journal, record.publisher, record.volume, record.issue, record.pages
    return Description(*map(plain_line, (*titles, author, *citation, record.doi, record.isbn)))


def _title_within(name: FileName, document: Document) -> str:
    """The document's own title, where that is better than the one in its name."""
    has_title = not is_leftover(name.title)
    if has_title and (name.doc_id or name.author):
        return ""
    if document.page_count:  # its record has weighed the metadata already
        return plain_line(document.record.title)
    is_slug = bool(SLUG.fullmatch(name.title)) and not HAS_CJK.search(name.title)
    heading = next((block.text for block in document.blocks[:1] if block.kind is Kind.HEADING), "")
    others = [] if has_title and not is_slug else [document.title] if has_title else [document.title, heading]
    return next((title for title in map(plain_line, [document.record.title, *others]) if not is_leftover(title)), "")
