"""Scores the product on everyday documents, with its default settings.

The folder holds NAME.pdf beside NAME.facts.json, which was model-labelled from the images of pages drawn by lot.
Every key is optional:

  verdict      the verdicts that are right, as a list
  title        the archive's title holds this
  author       its author holds this; "" where the document names none, so that none may be given
  chapters     every chapter as [how its title begins, physical page]; front matter aside
  pages        a list, each with
    page         the physical page, from 1
    printed      the number printed on it; null where the document has no page numbers
    sentences    text that must come out exactly, within one block
    order        short phrases that must come in this order
    absent       running heads and the like, which must be gone from this page
    headings     all the headings on the page; [] for none. Numbering counts, levels don't
    rows         table rows, each a list of neighbouring cells
    figures      how many figures it has, each of which needs one image link

A kind's error is the share of its facts that fail, and the fact error is the mean over the kinds.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from bs4 import BeautifulSoup

from benchmarks.accuracy import product
from benchmarks.accuracy.compare import HAN, MARKDOWN, key
from benchmarks.accuracy.figures import OCR_SLACK, SHARE_SLACK, Figure, Score
from benchmarks.accuracy.product import Archived, Record

FALSE_ALARMS = {"redaction-failed", "changed-after-signing"}
BLOCKS = ["p", "li", "td", "th", "pre", "h1", "h2", "h3", "h4", "h5", "h6"]
LONGEST_TABLE = 4  # pages
TURN = "\U000f0000"
ALIKE = str.maketrans("‘’“”–—−‐‑。、", "''\"\"-----.,")
# A space matters between two words, between two ideographs and within a decimal number, and nowhere else.
TELLING_SPACE = re.compile(rf"(?<=[^\W{HAN}]) (?=[^\W{HAN}])|(?<=[{HAN}]) (?=[{HAN}])|(?<=\d\.) (?=\d)")


class Fact(NamedTuple):
    kind: str
    holds: bool
    what: str


def exact(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).translate(ALIKE).split())
    return TELLING_SPACE.sub("\0", text).replace(" ", "").replace("\0", " ")


def cell_key(text: str) -> str:
    """Letters and digits, and the signs and points that belong to numbers."""
    return "".join(re.findall(r"[^\W_]|(?<!\w)-(?=\d)|(?<=\d)\.(?=\d)", exact(text).lower()))


def by_page(markdown: str) -> dict[int, dict[str, list[Any]]]:
    """Each page's blocks, headings, table rows and images. A block across a page turn is parted at its anchor."""
    html = re.sub(r"<!-- p(\d+) -->", rf"<turn>{TURN}\1{TURN}</turn>", MARKDOWN.render(markdown))
    pages: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    page = 1
    for element in BeautifulSoup(html, "lxml").find_all([*BLOCKS, "tr", "img", "turn"]):
        if element.name == "turn":
            page = int(element.get_text().strip(TURN))
        elif element.name == "img":
            pages[page]["images"].append(element.get("src"))
        elif element.name == "tr":
            pages[page]["rows"].append([cell.get_text() for cell in element.find_all(["td", "th"])])
        else:
            own = "".join(
                child.get_text() for child in element.children if child.name not in ("ul", "ol", "p", "table")
            )
            first, *rest = own.split(TURN)
            pages[page]["blocks"].append(exact(first))
            for number, text in zip(rest[::2], rest[1::2], strict=True):
                pages[int(number)]["blocks"].append(exact(text))
            if element.name[0] == "h":
                pages[page]["headings"].append(key(first + "".join(rest[1::2])))
    return pages


def holds_run(row: list[str], wanted: list[str]) -> bool:
    row = list(filter(None, map(cell_key, row)))
    return any(row[start : start + len(wanted)] == wanted for start in range(len(row)))


def page_facts(truth: Record, pages: dict[int, dict[str, list[Any]]]) -> Iterator[Fact]:
    at, found = f"p{truth['page']}", pages[truth["page"]]
    # A table that runs over pages has no anchor inside it, and so stands on its first.
    carried = [row for page in range(truth["page"] - LONGEST_TABLE, truth["page"]) for row in pages[page]["rows"]]
    blocks = [exact(cell) for row in carried for cell in row] + found["blocks"]
    letters = key("".join(blocks))
    for sentence in truth.get("sentences", []):
        yield Fact("sentences", any(exact(sentence) in block for block in blocks), f"{at} {sentence}")
    for before, after in pairwise(truth.get("order", [])):
        yield Fact("order", 0 <= letters.find(key(before)) < letters.rfind(key(after)), f"{at} {before} < {after}")
    for text in truth.get("absent", []):
        yield Fact("absent", bool(letters) and key(text) not in key("".join(found["blocks"])), f"{at} {text}")
    if "headings" in truth:
        wanted = list(map(key, truth["headings"]))
        for title in truth["headings"]:
            yield Fact("headings", key(title) in found["headings"], f"{at} lost {title}")
        invented = [title for title in found["headings"] if not any(title in each for each in wanted)]
        yield Fact("headings", not invented, f"{at} invented {invented}")
    for row in truth.get("rows", []):
        cells = list(filter(None, map(cell_key, row)))
        yield Fact("rows", any(holds_run(each, cells) for each in carried + found["rows"]), f"{at} {row}")
    if "figures" in truth and (truth["figures"] or found["images"]):
        yield Fact(
            "figures", len(found["images"]) == truth["figures"], f"{at} {len(found['images'])}, not {truth['figures']}"
        )


def document_facts(truth: Record, report: Record, book: Archived, blocks: list[Record]) -> Iterator[Fact]:
    meta = book.meta
    if "verdict" in truth:
        alarms = FALSE_ALARMS & {finding["rule"] for finding in report.get("findings", [])}
        yield Fact(
            "verdict",
            report.get("verdict") in truth["verdict"] and not alarms,
            f"{report.get('verdict')} {alarms or ''}",
        )
    if "title" in truth:
        title = meta["title_en"] + " " + meta["title_zh"]
        words = re.findall(rf"[{HAN}]+|[^\W{HAN}]+", truth["title"])
        yield Fact("record", all(key(word) in key(title) for word in words), f"title {title!r}, not {truth['title']!r}")
    if "author" in truth:
        right = key(truth["author"]) in key(meta["author"]) if truth["author"] else not meta["author"]
        yield Fact("record", right, f"author {meta['author']!r}, not {truth['author']!r}")
    if "chapters" in truth:
        found = [
            (key(row["title"]), int(row["start_page"])) for row in book.chapters if "_ch00_" not in row["chapter_file"]
        ]
        for title, page in truth["chapters"]:
            yield Fact(
                "chapters", any(key(title) in each and at == page for each, at in found), f"lost p{page} {title}"
            )
        starts = [page for _, page in truth["chapters"]]
        invented = [(title, page) for title, page in found if page > min(starts, default=1) and page not in starts]
        for title, page in invented[: max(len(starts), 3)]:  # so that one file cannot outweigh the rest
            yield Fact("chapters", False, f"invented p{page} {title}")
    printed = {block.get("page"): block.get("printed_page") or None for block in blocks}
    for page in truth.get("pages", []):
        if "printed" in page and page["page"] in printed:
            got = printed[page["page"]]
            yield Fact(
                "printed", key(got or "") == key(page["printed"] or ""), f"p{page['page']} {got}, not {page['printed']}"
            )


def all_facts(pdfs: list[Path]) -> Iterator[tuple[Path, Fact]]:
    markdown, as_json = product.extract(pdfs), product.extract(pdfs, "json")
    reports, books = product.check(pdfs), product.archive(pdfs)
    for pdf in pdfs:
        truth = json.loads(pdf.with_suffix(".facts.json").read_text("utf-8"))
        blocks, pages = json.loads(as_json[pdf] or "{}").get("blocks", []), by_page(markdown[pdf])
        yield from ((pdf, fact) for fact in document_facts(truth, reports[pdf], books[pdf], blocks))
        yield from ((pdf, fact) for page in truth.get("pages", []) for fact in page_facts(page, pages))


def score(folder: Path) -> Score:
    facts = list(all_facts([pdf for pdf in sorted(folder.glob("*.pdf")) if pdf.with_suffix(".facts.json").exists()]))
    results = defaultdict(list)
    for _, fact in facts:
        results[fact.kind].append(fact.holds)
    kinds = [
        Figure(f"wrong-{kind}", holds.count(False), len(holds), is_error=True, slack=OCR_SLACK)
        for kind, holds in sorted(results.items())
    ]
    error = Figure("error", mean(kind.value / kind.out_of for kind in kinds), is_error=True, slack=2 * SHARE_SLACK)
    return Score(
        [error, *kinds], [f"{pdf.stem}: {fact.kind}: {fact.what}"[:240] for pdf, fact in facts if not fact.holds]
    )
