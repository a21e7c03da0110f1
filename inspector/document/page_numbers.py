"""A person's own word on which numbers the pages bear."""

import re
from unicodedata import normalize

from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.text.numerals import from_roman, to_roman

# From each of these physical pages on, the count goes on from the number given. "" ends it.
PageNumbering = dict[int, str]

NONE = "none"
SETTING = re.compile(r"(\d{1,9})\s*[=:]\s*(\S{0,16})")
COUNTED = re.compile(r"(?P<prefix>.*?)(?P<digits>\d{1,9})")


def parse_numbering(text: str) -> PageNumbering:
    """Reads `3=i, 9=1, 210=A-1, 230=none`."""
    numbering = {}
    for part in filter(None, map(str.strip, re.split("[,、;]", normalize("NFKC", text)))):
        if not (match := SETTING.fullmatch(part)):
            template = "cannot read the numbering “{text}”: write it like 3=i, 9=1, 230=none"
            raise UsageError(Message.of("numbering-unreadable", template, text=part))
        numbering[int(match[1])] = "" if match[2].lower() == NONE else match[2]
    return checked_numbering(numbering)


def format_numbering(numbering: PageNumbering) -> str:
    return ", ".join([f"{page}={number or NONE}" for page, number in sorted(numbering.items())])


def checked_numbering(numbering: PageNumbering) -> PageNumbering:
    for page, number in numbering.items():
        if page < 1 or (number and not (COUNTED.fullmatch(number) or from_roman(number))):
            template = "page {page} cannot be numbered “{number}”: give a number such as 12, xii or A-12"
            raise UsageError(Message.of("numbering-uncountable", template, page=page, number=number))
    return numbering


def renumbered(printed: dict[int, str], numbering: PageNumbering, page_count: int) -> dict[int, str]:
    """The printed pages with a person's numbering in force. Pages before the first that it names stay as found."""
    starts = sorted([page for page in numbering if page <= page_count])
    pages = {page: number for page, number in printed.items() if not starts or page < starts[0]}
    for start, end in zip(starts, [*starts[1:], page_count + 1], strict=False):
        if first := numbering[start]:
            pages |= {page: _counted_on(first, page - start) for page in range(start, end)}
    return pages


def _counted_on(first: str, steps: int) -> str:
    if counted := COUNTED.fullmatch(first):
        return f"{counted['prefix']}{int(counted['digits']) + steps}"
    numeral = to_roman((from_roman(first) or 0) + steps)
    return numeral.upper() if first.isupper() else numeral
