"""Finds the title: the most prominent passage that is nothing else, weighed against what the file declares."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from inspector.layout.record.names import HAN, names_in
from inspector.layout.record.passages import FrontPage, Passage, is_same_size
from inspector.layout.record.vocabulary import (
    ADDRESS,
    COMPANY_NAME,
    DATE,
    GENRE,
    INSTITUTION_NAME,
    JOURNAL,
    ORGANISATION,
)
from inspector.model.page import UNMAPPED
from inspector.text.divisions import CHAPTER, DIVISION
from inspector.text.join_lines import is_unspaced, separator
from inspector.text.markers import CAPTION
from inspector.text.match_keys import title_key
from inspector.text.sentences import SENTENCE_BREAK, ends_sentence
from inspector.text.titles import is_leftover

NUMBERED_SECTION = re.compile(r"\d\d?(?:\.\d+)*[.、]? (?!年)|\d\d?[.、](?!\d)|[一二三四五六七八九十]+、|[IVX]+\. ")
NO_SUBTITLE = re.compile(
    r"(?:by|version|v\d|edited|prepared|presented|copyright)\b|©|版本|作者|.*[:：]$|.*[著编編]$|[(（]", re.IGNORECASE
)
NOTE_SIGN = re.compile(r" ?[∗＊†‡⋆]+(?= |$)|(?<!\b[A-Za-z])\*+(?= |$)|(?<=[^\W\d]{3})[¹①]$")
PAGE_COUNT = re.compile(r"\bpage \d+ of \d+", re.IGNORECASE)  # as in a court's stamp
PRINTING_TIME = re.compile(r"[\d/.-]{6,10}(?:,? [\d:]+(?: [AP]M)?)?")
SERIAL = re.compile(r"[A-Z]+[-/]?\d{4}[-/][-/A-Z\d]+")  # of a conference's paper, or a report
FILING = re.compile(r"\b(?:report|form|statements?|accounts)\b|[报報公]告|[说說]明[书書]", re.IGNORECASE)
ONE_WORD = re.compile("[A-Za-z]+")
WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d+")
# Characters, and lines.
LONGEST_TITLE = 300
MOST_LINES = 6
# Of the body's size: what a title needs unless it is bold or in capitals; on a later page; and beneath running text.
LEAST_PROMINENCE = 1.12
LATER_PROMINENCE = 1.4
DISPLAY_PROMINENCE = 1.8
# As 12 points are against 11: enough at the head of running text, for what is no sentence.
ONE_SIZE_UP = 1.08
# Of a page of running text: a title stands above this.
LOWEST_PLACE = 0.55
# How much larger a passage counts for when the metadata, or the file's name, says the same.
DECLARED_WEIGHT = 1.6
NAMED_WEIGHT = 1.3
# And how much smaller when it is a company's or an institution's name, or has the authors beneath it.
ORGANISATION_WEIGHT = 0.6
BYLINE_WEIGHT = 1.35
# A few large letters, such as GB or NIST, are a logo.
LONGEST_LOGO = 4
LOGO_WEIGHT = 0.25
# A file name with fewer words, or Chinese characters, may be a subject and not a title.
FEWEST_NAMED_WORDS = 4
# Of the words of one text, this share in another makes the two agree.
AGREEMENT = 0.75
# Of the title's size, and in its ems: a subtitle is no smaller and no further off.
LEAST_SUBTITLE = 0.6
SUBTITLE_GAP = 1.2


class Title(NamedTuple):
    text: str = ""
    page: FrontPage | None = None
    passages: tuple[Passage, ...] = ()


def find_title(pages: list[FrontPage], body_size: float, declared: str, file_title: str) -> Title:
    declared = " ".join(declared.split()) if is_plausible_title(declared) else ""
    found = list(_titles(pages, body_size, declared, file_title))
    if agreeing := next((title for title in found if declared and _agree(title.text, declared)), None):
        # The metadata has no line breaks or display capitals, but it may be cut short.
        is_whole = _share(_words(agreeing.passages[0].text), declared) >= AGREEMENT and not declared.endswith(
            ("...", "…")
        )
        is_fuller = len(_words(agreeing.text) - _words(declared)) > 1 and _share(_words(declared), agreeing.text) == 1
        is_within = title_key(agreeing.text) in title_key(declared)
        return agreeing._replace(text=declared) if is_within or (is_whole and not is_fuller) else agreeing
    if _is_printed(file_title, pages) and not any(_agree(title.text, file_title) for title in found[:1]):
        agreeing = next((title for title in found if _agree(title.text, file_title)), None)
        if agreeing or not found or pages[0].is_sparse:  # a cover's title is often a picture, beside a slogan
            return agreeing or Title(file_title)
    is_first = bool(found) and found[0].page is pages[0]
    return found[0] if found and (is_first or not declared) else Title(declared or _printed_by_browser(pages[0]))


def is_plausible_title(text: str) -> bool:
    """Whether metadata may be a title, and is not a file's name, an address or a number."""
    is_code = " " not in text.strip() and text.isascii() and bool(re.search(r"[\d_]", text))
    has_words = sum(map(str.isalpha, text)) > max(1, sum(map(str.isdigit, text)))
    return has_words and not (is_code or is_leftover(text) or ADDRESS.search(text) or UNMAPPED in text)


def _is_printed(file_title: str, pages: list[FrontPage]) -> bool:
    """Whether the file's name has several words, which the pages show together."""
    key = title_key(re.sub(r"[(（].*", "", file_title))
    if file_title.isascii() and " " not in file_title:  # made for a machine
        return False
    return (
        len(_words(file_title)) >= FEWEST_NAMED_WORDS
        and bool(key)
        and any(key in title_key(page.text) for page in pages)
    )


def _titles(pages: list[FrontPage], body_size: float, declared: str, file_title: str) -> Iterator[Title]:
    """The best of each page, up to the first that has running text."""
    chapters = [each for page in pages for each in page.passages if CHAPTER.match(each.text)]
    for page in pages:
        candidates = [each for each in page.passages if _may_be_title(each, page, body_size, declared)]
        if not page.is_sparse or len({title_key(each.text) for each in chapters}) > 1:
            # Only a lecture's cover names the whole after a chapter. What is smaller than one is its section.
            largest = max([each.size for each in candidates if each in chapters], default=0.0)
            opening = min([each.top for each in candidates if each in chapters], default=page.height)
            candidates = [each for each in candidates if each.top < opening or each.size > largest]
        if " " in declared and any(_agree(each.text, declared) and " " in each.text for each in candidates):
            # Beside the declared title, one large word is a logo or part of a picture.
            candidates = [
                each
                for each in candidates
                if not ONE_WORD.fullmatch(each.text) or _words(each.text) <= _words(declared)
            ]
        if candidates:
            best = max(candidates, key=lambda each: _weight(each, page, declared, file_title) - each.top / page.height)
            yield _completed(best, page, candidates)
        if not page.is_sparse or page.is_past_the_title:
            return


def _may_be_title(passage: Passage, page: FrontPage, body_size: float, declared: str) -> bool:
    text = passage.text
    if len(text) > LONGEST_TITLE or len(passage.lines) > MOST_LINES or sum(map(str.isalpha, text)) < 2:
        return False
    if UNMAPPED in text or CAPTION.match(text) or DIVISION.fullmatch(text) or PAGE_COUNT.search(text):
        return False
    if GENRE.fullmatch(title_key(text)) or ADDRESS.search(text) or DATE.fullmatch(text) or text.endswith("。"):
        return False
    if len(passage.lines) == 2 and names_in(passage.lines[0]) and DATE.fullmatch(passage.lines[1]):
        return False
    if declared and title_key(text) == title_key(declared) and not JOURNAL.search(text):
        return True
    is_code = text.isascii() and (sum(map(str.isdigit, text)) > sum(map(str.isalpha, text)) or SERIAL.fullmatch(text))
    is_plain = passage.size < LEAST_PROMINENCE * body_size and not passage.is_bold and not text.isupper()
    if is_code or (is_plain and (len(passage.lines) > 2 or ends_sentence(text))):
        return False
    if passage.size < LATER_PROMINENCE * body_size and len(text) > LONGEST_TITLE / 2 and SENTENCE_BREAK.search(text):
        return False  # a lead paragraph in bold
    if (
        NUMBERED_SECTION.match(text)
        or (DIVISION.match(text) and page.number > 1)
        or JOURNAL.search(text)
        or _is_masthead(passage, page)
    ):
        return False
    if page.number > 1 and page.is_past_the_title:
        return False
    if page.is_sparse:
        is_typed = text.isupper() and " " in text and is_same_size(passage.size, max(page.sizes))
        return is_typed or passage.size >= min(LEAST_PROMINENCE * body_size, max(page.sizes))
    if page.number > 1:  # a preface or a first chapter has headings too
        return passage.size >= LATER_PROMINENCE * body_size
    if passage.size < DISPLAY_PROMINENCE * body_size and _follows_prose(passage, page, body_size):
        return False
    is_set_off = round(2 * passage.size) / 2 >= body_size and (passage.is_bold or text.isupper())
    return (is_set_off or passage.size >= ONE_SIZE_UP * body_size) and passage.top < LOWEST_PLACE * page.height


def _follows_prose(passage: Passage, page: FrontPage, body_size: float) -> bool:
    """As a section's heading does."""
    above = (each for each in page.passages if each.top < passage.top and each.is_over(passage))
    return any(len(each.text) > LONGEST_TITLE and is_same_size(each.size, body_size) for each in above)


def _printed_by_browser(page: FrontPage) -> str:
    """A browser puts the page's title beside the time of printing, and its address at the foot."""
    is_timed = any(PRINTING_TIME.fullmatch(row.text) for row in page.rows[:1])
    has_address = any(row.text.startswith(("http", "file:")) for row in page.rows[-3:])
    return page.rows[1].text if is_timed and has_address and page.rows[1].top < page.rows[0].bottom else ""


def _is_masthead(passage: Passage, page: FrontPage) -> bool:
    """A journal's name has its home page beneath it, or comes again in small type with a volume and a year."""
    name = re.escape(passage.text)
    cited = re.compile(rf"{name}\W+(?:vol\w*\W+)?(?:\d+\W+){{2}}", re.IGNORECASE)
    below = _beneath(passage, page)
    has_home = below is not None and "journalhomepage" in title_key(below.text)
    return has_home or any(
        cited.match(row.text + " ") for row in page.rows if row.size < passage.size and row.top < passage.bottom
    )


def _weight(passage: Passage, page: FrontPage, declared: str, file_title: str) -> float:
    text, below = passage.text, _beneath(passage, page)
    weight = passage.size * (1.05 if passage.is_bold else 1)
    is_byline = len(names_in(text)) > 1 + (" and " in text)  # "Deep Nets and Shallow Trees" is none
    if COMPANY_NAME.fullmatch(text) or INSTITUTION_NAME.fullmatch(text) or is_byline:
        weight *= ORGANISATION_WEIGHT
    elif text.isascii() and len(text) <= LONGEST_LOGO:
        weight *= LOGO_WEIGHT
    elif declared and _agree(text, declared):
        weight *= DECLARED_WEIGHT
    elif len(_words(file_title)) > 1 and _agree(text, file_title):
        weight *= NAMED_WEIGHT
    if not page.is_sparse and below and below.size < passage.size and len(names_in(below.lines[0])) > 1:
        # A Chinese paper gives its title again in English, with the authors beneath that too.
        weight *= BYLINE_WEIGHT
    return weight


def _completed(best: Passage, page: FrontPage, candidates: list[Passage]) -> Title:
    """With the words that lead into it, its subtitle, and the company whose report it is."""
    before = [each for each in candidates if each.top < best.top and _beneath(each, page) is best]
    lead = [each for each in before if best.top - each.bottom < 0 or (page.is_sparse and _is_beside(each, best))][-1:]
    after = _beneath(best, page)
    parts = [best, *lead]
    text = " ".join(map(_cleaned, [*lead, best]))
    if after and _is_subtitle(after, best, best, page):
        parts.append(after)
        is_translation = bool(re.search(f"[{HAN}]", text)) != bool(re.search(f"[{HAN}]", after.text))
        runs_on = text[-1] in ":：—–-" or after.text[0] in "—–-" or after.text[0].islower() or is_unspaced(text[-1])
        text += (" " if is_translation or runs_on or after.size == best.size else ": ") + _cleaned(after)
        if (last := _beneath(after, page)) and last.size >= after.size and _is_subtitle(last, best, after, page):
            parts.append(last)
            text += " " + _cleaned(last)
    companies = [each for each in candidates if COMPANY_NAME.fullmatch(each.text) and each not in parts]
    if companies and FILING.search(text) and not COMPANY_NAME.match(text):
        text = f"{companies[0].text} {text}"
    return Title(text, page, tuple(parts))


def _is_subtitle(passage: Passage, title: Passage, above: Passage, page: FrontPage) -> bool:
    text, title = passage.text, replace(title, bottom=above.bottom)
    if passage.top - title.bottom > SUBTITLE_GAP * title.size or len(passage.lines) > 2 or ADDRESS.search(text):
        return False
    is_announced = title.text[-1] in ":：—–" or text[0] in "—–"
    is_display = page.is_sparse or passage.size >= LATER_PROMINENCE * max(page.sizes, key=page.sizes.__getitem__)
    return is_announced or (is_display and _is_beside(passage, title) and not NUMBERED_SECTION.match(text))


def _is_beside(passage: Passage, title: Passage) -> bool:
    """Whether on a cover it reads as one with the title."""
    text = passage.text
    gap = max(passage.top - title.bottom, title.top - passage.bottom)
    is_other = names_in(passage.lines[0]) or DATE.search(text) or NO_SUBTITLE.match(text) or ORGANISATION.search(text)
    is_large = passage.size == title.size or (LEAST_SUBTITLE * title.size <= passage.size and len(passage.lines) <= 2)
    return is_large and gap <= SUBTITLE_GAP * title.size and not is_other and not GENRE.fullmatch(title_key(text))


def _beneath(passage: Passage, page: FrontPage) -> Passage | None:
    lower = (each for each in page.passages if each.top > passage.top and each.is_over(passage))
    return min(lower, key=lambda each: each.top, default=None)


def _cleaned(passage: Passage) -> str:
    """Without a note's mark, and with characters that were spaced out closed up."""
    text = ""
    for before, line in pairwise(["", *passage.lines]):
        line = line.replace(" ", "") if re.fullmatch(f"(?:[{HAN}] )+[{HAN}]", line) else line
        # A Chinese line that is shorter than the next was not wrapped, but ends a part of the title.
        is_part = len(before) < len(line) and is_unspaced(before[-1:] or " ")
        text += (" " if is_part else separator(before, line) if before else "") + line
    return NOTE_SIGN.sub("", text).strip(" _")


def _words(text: str) -> set[str]:
    return {key for word in WORD.findall(text) if (key := title_key(word))}


def _share(words: set[str], text: str) -> float:
    return len(words & _words(text)) / len(words) if words else 0


def _agree(first: str, second: str) -> bool:
    """Whether one is most of the other, and more than a scrap of it."""
    fewer, more = sorted((_words(first), _words(second)), key=len)
    shorter, longer = sorted((title_key(first), title_key(second)), key=len)
    if shorter in longer and 2 * len(shorter) > len(longer):  # however it is parted into words
        return True
    return bool(fewer) and len(fewer & more) >= max(AGREEMENT * len(fewer), len(more) / 4)
