"""Scores converted books against their HTML editions.

The folder holds NAME.pdf beside a folder NAME.html, built from the same source.
Five figures per book, each from 0 to 1 (best); a book's error is one minus their mean.

  paragraphs  long paragraphs that come out as one block, with the right words and no space inside Chinese
  headings    F1 of heading titles, numbering aside
  code        code listings that come out fenced, line for line
  tables      F1 of neighbouring cells
  furniture   share of running heads and feet that are gone

Only what the PDF's text layer also holds counts as truth.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import mean

import pymupdf
from bs4 import BeautifulSoup, Tag

from benchmarks.accuracy.compare import HAN, f1, html_cells, key, neighbours, parse_markdown
from benchmarks.accuracy.figures import SHARE_SLACK, Convert, Figure, Score

HEADING = re.compile("^h[1-6]$")
NUMBERING = re.compile(
    r"^\W*(第\s*\d+\s*[章节節]|(Chapter|Kapitel)\s*\d+|(附录|附錄|付録|Appendix|Anhang)\s*[A-Z]|[A-Z]?[\d.]+)"
)
NOT_CONTENT = (
    "div.toc, div.navheader, div.navfooter, div.header, div.contents, div.shortcontents, ul.section-toc, "
    "div.list-of-tables, div.list-of-figures, div.footnotes, div.footnote, div.sphinxsidebar, div.related, "
    "div.footer, a.headerlink, a.copiable-anchor, table.nav, nav, script, style"
)
ADMONITION = re.compile("^(提示|注意|警告|小心|重要|ヒント|注記|note|tip|warning|caution|important)")
MIN_PARAGRAPH_BYTES = 120
MIN_SAMPLE = 10
MARGIN = 0.12


def read_html(folder: Path) -> list[BeautifulSoup]:
    pages = []
    for path in sorted(folder.rglob("*.html")):
        page = BeautifulSoup(re.sub(rb"<a ([^>]*)/>", rb"<a \1></a>", path.read_bytes()), "lxml")
        for element in page.select(NOT_CONTENT):
            element.decompose()
        pages.append(page)
    return pages


def letters(text: str) -> str:
    return "".join(c for c in key(text) if not c.isdigit())


def read_pdf(path: Path) -> tuple[str, Counter[str]]:
    """The text layer as one key, and the lines that repeat at one height in the margins."""
    body, margins = [], defaultdict(list)
    with pymupdf.open(path) as document:
        for page in document:
            body.append(key(page.get_text()))
            for block in page.get_text("dict", flags=0)["blocks"]:
                for line in block["lines"]:
                    text = "".join(span["text"] for span in line["spans"])
                    if (
                        not MARGIN < line["bbox"][1] / page.rect.height < 1 - MARGIN
                        and len(letters(text).encode()) >= 12
                    ):
                        margins[letters(text), round(line["bbox"][1])].append(page.number)
    furniture: Counter[str] = Counter()
    for (text, _), pages in margins.items():
        if sum(b - a <= 2 for a, b in pairwise(pages)) >= 4:
            furniture[text] += len(pages)
    return "".join(body), furniture


def printed(text: str, pdf_text: str) -> bool:
    """Whether the PDF holds the text whole, or in two pieces around a page break."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if text[:middle] in pdf_text else (low, middle - 1)
    return low > 0 and text[low:] in pdf_text


def words(text: str) -> list[str]:
    return re.findall("[a-zà-ÿ]+", unicodedata.normalize("NFKC", text).lower())


def han_gaps(text: str) -> int:
    return len(re.findall(rf"(?<=[{HAN}])\s+(?=[{HAN}])", text))


def own_text(element: Tag) -> str:
    return "".join(child.get_text() for child in element.children if child.name not in ("ul", "ol", "pre"))


def missed_paragraphs(truth: list[str], found: BeautifulSoup) -> list[str]:
    blocks = {}
    for element in found.find_all(["p", "li", "dd"]):
        text = own_text(element)
        blocks[key(text)] = blocks[ADMONITION.sub("", key(text))] = text

    def right(text: str) -> bool:
        got, wanted = blocks.get(key(text)), words(text)
        if got is None or han_gaps(got) > han_gaps(text):
            return False
        return not wanted or words(got)[-len(wanted) :] == wanted

    return [text for text in truth if not right(text)]


def titles(pages: list[BeautifulSoup]) -> Counter[str]:
    keys = (key(NUMBERING.sub("", h.get_text().strip())) for page in pages for h in page.find_all(HEADING))
    return Counter(filter(None, keys))


def listing(element: Tag) -> str:
    return "|" + "|".join(filter(None, map(key, element.get_text().splitlines()))) + "|"


def is_data_table(table: Tag) -> bool:
    return not table.find("table") and not table.select("img[alt^='['], pre") and len(table.find_all("tr")) > 1


def score_book(pdf: Path, markdown: str) -> tuple[dict[str, float], list[str]]:
    """The book's figures, and examples of its misses."""
    pages, found = read_html(pdf.with_suffix(".html")), parse_markdown(markdown)
    pdf_text, furniture = read_pdf(pdf)
    tables = [t for page in pages for t in page.find_all("table") if is_data_table(t)]
    in_tables = {id(p) for table in tables for p in table.find_all("p")}
    paragraphs = [
        text
        for page in pages
        for p in page.find_all("p")
        if id(p) not in in_tables
        and len(key(text := p.get_text()).encode()) >= MIN_PARAGRAPH_BYTES
        and printed(key(text), pdf_text)
    ]
    headings = Counter({title: n for title, n in titles(pages).items() if title in pdf_text})
    listings = [
        text for page in pages for pre in page.find_all("pre") if key(text := listing(pre)) and key(text) in pdf_text
    ]
    fenced = "|".join(map(listing, found.find_all("pre")))

    misses = {
        "paragraphs": missed_paragraphs(paragraphs, found),
        "code": [text for text in listings if text not in fenced],
        "headings lost": list(headings - titles([found])),
        "headings invented": list(titles([found]) - headings),
    }
    figures = {"paragraphs": 1 - len(misses["paragraphs"]) / len(paragraphs), "headings": f1(headings, titles([found]))}
    if len(listings) >= MIN_SAMPLE:
        figures["code"] = 1 - len(misses["code"]) / len(listings)
    if len(tables) >= MIN_SAMPLE:
        figures["tables"] = f1(
            neighbours(map(html_cells, tables)), neighbours(map(html_cells, found.find_all("table")))
        )
    if furniture.total() >= MIN_SAMPLE:
        kept, everything = letters(found.get_text()), letters(pdf_text)
        left = sum(min(n, max(0, kept.count(text) - (everything.count(text) - n))) for text, n in furniture.items())
        figures["furniture"] = 1 - left / furniture.total()
    examples = [
        f"{pdf.stem}: {kind}: {' '.join(example.split())[:160]}"
        for kind, missed in misses.items()
        for example in missed[:: len(missed) // 8 + 1]
    ]
    return figures, examples


def score(folder: Path, convert: Convert) -> Score:
    books = [pdf for pdf in sorted(folder.glob("*.pdf")) if pdf.with_suffix(".html").is_dir()]
    errors, misses = [], []
    for pdf, markdown in convert(books).items():
        figures, examples = score_book(pdf, markdown)
        errors.append(1 - mean(figures.values()))
        misses += [*examples, f"{pdf.stem}: " + "  ".join(f"{kind} {value:.3f}" for kind, value in figures.items())]
    return Score([Figure("error", mean(errors), is_error=True, slack=SHARE_SLACK)] if books else [], misses)
