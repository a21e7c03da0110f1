"""Finds the authors: those who are labelled as such, or else the names beneath the title."""

import re

from inspector.layout.record.names import HAN, names_in
from inspector.layout.record.passages import FrontPage, Passage
from inspector.layout.record.title import NUMBERED_SECTION, Title
from inspector.layout.record.vocabulary import ADDRESS, AFFILIATION, DATE, NOTE_MARKS, ORGANISATION, SECTION_START
from inspector.text.match_keys import title_key
from inspector.text.titles import is_nobody, same_author

LABEL_BEFORE = re.compile(
    r"(?:(?:written|edited|prepared|presented) )?by\b:?"
    r"|(?:\w+ )?(?:authors?|editors?|presenters?|speakers?)(?:\(s\))?(?::|$)"
    r"|(?:\w{0,2}作 ?者(?:姓名)?|[报報汇匯][告报報]人|[主演][讲講]人?|[讲講][师師]|分享人"
    r"|主 ?[编編]|[编編]著|(?:证券|首席)?分析[师師]|研究生(?:姓名)?|姓 ?名)(?: ?[:：]| |$)",
    re.IGNORECASE,
)
LABEL_AFTER = re.compile(r"[ ◎/]*(?:[编編]著|主[编編]|著|[编編])$")
OTHER_ROLE = re.compile("corresponding|associate|academic|handling|responsible|series|通[讯訊信]", re.IGNORECASE)
ABSTRACT = re.compile(r"abstract|\W?摘 ?要", re.IGNORECASE)
SUPERVISOR = re.compile(r"supervis|advis[oe]r|[导導][师師]|指[导導]|[译譯]", re.IGNORECASE)
MARK_OF_A_PERSON = re.compile(rf"[{NOTE_MARKS}]|\b[A-Z]\.|\b(?:Ph\.?D|MD|Dr|Prof)\b|博士|教授|[师師员員][)）]")
# Rows beneath the title of a page of running text. A byline starts within these.
NEAREST_ROWS = 8
# In ems: an affiliation or an address stands this close beneath its name.
AFFILIATION_GAP = 3
# Characters. A longer row that names nobody is the text itself.
LONGEST_AFFILIATION = 130
MOST_DECLARED_CHARACTERS = 2000


def find_authors(pages: list[FrontPage], title: Title, declared: str) -> list[str]:
    text = "\n".join([page.text for page in pages])
    # An address often holds its owner's name.
    prose = [word for passage in text.split("\n") if "@" not in passage for word in passage.split()]
    common = set(re.findall(r"\b[a-z]+\b", " ".join([word for word in prose if not ADDRESS.search(word)])))
    common -= set(declared[:MOST_DECLARED_CHARACTERS].lower().replace(";", " ").split())
    # A book's title page may follow its cover.
    for page in [page for page in pages if page is title.page or _repeats(page, title)]:
        rows = [
            row for row in page.rows if not any(_is_within(row, part) for part in title.passages if page is title.page)
        ]
        labelled, unlabelled = _labelled(rows), _beneath_title(page, rows, title, common, declared)
        # Among running text a label may be an editor's, or a cited work's.
        if names := (labelled or unlabelled) if page.is_sparse else (unlabelled or labelled):
            return list(dict.fromkeys(names))
    return _borne_out(declared[:MOST_DECLARED_CHARACTERS], text)


def _repeats(page: FrontPage, title: Title) -> bool:
    key = title_key(title.passages[0].text if title.passages else title.text)
    return page.is_sparse and not page.is_past_the_title and bool(key) and key in title_key(page.text)


def _is_within(row: Passage, passage: Passage) -> bool:
    return passage.top <= row.top < passage.bottom and row.lines[0] in passage.lines


def _labelled(rows: list[Passage]) -> list[str]:
    for index, row in enumerate(rows):
        if label := LABEL_BEFORE.match(row.text):
            rest = row.text[label.end() :].strip() or "".join([each.text for each in rows[index + 1 : index + 2]])
            if not OTHER_ROLE.match(row.text) and (names := names_in(rest)):
                return names
        elif (label := LABEL_AFTER.search(row.text)) and (
            names := names_in(re.sub(r"^[\[(（【].[\])）】]", "", row.text[: label.start()]))
        ):
            return names
    return []


def _beneath_title(page: FrontPage, rows: list[Passage], title: Title, common: set[str], declared: str) -> list[str]:
    """The first row of names, and the later ones in the same type. One name alone needs something to vouch for it."""
    names: list[str] = []
    first: Passage | None = None
    is_vouched = page.is_sparse
    for index, (row, text) in enumerate(_joined_lists(_in_search_order(page, rows, title))):
        if page is not title.page and NUMBERED_SECTION.match(f"{text} "):
            break  # a standard repeats its title over its first clause
        label = None if OTHER_ROLE.match(text) else LABEL_BEFORE.match(text)
        is_excluded = _is_supervisor(row, page) or title_key(text) in title_key(title.text)
        found = [] if is_excluded else names_in(text[label.end() :] if label else text, () if first else common)
        is_too_far = not first and (index > NEAREST_ROWS or NUMBERED_SECTION.match(text))
        if not (page.is_sparse or found) and (
            is_too_far or SECTION_START.match(text) or len(text) > LONGEST_AFFILIATION
        ):
            is_vouched |= bool(ABSTRACT.match(text))
            break
        if found and (first is None or _is_like(row, first)):
            first = first or row
            names += found
            is_vouched |= len(found) > 1 or bool(label or MARK_OF_A_PERSON.search(text))
        if first and row.top - first.bottom < AFFILIATION_GAP * row.size:
            is_vouched |= bool(AFFILIATION.search(text) or ADDRESS.search(text) or DATE.fullmatch(text))
    return names if is_vouched or any(same_author(name, declared) for name in names) else []


def _is_supervisor(row: Passage, page: FrontPage) -> bool:
    """On a thesis's cover, the label stands apart, to the left."""
    level = [each for each in page.rows if abs(each.top - row.top) < row.size / 2] if page.is_sparse else [row]
    before = [each.text for each in level if each.left <= row.left][-2:]
    return any(SUPERVISOR.search(text.replace(" ", "")) for text in before)


def _in_search_order(page: FrontPage, rows: list[Passage], title: Title) -> list[Passage]:
    """On a cover the names may stand anywhere. Among running text they follow the title, and a side bar is no place."""
    if page is not title.page:
        return rows
    main = title.passages[0]
    below = [row for row in rows if row.top > main.top]
    if page.is_sparse:
        return below + [row for row in rows if row.top < main.top]
    levels = {(round(row.top), row.size) for row in below if row.right > main.left}
    return [row for row in below if (round(row.top), row.size) in levels]


def _joined_lists(rows: list[Passage]) -> list[tuple[Passage, str]]:
    """A long list of names may break a line within a name."""
    joined: list[tuple[Passage, str]] = []
    for row in rows:
        before, text = joined[-1] if joined else (row, "")
        is_cut = text.count(",") > 1 and bool(re.search(r", (?:and )?[A-Z][\w.]*$", text)) and bool(names_in(text))
        if is_cut and _is_like(row, before):
            joined[-1] = before, f"{text} {row.text}"
        else:
            joined.append((row, row.text))
    return joined


def _is_like(row: Passage, first: Passage) -> bool:
    is_same_script = bool(re.search(f"[{HAN}]", row.text)) == bool(re.search(f"[{HAN}]", first.text))
    return is_same_script and abs(row.size - first.size) < 0.3 and row.is_bold == first.is_bold


def _borne_out(declared: str, text: str) -> list[str]:
    """The metadata often names a typist or a download site, so it counts only where the pages print it too."""
    people = names_in(declared) or [declared.strip()] * (" " in declared.strip() or bool(ORGANISATION.search(declared)))
    if ADDRESS.search(declared) or is_nobody(declared) or not people:
        return []
    return people if title_key(people[0]) and title_key(people[0]) in title_key(text) else []
