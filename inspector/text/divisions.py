"""The labels that open a part, a chapter, an appendix or a section, in every format."""

import re

from inspector.text.numerals import COUNT, HAN_COUNT, SPELLED

PART_WORDS = "part|book|volume|teil|partie|parte|часть"
CHAPTER_WORDS = "chapter|lesson|unit|kapitel|chapitre|cap[ií]tulo|capitolo|глава"
APPENDIX_WORDS = "appendix|annex|anhang|annexe|ap[eé]ndice|appendice|приложение"
HAN_APPENDIX = "附录|附錄|付録"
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
# A Chinese report or contract often marks a heading by such a number alone.
CHINESE_HEADING = re.compile(rf"(?:{HAN_COUNT}(?=、)|第{COUNT})(?P<unit>[、节節条條])[^，。；：:]{{2,24}}")


def is_bare_label(text: str) -> bool:
    """Whether it is a label such as "Chapter 3", with no title after it."""
    return any(pattern.fullmatch(text.rstrip(".:： ")) for pattern in (CHAPTER, APPENDIX))
