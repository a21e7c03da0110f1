"""An EPUB 2 or 3 book, in its reading order. Nothing outside the file is fetched, and no script runs."""

from msgspec.structs import replace

from inspector.document.masking import mask_reading
from inspector.document.model import Block, Document, Kind
from inspector.formats.readers.epub.container import Container
from inspector.formats.readers.epub.navigation import Entry, Target, read_navigation
from inspector.formats.readers.epub.package import Package
from inspector.formats.readers.epub.pages import paginate
from inspector.formats.readers.epub.parts import Parts, page_label, place_name
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.blocks import blocks_of
from inspector.formats.readers.html.places import Place, Places
from inspector.formats.readers.html.tags import PLACE
from inspector.formats.registry import EPUB, Bytes
from inspector.model.outline import Outline, OutlineEntry, OutlineSource
from inspector.model.page import Route
from inspector.model.settings import Limits
from inspector.text.match_keys import title_key


def read_epub(data: Bytes, limits: Limits) -> Document:
    extras, container = Extras(limits), Container(data, limits)
    package = Package(container)
    navigation = read_navigation(container, package, extras)
    parts = Parts(container, package, navigation, extras)
    blocks, places, files = _read_parts(parts, extras)
    breaks = [
        (places[name], page_label(entry.label))
        for entry in navigation.pages or parts.page_breaks
        if (name := place_name(entry.target)) in places
    ]
    page_count, printed = paginate(blocks, breaks, files) if blocks and breaks else (None, {})
    entries = _outline(navigation.contents, places, blocks)
    record = package.record()
    document = replace(
        extras.document(EPUB.name, blocks, record.title, record.author),
        record=record,
        page_count=page_count,
        routes=[Route.TEXT] * (page_count or 0),
        outline=Outline(entries, OutlineSource.BOOKMARKS if entries else OutlineSource.HEADINGS, printed),
    )
    return mask_reading(document, extras.hidden)


def _read_parts(parts: Parts, extras: Extras) -> tuple[list[Block], dict[str, Place], list[int]]:
    """The blocks, where each marked element stands among them, and the first block of each file."""
    blocks: list[Block] = []
    found: dict[str, Place] = {}
    files = []
    losses = {place_name(start): loss for start, loss in parts.losses.items()}
    for body in parts.tree:
        files.append(len(blocks))
        own = blocks_of(body, extras.pictures, places=(places := Places()))
        if loss := losses.get(body.get(PLACE, "").partition(" ")[0]):
            places.reach_block(0)
            own.append(extras.unread_note(loss))
        places.reach_block(len(own))
        found |= {name: Place(len(blocks) + place.block, place.offset) for name, place in places.found.items()}
        blocks += own
    return blocks, found, files


def _outline(contents: list[Entry], places: dict[str, Place], blocks: list[Block]) -> list[OutlineEntry]:
    """A title that is only styled as one becomes a heading."""
    entries = []
    for label, level, target in contents:
        place = places.get(place_name(target)) or places.get(place_name(Target(target.file)))
        if not label or place is None or place.block >= len(blocks):
            continue
        if (block := blocks[place.block]).kind is Kind.PARAGRAPH and title_key(block.text) == title_key(label) != "":
            block.kind, block.level = Kind.HEADING, level
        entries.append(OutlineEntry(label, level, block.page, block=place.block))
    return sorted(entries, key=lambda entry: entry.block or 0)
