"""The characters of fonts that keep symbols at the codes of letters, such as Symbol and Wingdings.

Word and its PDFs give such a code either as it is, or moved to the private-use area by adding 0xF000.
"""

import re
from functools import lru_cache

PRIVATE_BASE = 0xF000
NONE = "\ufffd"  # the font has nothing at this code, or Unicode has no such character


def _run(first: int, count: int) -> str:
    return "".join(map(chr, range(first, first + count)))


# Each table starts at code 0x20, in rows of 32. Where Unicode has a common character that looks and means the same
# as the exact one, such as ✓ for 🗸, the table has the common one, which people can search for and fonts can show.
SYMBOL = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?"
    "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    f"‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{{|}}∼{NONE}"
    f"{NONE * 32}"
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵"
    "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    f"◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪{NONE}⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
ZAPF_DINGBATS = (
    " ✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟"
    "✠✡✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽✾✿"
    f"❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❐❑❒▲▼◆❖◗❘❙❚❛❜❝❞{NONE}"
    f"{_run(0x2768, 14)}{NONE * 18}"
    f"{NONE}❡❢❣❤❥❦❧♣♦♥♠{_run(0x2460, 10)}{_run(0x2776, 10)}"
    f"{_run(0x2780, 20)}➔→↔↕{_run(0x2798, 8)}"
    f"{_run(0x27A0, 16)}{NONE}{_run(0x27B1, 14)}"
)
WINGDINGS = (
    " ✏✂✁👓🕭🕮🕯☎✆✉🖃📪📫📬📭📁📂📄🗏🗐🗄⌛⌨🖰🖲🖳🖴🖫🖬✇✍"
    "🖎✌👌👍👎☜☞☝☟🖐☺😐☹💣☠⚐🏱✈☼💧❄🕆✞🕈✠✡☪☯ॐ☸♈♉"
    f"♊♋♌♍♎♏♐♑♒♓🙰🙵●❍■□◻❑❒⬧⧫◆❖⬥⌧⮹⌘❀✿❝❞{NONE}"
    f"⓪{_run(0x2460, 10)}⓿{_run(0x2776, 10)}🙢🙠🙡🙣🙞🙜🙝🙟·•"
    f"▪○⭕🞈◉◎🔿▪☐🟂✦★✶✴✹✵⯐⌖⟡⌑⯑✪✰{_run(0x1F550, 9)}"
    f"🕙🕚🕛{_run(0x2BB0, 8)}🙪🙫🙕🙔🙗🙖🙐🙑🙒🙓⌫⌦⮘➢⮙⮛⮈➲⮉⮋←"
    f"→↑↓↖↗↙↘⬅➔⬆⬇⬉⬈⬋⬊⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑"
)
WINGDINGS_2 = (
    " 🖊🖋🖌🖍✄✀🕾🕽🗅🗆🗇🗈🗉🗊🗋🗌🗍📋🗑🗔🖵🖶🖷🖸🖭🖯🖱🖒🖓🖘🖙"
    "🖚🖛👈👉🖜🖝🖞🖟🖠🖡👆👇🖢🖣🖑✗✓☒☑☒☒⮾⮿⦸⦸🙱🙴🙲🙳‽🙹🙺"
    f"🙻🙦🙤🙥🙧🙚🙘🙙🙛⓪{_run(0x2460, 10)}⓿{_run(0x2776, 10)}{NONE}"
    f"☉🌕☽☾⸿✝🕇{_run(0x1F55C, 12)}🙨🙩⋅•⦁●○🞅🞇🞉⊙⦿🞌"
    "▪▪■☐🞑🞒🞓🞔▣🞕🞖🞗🞘⬩⬥◇🞚◈🞛🞜🞝🞞⬪⬧◊🞠◖◗⯊⯋⯀⯁"
    f"⬟⯂⬣⬢⯃⯄{_run(0x1F7A1, 26)}"
    f"{_run(0x1F7BB, 6)}🟂🟄🟆🟉★✶🟌🟎🟐🟒✹🟃🟇✯🟍🟔⯌⯍※⁂"
)
WINGDINGS_3 = (
    " ←→↑↓↖↗↙↘⇤⇥⤒⤓⭶⭸⇞⇟↔↕⇠⇢⇡⇣↯↲↳↰↱⮤⮥⮦⮧"
    "⮐⮑⮒⮓⇆⇅⭾⭿⇇⇉⇈⇊↶↷↺↻↻↺⎋⌤⌃⌥␣⍽⇪⮸🢠🢡🢢🢣🢤🢥"
    f"🢦🢧🢨🢩🢪🢫←→↑↓↖↗↙↘↔↕▲▼△▽◀▶◁▷◣◢◤◥◀▶▲{NONE}"
    "▼▲▼◀▶⮜⮞⮝⮟🠐🠒🠑🠓🠔🠖🠕🠗🠘🠚🠙🠛🠜🠞🠝🠟🠀🠂🠁🠃🠄🠆🠅"
    "🠇🠈🠊🠉🠋🠠🠢🠤🠦🠨🠪🠬🢜🢝🢞🢟🠮🠰🠲🠴🠶🠸🠺🠹🠻🢘🢚🢙🢛🠼🠾🠽"
    "🠿🡀🡂🡁🡃🡄🡆🡅🡇⮨⮩⮪⮫⮬⮭⮮⮯🡠🡢🡡🡣🡤🡥🡧🡦🡰🡲🡱🡳🡴🡵🡷"
    "🡶🢀🢂🢁🢃🢄🢅🢇🢆🢐🢒🢑🢓🢔🢖🢕🢗"
)
WEBDINGS = (
    " 🕷🕸🕲🕶🏆🎖🖇🗨🗩🗰🗱🌶🎗🙾🙼🗕🗖🗗◀▶▲▼⏪⏩⏮⏭⏸■●🗚🗳"
    "🛠🏗🏘🏙🏚🏜🏭🏛🏠🏖🏝🛣🔍🏔👁👂🏞🏕🛤🏟🛳🕬🕫🕨🔈🎔🎕🗬🙽🗭🗪🗫"
    f"⮔✔🚲□🛡📦🛱■🚑🛈🛩🛰🟈🕴●🛥🚔🗘🗙❓🛲🚇🚍⛳⦸⊖🚭🗮⏐🗯🗲{NONE}"
    "🚹🚺🛉🛊🚼👽🏋⛷🏂🏌🏊🏄🏍🏎🚘🗠🛢💰🏷💳👪🗡🗢🗣✯🖄🖅🖃🖆🖹🖺🖻"
    "🕵🕰🖽🖾📋🗒🗓🕮📚🗞🗟🗃🗂🖼🎭🎜🎘🎙🎧💿🎞📷🎟🎬📽📹📾📻🎚🎛📺💻"
    "🖥🖦🖧🕹🎮🕻🕼📟🖁🖀🖨🖩🖿🖪🗜🔒🔓🗝📥📤🕳🌣🌤🌥🌦☁🌨🌧🌩🌪🌬🌫"
    f"🌜🌡🛋🛏🍽🍸🛎🛍Ⓟ♿🛆🖈🎓🗤🗥🗦🗧🛪🐿🐦🐟🐕🐈🙬🙮🙭🙯🗺🌍🌏🌎🕊"
)
# MathType's supplement to Symbol. Only the codes that equations commonly use are known here.
MT_EXTRA_CODES = {
    " ": " ", "%": "˜", "&": "˙", "1": "⏟", "2": "⏟", "3": "⏟", "4": "⎯", "6": "⏞", "7": "⏞", "8": "⏞", ":": "∼",
    ";": "≃", "<": "⊲", "=": "≪", ">": "⊳", "?": "≫", "@": "≜", "B": "≐", "C": "∐", "D": "ƛ", "I": "⋂", "K": "…",
    "L": "⋯", "M": "⋮", "N": "⋰", "O": "⋱", "P": "∥", "Q": "∵", "U": "⋃", "a": "↦", "b": "↕", "c": "⇕", "f": "≻",
    "g": "⋅", "h": "ℏ", "l": "ℓ", "m": "∓", "o": "∘", "p": "≺", "r": "\u20d7", "s": "\u20d6", "t": "\u20e1",
    "u": "⎯", "v": "\u20d1", "w": "\u20d0", "$": "ˆ", "¡": "ℝ", "¢": "ℤ", "£": "ℂ", "¤": "ℚ", "¥": "ℕ",
}  # fmt: skip
MT_EXTRA = "".join(MT_EXTRA_CODES.get(chr(code), NONE) for code in range(0x20, 0x100))
# Windows' own controls, which spreadsheets borrow for ticks. The rest are parts of frames.
MARLETT_CODES = dict(zip(" abr3456tughin", " ✓✓✗◀▶▲▼▲▼■••●", strict=True))
MARLETT = "".join(MARLETT_CODES.get(chr(code), NONE) for code in range(0x20, 0x7F))

# Tried on the name without its subset tag, spaces, hyphens and style. "Segoe UI Symbol" is a Unicode font.
FAMILIES = (
    (re.compile("(standard)?symbols?(mt|ps|l|std|neu)?|euclidsymbol"), SYMBOL),
    (re.compile("(itc)?(zapf)?dingbats(itc|std|bt|itcbybt)?|monotypesorts|d050000l"), ZAPF_DINGBATS),
    (re.compile("wingdings1?"), WINGDINGS),
    (re.compile("wingdings2"), WINGDINGS_2),
    (re.compile("wingdings3"), WINGDINGS_3),
    (re.compile("webdings"), WEBDINGS),
    (re.compile("mtextra"), MT_EXTRA),
    (re.compile("marlett"), MARLETT),
)
TRIMMINGS = re.compile(
    r"^[a-z]{6}\+|regular|roman|normal|medium|bold|italic|oblique|identity-[hv]|(?<=[-+_])\w?\d{2,}$|[\W_]"
)


@lru_cache(maxsize=256)
def symbol_table(font: str) -> str:
    """The characters from code 0x20 on, if this is the name of a symbol font, or else ""."""
    family = TRIMMINGS.sub("", font.lower())
    return next((table for name, table in FAMILIES if name.fullmatch(family)), "")


def symbol_character(font: str, code: int) -> str | None:
    """What a symbol font draws for a code, plain or private-use. None for another font, or a code that it lacks."""
    place = (code - PRIVATE_BASE if code >= PRIVATE_BASE else code) - 0x20
    table = symbol_table(font)
    return table[place] if 0 <= place < len(table) and table[place] != NONE else None


def translate_symbols(font: str, text: str) -> str:
    """Text typed in a symbol font, as it shows. A private-use code that the font lacks becomes U+FFFD."""
    if not symbol_table(font):
        return text
    return "".join([symbol_character(font, _code(each)) or (NONE if _is_private(each) else each) for each in text])


def _code(character: str) -> int:
    """Word stores the codes from 0x80 to 0x9F as the characters that Windows has there."""
    stored = character.encode("cp1252", "ignore")
    return stored[0] if stored else ord(character)


def _is_private(character: str) -> bool:
    return PRIVATE_BASE <= ord(character) <= PRIVATE_BASE + 0xFF
