"""A web page's article. Nothing that the page links to is fetched, and no script runs."""

import re
from itertools import chain

from lxml.etree import _Element as Element

from inspector.document.model import Block, Kind
from inspector.formats.readers.contents import Contents
from inspector.formats.readers.html.article import find_article
from inspector.formats.readers.html.blocks import blocks_of
from inspector.formats.readers.html.parse import parse_visible, text_of
from inspector.model.settings import Limits

# Between a headline and the name of its site.
TITLE_SEPARATOR = re.compile(r" [-–—|·:»] |[_|｜]|(?<=[^\x00-\x7f])-")
IMPRINT = re.compile(r"(?i)^\W*(?:©|copyright\W+(?:c\W+)?\d)|all rights reserved|版[权權]所有|ICP[备证]")
# Characters. A longer paragraph may be about copyright.
LONGEST_IMPRINT = 200
HOME = re.compile(r"(?:(?:https?:)?//[^/]+)?/?(?:index\.\w+)?")


def read_html(text: str, limits: Limits) -> Contents:
    page = parse_visible(text, limits)
    title = " ".join((page.findtext(".//title") or "").split())
    author = next((meta.get("content", "") for meta in page.iter("meta") if meta.get("name") == "author"), "")
    if (body := page.find("body")) is None:
        return Contents([], title, author)
    heading = _headline(body, title)
    headline = "" if heading is None else text_of(heading)
    blocks = blocks_of(find_article(body, heading))
    while blocks[1:] and blocks[-2].kind is not Kind.HEADING and _is_imprint(blocks[-1]):
        blocks.pop()
    if headline:
        same = [block for block in blocks if _letters(block.text) == _letters(headline)]
        if not same:
            blocks.insert(0, Block(Kind.HEADING, headline, level=1))
        elif all(block.kind is Kind.PARAGRAPH for block in same):
            same[0].kind, same[0].level = Kind.HEADING, 1
    return Contents(blocks, headline or title, author.strip())


def _headline(body: Element, title: str) -> Element | None:
    """It often stands apart from the article's body, and old pages make it a plain box. The page's title repeats it."""
    parts = [_letters(part) for part in TITLE_SEPARATOR.split(title)]
    leaves = (box for box in body.iter("div", "td", "p", "span") if box.text and not len(box))
    whole, longest = "".join(parts), max(parts, key=len)
    for element in chain(body.iter("h1"), body.iter("h2"), leaves):
        text = _letters(text_of(element))
        is_titled = text in whole or (element.tag == "h1" and text.startswith(whole))
        if longest and longest in text and is_titled and not _links_home(element):
            return element
    return body.find(".//article//h1")


def _is_imprint(block: Block) -> bool:
    """A footer that the page does not name as one."""
    return block.kind is Kind.PARAGRAPH and len(block.text) <= LONGEST_IMPRINT and bool(IMPRINT.search(block.text))


def _links_home(element: Element) -> bool:
    """Then it is the name of the site."""
    return any(HOME.fullmatch(link.get("href", "#")) for link in (*element.iter("a"), *element.iterancestors("a")))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text).casefold()
