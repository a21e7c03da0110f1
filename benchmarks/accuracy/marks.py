"""Scores the inline marks of the books that have an HTML edition.

  links     the share of the PDF's own http, https and mailto addresses that come out as links
  code      the share of the edition's inline code that comes out as code, within a sentence or as a listing
  emphasis  the same for its bold and italics, which may come out as either, or as a heading

Only what the PDF's text layer also holds counts as truth. Each figure is over all the books together. Much
of the Chinese editions' emphasis is not set apart in their PDFs at all, and counts as lost.
"""

from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pymupdf
from bs4 import BeautifulSoup

from benchmarks.accuracy.books import read_html
from benchmarks.accuracy.compare import key, parse_markdown
from benchmarks.accuracy.figures import SHARE_SLACK, Convert, Figure, Score

TRUTH = {"code": "code, tt, samp, kbd", "emphasis": "em, i, strong, b"}
FOUND = {"code": "code", "emphasis": "em, strong, h1, h2, h3, h4, h5, h6, th"}
# Letters before a mark that tell one use of a word from another.
CONTEXT = 6


def inline(pages: list[BeautifulSoup], kind: str, text: str) -> Counter[str]:
    found = Counter[str]()
    for element in (element for page in pages for element in page.select(TRUTH[kind])):
        words, before = key(element.get_text()), key(str(element.find_previous(string=True) or ""))[-CONTEXT:]
        is_within = element.find_parent(["pre", "h1", "h2", "h3", "h4", "h5", "h6", *TRUTH[kind].split(", ")])
        if words and not is_within and before + words in text:
            found[words] += 1
    return found


def score(folder: Path, convert: Convert) -> Score:
    books = [pdf for pdf in sorted(folder.glob("*.pdf")) if pdf.with_suffix(".html").is_dir()]
    totals, losses, misses = Counter[str](), Counter[str](), []
    for pdf, markdown in convert(books).items():
        output, edition = parse_markdown(markdown), read_html(pdf.with_suffix(".html"))
        with pymupdf.open(pdf) as document:
            text = "".join([key(page.get_text()) for page in document])
            addresses = {unquote(link.get("uri", "")) for page in document for link in page.get_links()}
        wanted = {"links": Counter(each for each in addresses if each.startswith(("http", "mailto:")))}
        kept = {"links": Counter(unquote(link["href"]) for link in output.select("a[href]"))}
        for kind, selector in FOUND.items():
            marked = "|".join([key(element.get_text()) for element in output.select(selector)])
            wanted[kind] = inline(edition, kind, text)
            kept[kind] = Counter({words: marked.count(words) for words in wanted[kind]})
        for kind, truth in wanted.items():
            totals[kind] += truth.total()
            losses[kind] += (truth - kept[kind]).total()
            if lost := truth - kept[kind]:
                misses.append(f"{pdf.stem} {kind}: lost {lost.total()} of {truth.total()}: {list(lost)[:8]}")
    return Score([Figure(kind, 1 - losses[kind] / totals[kind], slack=SHARE_SLACK) for kind in +totals], misses)
