"""The labels that open a part, a chapter, an appendix or a section, in every format."""

import re

from inspector.text.numerals import COUNT, HAN_COUNT, SPELLED

PART_WORDS = "part|book|volume|teil|partie|parte|часть"
CHAPTER_WORDS = "chapter|lesson|unit|kapitel|chapitre|cap[ií]tulo|capitolo|глава"
APPENDIX_WORDS = "appendix|annex|anhang|annexe|ap[eé]ndice|appendice|приложение"
HAN_APPENDIX = r"附\s?[录錄]|付録"
HAN_PART, HAN_CHAPTER, HAN_SECTION = "部分|[部篇卷编編]", "[章回讲講课課话話]", "[节節]"
# A letter needs a space before it, or "Parts" would be part S.
_NUMBER = rf"(?:\s*\d+|\s+(?:[ivxlc]+|{SPELLED}|[a-zа-я]))\b"

_PART = rf"(?i:(?:{PART_WORDS}){_NUMBER})|第\s*{COUNT}\s*(?:{HAN_PART})|[上中下][部篇卷编編](?!\w)|제\s*\d+\s*부"
_CHAPTER = rf"(?i:(?:{CHAPTER_WORDS}){_NUMBER})(?!\.\d)|[第제]\s*{COUNT}\s*(?:{HAN_CHAPTER}|장)"
_APPENDIX = rf"(?i:(?:{APPENDIX_WORDS}){_NUMBER})(?!\.\d)|(?:{HAN_APPENDIX})\s*(?:[A-Z]|{COUNT})"
PART, CHAPTER, APPENDIX = re.compile(_PART), re.compile(_CHAPTER), re.compile(_APPENDIX)
DIVISION = re.compile(rf"(?:{_PART}|{_CHAPTER}|{_APPENDIX})\.?")
SECTION = re.compile(rf"第\s*{COUNT}\s*{HAN_SECTION}")
# Chapters that have a name in place of a number.
NAMED_CHAPTER = re.compile(
    rf"(?:序[言章]?|前言|引言|楔子|尾[声聲]|[后後][记記]|{HAN_APPENDIX})(?:$|[\s：:])"
    r"|(?i:preface|foreword|prologue|introduction|epilogue|afterword)$"
)
SECTION_NUMBER = re.compile(
    rf"(?P<decimal>(?:\d{{1,2}}|[A-Z](?=\.))(?:\.\d{{1,3}})*)\.?(?:\s+|(?=[^\x00-\x7f]))(?=\S)|[IVX]+\.\s"
    rf"|{HAN_COUNT}、|(?P<lesser>第\s*{COUNT}\s*[节節条條]|[（(]{HAN_COUNT}[)）])"
)
# These three are matched on a title without its spaces, in lower case.
BACK_MATTER = re.compile(
    r"references?(?:cited)?|(?:literature|works)cited|bibliograph(?:y|ie)|literatur(?:verzeichnis)?|références|referencias"
    rf"|(?:список)?литератур[аы]|(?:主要)?[参參]考(?:文[献獻]|[资資]料|[书書]目)|참고문헌|{APPENDIX_WORDS}|appendices|{HAN_APPENDIX}"
    r"|acknowledge?ments?|致[谢謝]|謝辞|endnotes"
)
FRONT_MATTER = re.compile("(?:tableof)?contents|preface|foreword|目[录錄次]|前言|引言")
USUAL_SECTION = re.compile(
    r"abstract|introduction|background|(?:materialsand)?methods|results(?:anddiscussion)?|discussion|conclusions?"
    r"|preface|foreword|executivesummary|glossary|index|摘要|引言|前言|[结結](?:[论論]|束[语語])"
)


def is_bare_label(text: str) -> bool:
    """Whether it is a label such as "Chapter 3", with no title after it."""
    return any(pattern.fullmatch(text.rstrip(".:： ")) for pattern in (CHAPTER, APPENDIX))


def is_back_matter(title: str) -> bool:
    """Whether it heads references, acknowledgements or appendices."""
    return bool(BACK_MATTER.fullmatch(_closed(title)))


def is_front_matter(title: str) -> bool:
    """Whether it heads the contents or a preface."""
    return bool(FRONT_MATTER.fullmatch(_closed(title)))


def is_named_section(title: str) -> bool:
    """Whether it is one of the titles that papers and reports give their main sections."""
    return bool(USUAL_SECTION.fullmatch(_closed(title))) or is_back_matter(title)


def _closed(title: str) -> str:
    """Chinese journals add the English, as in 参考文献(References)."""
    return "".join(title.split()).lower().strip(":：[]［］【】").partition("(")[0].partition("（")[0]
