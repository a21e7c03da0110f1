"""Turns the characters of typesetting into the ones that people type and search for.

NFKC would do too much, as it rewrites ，（）① and ², and too little, as it leaves most supplementary radicals.
"""

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"

# The ideograph that each supplementary radical from U+2E80 on looks like, after Unicode's EquivalentUnifiedIdeograph.
SUPPLEMENTARY_RADICALS = (
    "⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵\u2e9a旡日月歺母民氵氺灬爫爫丬"
    "牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶"
    "辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
COMPATIBILITY_FORMS = (
    range(0x2F00, 0x2FD6),  # Kangxi radicals
    range(0xF900, 0xFADA),  # ideographs that are encoded twice
    range(0xFB00, 0xFB07),  # Latin ligatures
    range(0xFB50, 0xFDF0),  # Arabic letters in their joined shapes
    range(0xFE70, 0xFEFD),
)
UPRIGHT_PUNCTUATION = str.maketrans(
    "︐︑︒︓︔︕︖︗︘︙︱︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄", "，、。：；！？〖〗…—（）｛｝〔〕【】《》〈〉「」『』"
)
PLAIN_FORMS = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for codes in COMPATIBILITY_FORMS for code in codes},
    **dict(enumerate(SUPPLEMENTARY_RADICALS, 0x2E80)),
    **{code: chr(upright) for code, upright in UPRIGHT_PUNCTUATION.items()},
    **dict.fromkeys(map(ord, f"{SOFT_HYPHEN}\u200b\u2060\ufeff"), ""),
}
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

# Signs that TeX draws as two glyphs.
COMPOSED = {"c\u20dd": "©", "r\u20dd": "®", "R\u20dd": "®", "\u0338=": "≠", "↦−→": "⟼", "↦→": "↦", "↪→": "↪", "←↩": "↩"}
IN_TWO_GLYPHS = re.compile("|".join(COMPOSED))

_WIDE_LETTERS = "０-９Ａ-Ｚａ-ｚ"
_FORMS = f"{SOFT_HYPHEN}\u200b\u2060\u2e80-\u2fd5\uf900-\ufb06\ufb50-\ufdef\ufe10-\ufe19\ufe31-\ufe44\ufe70-\ufeff"
ANYTHING_TO_FIX = re.compile(f"[{_FORMS}{_WIDE_LETTERS}\u0300-\u036f\u20dd↦↪↩\u3099\u309a]")
WIDE_LATIN = re.compile(f"[{_WIDE_LETTERS}]+(?:[．－／＿＠＆＋＇\u3000][{_WIDE_LETTERS}]+)*")
# Any letter beyond the European alphabets: the CJK ranges spelled out would be slow to compile at every start.
_IDEOGRAPH = r"[^\W\x00-\u052f]"
_MARK = "[，、。；：！？“”「」《》（）]"
SPACED_OUT = re.compile(
    rf"(?<!\w)(?!(?<=\d )[章节節条條])(?:{_IDEOGRAPH}[ \u3000]+(?:{_MARK} +)*){{2,}}"
    rf"{_IDEOGRAPH}(?!\w)(?: {_MARK})*"
)
SPACED_PAIR = re.compile(rf"(?<!\S)(?<!\d ){_IDEOGRAPH}[ \u3000]+{_IDEOGRAPH}(?=[：:]|$)")
LONE_IDEOGRAPH = re.compile(rf"[ \u3000]{_IDEOGRAPH}(?!\w)")
_HAN = "[\u4e00-\u9fff]"
TIGHT_AFTER_HAN = re.compile(f"{_HAN}[A-Za-z0-9]")
SPACE_AFTER_HAN = re.compile(f"{_HAN} [A-Za-z0-9]")
SPACE_BEFORE_HAN = re.compile(f"(?<={_HAN})([A-Za-z0-9][!-~]*) (?={_HAN})")


def without_automatic_spaces(text: str) -> str:
    """Word leaves a gap on each side of Latin within Chinese, and MuPDF makes a space of the second only: 3 月."""
    is_lopsided = " " in text and TIGHT_AFTER_HAN.search(text) and not SPACE_AFTER_HAN.search(text)
    return SPACE_BEFORE_HAN.sub(r"\1", text) if is_lopsided else text


def normalize_characters(text: str) -> str:
    """Ordinary letters for ligatures, radicals and full-width Latin. Spacing is left alone."""
    if text.isascii() or not ANYTHING_TO_FIX.search(text):
        return text
    text = WIDE_LATIN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text.translate(PLAIN_FORMS))
    text = IN_TWO_GLYPHS.sub(lambda found: COMPOSED[found[0]], text)
    return unicodedata.normalize("NFC", text)


def close_up(text: str) -> str:
    """Chinese that was spaced out letter by letter, as in 目 录, without the spaces. 甲方 乙方 keeps its space."""
    if text.isascii() or not LONE_IDEOGRAPH.search(text):
        return text
    return SPACED_PAIR.sub(_unspaced, SPACED_OUT.sub(_unspaced, text))


def _unspaced(run: re.Match[str]) -> str:
    closed = "".join(run[0].split())
    return closed if "\u3005" <= closed[0] <= "\u9fff" else run[0]
