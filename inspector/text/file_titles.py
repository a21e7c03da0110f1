"""Reads a book's ID, titles and author from its file name."""

import re
import unicodedata

from inspector.model.facts import FileName

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003134f"
HAS_CJK = re.compile(f"[{CJK}]")
CHINESE_PART = re.compile(f"[(（《]?[{CJK}](?:.*[{CJK}])?[)）》？！。]*")
MANUAL = re.compile(
    "手[册冊]|指[南引]|教程|文[档檔]|[编編]程|程序|程式|[开開][发發]|入[门門]|[实實][战戰践踐]|[详詳]解|[笔筆][记記]|系[统統]"
)
SUFFIX = re.compile(r"(\.(pdf|docx?|x?html?|txt|md|markdown))+$|\.(?=\d*[a-z])[a-z\d]{1,4}$", re.IGNORECASE)
COPY_MARK = re.compile(r"(\s*[(（]\d{1,2}[)）]|\s*-\s*(copy|副本)| copy( \d)?)+$", re.IGNORECASE)
# 名著, 原著 and 新编版 describe the book, and credit nobody.
CREDIT = re.compile(
    r"[(（\[【]([^()（）]{2,}?)[\s_]*(?:编著|編著|主编|主編|(?<![名原专專])著|(?<![新汇彙简簡])[编編])(?![版本作])[^()（）]*[)）\]】]"
)
AFTER_DASH = re.compile(r"(.+)\s[-–—]\s(.+)")
PERSON = re.compile(rf"[{CJK}·•]{{2,12}}|(?:(?:[A-ZÀ-Þ][^\W\d]*[-.'’]*|van|von|de|der|la|le)\s*){{1,5}}")
BETWEEN_PEOPLE = re.compile(r"\s*(?:[,;&、，]|\band\b)\s*")
# Words that follow a dash in a file name and are no one's name.
NOT_A_NAME = re.compile(
    r"\b(an?|the|of|for|in|on|to|edition|ed|vol|volume|part|book|chapter|draft|final|signed|scan|scanned|ocr|guide"
    r"|manual|report|notes|summary|introduction|appendix|english|chinese|revised|version|translation|overview)\b"
    r"|[版册冊卷篇稿本]$|^第|扫描|掃描|指南|手册|报告|笔记|简介",
    re.IGNORECASE,
)
EDGES = " -–—_·:：,，|/"
BRACKET_PAIRS = ("《》", "()", "（）", "[]", "【】")
# How a name shows bytes that are not UTF-8, as after unpacking a Chinese ZIP file. They make no title.
UNDECODED = re.compile(r"(?:\\x[89a-f][0-9a-f]){2}")


def parse_file_name(name: str, id_pattern: str) -> FileName:
    stem = SUFFIX.sub("", unicodedata.normalize("NFC", name)).strip()
    doc_id, rest = _split_id(stem, id_pattern)
    title, author = _split_author(" ".join(COPY_MARK.sub("", rest).replace("_", " ").split()))
    title = "" if UNDECODED.search(rest) else title.strip(EDGES)
    return FileName(name, doc_id, title, *split_languages(title), author)


def split_languages(title: str) -> tuple[str, str]:
    """The English and the Chinese title. A Latin word within a Chinese title, as in Java开发手册, stays in it."""
    if not (chinese := CHINESE_PART.search(title)):
        return title, ""
    before, after = title[: chinese.start()], title[chinese.end() :]
    if before.rstrip().count(" ") or not before[-1:].isalnum():
        # A number that touches the Chinese belongs to it, as in 21世纪.
        english = _bare(re.sub(r"\d+$", "", before))
        if _is_title(english, chinese[0]):
            return english, _bare(title[title.index(english) + len(english) :].lstrip(")）]"))
    if not after[:1].isalnum() or after.count(" "):
        english = _bare(re.sub(r"^\d+", "", after))
        if _is_title(english, chinese[0]):
            return english, _bare(title[: title.rindex(english)].rstrip("(（["))
    return "", _bare(title)


def _split_id(stem: str, id_pattern: str) -> tuple[str, str]:
    """An ID stands in brackets, before an underscore, or alone. `B2 Grammar` has none."""
    if match := re.match(r"[【\[［〔]\s*([^】\]］〕]+?)\s*[】\]］〕]|([^_]+)(?:_|$)", stem):
        candidate = unicodedata.normalize("NFKC", match[1] or match[2])
        if re.fullmatch(id_pattern, candidate):
            return candidate, stem[match.end() :]
    return "", stem


def _split_author(text: str) -> tuple[str, str]:
    if credit := CREDIT.search(text):
        author = re.sub(r"^[\[【〔][^\]】〕]{1,4}[\]】〕]", "", credit[1])  # a nationality, as in [美]
        return f"{text[: credit.start()]} {text[credit.end() :]}".strip(), author.strip()
    if (parts := AFTER_DASH.fullmatch(text)) and _is_people(parts[2], parts[1]):
        return parts[1], parts[2]
    return text, ""


def _is_people(text: str, title: str) -> bool:
    if NOT_A_NAME.search(re.sub(r"\b[A-Z]\.", "", text)) or not all(map(PERSON.fullmatch, BETWEEN_PEOPLE.split(text))):
        return False
    if HAS_CJK.search(text):  # else it is the Chinese title: names are short, or transcribed with a dot
        return all(len(name) <= 3 or "·" in name for name in BETWEEN_PEOPLE.split(text))
    return " " in text or not HAS_CJK.search(title)


def _is_title(latin: str, chinese: str) -> bool:
    """One Latin word beside a manual's Chinese title is the name of its subject."""
    words = re.findall(r"[^\W\d_]{2,}|\b[AI]\b", latin)
    return len(words) >= 2 or (len(words) == 1 and latin.istitle() and not MANUAL.search(chinese))


def _bare(text: str) -> str:
    text = text.strip(EDGES)
    is_wrapped = text[:1] + text[-1:] in BRACKET_PAIRS and text.count(text[0]) == 1
    return text[1:-1].strip() if is_wrapped else text
