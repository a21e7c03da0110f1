"""Does text read as language? A shuffled map keeps the frequencies of letters, so this goes by their pairs."""

import re
from collections import Counter
from functools import cache
from math import log
from operator import add
from pathlib import Path

# The letters that commonly follow each letter, in English and its neighbours.
FOLLOWERS = {
    "a": "bcdfghiklmnprstuvxyz", "b": "aeilorsuy", "c": "acehiklorstu", "d": "adegiorsu", "e": "abcdefghilmnpqrstuvwxy",
    "f": "aefilortu", "g": "aehilnorsu", "h": "aeiortu", "i": "abcdefglmnoprstvxz", "j": "aeou", "k": "aeis",
    "l": "adefilostuy", "m": "abeimopsu", "n": "acdefgiklnostuvy", "o": "abcdfgiklmnoprstuvw", "p": "aehiloprstu",
    "q": "u", "r": "acdefgiklmnoprstuvy", "s": "acehimopstuvy", "t": "acehilmorstuwy", "u": "abcdegilmnprst",
    "v": "aeio", "w": "aehinors", "x": "apt", "y": "eops", "z": "aeiu",
}  # fmt: skip
LATIN_PAIRS = frozenset(
    form
    for pair in (first + second for first, followers in FOLLOWERS.items() for second in followers)
    for form in (pair, pair.title(), pair.upper())
)
JAPANESE_PAIRS = """
    して ます する ない こと てい いる った いま です した ある から れる その この って には では され など ませ
    せん もの ため とが とは れて りま しま きる でき いて よう なり あり また れた うに ると への との での かっ
    なっ まし たり ので ても とし につ つい にな があ のは のに のを るの たの いう とい なる まで これ それ られ
    わた たち さい くだ ださ おり ョン ショ ート ージ ック ール ータ ステ ント イン ファ イル ット ース スト プロ
    ラン ング ィン リー サー ター コン
"""
HANGUL = "이다는의에을하고가지로한기서은사를도리자대시인수어정적으아나있부해일전보상그들제것과구스게주라국원성장"
# For other scripts, the letters that make up at least half of ordinary text.
COMMON_LETTERS = {
    "\u0400-\u04ff": "оеаинтсрвлі",
    "\u0370-\u03ff": "αοιετσνηυράόίές",
    "\u05d0-\u05ea": "יוהלארמתב",
    "\u0621-\u064a": "اليمونرتبة",
    "\uac00-\ud7a3": HANGUL,
}
# A false map that spares most letters still spoils one of these, and a look-alike takes its place.
COMMONEST_WORDS = ("the", "and", "for", "that", "with", "this", "of", "to", "in", "is")
REAL_WORDS = re.compile(f"{'|'.join(COMMONEST_WORDS)}|a[nst]|i[ft]|o[nr]|[sdng]o|us|any|she|end|far|what|than|thus")
COMMONEST_LETTERS = "etaoinsrldc"
OFTEN = 3  # times in a page or two
IN_WORDS = 0.25  # of an ideograph's occurrences; chance makes a known word far less often
ENOUGH_PAIRS = 80
LEAST_LATIN_HITS, LEAST_IDEOGRAPH_HITS = 0.9, 0.16  # English has over 0.94, and Chinese over 0.2

# The share of hits in real text and in garbled text, for each kind of evidence.
LATIN_ODDS = 0.92, 0.42
IDEOGRAPH_ODDS = 0.22, 0.015
LETTER_ODDS = 0.48, 0.18
ODDITY = -1.0  # log-odds for each thing that real text seldom has

LATIN_WORD = re.compile("[A-Za-z]{3,}")
IDEOGRAPH_RUN = re.compile(r"[^\W\x00-\u303f\ua000-\U0001ffff]{2,}")  # kana too
FOREIGN = re.compile(r"[^\W\x00-\u036f\u1e00-\u9fff\uff00-\U0001ffff]{2,}")
ODDITIES = re.compile(
    r"[À-ÿ¡-¿](?=[À-ÿ¡-¿]{2})"  # another script's bytes read as Latin-1
    r"|([!#$%&*+@^\"])(?=(?!\1)[!#$%&*+@^'(\-0-9](?:[!#$%&*+@^\"'(]|[-0-9][!#$%&*+@^]))"  # codes counted from "!"
    r"|[\u0100-\u02af](?=[\u0100-\u036f]{2})"  # glyph numbers read as Unicode
    r"|[\u0370-\u1dff](?=[A-Za-z\u0100-\u02af]{2})"
)


def fluency(text: str, familiar: frozenset[str] = frozenset()) -> float:
    """The log-odds that this is language: near 0 for figures, symbols or too little text.

    `familiar` is the `vocabulary` of text that is known to be sound.
    """
    words = set(LATIN_WORD.findall(text)) - familiar  # once each, or a repeated acronym would outvote the prose
    score = _log_odds(*_latin_hits(words), *LATIN_ODDS)
    score += ODDITY * len({text[found.start() : found.end() + 2] for found in ODDITIES.finditer(text)})
    if text.isascii():
        return score
    if pairs := _ideograph_pairs(text):
        unknown = pairs - common_pairs()
        hits = len(pairs) - len(unknown) + sum(pair in familiar for pair in unknown)
        score += _log_odds(hits, len(pairs), *IDEOGRAPH_ODDS)
        score += ODDITY * len(_rare(set("".join(unknown))))
    if foreign := "".join(FOREIGN.findall(text)).lower():
        for script, common in COMMON_LETTERS.items():
            letters = re.findall(f"[{script}]", foreign)
            score += _log_odds(sum(letter in common for letter in letters), len(letters), *LETTER_ODDS)
    return score


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(LATIN_WORD.findall(text)) | _ideograph_pairs(text)


def ideographs_in_words(text: str) -> set[str]:
    """The Chinese and Japanese characters that often stand in a known word, as a wrong one seldom does."""
    runs = " ".join(IDEOGRAPH_RUN.findall(text))
    paired = Counter("".join(filter(common_pairs().__contains__, map(add, runs, runs[1:])))) if runs else Counter()
    counts = Counter(runs)
    return {character for character, count in paired.items() if count > IN_WORDS * counts[character]}


def _ideograph_pairs(text: str) -> set[str]:
    return {pair for run in IDEOGRAPH_RUN.findall(text) for pair in map(add, run, run[1:])}


def is_flawed(text: str) -> bool:
    """A page or two of text that reads as language, but less well than it should, as under a partly wrong map."""
    if len(pairs := _ideograph_pairs(text)) >= ENOUGH_PAIRS:
        return len(pairs & common_pairs()) < LEAST_IDEOGRAPH_HITS * len(pairs)
    words = set(LATIN_WORD.findall(text))
    hits, trials = _latin_hits(words)
    if trials < ENOUGH_PAIRS or pairs:
        return False
    letters = "".join(words).lower()
    lacks_a_letter = trials > 3 * ENOUGH_PAIRS and not all(letter in letters for letter in COMMONEST_LETTERS)
    return hits < LEAST_LATIN_HITS * trials or lacks_a_letter or _has_swapped_letters(text)


def _latin_hits(words: set[str]) -> tuple[int, int]:
    """How many of the words' pairs of letters are common ones, and how many there are."""
    spelled = " ".join(words)
    return sum(map(LATIN_PAIRS.__contains__, map(add, spelled, spelled[1:]))), sum(map(len, words)) - len(words)


def _has_swapped_letters(text: str) -> bool:
    """English in which "tha" is common and "the" never occurs."""
    counts = Counter(text.lower().split())
    missing = [word for word in COMMONEST_WORDS if word not in counts]
    if not missing or sum(counts[word] >= OFTEN for word in COMMONEST_WORDS) < 3:
        return False
    frequent = [word for word, count in counts.most_common(20) if count >= OFTEN and not REAL_WORDS.fullmatch(word)]
    return any(
        len(word) == len(lost) and sum(map(str.__ne__, word, lost)) == 1 for word in frequent for lost in missing
    )


def rarity(ideograph: str) -> int:
    """0 for an everyday character of the mainland, Taiwan or Japan, 1 for a less usual one, 2 for a rare one."""
    mainland = ideograph.encode("gb2312", "ignore")
    if b"" < mainland < b"\xd8" or b"" < ideograph.encode("big5", "ignore") < b"\xc6\x80":
        return 0
    if b"" < ideograph.encode("euc_jp", "ignore")[:3] < b"\xd0" and ideograph.encode("shift_jis", "ignore"):
        return 0
    return 1 if mainland else 2


def _rare(ideographs: set[str]) -> list[str]:
    return [each for each in ideographs - _common_ideographs() if rarity(each)]


def _log_odds(hits: int, trials: int, real: float, garbled: float) -> float:
    return hits * log(real / garbled) + (trials - hits) * log((1 - real) / (1 - garbled))


@cache
def common_pairs() -> frozenset[str]:
    listed = Path(__file__).with_name("chinese_pairs.txt").read_text("utf-8")
    return frozenset(f"{re.sub('#.*', '', listed)} {JAPANESE_PAIRS}".split())


@cache
def _common_ideographs() -> frozenset[str]:
    return frozenset("".join(common_pairs()))
