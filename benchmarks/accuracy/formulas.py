"""Scores formulas against their LaTeX source, as the mean share per document for each of two sorts.

Beside each NAME.pdf is its truth: NAME.json from pdf-parse-bench (generated pages), or NAME.md (a real document's
source). A formula is right when a `$…$` or `$$…$$` span of the Markdown, not much longer than it, holds the same
symbols in the same structure. Spacing, grouping, font style and the spelling of commands don't count, and formulas of
under three symbols are left out.
"""

import html
import json
import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from statistics import mean
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from benchmarks.accuracy.figures import SHARE_SLACK, Convert, Figure, Score

DOLLARS = re.compile(r"\$\$(.+?)\$\$|(?<!\\)\$([^$\n]+?)\$", re.S)
BRACKETS = re.compile(r"\\\[(.+?)\\\]|\\\((.+?)\\\)", re.S)
DRESS = re.compile(
    r"\\(tag\*?|label)\{.*?\}|\\(nonumber|(no)?limits|(display|text|script)style|[bB]igg?[lrm]?)(?![a-zA-Z])"
)
ALIKE = str.maketrans("−∣∥∗⋅⟨⟩′―‾", "-|‖*·<>'¯¯")
SCRIPTS = {"msub": "_", "munder": "_", "msup": "^", "mover": "^", "msubsup": "_^", "munderover": "_^"}


def structure(element: Element) -> str:
    parts = [structure(child) for child in element]
    if element.tag in ("mspace", "mphantom"):
        return ""
    if marks := SCRIPTS.get(element.tag):
        return parts[0] + "".join(f"⟦{mark}{part}⟧" for mark, part in zip(marks, parts[1:], strict=False))
    if element.tag in ("mfrac", "mroot", "msqrt"):
        return f"⟦{element.tag[1]}{('' if element.tag == 'msqrt' else '¦').join(parts)}⟧"
    text = unicodedata.normalize("NFKC", html.unescape(element.text or "").translate(ALIKE))
    return re.sub(r"[\s&\u2061-\u2064\u200b]", "", text).replace("⋯", "...") + "".join(parts)


def canonical(latex: str) -> str:
    """Empty for what cannot be parsed."""
    try:
        form = structure(convert_to_element(DRESS.sub("", latex).replace("{aligned}", "{matrix}")))
    except Exception:
        return ""
    return "" if "\\" in form else form.replace("⟦^'⟧", "'").rstrip(".,;")


def spans(text: str, pattern: re.Pattern[str]) -> list[str]:
    return [display or inline for display, inline in pattern.findall(text)]


def truth_of(pdf: Path) -> tuple[str, list[str]]:
    if (blocks := pdf.with_suffix(".json")).exists():
        return "generated", [
            b["data"].strip().strip("$") for b in json.loads(blocks.read_text("utf-8")) if "formula" in b["type"]
        ]
    source = pdf.with_suffix(".md").read_text("utf-8")
    return "real", max(spans(source, BRACKETS), spans(source, DOLLARS), key=len)


def score(folder: Path, convert: Convert) -> Score:
    shares, misses = defaultdict(list), []
    for pdf, markdown in convert(sorted(folder.glob("*.pdf"))).items():
        sort, formulas = truth_of(pdf)
        wanted = {form: latex for latex in formulas if len(form := canonical(latex)) >= 3}
        found = set(map(canonical, spans(markdown, DOLLARS)))
        missed = [
            form for form in wanted if not any(form in each and len(each) <= 1.5 * len(form) + 6 for each in found)
        ]
        if len(wanted) >= 10:
            shares[sort].append(1 - len(missed) / len(wanted))
        misses += [f"{pdf.stem}: {' '.join(wanted[form].split())[:160]}" for form in missed[:3]]
    return Score([Figure(sort, mean(values), slack=SHARE_SLACK) for sort, values in shares.items()], misses)
