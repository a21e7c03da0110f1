"""Takes out what a page itself marks as navigation, comments, advertising and the like."""

import re

from lxml.etree import _Element as Element

from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.elements import drop_boilerplate, text_of
from inspector.formats.readers.html.tags import BLOCKS, HEADINGS, NOTE, PREFORMATTED
from inspector.formats.readers.html.weights import MOST_LINKS_IN_PROSE, Weights

TAGS = frozenset({"nav", "footer", "aside", "button", "label"})
ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "complementary", "search", "menu", "menubar", "dialog", "alertdialog"}
)
# Whole words of a class or an ID.
NAMES = re.compile(
    r"\b(?:(?:top|main|sub|site|side|left|global)?(?:nav|menu)(?:s|bar|box|header|footer|igation|links)?"
    r"|(?:site|page)?foot(?:er)?|masthead|topbar|\w*sidebar\w*|(?:bread)?crumbs?|toc|pager|pagination|toolbar|skip"
    r"|comments?|commentlist|disqus|replies|share|sharing|sharedaddy|social|related\w*|recommend\w*|trending|popular"
    r"|ads?|advert\w*|adsense|sponsor\w*|promo\w*|outbrain|taboola|newsletter|subscribe|subscription|signup|login"
    r"|cookies?|consent|gdpr|popup|modal|byline|noprint|editsection|catlinks|printfooter|headerlink|linenos?"
    r"|gutter|respond)\b"
)
WORD_BREAK = re.compile(r"[-_\d]+|(?<=[a-z])(?=[A-Z])")
# A class that says what a post is about or what state it is in, not what the element is.
TOPIC_CLASS = re.compile(r"(?<!\S)(?:tag|category|topic|has|no|with|is)-\S+")
NOTES = re.compile("note|admonition|tip|warning|callout")
# Whatever its name, an element with this much of the page's prose is where the article is.
MOST_PROSE_IN_FURNITURE = 0.5
COMMENTS = re.compile(r"\b(?:comments?|commentlist|disqus|replies)\b")
# Bytes of prose. Comments may well outweigh an article, as long as there is one beside them.
SHORTEST_ARTICLE = 400
# With a larger share of link text, an aside points to other pages.
MOST_LINKS_IN_ASIDE = 0.3


def drop_furniture(body: Element, headline: Element | None, weights: Weights, extras: Extras) -> None:
    whole = weights[body]
    anchors = [
        *body.iter("main"),
        *body.iterfind(".//*[@itemprop='articleBody']"),
        *([] if headline is None else [headline]),
    ]
    around_article = {element for anchor in anchors for element in anchor.iterancestors()}
    waiting = list(body)
    while waiting:
        element = waiting.pop()
        weight = weights[element]
        if not weight.text or element.tag in PREFORMATTED or element.tag == "code":
            continue
        if not (element in around_article and weight.prose >= SHORTEST_ARTICLE) and _is_furniture(element, weights):
            is_minor = weight.prose <= MOST_PROSE_IN_FURNITURE * whole.prose and weight.text < whole.text
            if is_minor or (whole.prose - weight.prose >= SHORTEST_ARTICLE and _holds_comments(element)):
                drop_boilerplate(element, extras)
                continue
        if element.tag != "table" or element.find(".//th") is None:  # a column of comments is data
            waiting += element


def _is_furniture(element: Element, weights: Weights) -> bool:
    if element.tag == "aside" and NOTES.search(element.get("class", "") + element.get("role", "")):
        return False
    if (element.tag == "aside" or element.get("role") == "complementary") and _is_part_of_text(element, weights):
        return False
    if NOTE in element.attrib or (element.tag in ("footer", "aside") and element.find(f".//*[@{NOTE}]") is not None):
        return False
    if element.tag == "footer" and next(element.iterancestors("blockquote"), None) is not None:
        return False
    if element.tag == "footer" and next(element.iterancestors("article"), None) is not None:
        return bool(weights[element].link_share) or not _is_part_of_text(element, weights)  # else a correction, say
    if element.tag in TAGS or element.get("role") in ROLES:
        return not _is_in_heading(element)
    if element.tag in HEADINGS or element.tag in ("tr", "th", "tfoot", "dt", "article", "main") or not element.attrib:
        return False
    if _is_within_sentence(element):
        return False
    if NAMES.search(words_of_names(TOPIC_CLASS.sub("", element.get("class", "")))):
        return element.tag != "a" or not (weights[element].headings or _is_in_heading(element))
    return bool(NAMES.search(words_of_names(element.get("id", "")))) and not _is_named_after_heading(element, weights)


def _is_part_of_text(aside: Element, weights: Weights) -> bool:
    """Whether it is a box that the author put among the paragraphs, such as a warning."""
    names = words_of_names(f"{aside.get('class', '')} {aside.get('id', '')}").replace("sidebar", "")
    if NAMES.search(names) or weights[aside].link_share > MOST_LINKS_IN_ASIDE or weights[aside].teasers:
        return False
    is_among_paragraphs = any(each is not None and each.tag == "p" for each in (aside.getprevious(), aside.getnext()))
    return is_among_paragraphs or next(aside.iterancestors("article"), None) is not None


def _is_within_sentence(element: Element) -> bool:
    return element.tag not in BLOCKS and any(map(str.isalnum, element.tail or ""))


def _is_in_heading(element: Element) -> bool:
    return next(element.iterancestors(*HEADINGS), None) is not None


def _is_named_after_heading(element: Element, weights: Weights) -> bool:
    """A manual's section on comments or menus has an ID that says so."""
    if element.tag in ("a", "span") or "sect" in element.get("class", ""):
        return True
    heading = next(element.iter(*HEADINGS), None)
    if heading is None or weights[element].link_share > MOST_LINKS_IN_PROSE or element.find(".//form") is not None:
        return False
    relatives = element.getparent(), element.getprevious(), element.getnext()
    is_section = _is_plain_section(element) and any(map(_is_plain_section, relatives))
    slug = words_of_names(element.get("id", "")).split()
    return is_section or (len(slug) > 1 and set(slug) <= set(re.findall(r"\w+", text_of(heading).lower())))


def _is_plain_section(element: Element | None) -> bool:
    return element is not None and element.tag == "section" and not element.get("class")


def _holds_comments(element: Element) -> bool:
    names = words_of_names(f"{TOPIC_CLASS.sub('', element.get('class', ''))} {element.get('id', '')}")
    return bool(COMMENTS.search(names)) and element.find(".//h1") is None


def words_of_names(names: str) -> str:
    return WORD_BREAK.sub(" ", names).lower()
