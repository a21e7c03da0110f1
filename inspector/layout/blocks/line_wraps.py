"""Tells a line that wrapped from one that the writer ended."""

import re

from inspector.text.join_lines import is_unspaced
from inspector.text.markers import DASHES, FIELD_LABEL, ITEM
from inspector.text.numerals import SUPERSCRIPT_DIGITS
from inspector.text.sentences import ends_sentence

# In ems: what a full line may leave free, and the width of an average Latin letter.
FLUSH = 1.2
LETTER_WIDTH = 0.52
# Shares of the column that a wrapped line may leave free beyond the next word, as the wording speaks more for it.
WITHIN_SENTENCE, WITHIN_CLAUSE = 0.14, 0.4
# Against the larger. Sizes that differ more are different kinds of text.
SIZE_TOLERANCE = 0.06
# In ems. The smallest first-line indent in use is about one.
INDENT = 0.7
# Shares of a text's characters: a Chinese paragraph may quote much Latin, an English one little Chinese.
CHINESE, ENGLISH = 0.5, 0.02
# In ems: what ragged lines may leave after a sentence, as some are wrapped by counting letters.
RAGGEDNESS = 2.2
SIGNED_AMOUNT = re.compile(r"[-+−–] ?\S{0,3}\d[\d., ]*\S{0,4}")
# Unlike a clause's number, it goes on with a unit or a word in lower case, or is the year of a cited work.
RUN_ON_NUMBER = re.compile(r"\d+\.\d+ +[a-zµμ%°±×]|[（(]\d{4}[)）]")
# It opens each entry of a standard's normative references.
STANDARD = re.compile(r"[A-Z]{2,4}(?:/[A-Z]{1,3})? ?\d{3,5}[\d.:—-]*\s")
FIRST_WORD = re.compile(r"[（《“「(]?[!-~¡-ɏͰ-ۿ‘-”]*")


def wraps(before: str, after: str, room: float, measure: float, size: float, is_justified: bool) -> bool:
    """Whether `after` began a new line only because the `room` left by `before` could not take it."""
    if room < FLUSH * size:
        return True
    spare = spare_room(after, room, size)
    if not ends_sentence(before):
        is_mid_clause = after[0].islower() or ("，" in before and before[-1].isalpha() and not before[-1].isascii())
        if "：" in before and spare > 0 and FIELD_LABEL.match(after):
            return False
        return spare < measure * (WITHIN_CLAUSE if is_mid_clause else WITHIN_SENTENCE)
    if is_justified:
        return spare < 0 and after[0].islower()
    return spare < (0 if is_unspaced(before[-1]) else RAGGEDNESS * size)


def spare_room(after: str, room: float, size: float) -> float:
    """What would be left of the `room` with the first word of `after` in it."""
    word = FIRST_WORD.match(after)
    return room - size * max(LETTER_WIDTH * (word.end() + 1 if word else 0), 2 * is_unspaced(after[0]))


def opens_item(before: str, after: str, is_outdented: bool) -> bool:
    """Whether `after` begins with a bullet, number or label, and not with a number that the sentence runs on to."""
    if (item := ITEM.match(after)) and not RUN_ON_NUMBER.match(after):
        if item[0].rstrip()[-1:] in ")）" and _closes_bracket(before, item[0]):
            return False
        is_plain = item["bullet"] and after[0] not in f"{DASHES}·"
        return bool(is_plain or is_outdented or ends_sentence(before) or before[-1] == ";" or ITEM.match(before))
    if (
        after[0] in "+-−–"
        and SIGNED_AMOUNT.fullmatch(after)
        and (before[-1] in ":：" or SIGNED_AMOUNT.fullmatch(before))
    ):
        return True
    if after[0] in SUPERSCRIPT_DIGITS:
        return is_outdented or ends_sentence(before) or before[0] in SUPERSCRIPT_DIGITS
    if after[:2].isupper() and STANDARD.match(after) and STANDARD.match(before) and before[-1] not in ",，、":
        return True
    are_fields = ("：" in after or ":" in before) and FIELD_LABEL.match(after) and FIELD_LABEL.match(before)
    return bool(are_fields) and (ends_sentence(before) or "。" not in before)


def _closes_bracket(before: str, marker: str) -> bool:
    """As where "(see Figure" wraps before "6)"."""
    opened = max(before.rfind("("), before.rfind("（"))
    return marker[0] not in "(（" and opened > max(before.rfind(")"), before.rfind("）"))


def differ_in_script(first: str, second: str) -> bool:
    low, high = sorted([_chinese_share(first), _chinese_share(second)])
    return bool(first and second) and low < ENGLISH and high > CHINESE


def _chinese_share(text: str) -> float:
    return 0.0 if text.isascii() else sum(map(is_unspaced, text)) / len(text)


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= SIZE_TOLERANCE * max(first, second)
