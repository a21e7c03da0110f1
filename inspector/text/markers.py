"""The wording that tells what a line is: bullets, numbers, labels and the end of a sentence."""

import re

BULLETS = "•◦▪▫■□●○◆◇♦‣⁃∙·▶►▸➢➤➔✓✔❖★☞⋆・"
DASHES = "-–—−*∗"
SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SENTENCE_ENDS = ".!?:。！？：；…؟"
CLAUSE_ENDS = ".,;:。，；：、"
CLOSERS = f"\"'”’»)]）」』】》{SUPERSCRIPT_DIGITS}"
_COUNT = "[一二三四五六七八九十百零〇两\\d]+"
_SPELLED = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twenty|thirty|forty|fifty)(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?"
)

ITEM = re.compile(
    rf"(?P<bullet>[{BULLETS}]\s*|[{DASHES}]\s+)(?=\S)"
    r"|(?P<number>[1-9]\d{0,2})(?:[.)]\s+|[.．、)）](?=[^\x00-\x7f])\s*)(?=\S)"
    rf"|(?:\(?(?:[a-z]|[ivx]{{2,4}})\)|[a-z]\.|[ivx]{{2,4}}\.|\([A-Z\d]\d?\)|\[\d{{1,3}}\]|\d+(?:\.\d+)+\.?)\s+"
    rf"|[（(]{_COUNT}[)）]|{_COUNT}、|[①-⒛]|第\s*{_COUNT}\s*[条條]\s"
)
# The word that opens a chapter or a part, with its number.
DIVISION = re.compile(
    r"(?i:(?:chapter|part|book|appendix|annex|lesson|unit|kapitel|teil|anhang|chapitre|partie|annexe|cap[ií]tulo"
    rf"|capitolo|parte|ap[eé]ndice|appendice|глава|часть|приложение)\s*(?:\d+|[ivxlc]+|{_SPELLED}|[a-z]))\b\.?"
    rf"|第\s*{_COUNT}\s*(?:部分|[章篇部卷编編回讲课])|(?:附录|附錄|付録)\s*[A-Z一二三四五六七八九十\d]|제\s*\d+\s*[장부]"
)
PART = re.compile(r"(?i:part|book|teil|часть)|第.*?(?:部|[篇卷编編])|제\s*\d+\s*부")
SECTION_NUMBER = re.compile(
    rf"(?P<decimal>(?:\d{{1,2}}|[A-Z](?=\.))(?:\.\d{{1,3}})*)\.?(?:\s+|(?=[^\x00-\x7f]))(?=\S)|[IVX]+\.\s"
    rf"|[一二三四五六七八九十]+、|(?P<lesser>第\s*{_COUNT}\s*[节節条條]|[（(][一二三四五六七八九十]+[)）])"
)
# A Chinese report or contract often marks a heading by such a number alone.
CHINESE_HEADING = re.compile(rf"(?:[一二三四五六七八九十]+(?=、)|第{_COUNT})(?P<unit>[、节節条條])[^，。；：:]{{2,24}}")
CAPTION = re.compile(
    r"(?i:figure|fig\.|table|tab\.|listing|exhibit|chart|plate|abbildung|tabelle|tableau|рис\.|таблица|图|圖|図|表|그림|표)"
    r"\s*(?:[A-Z]?[-.–]?\d+(?:[-.–]\d+)*[a-z]?|[IVX]+)(?:[:：]|\.(?!\d)|\s*$|\s+(?![a-z(]|[所中是为给显列的]))"
)
NOTE_MARK = re.compile(rf"[{SUPERSCRIPT_DIGITS}*∗†‡§¶①-⒛]|\[?\d{{1,3}}(?:[.)\]]?\s|\]|(?=[^\W\d]))")
FIELD_LABEL = re.compile(
    r"[^\x00-\x7f，。、；：]{1,16}(?:[（(][^)）]{1,8}[)）])?\s?[：:]|[A-Z][\w/-]*(?: [\w/-]+){0,2}:\s"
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
ROMAN = r"(?:xl|lx{0,3}|x{1,3}|(?=[iv]))(?:ix|iv|vi{0,3}|i{1,3}|(?<=[xl]))"
PAGE_NUMBER = re.compile(rf"\d{{1,4}}|{ROMAN}")


def ends_sentence(text: str) -> bool:
    return text.rstrip(CLOSERS)[-1:] in SENTENCE_ENDS


def is_entry(text: str) -> bool:
    return ENTRY_GAP in text


def is_marker(text: str) -> bool:
    """Whether it is a list's bullet or number and nothing more."""
    item = ITEM.match(f"{text.strip()} x")
    return item is not None and item.end() >= len(text.strip())
