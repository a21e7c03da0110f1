"""Characters and names as LaTeX, in the commands that KaTeX, MathJax and amssymb all know."""

import re
import unicodedata
from functools import cache
from string import ascii_letters


def _pairs(table: str) -> dict[str, str]:
    """From entries that are each a character and its command's name."""
    return {entry[0]: "\\" + entry[1:] for entry in table.split()}


GREEK = _pairs(
    "αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda μmu"
    " µmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ϝdigamma"
    " ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ϒUpsilon ΦPhi ΨPsi ΩOmega \u2126Omega"
) | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
RELATIONS = _pairs(
    "≤leq ≥geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠neq ≈approx ≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg ≺prec ≻succ"
    " ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊊subsetneq"
    " ⊋supsetneq ⊈nsubseteq ⊉nsupseteq ⊏sqsubset ⊐sqsupset ⊑sqsubseteq ⊒sqsupseteq ⊢vdash ⊣dashv ⊨models ⊩Vdash"
    " ⊬nvdash ⊭nvDash ⊥perp ⟂perp ∣mid ∤nmid ∥parallel ∦nparallel ≍asymp ≐doteq ≜triangleq ≲lesssim ≳gtrsim ≮nless"
    " ≯ngtr ≰nleq ≱ngeq ≁nsim ≇ncong ≊approxeq ≶lessgtr ≷gtrless ⋈bowtie ⊲vartriangleleft ⊳vartriangleright"
    " ⊴trianglelefteq ⊵trianglerighteq →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow"
    " ⟶longrightarrow ⟵longleftarrow ⟷longleftrightarrow ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow ↦mapsto"
    " ⟼longmapsto ↪hookrightarrow ↩hookleftarrow ↠twoheadrightarrow ↣rightarrowtail ⇀rightharpoonup ↼leftharpoonup"
    " ⇁rightharpoondown ↽leftharpoondown ⇌rightleftharpoons ⇋leftrightharpoons ⇄rightleftarrows ⇉rightrightarrows"
    " ↑uparrow ↓downarrow ↕updownarrow ⇑Uparrow ⇓Downarrow ↗nearrow ↘searrow ↙swarrow ↖nwarrow ⇝rightsquigarrow"
    " ↛nrightarrow ⇏nRightarrow ↾upharpoonright ∴therefore ∵because ≒fallingdotseq ⌣smile ⌢frown"
) | {"=": "=", "<": "<", ">": ">", "≔": ":=", "≕": "=:", "∶": ":", "≢": r"\not\equiv", "⊄": r"\not\subset"}
OPERATORS = _pairs(
    "±pm ∓mp ×times ÷div ·cdot ⋅cdot ∙bullet •bullet ∘circ ◦circ ⋆star ∩cap ∪cup ⊎uplus ⊓sqcap ⊔sqcup ∧wedge ∨vee"
    " ∖setminus ⊕oplus ⊖ominus ⊗otimes ⊘oslash ⊙odot ⊞boxplus ⊠boxtimes ⋉ltimes ⋊rtimes ≀wr ⋄diamond †dagger"
    " ‡ddagger ⨿amalg ◁triangleleft ▷triangleright ⊻veebar"
) | {"+": "+", "−": "-", "-": "-", "–": "-", "∗": "*", "*": "*", "∕": "/", "⬝": r"\cdot", "⁄": "/"}
BIG_OPERATORS = _pairs(
    "∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ⋂bigcap ⋃bigcup ⋀bigwedge ⋁bigvee ⨁bigoplus ⨂bigotimes"
    " ⨀bigodot ⨄biguplus ⨆bigsqcup"
)
OTHERS = _pairs(
    "∞infty ∂partial ∇nabla ∀forall ∃exists ∄nexists ¬neg ∅emptyset ℵaleph ℶbeth ℏhbar ħhbar ℓell ℘wp ℜRe ℑIm ıimath"
    " ȷjmath ⊤top ∠angle △triangle □square ◻square ■blacksquare ◊lozenge ♯sharp ♭flat ♮natural ♣clubsuit ♢diamondsuit"
    " ♡heartsuit ♠spadesuit …ldots ⋯cdots ⋮vdots ⋱ddots ⟨langle ⟩rangle \u2329langle \u232arangle 〈langle 〉rangle"
    " ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| √surd ∁complement ℧mho ðeth §S ✓checkmark {{ }} %% && ## $$ __ \\backslash"
) | {
    "⌀": r"\emptyset",
    "′": "'",
    "″": "''",
    "‴": "'''",
    "’": "'",
    "°": r"^{\circ}",
    "~": r"\sim",
    "⟦": r"[\![",
    "⟧": r"]\!]",
}
COMMANDS = GREEK | RELATIONS | OPERATORS | BIG_OPERATORS | OTHERS
ACCENTS = {
    sign: "\\" + name
    for name, signs in {
        "hat": "ˆ^\u0302",
        "tilde": "˜~\u0303",
        "bar": "¯ˉ\u0304\u0305‾",
        "dot": "˙\u0307",
        "ddot": "¨\u0308",
        "dddot": "\u20db",
        "check": "ˇ\u030c",
        "breve": "˘\u0306",
        "acute": "´ˊ\u0301",
        "grave": "`ˋ\u0300",
        "mathring": "˚\u030a",
        "vec": "\u20d7\u20d1",
    }.items()
    for sign in signs
}
# Those whose limits stand beneath them in a display.
LIMIT_NAMES = frozenset(["lim", "liminf", "limsup", "max", "min", "sup", "inf", "det", "gcd", "Pr"])
FUNCTION_NAMES = LIMIT_NAMES | frozenset(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp arg deg dim hom ker".split()  # noqa: SIM905
)
# By the words in a character's Unicode name, the most telling first.
ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb",
    "FRAKTUR": "mathfrak",
    "BLACK-LETTER": "mathfrak",
    "SCRIPT": "mathcal",
    "SANS-SERIF": "mathsf",
    "MONOSPACE": "mathtt",
    "BOLD ITALIC": "boldsymbol",
    "BOLD": "mathbf",
}
ROW_OPENING_BRACKET = re.compile(r"(^|\\\\ ?)\[")
TEXT_ESCAPES = {
    **{ord(sign): "\\" + sign for sign in "{}%&#$_"},
    ord("\\"): r"\textbackslash{}",
    ord("^"): r"\textasciicircum{}",
    ord("~"): r"\textasciitilde{}",
}


@cache
def symbol(character: str) -> str:
    """One character as it is written in a formula."""
    if command := COMMANDS.get(character):
        return command
    letter, alphabet = plain_letter(character)
    if letter != character:
        return f"\\{alphabet}{{{symbol(letter)}}}" if alphabet else symbol(letter)
    return character if character.isascii() and character != "^" else text(character)


@cache
def plain_letter(character: str) -> tuple[str, str]:
    """The ordinary form of a letter such as 𝐱, ℝ or Ａ, and the name of its alphabet's command, if it needs one."""
    tag, _, code = unicodedata.decomposition(character).partition(" ")
    if tag not in ("<font>", "<wide>") or character in COMMANDS:
        return character, ""
    name, letter = unicodedata.name(character), chr(int(code, 16))
    alphabet = next((command for words, command in ALPHABETS.items() if words in name), "")
    return letter, "boldsymbol" if alphabet == "mathbf" and not letter.isascii() else alphabet


def text(words: str) -> str:
    """Ordinary words within a formula."""
    return f"\\text{{{words.translate(TEXT_ESCAPES)}}}"


def function(name: str) -> str:
    return f"\\{name}" if name in FUNCTION_NAMES else f"\\operatorname{{{name}}}"


def joined(parts: list[str]) -> str:
    """Pieces of LaTeX in a row, with a space only where a command would run into a letter."""
    written = ""
    for part in parts:
        runs_on = part[:1].isalpha() and written.rstrip(ascii_letters).endswith("\\") and written[-1] != "\\"
        written += " " * runs_on + part
    return written


def environment(name: str, body: str) -> str:
    """A square bracket that opened a row would be taken for an option."""
    return f"\\begin{{{name}}}" + ROW_OPENING_BRACKET.sub(r"\1\\lbrack ", body) + f"\\end{{{name}}}"
