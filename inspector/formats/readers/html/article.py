"""Finds the article: starts where most of the prose is, and widens for as long as that adds more of the same."""

from lxml.etree import _Element as Element

from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.boilerplate import drop_furniture
from inspector.formats.readers.html.elements import drop_boilerplate
from inspector.formats.readers.html.tags import (
    BLOCKS,
    BOXES,
    LISTS,
    NOTE,
    NOTE_REFERENCE,
    PREFORMATTED,
    TEXT_BLOCKS,
    declares_article,
)
from inspector.formats.readers.html.weights import Weight, Weights, weigh
from inspector.text.sentences import ends_statement

# Bytes. A page with less prose has no article to single out, and is kept whole.
LEAST_PROSE = 120
# Of the page's prose. Summaries of other articles may well outweigh a short one.
CORE_SHARE = 1 / 3
# A neighbour that is no part of the same series must bring this much prose, beside what is already taken.
LEAST_GAIN = 0.2
# Shares of link text. An encyclopedia's prose stays under the first, and a menu with labels is over the second.
MOST_LINKS_IN_NEIGHBOUR = 0.25
MOST_LINKS_IN_BOX = 0.5
# A lead, a source and a date add no more than this to an article.
MOST_GAIN_FOR_HEADLINE = 0.25

Look = tuple[str, str | None]


def find_article(body: Element, headline: Element | None, extras: Extras) -> Element:
    drop_furniture(body, headline, weigh(body), extras)
    weights = weigh(body)
    article = body
    if weights[body].prose >= LEAST_PROSE:
        article = _with_headline(_widen(_core(body, weights), body, weights, extras), headline, weights)
    if weights[article].text > weights[article].links:
        _drop_link_boxes(article, weights, extras)
    return article


def _core(body: Element, weights: Weights) -> Element:
    """The innermost box with a large share of the prose, and more to it than one paragraph."""
    core = element = body
    while len(element):
        element = max(element, key=lambda child: weights[child].prose)
        if weights[element].prose <= CORE_SHARE * weights[body].prose:
            break
        if element.tag in BOXES and any(child.tag in BLOCKS or child.tag == "br" for child in element):
            core = element
    return core


def _widen(core: Element, body: Element, weights: Weights, extras: Extras) -> Element:
    article = branch = core
    passed: list[Element] = []  # the site's own boxes between the article and the branch
    while branch is not body and (parent := branch.getparent()) is not None:
        neighbours = [child for child in parent if child is not branch and weights[child].text]
        if declares_article(branch) and _look(branch) not in map(_look, neighbours):
            break
        taken = weights[article].prose
        kin = {other for other in neighbours if _continues(other, branch, taken, weights)}
        # Beyond the site's own links, a loose paragraph is more likely a copyright line than more of the article.
        has_loose_text = not passed and _has_loose_text(parent, neighbours, weights)
        staying = kin | _sections(neighbours, weights)
        passed += [other for other in neighbours if other not in staying and _is_stray(other, taken, weights)]
        if kin or has_loose_text:
            article = parent
            while passed:
                drop_boilerplate(passed.pop(), extras)
        branch = parent
    return article


def _continues(other: Element, branch: Element, taken: int, weights: Weights) -> bool:
    weight = weights[other]
    if other.find(f".//*[@{NOTE}]") is not None and branch.find(f".//*[@{NOTE_REFERENCE}]") is not None:
        return True
    if other.tag == "td":  # a column of short lines, such as ingredients beside a recipe
        return weight.link_share <= MOST_LINKS_IN_BOX and weight.text >= LEAST_GAIN * taken
    if _look(other) == _look(branch):
        if weight.headings and (other.tag == "section" or other.get("class") or other.find("p") is not None):
            return True
        if weight.prose and other.get("class"):
            return True
    return weight.link_share <= MOST_LINKS_IN_NEIGHBOUR and weight.prose >= LEAST_GAIN * taken


def _has_loose_text(parent: Element, neighbours: list[Element], weights: Weights) -> bool:
    if weights[parent].prose > sum(weights[child].prose for child in parent):
        return True
    return any(_is_text(other, weights[other]) for other in neighbours)


def _is_text(element: Element, weight: Weight) -> bool:
    """A paragraph, a list or the like, or a section with its heading."""
    if weight.link_share > MOST_LINKS_IN_NEIGHBOUR or element.tag == "h1" or (element.tag == "table" and weight.links):
        return False
    return element.tag in TEXT_BLOCKS or bool(weight.headings and weight.prose and element.find(".//p") is not None)


def _is_stray(other: Element, taken: int, weights: Weights) -> bool:
    weight = weights[other]
    is_linked = weight.link_share > MOST_LINKS_IN_NEIGHBOUR or weight.teasers > 1
    return other.tag in BOXES and is_linked and weight.prose < LEAST_GAIN * taken and not _cites(other)


def _with_headline(article: Element, headline: Element | None, weights: Weights) -> Element:
    """A small step up to the headline brings in what stands beside it."""
    around = set() if headline is None else set(headline.iterancestors())
    common = next((element for element in (article, *article.iterancestors()) if element in around), article)
    is_near = common.tag != "body" and weights[common].text <= (1 + MOST_GAIN_FOR_HEADLINE) * weights[article].text
    return common if is_near else article


def _drop_link_boxes(article: Element, weights: Weights, extras: Extras) -> None:
    """Drops links that have a box of their own. A list of links within the text is the author's, and stays."""
    waiting = [article]
    while waiting:
        children = list(waiting.pop())
        sections = _sections(children, weights)
        for child in children:
            weight = weights[child]
            if child.tag in PREFORMATTED or not weight.links:
                continue
            is_box = child.tag in BOXES and child.tag not in ("td", "th") and child not in sections
            is_menu = child.tag in LISTS and article.tag == "body" and weight.links == weight.text
            is_linked = weight.link_share > MOST_LINKS_IN_BOX and not weight.prose
            if (is_box or is_menu) and is_linked and not _cites(child):
                drop_boilerplate(child, extras)
            elif child.tag != "table" or child.find(".//th") is None:
                waiting.append(child)


def _sections(siblings: list[Element], weights: Weights) -> set[Element]:
    """The siblings that are sections: headed, and styled like one that has prose. `See also` may be all links."""
    headed = [sibling for sibling in siblings if weights[sibling].headings]
    looks = {_look(sibling) for sibling in headed if weights[sibling].prose} - {("div", None)}
    return {sibling for sibling in headed if _look(sibling) in looks}


def _cites(box: Element) -> bool:
    """Whether its links are in paragraphs or sentences, as in the boxes that manuals put around lists and notes."""
    if box.find(f".//*[@{NOTE}]") is not None:
        return True
    if len(box) == 1 and box.find("*/li/p") is not None and box.find("*/li/a") is None:
        return True
    return any(ends_statement(link.tail or "") for link in box.iterfind(".//p//a"))


def _look(element: Element) -> Look:
    return element.tag, element.get("class")
