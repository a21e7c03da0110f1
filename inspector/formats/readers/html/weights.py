"""How much of each element's text is prose, and how much is links."""

from dataclasses import dataclass

from lxml import etree
from lxml.etree import _Element as Element

from inspector.formats.readers.html.tags import BLOCKS, HEADINGS, PREFORMATTED

# Bytes, which make a Chinese character worth a short English word. Labels, dates and menu entries are shorter.
SHORTEST_PROSE = 60
# A paragraph that is more link than this is a pointer to somewhere else.
MOST_LINKS_IN_PROSE = 0.5
# A linked title and a summary of another page.
SHORTEST_TITLE = 20
LONGEST_TEASER = 450


@dataclass(slots=True)
class Weight:
    text: int = 0
    links: int = 0
    prose: int = 0
    headings: int = 0
    teasers: int = 0

    @property
    def link_share(self) -> float:
        return self.links / self.text if self.text else 0.0


Weights = dict[Element, Weight]


def weigh(root: Element) -> Weights:
    weights: Weights = {}
    runs = [Weight()]  # for each open block, the text that is its own
    open_links = open_headings = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        step = 1 if event == "start" else -1
        tag = element.tag
        open_links += step * (tag == "a" and "href" in element.attrib)
        open_headings += step * (tag in HEADINGS)
        if event == "start":
            weights[element] = Weight(headings=tag in HEADINGS)
            if tag in BLOCKS:
                runs.append(Weight())
            holder, text = element, element.text
        else:
            if tag in BLOCKS:
                weights[element].prose += _prose(runs.pop(), tag)
            if element is root:
                break
            if _is_teaser(element, weights):
                weights[element].prose, weights[element].teasers = 0, 1
            holder, text = element.getparent(), element.tail
            _add(weights[holder], weights[element])
        if text and (size := len(" ".join(text.split()).encode(errors="replace"))):
            # A manual's headings link to themselves, or back to its contents.
            is_link = open_links and not (open_headings and _links_within_page(holder))
            for weight in weights[holder], runs[-1]:
                weight.text += size
                weight.links += size if is_link else 0
    return weights


def _is_teaser(element: Element, weights: Weights) -> bool:
    if element.tag not in ("div", "li", "article") or not 0 < weights[element].prose <= LONGEST_TEASER:
        return False
    title = next((child for child in element if weights[child].text), None)
    if title is None or (element.text or "").strip():
        return False
    return SHORTEST_TITLE <= weights[title].text == weights[title].links and not _links_within_page(
        next(title.iter("a"), title)
    )


def _links_within_page(element: Element) -> bool:
    link = element if element.tag == "a" else next(element.iterancestors("a"), element)
    return "#" in link.get("href", "")


def _prose(run: Weight, tag: str) -> int:
    if tag in PREFORMATTED:
        return run.text
    is_prose = run.text >= SHORTEST_PROSE and run.link_share <= MOST_LINKS_IN_PROSE and tag not in HEADINGS
    return run.text - run.links if is_prose else 0


def _add(total: Weight, part: Weight) -> None:
    total.text += part.text
    total.links += part.links
    total.prose += part.prose
    total.headings += part.headings
    total.teasers += part.teasers
