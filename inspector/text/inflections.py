"""The forms of an English word, by rule. A form that no text has does no harm."""

import re

ENGLISH_WORD = re.compile(r"[a-z]{3,30}")
HAS_VOWEL = re.compile(r"[aeiouy]")
# As in stop or prefer, whose last letter may double.
SHORT_ENDING = re.compile(r"(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$")
ONE_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiou]")
SIBILANT_ENDING = re.compile(r"(?:[sxzo]|[cs]h)$")
LIKE_A_BASE = re.compile(r"(?:ss|us|is|^[^aeiou]*eed)$")
IRREGULAR = """
analysis/analyses axis/axes become/became begin/began/begun bind/bound break/broke/broken bring/brought build/built
buy/bought catch/caught child/children choose/chose/chosen come/came criterion/criteria draw/drew/drawn
drive/drove/driven fall/fell/fallen find/found foot/feet get/got give/gave/given go/goes/going/went/gone grow/grew/grown
half/halves hide/hid/hidden hold/held hypothesis/hypotheses index/indices keep/kept know/knew/known lead/led life/lives
lose/lost make/made man/men matrix/matrices mean/meant meet/met mouse/mice pay/paid person/people phenomenon/phenomena
rise/rose/risen run/ran say/said see/saw/seen sell/sold send/sent shelf/shelves show/shown speak/spoke/spoken
spend/spent stand/stood take/took/taken teach/taught tell/told think/thought throw/threw/thrown tooth/teeth
vertex/vertices wife/wives win/won woman/women write/wrote/written
"""
FAMILIES = {form: forms for family in IRREGULAR.split() for forms in [family.split("/")] for form in forms}
# These only look inflected.
UNINFLECTED = frozenset(["news", "during", "evening", "morning", "series", "species", "always", "does"])


def inflections(word: str) -> list[str]:
    """The word, in lower case, and then its plurals, tenses and participles."""
    if not ENGLISH_WORD.fullmatch(word) or word in UNINFLECTED or not HAS_VOWEL.search(word):
        return [word]
    bases = [FAMILIES[word][0]] if word in FAMILIES else _bases(word)
    forms = [form for base in bases for form in (*_regular(base), *FAMILIES.get(base, ()))]
    return list(dict.fromkeys([word, *(form for form in forms if form not in UNINFLECTED)]))


def _bases(word: str) -> list[str]:
    """The words of which this could be a form, or else the word itself."""
    stems = [word.removesuffix(ending) for ending in ("s", "es", "ed", "ing") if word.endswith(ending)]
    guesses = [
        guess for stem in stems if HAS_VOWEL.search(stem) for guess in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")
    ]
    bases = [guess for guess in guesses if len(guess) > 2 and word in _regular(guess)]
    if not bases or LIKE_A_BASE.search(word):
        return [word]
    return bases if word.endswith("s") else [*bases, word]  # as embed and building have forms of their own


def _regular(base: str) -> list[str]:
    if base.endswith("y") and base[-2:-1] not in "aeiou":
        return [base, f"{base[:-1]}ies", f"{base[:-1]}ied", f"{base}ing"]
    if base.endswith("e"):
        return [base, f"{base}s", f"{base}d", f"{base}ing" if base.endswith("ee") else f"{base[:-1]}ing"]
    plurals = [f"{base}es"] * bool(SIBILANT_ENDING.search(base)) + [f"{base}s"] * (not base.endswith("s"))
    doubles = bool(SHORT_ENDING.search(base))
    stems = [base + base[-1]] * doubles + [base] * (not doubles or not ONE_SYLLABLE.fullmatch(base))
    return [base, *plurals, *(stem + ending for stem in stems for ending in ("ed", "ing"))]
