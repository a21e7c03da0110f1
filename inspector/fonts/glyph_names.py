"""Reads a glyph without looking at it: from a name that TeX's fonts use, or from its code in a symbol font."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

from inspector.fonts.tally import MEANINGLESS
from inspector.pdf.fonts.drawn_glyphs import Glyph
from inspector.pdf.fonts.faces import find_bundled_glyph
from inspector.text.symbol_fonts import PRIVATE_BASE, ZAPF_DINGBATS, symbol_character, symbol_table, translate_symbols


def _pairs(listed: str) -> dict[str, str]:
    words = listed.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# These come in several sizes, as in parenleftBig, summationdisplay and hatwider. Each size reads the same.
SIZED = _pairs("""
    parenleft ( parenright ) bracketleft [ bracketright ] braceleft { braceright } angbracketleft ⟨ angbracketright ⟩
    floorleft ⌊ floorright ⌋ ceilingleft ⌈ ceilingright ⌉ dblbracketleft ⟦ dblbracketright ⟧ llbracket ⟦ rrbracket ⟧
    slash / backslash \\ radical √ summation ∑ product ∏ coproduct ∐ integral ∫ contintegral ∮ iint ∬ iiint ∭ oiint ∯
    union ⋃ intersection ⋂ unionsq ⨆ intersectionsq ⨅ unionmulti ⨄ logicaland ⋀ logicalor ⋁
    circledot ⨀ circleplus ⨁ circlemultiply ⨂ hat ˆ tilde ˜
""")
SIZE = re.compile(r"(?:[bB]igg*|text|display|wide(?:r|st)?|low)\d*$")
# Adobe gave the pieces of tall signs private-use codes from U+F8E5 on, in this order, before Unicode had them.
PIECES = _pairs("""
    radicalex ‾ arrowvertex ⏐ arrowhorizex ⎯ registersans ® copyrightsans © trademarksans ™
    parenlefttp ⎛ parenleftex ⎜ parenleftbt ⎝ bracketlefttp ⎡ bracketleftex ⎢ bracketleftbt ⎣
    bracelefttp ⎧ braceleftmid ⎨ braceleftbt ⎩ braceex ⎪ integralex ⎮ parenrighttp ⎞ parenrightex ⎟ parenrightbt ⎠
    bracketrighttp ⎤ bracketrightex ⎥ bracketrightbt ⎦ bracerighttp ⎫ bracerightmid ⎬ bracerightbt ⎭
""")
TEX_NAMES = PIECES | _pairs("""
    vextendsingle ⏐ vextenddouble ‖ barex ⏐ bardblex ‖ arrowvertexdbl ‖ arrowtp ↑ arrowbt ↓ arrowdbltp ⇑ arrowdblbt ⇓
    radicalbt ⎷ radicalvertex ⏐ radicaltp ⏐ axisshort ⎯ arrowaxisleft ⇠ arrowaxisright ⇢
    bracehtipdownleft ╭ bracehtipdownright ╮ bracehtipupleft ╰ bracehtipupright ╯
    negationslash \u0338 vector \u20d7 tie ⁀ mapsto ↦ mapstochar ↦ arrowhookleft ↪ arrowhookright ↩ prime ′
    squaresmallsolid ▪ squaresolid ■ square □ diamondsolid ◆ diamondmath ⋄ star ⋆ circlecopyrt ◯ dotlessj ȷ
    nequal ≠ simequal ≃ nelement ∉ nequivalence ≢ napproxequal ≉ nsimilar ≁ nsimequal ≄ notexistential ∄ notbar ∤
    notsubseteql ⊈ notsuperseteql ⊉ subsetnoteql ⊊ supersetnoteql ⊋ defines ≜ colonequal ≔ equalcolon ≕
    lessorsimilar ≲ greaterorsimilar ≳ lessorequalslant ⩽ greaterorequalslant ⩾ notlessequal ≰ notgreaterequal ≱
    planckover2pi ℏ planckover2pi1 ℏ epsilon1 ϵ rho1 ϱ pi1 ϖ lscript ℓ bardbl ∥ owner ∋ latticetop ⊤ visiblespace ␣
    barshort ∣ parallelshort ∥ notshortbar ∤ notshortparallel ∦ subsetornoteql ⫋ supersetornoteql ⫌
    notsubsetordbleql ⊈ notsupersetordbleql ⊉ notlessorslnteql ≰ notgreaterorslnteql ≱ notlessdblequal ≰
    notgreaterdblequal ≱ lessornotsimilar ⋦ greaterornotsimilar ⋧ notprecedesoreql ⋠ notfollowsoreql ⋡
""")
# LaTeX's own fonts name their glyphs only by code: its further symbols, and the arrowheads and corners of pictures.
BY_CODE = {
    "lasy": _pairs("a1 ⊲ a2 ⊴ a3 ⊳ a4 ⊵ a48 ℧ a49 ⋈ a50 □ a51 ◇ a59 ⇝ a60 ⊏ a61 ⊐"),
    "line": _pairs("a27 ◀ a45 ▶ a54 ▲ a63 ▼"),
    "lcircle": {f"a{code}": "╮╯╰╭"[code % 4] for code in range(40)},
}
LATEX_FONT = re.compile(f"({'|'.join(BY_CODE)})[bw]?\\d+")
ALPHABETS = {"cal": "SCRIPT", "scr": "SCRIPT", "bbb": "DOUBLE-STRUCK", "frak": "FRAKTUR"}
STYLED_LETTER = re.compile(f"([A-Za-z])({'|'.join(ALPHABETS)})")
ADOBE_PRIVATE = {
    **dict(zip(map(chr, range(0xF8E5, 0xF8FF)), PIECES.values(), strict=True)),
    **{chr(0xF700 + code): chr(code) for code in (*range(0x21, 0x7B), *range(0xE0, 0x100))},  # small capitals, figures
    **dict(zip("\uf6be\uf6d9\uf6da\uf6db\uf6dc", "ȷ©®™1", strict=True)),
}
STIX_CALLIGRAPHY = range(0xE22D, 0xE247)  # A to Z
NUMBERED = re.compile(r"c(\d{2,3})|G([0-9A-F]{2})")  # as PostScript drivers name glyphs: by their codes
# A symbol font may be mapped to these truly, though its own table has other forms of them.
PLAIN_FORMS = "-*~'µ·•"


def tex_meaning(glyph: Glyph) -> str:
    """What TeX's name for the glyph says, or "". No map knows better, since most leave these glyphs out."""
    name = glyph.font.face.name(glyph.number).partition(".")[0]
    if family := LATEX_FONT.fullmatch(glyph.font.name.lower()):
        return BY_CODE[family[1]].get(name, "")
    if styled := STYLED_LETTER.fullmatch(name):
        return _styled(styled[1], ALPHABETS[styled[2]])
    if size := SIZE.search(name):
        return SIZED.get(name[: size.start()], "")
    return TEX_NAMES.get(name, "") if MEANINGLESS.search(glyph.claim) else ""


def private_meaning(glyph: Glyph) -> str:
    """What the private-use code that the map gives stands for in this font, or ""."""
    code = ord(glyph.claim[0])
    if code in STIX_CALLIGRAPHY and "STIX" in glyph.font.name:
        return _styled(chr(ord("A") + code - STIX_CALLIGRAPHY.start), "SCRIPT")
    meaning = symbol_character(glyph.font.title, code) if code >= PRIVATE_BASE else None
    return meaning or ADOBE_PRIVATE.get(glyph.claim, "")


def likely_meaning(glyph: Glyph) -> str:
    """What the glyph's name or code suggests in place of its claim, or "". Subsets renumber, so it needs a test."""
    font, claim = glyph.font, glyph.claim
    table = symbol_table(font.title)
    if not MEANINGLESS.search(claim):
        is_code = len(claim) == 1 and claim.encode("cp1252", "ignore") and claim not in table + PLAIN_FORMS
        return translate_symbols(font.title, claim) if table and is_code else ""
    name = font.face.name(glyph.number)
    if table is ZAPF_DINGBATS and name in _dingbat_names():
        return _dingbat_names()[name]
    if (named := font.face.text_by_name(glyph.number)) and not MEANINGLESS.search(named):
        return translate_symbols(font.title, named) if named not in table else named
    if numbered := NUMBERED.fullmatch(name):
        return symbol_character(font.title, int(numbered[1]) if numbered[1] else int(numbered[2], 16)) or ""
    if font.subtype != "Type0":
        return symbol_character(font.title, glyph.cid) or ""
    codes = range(PRIVATE_BASE + 0x20, PRIVATE_BASE + 0x100) if table and font.is_embedded else ()
    code = next((code for code in codes if font.face.glyph_for(chr(code)) == glyph.number), 0)
    return symbol_character(font.title, code) or ""


def _styled(letter: str, alphabet: str) -> str:
    """Some of these letters, such as ℝ, were in Unicode before the rest, and have shorter names."""
    name = f"{alphabet} {'CAPITAL' if letter.isupper() else 'SMALL'} {letter.upper()}"
    for form in f"MATHEMATICAL {name}", name.replace("FRAKTUR", "BLACK-LETTER"):
        with suppress(KeyError):
            return unicodedata.lookup(form)
    return letter


@cache
def _dingbat_names() -> dict[str, str]:
    found = {character: find_bundled_glyph(character, "zadb") for character in ZAPF_DINGBATS}
    return {face.name(number): character for character, (face, number) in found.items() if number}
