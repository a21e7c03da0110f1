"""Puts the vowel signs that Indic scripts draw before their consonant after it, where they are spoken and typed."""

import re
import unicodedata

INDIC = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff]")
# Devanagari, Bengali, Gurmukhi, Gujarati, Oriya, Tamil, Malayalam, Sinhala, Myanmar and Khmer.
_LEFT_VOWEL = "[\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6-\u0bc8\u0d46-\u0d48\u0dd9\u0ddb\u1031\u17c1-\u17c3]"
_CONSONANT = (
    "[\u0915-\u0939\u0958-\u095f\u0995-\u09b9\u09dc-\u09df\u0a15-\u0a39\u0a59-\u0a5e\u0a95-\u0ab9\u0b15-\u0b39"
    "\u0b5c-\u0b5f\u0b95-\u0bb9\u0d15-\u0d3a\u0d9a-\u0dc6\u1000-\u1021\u1780-\u17a2]"
)
_NUKTA = "[\u093c\u09bc\u0a3c\u0abc\u0b3c\u103b-\u103e]"
# Tamil's is left out: it is drawn as a dot, and joins nothing.
_VIRAMA = "[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0d4d\u1039\u17d2]\u200d?"
_CLUSTER = f"(?:{_CONSONANT}{_NUKTA}*{_VIRAMA})*{_CONSONANT}{_NUKTA}*"
_SIGNS = "[\u0901\u0902\u093e-\u094c\u09be-\u09cc\u0abe-\u0acc]*"
# An r that opens a cluster is a hook over its end, and so is drawn last.
_HOOK = "\u0930\u094d|\u09b0\u09cd|\u0ab0\u0acd"

STRANDED_VOWEL = re.compile(f"(?<!{_CONSONANT})(?<!{_NUKTA}){_LEFT_VOWEL}(?={_CONSONANT})")
VOWEL_FIRST = re.compile(f"({_LEFT_VOWEL})({_CLUSTER})")
STRANDED_HOOK = re.compile(f"(?:{_HOOK})(?!{_CONSONANT}|\u200d)")
HOOK_LAST = re.compile(f"({_CLUSTER}{_SIGNS})({_HOOK})")


def in_typing_order(texts: list[str]) -> list[str]:
    """Texts of one font. A sign with no consonant to belong to shows that all of them are in the order of drawing."""
    whole = "\n".join(texts)
    if STRANDED_VOWEL.search(whole):
        texts = [unicodedata.normalize("NFC", VOWEL_FIRST.sub(r"\2\1", text)) for text in texts]
    if STRANDED_HOOK.search(whole):
        texts = [HOOK_LAST.sub(r"\2\1", text) for text in texts]
    return texts
