"""Names a text's language as Tesseract does."""

import re
import unicodedata
from collections import Counter

# By the first word of a letter's Unicode name.
SCRIPTS = {
    "ARABIC": "ara",
    "BENGALI": "ben",
    "CYRILLIC": "rus",
    "DEVANAGARI": "hin",
    "GREEK": "ell",
    "HANGUL": "kor",
    "HEBREW": "heb",
    "TAMIL": "tam",
    "THAI": "tha",
}
UNKNOWN_SCRIPT = "unknown"
# Vowels with a tone mark below or a hook above, or with two marks, which only Vietnamese has.
VIETNAMESE = re.compile("[\u1ea0-\u1ef9]")
LEAST_VIETNAMESE = 0.03
COMMON_WORDS = {
    "eng": "the and of to is that with for was are this",
    "fra": "le les des et est une dans qui au du ce sur à où",
    "deu": "der die und das ist nicht mit von den für ein zu",
    "spa": "el los las y del por con una es",
    "ita": "il di che della per gli è non sono",
    "por": "os do da não uma com em são",
    "nld": "het een van niet op zijn voor dat",
    "tur": "ve bir bu ile için olarak",
    "pol": "się nie jest że w z na",
}
# A character of these scripts says as much as three Latin letters, and their texts quote English freely.
LEAST_EAST_ASIAN = 0.1
LEAST_OTHER_SCRIPT = 0.3
LEAST_TRADITIONAL = 0.1
# Without an accent in sight, it takes this many common words to show that a text is not English.
LEAST_VOTES = 3


def language_of(text: str) -> str:
    """Empty when the text does not tell."""
    letters = list(filter(str.isalpha, text))
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
    for script, name in SCRIPTS.items():
        if scripts[script] > LEAST_OTHER_SCRIPT * len(letters):
            return name
    kana = scripts["HIRAGANA"] + scripts["KATAKANA"]
    if kana + scripts["CJK"] > LEAST_EAST_ASIAN * len(letters):
        if kana > LEAST_EAST_ASIAN * scripts["CJK"]:
            return "jpn"
        traditional = sum(not letter.encode("gb2312", "ignore") for letter in letters if letter > "\u4dff")
        return "chi_tra" if traditional > LEAST_TRADITIONAL * scripts["CJK"] else "chi_sim"
    if len(VIETNAMESE.findall(text)) > LEAST_VIETNAMESE * len(letters):
        return "vie"
    words = Counter(re.findall(r"\w+", text.lower()))
    votes = {name: sum(words[word] for word in common.split()) for name, common in COMMON_WORDS.items()}
    best = max(votes, key=votes.__getitem__)
    is_plain = "".join(letters).isascii()
    if votes[best] >= (LEAST_VOTES if is_plain else 1):
        return best
    return "eng" if letters and is_plain else ""


def is_latin_or_east_asian(language: str) -> bool:
    return language not in SCRIPTS.values()
