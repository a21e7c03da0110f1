"""What HTML's elements mean for text."""

from lxml.etree import _Element as Element

from inspector.document.model import MarkKind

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
MARKS = {
    **dict.fromkeys(("b", "strong"), MarkKind.STRONG),
    **dict.fromkeys(("i", "em"), MarkKind.EMPHASIS),
    **dict.fromkeys(("s", "strike", "del"), MarkKind.STRUCK_OUT),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), MarkKind.CODE),
    "sup": MarkKind.SUPERSCRIPT,
    "sub": MarkKind.SUBSCRIPT,
}

# What the passes over a page write on its elements for the later ones.
LOOKS = "inspector-looks"  # the tags that its style stands for
LIST_STYLE = "inspector-list-style"
LATEX = "inspector-latex"
NOTE = "inspector-note"
NOTE_LABEL = "inspector-note-label"
NOTE_REFERENCE = "inspector-note-reference"
PLACE = "inspector-place"  # the names by which a book's contents or page list know the element
ASSET = "inspector-asset"  # of an image that a book holds as a file of its own
OUR_ATTRIBUTES = (LOOKS, LIST_STYLE, LATEX, NOTE, NOTE_LABEL, NOTE_REFERENCE, PLACE, ASSET)
TEX_SOURCE = "inspector-tex"  # an element that holds a formula as it was typed


def declares_article(element: Element) -> bool:
    """Manuals use <article> for their parts too, so it counts only with its headline."""
    if element.tag == "main" or element.get("role") == "main" or element.get("itemprop") == "articleBody":
        return True
    return element.tag == "article" and element.find(".//h1") is not None
