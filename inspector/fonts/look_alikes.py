"""Characters that some face draws alike. A glyph that looks like one of them may truly be another."""

import unicodedata
from functools import cache

from inspector.fonts.repair.repertoire import plain

MARKS = (
    "-‐‑‒–—―−\u00ad─━一ー⎯¯‾ˉ", "_＿‾¯ˉ─", "—―ー|│∣⏐丨︱", "'‘’‛′`´ʼʹˊˋꞌ", "\"“”″˝〃", "′/⁄∕\u0338", "\\∖↘",
    "~˜∼≈〜", "^ˆ∧Λ⌃",
    "*∗⋆★✱✶✳＊", ".·∙⋅•●・ㆍ‧⦁⚫▪■◼",
    "◦°∘○◯˚ºoO0〇❍\u20dd。", "…⋯⋮", "<〈⟨‹≺", ">〉⟩›≻➢▶►➤", "+†┼✚十", "×xX✕✗✘χ", "✓✔√",
    "=═゠", "≤⩽≦", "≥⩾≧", "□☐◻❑❒口▫␣", "◆♦⬥❖✦", "◇◊⋄", "→➔➜⟶⇀\u20d7", "←⟵↽", "∅Øøϕφ⌀", "⊖θΘ", "©@ⓒ", "∥‖ⅡΠ", "∈ϵε€",
    "[⌈⌊⎡⎣「〔【", "]⌉⌋⎤⎦」〕】", "|⎢⎜⎟⎥⎪⎮⌈⌉⌊⌋[]", "([⎛⎝〔", ")]⎞⎠〕", "ħℏ¯", "「『⌈", "」』⌋", "∫⎮|∥‖", "/l", "/I",
    "，’'", "、‘`",  # Taiwan centres its commas, where they are as high as quotes
)  # fmt: skip
# Italic and mathematical faces draw these alike, and so do Latin, Greek and Cyrillic.
LETTERS = (
    "lIi1|ℓıι│∣ⅠІӀΙ", "Oo0οΟоО", "vνυ∨", "Uu∪υ", "t†", "QqOo0", "J]", "Σ∑", "Π∏П", "Δ∆△▵", "ßβ", "ʒ3Зз",
    "Ww", "£L", "fƒ", "AΑА", "BΒВв", "CСс", "EΕЕе", "HΗНн", "KΚКкκ", "MΜМм", "NΝ",
    "PΡРрρ", "TΤТт⊤", "XΧХх", "YΥУу", "ZΖ", "aа", "iі",
)  # fmt: skip
STROKED = str.maketrans("đłħı", "dlhi")
MACRON = "\u0304"


def look_alike(first: str, second: str, among_letters: bool = True) -> bool:
    """Whether shapes alone cannot tell the two apart. Case, width and a bar on top make no difference."""
    if _bare(first) == _bare(second):
        return True
    if (
        (first > "ÿ" or (second.isascii() and not first.isascii()))
        and first.isalpha()
        and len(plain(first)) == 1
        and _bare(first)[0].translate(STROKED) == _bare(second)[0]
    ):
        return True  # the references have too few designs of ố to tell it from ô
    shared = _groups(first) & _groups(second)
    return bool(shared) and (among_letters or not (first.isalnum() and second.isalnum() and (first + second).isascii()))


def _bare(text: str) -> str:
    return unicodedata.normalize("NFKD", plain(text)).replace(MACRON, "").casefold().strip() or " "


@cache
def _groups(text: str) -> frozenset[str]:
    forms = {text, plain(text)}
    return frozenset(group for group in (*MARKS, *LETTERS) if any(len(form) == 1 and form in group for form in forms))
