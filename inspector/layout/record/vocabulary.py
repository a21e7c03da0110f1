"""The words by which the things on a first page are known."""

import re

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
YEAR = r"(?<![\d.])(?:1[5-9]|20)\d\d(?!\d)"
DATE = re.compile(
    rf"(?:(?:\d\d?(?:st|nd|rd|th)? )?{MONTH},? (?:\d\d?(?:st|nd|rd|th)?,? )?{YEAR}"
    rf"|{YEAR} ?[-/.年] ?\d\d? ?(?:[-/.月] ?(?:\d\d? ?日?)?)?"
    r"|[二一][〇○零O九][〇○零O一二三四五六七八九]{2} ?年.{0,8})",
    re.IGNORECASE,
)
ADDRESS = re.compile(
    r"https?:|www\.|\w@[\w-]+\.|\w\.(?:com|org|net|gov|edu|cn)\b|\b10\.\d{4,}/|\barxiv:", re.IGNORECASE
)
_COMPANY = r"\b(?:inc|ltd|llc|plc|corp|corporation|company|limited|gmbh|s\.a|n\.v)\b\.?|公司|集[团團]|[银銀]行"
_INSTITUTION = (
    r"\b(?:universi\w+|institut\w*|college|school|academy|department|dept|faculty|laborator\w+|labs?|cent(?:er|re)|court"
    r"|commission|committee|council|ministry|agency|administration|office|bureau|association|society|foundation"
    r"|hospital|press|team|group|division)\b|大[学學]|[学學]院|研究[所院室]|[实實][验驗]室|中心|委[员員][会會]|[学协協學][会會]|法院"
    r"|[总總管理]局|出版社|[团團][队隊]"
)
ORGANISATION = re.compile(f"{_COMPANY}|{_INSTITUTION}", re.IGNORECASE)
# What follows a name: where the person works, or as what.
AFFILIATION = re.compile(
    rf"{ORGANISATION.pattern}|科技|[师師员員监監理家长長]$(?<=....)"
    r"|\b(?:research\w*|sciences?|scientist|engineer\w*|technolog\w+"
    r"|director|manager|professor|analyst|officer|chief)\b",
    re.IGNORECASE,
)
COMPANY_NAME = re.compile(rf".{{2,60}}(?:{_COMPANY})", re.IGNORECASE)
# Ends in its kind, or is its kind with a place or a subject: Supreme Court of the United States.
INSTITUTION_NAME = re.compile(
    rf"(?:the )?(?:\S+ ){{0,5}}(?:{_INSTITUTION})(?: (?:of|for) (?:[\w&,]+ ?){{1,6}})?"
    rf"|\w{{2,14}}(?:{_INSTITUTION})|united states",
    re.IGNORECASE,
)
JOURNAL = re.compile(
    r"^(?:the )?(?:\w+ ){0,3}(?:journal|transactions|proceedings|annals) (?:of|on|for) |\b(?:journal|letters)$|^acta "
    r"|(?:[学學通][报報]|[杂雜][志誌]|[学學]刊)(?: ?[(（].*[)）])?$",
    re.IGNORECASE,
)
# What kind of document or part this is, and not which. Written without spaces.
GENRE = re.compile(
    r"(?:tableof)?contents|abstract|summary|introduction|preface|foreword|keywords|references|acknowledge?ments?|index"
    r"|(?:original|research|review|regular|full(?:length)?)?(?:article|paper|research|review)|letters?|openaccess|syllabus"
    r"|(?:accepted|author)manuscript|preprint|draft|confidential|(?:international|european|british)?standard|agenda|outline"
    r"|sciencedirect|elsevier|springer|arxiv|(?:doctoral|phd|masters?)?(?:thesis|dissertation)"
    r"|目[录錄次]|摘要|前言|引言|序言?|[内內]容(?:提要|[简簡]介)|.{0,14}(?:[国國]家|行[业業]|地方|[团團][体體])[标標][准準]"
    r"|.{0,16}(?:[学學]位|[毕畢][业業]|[硕碩博]士)(?:[论論]文|[设設][计計])+|.{2,16}文件|[证證]券研究[报報]告"
)
SECTION_START = re.compile(
    r"(?:abstract|summary|key ?words|introduction|contents)\b|\W?(?:摘 ?要|[内內]容|关 ?键 ?[词字]|目 ?[录錄])",
    re.IGNORECASE,
)
NOTE_MARKS = "*∗＊†‡§¶⋆✉$#♠♣♡♢♦♥◊△…αβγδωχψ⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁽⁾"
