"""An edition's text, chapters and chunks as the bytes of their files."""

import dataclasses
import re
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from inspector.archive.file_names import Paths
from inspector.archive.manifest import ChapterRecord, Choices, ChunkMetadata, ChunkRecord, Edition
from inspector.archive.notes_file import notes_file
from inspector.document.chapters import Chapter, cut_chapters
from inspector.document.chunk_units import FIGURE_FOLDER, by_page
from inspector.document.chunks import Chunk
from inspector.document.markdown import to_markdown
from inspector.document.model import Asset, Block, Document, Kind
from inspector.document.page_numbers import renumbered
from inspector.document.plain_text import block_text
from inspector.formats.writers.json_lines import json_line
from inspector.model.page import Route
from inspector.text.titles import plain_line

# A chunk from pages that were read in several ways names the least certain.
ROUTES_BY_DOUBT = (Route.OCR, Route.REPAIR, Route.PDFMINER, Route.TEXT)
FRONT_MATTER_FIELDS = ("chapter", "pages", "book", "doc_id", "edition", "printed_pages", "section", "method")
PLAIN_YAML = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[^\W\d_][-\w .,()>'、，：（）《》]*(?<! )", re.I)
LINE_BREAKS = re.compile("[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


def render_edition(doc_id: str, edition: Edition, document: Document) -> dict[str, bytes]:
    """The files that are made from the stored document. Also enters the chapters in `edition`."""
    paths = Paths(doc_id, edition.label)
    stored = msgspec.json.encode(replace(document, assets=[Asset(asset.name, b"") for asset in document.assets]))
    document = with_chosen_pages(document, edition.choices)
    chapters = chapters_of(document, edition.choices, edition.title, edition.chunk_size)
    files = {paths.text: "".join(_text_lines(document.blocks)).encode(), paths.blocks: stored}
    if document.comments:
        files[paths.notes] = notes_file(edition.title, document)
    edition.chapters, edition.chapter_source = [], chapters[0].source if chapters else ""
    lines, digits = [], max(2, len(str(len(chapters))))
    for position, chapter in enumerate(chapters):
        number = f"{position + (not chapters[0].is_front_matter):0{digits}}"
        entry = _chapter_record(paths.chapter_name(number, chapter.title), chapter, document)
        edition.chapters.append(entry)
        files[f"chapters/{entry.file}"] = _chapter_file(chapter, entry)
        for index, chunk in enumerate(chapter.chunks, 1):
            name = f"{paths.prefix}_ch{number}_{index:0{max(3, len(str(entry.chunks)))}}"
            record = ChunkRecord(name, chunk.text, _metadata(doc_id, edition, entry, chunk, document))
            files[f"chunks/{name}.md"] = chunk_file(record)
            lines.append(json_line(record) + b"\n")
    return files | {paths.chunk_list: b"".join(lines)}


def chapters_of(document: Document, choices: Choices, title: str, chunk_size: int) -> list[Chapter]:
    chapters = cut_chapters(document, choices.chapters, title, chunk_size)
    return [
        dataclasses.replace(each, start=replace(each.start, title=plain_line(each.title) or title)) for each in chapters
    ]


def with_chosen_pages(document: Document, choices: Choices) -> Document:
    printed = renumbered(document.outline.printed_pages, choices.page_numbers, document.page_count or 0)
    printed = {page: plain_line(number) for page, number in printed.items()}
    return replace(document, outline=replace(document.outline, printed_pages=printed))


def with_own_figures(document: Document, label: str) -> Document:
    """The editions share one folder of figures, so a later one's have its label in their names."""
    if not label:
        return document
    blocks = [replace(block, asset=f"{label}_{block.asset}") if block.asset else block for block in document.blocks]
    return replace(document, blocks=blocks, assets=[Asset(f"{label}_{a.name}", a.data) for a in document.assets])


def chunk_file(record: ChunkRecord) -> bytes:
    values = ((name, getattr(record.metadata, name)) for name in FRONT_MATTER_FIELDS)
    header = "".join([f"{name}: {_yaml(value)}\n" for name, value in values if value])
    return f"---\n{header}---\n\n{record.text}".encode()


def readable_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"


def _yaml(text: str) -> str:
    if PLAIN_YAML.fullmatch(text):
        return text
    return re.sub("[\ufeff\ufffe\uffff]", lambda match: f"\\u{ord(match[0]):04x}", json_line(text).decode())


def _text_lines(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        text = LINE_BREAKS.sub(" | " if block.rows else " ", block_text(block))
        yield f"{text}\n" if block.page is None else f"[p{_span(block.page, block.last_page)}] {text}\n"


def _chapter_record(name: str, chapter: Chapter, document: Document) -> ChapterRecord:
    first, last = chapter.start_page, chapter.end_page
    printed = _printed(document, first, last)
    return ChapterRecord(
        name, chapter.title, first, last, printed, chapter.first_block, chapter.characters, len(chapter.chunks)
    )


def _chapter_file(chapter: Chapter, entry: ChapterRecord) -> bytes:
    head = [Block(Kind.HEADING, chapter.title, level=1)]
    if entry.start_page is not None:
        printed = f" (printed {entry.printed_pages})" if entry.printed_pages else ""
        head.append(Block(Kind.PARAGRAPH, f"Pages {_span(entry.start_page, entry.end_page)}{printed}"))
    first, *rest = chapter.blocks
    is_title = first.kind is Kind.HEADING and _squeezed(first.text) == _squeezed(chapter.title)
    return to_markdown(head + by_page(rest if is_title else chapter.blocks), FIGURE_FOLDER).encode()


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()


def _metadata(doc_id: str, edition: Edition, entry: ChapterRecord, chunk: Chunk, document: Document) -> ChunkMetadata:
    first, last = chunk.start_page, chunk.end_page
    routes = document.routes[first - 1 : last] if first else []
    return ChunkMetadata(
        entry.file,
        edition.title,
        doc_id,
        entry.title,
        chunk.section,
        edition.label,
        _span(first, last),
        first,
        last,
        _printed(document, first, last),
        next((route.value for route in ROUTES_BY_DOUBT if route in routes), ""),
    )


def _printed(document: Document, first: int | None, last: int | None) -> str:
    printed = document.outline.printed_pages
    numbers = [printed[page] for page in range(first or 1, (last or 0) + 1) if printed.get(page)]
    if not numbers:
        return ""
    # Such as 3-1 to 3-9, where a third hyphen could not be told from the others.
    return _span(numbers[0], numbers[-1], " to " if "-" in numbers[0] + numbers[-1] else "-")


def _span(first: int | str | None, last: int | str | None, between: str = "-") -> str:
    return "" if first is None else str(first) if first == last else f"{first}{between}{last}"
