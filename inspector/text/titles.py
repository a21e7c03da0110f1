"""Compares titles and authors as people would."""

import re

from inspector.model.facts import FileName
from inspector.text.file_titles import HAS_CJK, split_languages
from inspector.text.match_keys import title_key

# What word processors, scanners and templates put in the title field when nobody fills it in.
LEFTOVER = re.compile(
    r"^(microsoft (office )?(word|powerpoint|excel)|powerpoint) -"
    r"|\.(docx?|rtf|odt|wps|wpd|pptx?|xlsx?|indd|qx[dp]|p65|pmd|fm|cdr|tex|dvi|e?ps|pdf|tiff?|jpe?g|png|txt|html?)$"
    r"|^(untitled|unknown|no title|title|none|\(?anonymous\)?|document|new document|scan|scanned document|slide"
    r"|(powerpoint )?(presentation|演示文稿|簡報)|print|layout|book|无标题|無標題|未命名|幻灯片|文档|新建.*文档"
    r"|adobe photoshop pdf|(front )?cover|(table of )?contents|封面|目[录錄])[\s_-]*\d*$"
    r"|^([a-z]:\\|\\\\|file:/|/(home|users|tmp)/)",
    re.IGNORECASE,
)
NOBODY = re.compile(r"^(unknown|anonymous|admin(istrator)?|user|owner|author|none|pc|微软用户|佚名)\d*$", re.IGNORECASE)
# A shorter key could lie inside an unrelated title by chance.
SHORTEST_CONTAINED_BYTES = 4
# A terminal's escape sequences, then other control characters and direction overrides.
CONTROLS = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
    r"|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]"
)


def plain_line(text: str) -> str:
    """A title or a name on one line, with nothing in it that could act on a terminal."""
    return " ".join(CONTROLS.sub("", text).split())


def is_leftover(title: str) -> bool:
    return bool(LEFTOVER.search(title.strip())) or not title_key(title)


def is_nobody(author: str) -> bool:
    return bool(NOBODY.match(author.strip()))


def same_title(first: str, second: str) -> bool:
    """Blind to case, separators, a subtitle and a second-language title."""
    return any(_contains(a, b) for a in _keys(first) for b in _keys(second))


def names_title(name: FileName, title: str) -> bool:
    """Whether the file name gives this title, even in the place of the author, as in `Author - Title`."""
    bare = re.sub(re.escape(name.doc_id), "", title, flags=re.IGNORECASE) if name.doc_id else title
    return same_title(name.title, bare) or (bool(name.author) and same_title(name.author, bare))


def same_author(first: str, second: str) -> bool:
    """Blind to the order of a name's parts, to initials and to further authors."""
    fewer, more = sorted((_name_parts(first), _name_parts(second)), key=len)
    return bool(fewer and fewer <= more) or _contains(title_key(first), title_key(second))


def same_script(first: str, second: str) -> bool:
    """A title or name cannot be compared with its translation."""
    scripts = [{bool(HAS_CJK.match(letter)) for letter in text if letter.isalpha()} for text in (first, second)]
    return bool(scripts[0] & scripts[1]) or not all(scripts)


def _keys(title: str) -> set[str]:
    return {title_key(text) for text in (title, *split_languages(title))} - {""}


def _contains(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return shorter == longer or (len(shorter.encode()) >= SHORTEST_CONTAINED_BYTES and shorter in longer)


def _name_parts(name: str) -> set[str]:
    return {key for part in re.split(r"\W+", name) if len(key := title_key(part)) > 1} - {"and", "et", "al"}
