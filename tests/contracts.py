"""One text in several settings, for comparisons."""

import random
import re

import pymupdf

from tests.making import prose, save

PARTIES = ["甲方", "乙方", "承运人", "保管人"]
DUTIES = ["应当妥善保管全部档案", "不得擅自转让本合同项下的权利", "应当按期交付约定的货物", "可以书面通知对方解除合同"]


def clauses(count=90, seed=0):
    pick = random.Random(seed).randrange
    return [
        f"{number}. {prose(seed + number, 2)} The non-exclusive fee is ${pick(10, 99)},{pick(100, 999)}, "
        "notwithstanding any representations."
        for number in range(1, count + 1)
    ]


def chinese_clauses(count=90, seed=0):
    pick = random.Random(seed).choice
    return [
        f"第{number}条 {pick(PARTIES)}{pick(DUTIES)}，{pick(PARTIES)}{pick(DUTIES)}。"
        f"违约的一方应当在三十日内支付违约金{pick(range(1000, 9999))}元，并且{pick(DUTIES)}。"
        for number in range(1, count + 1)
    ]


def typeset(path, paragraphs, size=11, head="", foot="Page {page} of {pages}", hyphenate=False):
    """Paragraphs run on over the pages. A Chinese line ends at any character."""
    font = "tiro" if "".join(paragraphs).isascii() else "china-s"
    document, top = pymupdf.open(), 9999
    for paragraph in paragraphs:
        for line in _lines(paragraph, font, size, hyphenate):
            if top > 760:
                page, top = document.new_page(), 90
            page.insert_text((72, top), line, fontname=font, fontsize=size)
            top += 1.35 * size
        top += 0.7 * size
    for page in document:
        page.insert_text((72, 48), head, fontname=font, fontsize=9)
        page.insert_text((270, 805), foot.format(page=page.number + 1, pages=len(document)), fontname=font, fontsize=9)
    return save(document, path)


def _lines(paragraph, font, size, hyphenate):
    line = ""
    for word in re.findall(r"[!-~]+ ?|. ?" if font == "tiro" else r". ?", paragraph):
        if pymupdf.get_text_length(line + word, font, size) > 450:
            cut = 3 if hyphenate and len(word) > 7 and word[:6].isalpha() else 0
            yield line + word[:cut] + "-" * bool(cut)
            line, word = "", word[cut:]
        line += word
    yield line
