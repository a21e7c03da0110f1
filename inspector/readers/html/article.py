"""Finds the article: starts where most of the prose is, and widens for as long as that adds more of the same."""

from lxml.etree import _Element as Element

from inspector.language.wrapping import SENTENCE_END
from inspector.readers.html.furniture import drop_furniture
from inspector.readers.html.parsing import drop
from inspector.readers.html.tags import BLOCKS, BOXES, LISTS, PREFORMATTED, TEXT_BLOCKS
from inspector.readers.html.weights import Weights, weigh

CORE_SHARE = 0.5
# A neighbour that is no part of the same series must bring this much prose, beside what is already taken.
LEAST_GAIN = 0.2
MOST_LINKS_IN_NEIGHBOUR = 0.25
MOST_LINKS_IN_BOX = 0.5
MOST_GAIN_FOR_HEADLINE = 0.25
# A page laid out as a table names none of its parts, so a cell beside the text goes only if it is plainly a menu.
MOST_LINKS_IN_CELL = 2 / 3
# Bytes. A page with less prose has no article to single out, and is kept whole.
LEAST_PROSE = 120


def find_article(body: Element, headline: Element | None) -> Element:
    drop_furniture(body, weigh(body))
    weights = weigh(body)
    article = body
    if weights[body].prose >= LEAST_PROSE:
        article = _with_headline(_widen(_core(body, weights), body, weights), headline, weights)
    if weights[article].text > weights[article].links:
        _drop_link_boxes(article, weights)
    return article


def _core(body: Element, weights: Weights) -> Element:
    """The innermost box with over half of the prose, and more to it than one paragraph."""
    core = element = body
    while len(element):
        element = max(element, key=lambda child: weights[child].prose)
        if weights[element].prose <= CORE_SHARE * weights[body].prose:
            break
        if element.tag in BOXES and any(child.tag in BLOCKS or child.tag == "br" for child in element):
            core = element
    return core


def _widen(core: Element, body: Element, weights: Weights) -> Element:
    article = branch = core
    strays: list[Element] = []
    while branch is not body and not _is_declared_whole(branch) and (parent := branch.getparent()) is not None:
        neighbours = [child for child in parent if child is not branch and weights[child].text]
        own_prose = weights[parent].prose - sum(weights[child].prose for child in parent)
        kin = [other for other in neighbours if _belongs(other, branch, weights[article].prose, weights)]
        strays += [other for other in neighbours if other not in kin and _is_stray(other, weights)]
        if own_prose or any(other.tag != "h1" for other in kin):
            article = parent
            for stray in strays:
                drop(stray)
            strays = []
        branch = parent
    return article


def _with_headline(article: Element, headline: Element | None, weights: Weights) -> Element:
    """A small step up to the headline brings in what stands beside it: the lead, the source and the date."""
    around = set() if headline is None else set(headline.iterancestors())
    common = next((element for element in (article, *article.iterancestors()) if element in around), article)
    is_near = common.tag != "body" and weights[common].text <= (1 + MOST_GAIN_FOR_HEADLINE) * weights[article].text
    return common if is_near else article


def _is_declared_whole(element: Element) -> bool:
    if element.tag == "main" or element.get("role") == "main" or element.get("itemprop") == "articleBody":
        return True
    return element.tag == "article" and next(element.iterancestors("article"), None) is None and not _twins(element)


def _twins(element: Element) -> bool:
    return any(
        other.tag == element.tag and other.get("class") == element.get("class")
        for preceding in (True, False)
        for other in element.itersiblings(preceding=preceding)
    )


def _belongs(other: Element, branch: Element, taken: int, weights: Weights) -> bool:
    weight = weights[other]
    if other.tag == branch.tag and other.get("class") and other.get("class") == branch.get("class"):
        return weight.link_share <= MOST_LINKS_IN_BOX and bool(weight.prose or weight.headings)
    if other.tag == "td":
        return weight.link_share <= MOST_LINKS_IN_CELL and weight.text >= LEAST_GAIN * taken
    if weight.link_share > MOST_LINKS_IN_NEIGHBOUR:
        return False
    if other.tag in TEXT_BLOCKS and not (other.tag == "table" and other.find(".//a[@href]") is not None):
        return True
    is_section = weight.headings and weight.prose and (other.tag == "section" or other.find("p") is not None)
    return bool(is_section) or weight.prose >= LEAST_GAIN * taken


def _is_stray(other: Element, weights: Weights) -> bool:
    weight = weights[other]
    return other.tag in BOXES and weight.link_share > MOST_LINKS_IN_NEIGHBOUR and not weight.prose


def _drop_link_boxes(article: Element, weights: Weights) -> None:
    """A list of links within the text is the author's. In a box of its own it is the site's."""
    waiting = list(article)
    while waiting:
        element = waiting.pop()
        weight = weights[element]
        if element.tag in PREFORMATTED or not weight.links:
            continue
        is_box = element.tag in BOXES and element.tag not in ("td", "th")
        is_menu = element.tag in LISTS and article.tag == "body" and weight.links == weight.text
        if (is_box or is_menu) and weight.link_share > MOST_LINKS_IN_BOX and not _is_authors(element, weights):
            drop(element)
        elif element.tag != "table" or element.find(".//th") is None:
            waiting += element


def _is_authors(box: Element, weights: Weights) -> bool:
    """Manuals wrap every list and note in a box. Theirs hold paragraphs, or links within sentences."""
    if weights[box].prose or (len(box) == 1 and box.find("*/li/p") is not None):
        return True
    return any(SENTENCE_END.search((link.tail or "").rstrip()) for link in box.iterfind(".//p//a"))
