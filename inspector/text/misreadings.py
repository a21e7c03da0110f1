"""What OCR leaves in a text when it goes wrong, and how far two readings of a line agree."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher

MISREADING = re.compile(
    r"""
    \d[lIOoiZqt]\d | (?<![A-Za-z])[lIOoiZ]{1,2}\d | (?<![A-Z])\d[lIOo](?![A-Za-z])  # a letter in a number: 20I5
    | [a-z]\d+[a-z]                                                      # a digit in a word: c1erk
    | [a-z][,;!*•]+[a-z] | (?<![\w./@-])[a-z]{2,}\.[a-z]{1,2}(?![\w./])  # a stop in a word: tbg.tr
    | [a-z]['’](?!ll|re|ve|s|t|d|m|[aeiouhyàâéèêî])[a-z]{2}              # an apostrophe that no language has
    | [a-z]{2}[A-Z](?![a-z])                                             # a capital at the end of a word
    | [,;]\ ?[.,;] | [.,]\ ?[·•*] | [a-z]/\s | \.\s[.,](?![.\s])         # dirt read as punctuation
    | [■^~¬] | [^\w\s.*_=\-–—·…\u3000-\uffff]{4,}
    | (?<!\S)(?:an?|of|the)[.,]\ [a-z]                            # a speck after a little word
    | (?<!\S)[b-df-hj-np-tx](?=\ [a-z]{2})                               # a stray letter in a sentence
    | [。·]{2}
    """,
    re.VERBOSE,
)


def letters_of(text: str) -> str:
    """Without the spaces, punctuation, case and accents on which sound readings differ."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def share_found(line: str, page: str) -> float:
    """How much of a line stands at its best place in a page. Both are as `letters_of` gives them."""
    matcher = SequenceMatcher(None, b=line, autojunk=False)
    best = 0
    for start in _likely_starts(line, page):
        matcher.set_seq1(page[max(0, start - 3) : start + len(line) + 3])
        best = max(best, sum(block.size for block in matcher.get_matching_blocks()))
    return best / max(len(line), 1)


def _likely_starts(line: str, page: str) -> list[int]:
    """The places at which most of the line's pairs of letters line up with the page's."""
    votes = Counter(
        found.start() - offset
        for offset in range(max(len(line) - 1, 1))
        for found in re.finditer(re.escape(line[offset : offset + 2]), page)
    )
    return [start for start, _ in votes.most_common(3)]
