"""Cuts a document's blocks into chapters. Every block goes to exactly one."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from inspector.document.block_finder import BlockFinder, start_at
from inspector.document.chapter_gaps import unlisted_chapters
from inspector.document.chapter_level import WHOLE_NUMBER, ChapterCandidate, chapter_candidates, heading_candidates
from inspector.document.chapter_numbering import by_numbering, main_count, with_count
from inspector.document.chunks import Chunk, cut_chunks, page_span
from inspector.document.model import Block, Document, Kind
from inspector.model.outline import ChapterStart, OutlineEntry, OutlineSource
from inspector.text.divisions import APPENDIX
from inspector.text.file_titles import HAS_CJK
from inspector.text.markers import CAPTION
from inspector.text.match_keys import title_key
from inspector.text.section_numbers import section_number

FRONT_MATTER = "Front matter"
CHINESE_FRONT_MATTER = "正文前段"
# The bookmark of a slide whose title is a plain text box.
PLACEHOLDER = re.compile(r"(?:slide(?: number)?|folie|diapositive|幻灯片|投影片) ?\d+|powerpoint .*", re.IGNORECASE)
# A standard gives its title again, after its contents and preface.
LAST_TITLE_PAGE = 8
CONTINUED = re.compile(r"\W*[(（](?:cont(?:inued|['’]?d)?\.?|[续續]\d?)[)）]$", re.IGNORECASE)


@dataclass(frozen=True)
class Chapter:
    start: ChapterStart
    first_block: int
    blocks: list[Block]
    source: OutlineSource  # what its start was taken from
    chunk_size: int

    @property
    def title(self) -> str:
        return self.start.title

    @property
    def is_front_matter(self) -> bool:
        return self.first_block == 0 and self.title in (FRONT_MATTER, CHINESE_FRONT_MATTER)

    @property
    def start_page(self) -> int | None:
        return self.start.page

    @property
    def end_page(self) -> int | None:
        return page_span(self.blocks)[1]

    @property
    def characters(self) -> int:
        return sum(len(block.plain_text) for block in self.blocks)

    @cached_property
    def chunks(self) -> list[Chunk]:
        return cut_chunks(self.blocks, self.title, self.chunk_size)


def cut_chapters(document: Document, chosen: list[ChapterStart] | None, title: str, chunk_size: int) -> list[Chapter]:
    """`title` names the one chapter of a document that has no others."""
    blocks = document.blocks
    if not blocks:
        return []
    entries, source = (_chosen_starts(blocks, chosen), OutlineSource.CHOSEN) if chosen else _found_starts(document)
    entries = _distinct(entries if chosen else _with_openings(entries, document), blocks)
    first_page = 1 if document.page_count else None
    if not entries:
        entries, source = [ChapterCandidate(title, 1, 0, first_page)], OutlineSource.WHOLE
    elif entries[0].is_container and entries[0].page == 1 and not section_number(entries[0].title):
        entries[0] = entries[0]._replace(block=0)  # a paper's title, with the journal's line above it
    elif entries[0].block:
        is_chinese = 2 * sum(bool(HAS_CJK.search(entry.title)) for entry in entries) > len(entries)
        entries.insert(0, ChapterCandidate(CHINESE_FRONT_MATTER if is_chinese else FRONT_MATTER, 1, 0, first_page))
    ends = [entry.block for entry in entries[1:]] + [len(blocks)]
    return [
        Chapter(
            start_at(blocks, entry.block, " ".join(entry.title.split()) or title, entry.page),
            entry.block,
            blocks[entry.block : end],
            source,
            chunk_size,
        )
        for entry, end in zip(entries, ends, strict=True)
    ]


def _chosen_starts(blocks: list[Block], starts: list[ChapterStart]) -> list[ChapterCandidate]:
    places = BlockFinder(blocks)
    located = [(start, places.of_start(start)) for start in starts]
    return [ChapterCandidate(start.title, 1, index, start.page) for start, index in located if index is not None]


def _found_starts(document: Document) -> tuple[list[ChapterCandidate], OutlineSource]:
    blocks, source = document.blocks, document.outline.source
    offsets = [0, *accumulate(len(block.plain_text) for block in blocks)]
    first_headings = {block.page: block.text for block in reversed(blocks) if block.kind is Kind.HEADING}
    places = BlockFinder(blocks)
    located = [
        (entry, places.of_title(entry.title, entry.page, entry.top) if entry.block is None else entry.block)
        for entry in document.outline.entries
    ]
    outline = [
        ChapterCandidate(_title_of(entry, first_headings), entry.level, index, entry.page)
        for entry, index in located
        if index is not None
    ]
    outline = [entry for entry in outline if not CAPTION.match(entry.title)] or outline
    listed = chapter_candidates(outline, offsets)
    if len(listed) > 1 and document.outline.entries[0].block is not None:
        return listed, source
    is_contents = source is OutlineSource.CONTENTS_PAGE
    is_misread = is_contents and 2 * sum([blocks[entry.block].kind is Kind.HEADING for entry in listed]) < len(listed)
    is_spread = len({entry.page for entry in listed}) > 1 or (len(listed) > 1 and (document.page_count or 0) <= 2)
    if is_spread and not is_misread:
        if is_contents and (counted := main_count(heading_candidates(blocks), offsets)):
            listed = with_count(listed, counted, blocks)
        unlisted = unlisted_chapters(blocks, listed, is_contents)
        return [_with_heading(entry, blocks[entry.block], is_contents) for entry in listed] + unlisted, source
    headings = by_numbering(heading_candidates(blocks), blocks, offsets)
    from_headings = _without_repeats(chapter_candidates(headings, offsets))
    if listed and len(from_headings) <= 1:
        return listed, source
    return from_headings + unlisted_chapters(blocks, from_headings, False), OutlineSource.HEADINGS


def _title_of(entry: OutlineEntry, first_headings: dict[int | None, str]) -> str:
    return first_headings.get(entry.page, entry.title) if PLACEHOLDER.fullmatch(entry.title) else entry.title


def _with_heading(entry: ChapterCandidate, block: Block, is_contents: bool) -> ChapterCandidate:
    """LaTeX leaves a chapter's number out of its bookmark, and a contents page may yield half of a wrapped title."""
    key = title_key(entry.title)
    if block.kind is not Kind.HEADING or not key:
        return entry
    number = section_number(block.text)
    is_same = (number and title_key(block.text[number.end :]) == key) or (
        is_contents and title_key(block.text).endswith(key)
    )
    return entry._replace(title=block.text) if is_same else entry


def _with_openings(entries: list[ChapterCandidate], document: Document) -> list[ChapterCandidate]:
    """The lines of the document's title, and a bare "Appendix", only open what follows them."""
    title = title_key(document.record.title)
    opened: list[ChapterCandidate] = []
    for entry in sorted(entries, key=lambda entry: entry.block):
        is_title = title_key(entry.title) in title and not WHOLE_NUMBER.match(entry.title)
        is_title &= entry.page is not None and entry.page <= LAST_TITLE_PAGE
        last = opened[-1] if opened else None
        is_next = last is not None and (last.page, last.block + 1) == (entry.page, entry.block)
        if last and is_next and is_title and entry.page == 1 and title_key(last.title) in title:
            opened[-1] = last._replace(title=document.record.title)
        elif last and is_next and APPENDIX.fullmatch(f"{last.title} {entry.title.partition(' ')[0].rstrip('.')}"):
            opened[-1] = last._replace(title=f"{last.title} {entry.title}", is_container=False)
        else:
            opened.append(entry._replace(is_container=True) if is_title else entry)
    return opened


def _without_repeats(entries: list[ChapterCandidate]) -> list[ChapterCandidate]:
    """Slides and some reports repeat a chapter's heading on each of its pages."""
    return entries[:1] + [
        entry
        for previous, entry in pairwise(entries)
        if CONTINUED.sub("", entry.title) != CONTINUED.sub("", previous.title)
        or previous.page is None
        or entry.page != previous.page + 1
    ]


def _distinct(entries: list[ChapterCandidate], blocks: list[Block]) -> list[ChapterCandidate]:
    """One entry a block, the innermost. A Part's heading just above its first chapter goes with that chapter."""
    kept: list[ChapterCandidate] = []
    for entry in sorted(entries, key=lambda entry: entry.block):
        if kept and (last := kept[-1]).page == entry.page:
            is_bare = all(block.kind is Kind.HEADING for block in blocks[last.block : entry.block])
            if last.is_container and is_bare:
                entry = entry._replace(block=kept.pop().block)
        if kept and kept[-1].block == entry.block:
            kept.pop()
        kept.append(entry)
    return kept
