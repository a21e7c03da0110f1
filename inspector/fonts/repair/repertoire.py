"""The characters that a glyph may turn out to be, and how likely each is beforehand."""

import string
import unicodedata
from functools import cache

from inspector.fonts.repair.references import FIRST_CJK, JOINED, LIGATURES
from inspector.text.characters import SUPPLEMENTARY_RADICALS
from inspector.text.fluency import HANGUL, rarity


def _span(first: str, last: str) -> str:
    return "".join(chr(code) for code in range(ord(first), ord(last) + 1) if unicodedata.name(chr(code), ""))


LETTERS_AND_DIGITS = [*string.ascii_letters, *string.digits]
EVERYDAY = [*LETTERS_AND_DIGITS, *string.punctuation, *LIGATURES, *"“”‘’–—•…，。、；：？！（）《》"]
LESS_USUAL = [
    *"àáâãäåæçèéêëìíîïñòóôõöøùúûüßÀÁÄÇÈÉÖÜ",
    *"−×÷←→↑↓≤≥≠≈±·°©®™§¶†‡€£¥«»„【】「」『』〈〉〔〕～■□●○▲△▶►◆◇★☆◦▪✓✔➢※",
    *_span("①", "⑩"),
    *"αβγδεθλμπρστφωΓΔΣΩ∞∑∈∗′⟨⟩─│├└",
    *"☐☑☒✗✘",
]
RARE = [
    *(set(_span("¡", "ž")) - set("\u00adªº²³¹µ¸ĸŉſĲĳĿŀ") | set("șțȘȚ‰ℓℏℵℜℑ℘ϕϵϑϱςΘΛΞΠΦΨ℃№✗❖➔⌈⌉⌊⌋␣ˆ˜ˇ˘˙")),
    *"ζηικνξχψ↔↕↖↗↘↙↦↩↪↵⇐⇒⇑⇓⇔▷◁▼▽◀♠♣♥♦♭♯┌┐┘┤┬┴┼",
    *"∀∂∃∅∇∉∋∏∓∘√∝∠∥∧∨∩∪∫∮∴∵∼≃≅≡≪≫≺≻⊂⊃⊆⊇⊕⊖⊗⊙⊢⊣⊤⊥⋄⋆⋯⋮⋱",
]
RARE = sorted({*RARE, *JOINED, *"⊏⊐⊲⊳✦✉☎✆☞❑➤◉◎⩽⩾≲≳≦≧⇌⊊∬∐⇆‖″℉Å"} - set(LESS_USUAL))
SIGNS = (*EVERYDAY, *LESS_USUAL, *RARE)  # all but Chinese and Japanese
KANA = [*_span("ぁ", "ん"), *_span("ァ", "ヶ"), *"ー・々"]
# Every ideograph resembles one of these more than it does any letter or symbol.
SOME_IDEOGRAPHS = [
    *"的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也对生能而子得于着下自之年过发后作里用道行所然家"
]

RADICALS = dict(enumerate(SUPPLEMENTARY_RADICALS, 0x2E80))
_VIETNAMESE = "àáảãạăằắẳẵặâầấẩẫậèéẻẽẹêềếểễệìíỉĩịòóỏõọôồốổỗộơờớởỡợùúủũụưừứửữựỳýỷỹỵ"
_OTHER_ACCENTED = "äåāëěēėîïīñńňöőōûüűůūÿćčğřśšźžż"
ACCENTED = "i" + "".join(each + each.upper() for each in _VIETNAMESE + _OTHER_ACCENTED) + "İďťľǎǐǒǔ"
# By Tesseract's names. The Cyrillic serves Ukrainian, Belarusian, Bulgarian and Serbian too.
ALPHABETS = {
    "rus": _span("А", "я") + "ЁёІіЇїЄєҐґЎўЈјЉљЊњЋћЂђЏџ",
    "ell": _span("Α", "Ω") + _span("ά", "ώ") + "ΐΆΈΉΊΌΎΏ",
}
UNCOMMON_LETTERS = "ЇїЄєҐґЎўЉљЊњЋћЂђЏџЪЬЫϊϋΐΰǎǐǒǔ"
ARABIC_FORMS = "\ufb50", "\ufefc"  # each has a shape of its own

# Scripts that the recogniser cannot read, by Tesseract's names. Letters that look Latin are left out.
FOREIGN_SCRIPTS = {
    "rus": "бгджзийлпфцчшщъыьэюяБДЖИЙЛЦЧШЩЫЭЮЯ",
    "ara": _span("\ufe8f", "\ufefc"),
    "heb": _span("א", "ת"),
    "hin": _span("अ", "ह"),
    "ben": _span("অ", "হ"),
    "tam": _span("அ", "ஹ"),
    "tha": _span("ก", "ฮ"),
    "kor": HANGUL,
}


@cache
def ideographs() -> list[str]:
    """About 10,000. The recogniser knows more."""
    return [each for each in map(chr, range(0x4E00, 0x9FA6)) if rarity(each) < 2]


@cache
def everyday_ideographs() -> list[str]:
    return [each for each in ideographs() if not rarity(each)]


def is_cjk(text: str) -> bool:
    """An ideograph, a radical or kana."""
    return FIRST_CJK <= text < "\u3000" or "ぁ" <= text <= "ヶ" or is_ideograph(text) or "\uf900" <= text < "\ufb00"


def is_other_script(text: str) -> bool:
    """Beyond Latin, Greek, Cyrillic, Chinese, Japanese and signs."""
    return "\u0530" <= text < "\u1d00" or "\ua000" <= text < "\ud800" or ARABIC_FORMS[0] <= text <= ARABIC_FORMS[1]


def is_ideograph(text: str) -> bool:
    return "\u3400" <= text <= "\u9fff"


@cache
def unlikeliness(text: str) -> int:
    """0, 1 or 2."""
    if is_ideograph(text):
        return rarity(text)
    return 0 if text in EVERYDAY else 1 if text in LESS_USUAL or text in KANA else 2


def plain(text: str) -> str:
    """Full-width, mathematical and joined forms as the ordinary letters that they stand for."""
    folded = unicodedata.normalize("NFKC", text.translate(RADICALS))
    return (
        folded
        if "！" <= text <= "～" or (folded.isalpha() and not ARABIC_FORMS[0] <= text <= ARABIC_FORMS[1])
        else text
    )
