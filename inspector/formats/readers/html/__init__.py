"""A web page's article. Nothing is fetched from the web, and no script runs."""

import re
import unicodedata
from itertools import chain

from lxml.etree import _Element as Element

from inspector.document.masking import mask_reading
from inspector.document.model import Block, Document, Kind, Omission
from inspector.formats.readers.encodings import decode_page
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.article import find_article
from inspector.formats.readers.html.blocks import blocks_of
from inspector.formats.readers.html.elements import drop, text_of
from inspector.formats.readers.html.parse import FACES, parse_visible
from inspector.formats.readers.html.style_sheets import Fetch
from inspector.formats.registry import HTML, Bytes
from inspector.model.settings import Limits

# Between a headline and the name of its site.
TITLE_SEPARATOR = re.compile(r" [-–—|·:»] |[_|｜]|(?<=[^\x00-\x7f])-")
IMPRINT = re.compile(r"(?i)^\W*(?:©|copyright\W+(?:c\W+)?\d)|all rights reserved|版[权權]所有|ICP[备证]")
# Characters. A longer paragraph may be about copyright.
LONGEST_IMPRINT = 200
HOME = re.compile(r"(?:(?:https?:)?//[^/]+)?/?(?:index\.\w+)?")


def read_html(data: Bytes, limits: Limits, fetch: Fetch | None = None) -> Document:
    """`fetch` gives the style sheets that were saved with it."""
    extras = Extras(limits)
    page = parse_visible(decode_page(data[:], extras), extras, fetch)
    title = " ".join((page.findtext(".//title") or "").split())
    author = next((meta.get("content", "") for meta in page.iter("meta") if meta.get("name") == "author"), "")
    if (body := page.find("body")) is None:
        return extras.document(HTML.name, [], title, author)
    heading = _headline(body, title)
    headline = "" if heading is None else text_of(heading)
    article = find_article(body, heading, extras)
    blocks = blocks_of(article, extras.pictures)
    drop(article)
    left_out = [block for block in blocks_of(body, extras.pictures) if block.plain_text not in ("", headline)]
    while blocks[1:] and blocks[-2].kind is not Kind.HEADING and _is_imprint(blocks[-1]):
        left_out.append(blocks.pop())
    for block in left_out:
        extras.leave_out(Omission.BOILERPLATE, block.plain_text)
    if headline:
        same = [block for block in blocks if _letters(block.text) == _letters(headline)]
        if not same:
            blocks.insert(0, Block(Kind.HEADING, headline, level=1))
        elif all(block.kind is Kind.PARAGRAPH for block in same):
            same[0].kind, same[0].level = Kind.HEADING, 1
    return mask_reading(extras.document(HTML.name, blocks, headline or title, author), extras.hidden)


def _headline(body: Element, title: str) -> Element | None:
    """The element that the page's title repeats. It often stands apart from the article, and may be a plain box."""
    parts = [_letters(part) for part in TITLE_SEPARATOR.split(title)]
    leaves = (box for box in body.iter("div", "td", "p", "span") if _is_leaf(box))
    whole, longest = "".join(parts), max(parts, key=len)
    for element in chain(body.iter("h1"), body.iter("h2"), leaves):
        text = _letters(text_of(element))
        is_titled = text in whole or (element.tag == "h1" and text.startswith(whole))
        if longest and longest in text and is_titled and not _links_home(element):
            return element
    return body.find(".//article//h1")


def _is_leaf(box: Element) -> bool:
    return all(child.tag in FACES and not len(child) for child in box) and bool(box.text or len(box))


def _is_imprint(block: Block) -> bool:
    """A footer that the page does not name as one."""
    return block.kind is Kind.PARAGRAPH and len(block.text) <= LONGEST_IMPRINT and bool(IMPRINT.search(block.text))


def _links_home(element: Element) -> bool:
    """Whether it links to the front page, as a site's name does."""
    return any(HOME.fullmatch(link.get("href", "#")) for link in (*element.iter("a"), *element.iterancestors("a")))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", unicodedata.normalize("NFKC", text)).casefold()
