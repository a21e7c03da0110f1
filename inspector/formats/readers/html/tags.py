"""What HTML's elements mean for text."""

from lxml.etree import _Element as Element

HEADINGS = {f"h{level}": level for level in range(1, 7)}
LISTS = frozenset({"ul", "ol", "menu", "dir"})
PREFORMATTED = frozenset({"pre", "xmp", "listing", "plaintext"})
# What a text is written in, as against the boxes that a page is laid out with.
TEXT_BLOCKS = frozenset({"p", "blockquote", "dl", "table", "figure", *HEADINGS, *LISTS, *PREFORMATTED})
BOXES = frozenset(
    {"body", "div", "section", "article", "main", "header", "footer", "nav", "aside", "center", "form", "td", "th"}
)
BLOCKS = (
    TEXT_BLOCKS
    | BOXES
    | {"li", "dt", "dd", "tr", "thead", "tbody", "tfoot", "caption", "figcaption", "hr", "address"}
    | {"details", "summary", "fieldset", "legend", "hgroup"}
)


def declares_article(element: Element) -> bool:
    """Manuals use <article> for their parts too, so it counts only with its headline."""
    if element.tag == "main" or element.get("role") == "main" or element.get("itemprop") == "articleBody":
        return True
    return element.tag == "article" and element.find(".//h1") is not None
