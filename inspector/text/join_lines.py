"""Makes one text of wrapped lines."""

import re

from inspector.text.characters import SOFT_HYPHEN

HYPHENS = "-\u2010"
# Chinese quotes and dashes share their code points with the English ones, so the letter beside them decides.
SHARED_PUNCTUATION = "“”‘’…—"
LONGEST_ADDRESS = 200
REST_OF_ADDRESS = re.compile(r"(?!and/or|www\.)[!-'*-~]*(?:[/=%][\w%]|\.(?:html?|pdf|php|aspx?)\b)")


def is_unspaced(character: str) -> bool:
    """Whether it belongs to a script that puts no spaces between words: Chinese and Japanese, but not Korean."""
    return character >= "\u2e80" and (
        character <= "\u312f"
        or "\u3190" <= character <= "\u9fff"
        or "\uf900" <= character <= "\ufaff"
        or "\ufe10" <= character <= "\ufe6f"
        or "\uff00" <= character <= "\uff9f"
        or "\U00020000" <= character <= "\U0003ffff"
    )


def join_lines(lines: list[str]) -> str:
    """No space within Chinese or Japanese, or after a hyphen in a word. Only a soft hyphen is dropped."""
    pieces: list[str] = []
    for line in lines:
        if line := line.strip():
            if pieces:
                last = pieces[-1]
                pieces[-1] = last[:-1] if last[-1] == SOFT_HYPHEN else last + separator(last, line)
            pieces.append(line)
    return "".join(pieces)


def separator(before: str, after: str) -> str:
    """What stands for the line break between two stripped texts that are not empty: a space or nothing."""
    end, start = before[-1], after[0]
    if end.isalnum() and end < "\u2e80" and start < "\u2000":
        return "" if "/" in before[-LONGEST_ADDRESS:] and _splits_address(before, after) else " "
    if end in SHARED_PUNCTUATION or start in SHARED_PUNCTUATION:
        inner = before[-4:].rstrip(SHARED_PUNCTUATION)[-1:] + after[:4].lstrip(SHARED_PUNCTUATION)[:1]
        if any(map(is_unspaced, inner)):
            return ""
    if is_unspaced(end) or is_unspaced(start):
        return ""
    is_attached = before[-2:-1].strip() != ""
    if end in HYPHENS:
        return "" if is_attached and not after.startswith(("and ", "or ", "und ", "oder ")) else " "
    if end in "—–/_" and is_attached:
        return ""
    return (
        "" if end == SOFT_HYPHEN or (start == "—" and after[1:2].isalpha()) or _splits_address(before, after) else " "
    )


def _splits_address(before: str, after: str) -> bool:
    word = before[before.rfind(" ") + 1 :]
    if word.endswith(("http:", "https:", "ftp:")):
        return after.startswith("//")
    if "://" not in word and "www." not in word:
        return False
    rest = after.partition(" ")[0]
    if word[-1].isalnum():  # a browser breaks an address anywhere
        return "://" not in rest and bool(REST_OF_ADDRESS.match(rest) or (word[0] == "(" and ")" in rest[-2:]))
    return word[-1] in ".=?&#%" and (after[0].islower() or after[0].isdigit())
