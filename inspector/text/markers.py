"""The marks that tell what a line is: a list item, a caption, a note, a field or an entry of the contents."""

import re

from inspector.text.numerals import COUNT, ROMAN, SUPERSCRIPT_DIGITS

BULLETS = "•◦▪▫■□●○◆◇♦‣⁃∙·▶►▸➢➤➔✓✔✗✘☑☒☐◉❖★☆☞⋆・"
DASHES = "-‒–—−*∗"

_NUMBERED = r"(?P<number>[1-9]\d{0,2})(?:[.)]\s+|[.．、)）](?=[^\x00-\x7f])\s*)(?=\S)"
_ENUMERATED = (
    r"(?:\(?(?:[a-z]|[ivx]{2,4})\)|\([A-Z\d]\d?\)|\[\d{1,3}\]|\d+(?:\.\d+)+[.)])\s+"
    rf"|[（(]{COUNT}[)）]|（[a-z]）|{COUNT}[、）]|[①-⒛]|第\s*{COUNT}\s*[条條款]\s"
)
ITEM = re.compile(
    rf"(?P<bullet>[{BULLETS}]\s*|[{DASHES}]\s+)(?=\S)|{_NUMBERED}|{_ENUMERATED}"
    r"|(?:[a-z]\.|[ivx]{2,4}\.|\d+(?:\.\d+)+)\s+"
)
# For typed text, where no layout tells an item from a wrapped line that begins "3.5 million" or "– or".
TYPED_ITEM = re.compile(rf"[-*+>{BULLETS}]\s|(?![·・])[{BULLETS}]|{_NUMBERED}|{_ENUMERATED}")
# Of typed text too. The group is its indentation.
TYPED_BULLET = re.compile(rf"(\s*)[-*{BULLETS}]\s+(?=\S)")
# What may fill the first column of a list that is laid out like a table. Word's second bullet is the letter o.
LONE_MARKER = re.compile(r"\W|o|[(\[]?(\d{1,3}|[a-zA-Z]|[ivx]+)[.)\]、]|\[.+\]|\d+(\.\d+)*\.?")
BARE_NUMBER = re.compile(r"\d{1,3}|[A-Z](?:\.\d+)+")
CAPTION = re.compile(
    r"(?i:figure|fig\.|table|tab\.|listing|exhibit|chart|plate|abbildung|tabelle|tableau|рис\.|таблица|图|圖|図|表|그림|표)"
    r"\s*(?:(?:[A-Z][-.–]? ?|[-.–])?\d+(?:[-.–]\d+)*[a-z]?|[IVX]+)"
    r"(?:[:：]|\.(?!\d)|\s*$|\s+(?![a-z(]|[所中是为给显列的]))"
)
NOTE_MARK = re.compile(rf"[{SUPERSCRIPT_DIGITS}*∗†‡§¶①-⒛]|\[?\d{{1,3}}(?:[.)\]]?\s|\]|(?=[^\W\d]))")
FIELD_LABEL = re.compile(
    r"[^\x00-\x7f，。、；：]{1,16}(?:[（(][^)）]{1,8}[)）])?\s?[：:]|[A-Z][\w/-]*(?: [\w/-]+){0,2}:\s"
    r"|[A-Z][A-Za-z]{0,5}："
)
ADMONITION = re.compile(
    r"(?i:note|tip|hint|warning|caution|important|attention|danger"
    r"|see also|tipp|anmerkung|hinweis|warnung|achtung|wichtig|astuce|remarque|avertissement"
    r"|nota|aviso|sugerencia"
    r"|подсказка|замечание|примечание|внимание|참고|주의|提示|注意|警告|小心|重要|ヒント|注記)[:：]?"
)
LEADER = re.compile(
    r"(?<![.·…⋯．\s])\s*(?:[.·…⋯．](?: ?[.·…⋯．]){3,}+|(?<= )\. \.(?: \.)? )\s*(?=[\w-]{1,6}(?:, ?\d+)*$)"
)
# Stands for the space before the page number of an entry in a contents page or an index, until blocks are made.
ENTRY_GAP = "\t"
PAGE_NUMBER = re.compile(rf"\d{{1,4}}|{ROMAN}")


def is_entry(text: str) -> bool:
    return ENTRY_GAP in text


def is_marker(text: str) -> bool:
    """Whether it is a bullet, or an item's or a section's number, and nothing more."""
    item = ITEM.match(f"{text.strip()} x")
    return (item is not None and item.end() >= len(text.strip())) or bool(BARE_NUMBER.fullmatch(text.strip()))
