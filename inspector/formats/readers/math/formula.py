"""The parts that a formula is built from, each as LaTeX and as plain text that means the same."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from inspector.text import latex
from inspector.text.scripts import in_script

# Function application, invisible times and the like.
INVISIBLE = re.compile("[\u2061-\u2064\u200b\ufe00-\ufe0f]")
# Only what has no form in a formula, such as Chinese, is set as words.
TOKEN = re.compile(r"[^\W\x00-\u2fff\uff00-\uffef\U0001d400-\U0001d7ff]+|\s+|.", re.DOTALL)
# These have no form among words.
SIGN_IN_WORDS = re.compile(f"([{''.join(sign for sign in latex.COMMANDS if not sign.isascii() and sign != '’')}])")
ONE_TERM = re.compile(r"[\d.]+|\w[⁰¹²³⁴-₎′]*|[^\W\d]{2,}\([^()]*\)|\([^()]*\)|.")
ONE_SYMBOL = re.compile(r"\\[A-Za-z]+(\{[^{}]*\})?|\\left.*\\right\S+|[\d.]+|.")
DELIMITERS = {sign: latex.symbol(sign) for sign in "()[]{}|‖⟨⟩〈〉\u2329\u232a⌊⌋⌈⌉/↑↓"} | {
    "": ".",
    "∣": "|",
    "∥": r"\|",
    "<": r"\langle",
    ">": r"\rangle",
}
WIDE_ACCENTS = {r"\hat": r"\widehat", r"\tilde": r"\widetilde", r"\bar": r"\overline", r"\vec": r"\overrightarrow"}
BARS = "_‾¯―─\u0305\u0332"
ABOVE = latex.ACCENTS | {"→": r"\vec", "←": r"\overleftarrow", "\u20d6": r"\overleftarrow", "⏞": r"\overbrace"}
ABOVE |= {"↔": r"\overleftrightarrow", "\u20e1": r"\overleftrightarrow", "︷": r"\overbrace"} | dict.fromkeys(
    BARS, r"\bar"
)
BELOW = {"⏟": r"\underbrace", "︸": r"\underbrace"} | dict.fromkeys(BARS, r"\underline")
COMBINING = {command: sign for sign, command in reversed(latex.ACCENTS.items()) if unicodedata.combining(sign)}
TAKES_LIMITS = re.compile(r"\\(?:(?:over|under)brace\{|(?:" + "|".join(latex.LIMIT_NAMES) + ")$)")
ALPHABETS = {
    "normal": "mathrm",
    "bold": "mathbf",
    "bold-italic": "boldsymbol",
    "double-struck": "mathbb",
    "script": "mathcal",
    "bold-script": "mathcal",
    "fraktur": "mathfrak",
    "bold-fraktur": "mathfrak",
    "sans-serif": "mathsf",
    "monospace": "mathtt",
}


class Formula(NamedTuple):
    latex: str = ""
    plain: str = ""
    is_fraction: bool = False


def symbols(text: str, alphabet: str = "") -> Formula:
    """Letters, digits and signs. `alphabet` is one of MathML's variants."""
    text = INVISIBLE.sub("", text)
    written = _joined([_token(token) for token in TOKEN.findall(text)])
    command = ALPHABETS.get(alphabet)
    if command and re.search("[A-Za-z]" if command == "mathrm" else r"\w", text):
        written = f"\\{'boldsymbol' if command == 'mathbf' and not text.isascii() else command}{{{written}}}"
    return Formula(written, "".join([latex.plain_letter(each)[0] if each > "\uffff" else each for each in text]))


def name(text: str) -> Formula:
    """Of a function, such as sin."""
    return Formula(latex.function(text), f" {text} ") if text.isascii() and text.isalpha() else symbols(text, "normal")


def words(text: str) -> Formula:
    text = re.sub(r"\s+", " ", INVISIBLE.sub("", text))
    parts = SIGN_IN_WORDS.split(text)
    written = [
        _token(part) if index % 2 or part == " " else latex.text(part) for index, part in enumerate(parts) if part
    ]
    return Formula(_joined(written), text)


def row(parts: Iterable[Formula]) -> Formula:
    kept = [part for part in parts if part.latex]
    if len(kept) == 1:
        return kept[0]
    plain = [part.plain for part in kept]
    for index, part in enumerate(kept):
        before, after = plain[index - 1][-1:] if index else "", "".join(plain[index + 1 : index + 2]).lstrip()[:1]
        if part.is_fraction and before.isdigit() and part.plain.replace("/", "").isdigit():
            plain[index] = f" {part.plain}"  # one and a half
        elif part.is_fraction and any(side.isalnum() or side in ("(", "/", "√") for side in (before, after)):
            plain[index] = f"({part.plain})"
    return Formula(_joined([part.latex for part in kept]), re.sub(r" (?=[ (])(?<![-+=,] )", "", "".join(plain)))


def fraction(above: Formula, below: Formula, has_bar: bool = True) -> Formula:
    if not has_bar:
        return table([[above], [below]])
    return Formula(f"\\frac{{{above.latex}}}{{{below.latex}}}", f"{_term(above)}/{_term(below)}", is_fraction=True)


def root(body: Formula, degree: Formula) -> Formula:
    if not degree.latex:
        return Formula(f"\\sqrt{{{body.latex}}}", f"√{_term(body)}")
    index = f"{{{degree.latex}}}" if re.search(r"[\]{]", degree.latex) else degree.latex
    return Formula(f"\\sqrt[{index}]{{{body.latex}}}", f" {_script(degree, True)}√{_term(body)}")


def scripted(base: Formula, below: Formula, above: Formula) -> Formula:
    if not below.latex and not above.latex:
        return base
    written = base.latex if ONE_SYMBOL.fullmatch(base.latex) and base.latex != "'" else f"{{{base.latex}}}"
    raised = (
        above.latex.replace(r"{}^{\circ}", r"\circ ").strip()
        if above.latex.strip("'")
        else r"\prime" * len(above.latex)
    )
    written += f"_{{{below.latex}}}" * bool(below.latex) + f"^{{{raised}}}" * bool(raised)
    is_compound = base.is_fraction or re.search(r"\w[-+−=]\w", base.plain)
    plain = (_term(base) if is_compound else base.plain.rstrip()) + _script(below, False) + _script(above, True)
    return Formula(written, plain + " " * (base.plain.endswith(" ") or base.plain in latex.BIG_OPERATORS))


def stacked(base: Formula, below: Formula, above: Formula) -> Formula:
    """With limits, an accent or a label beneath or above it."""
    if command := ABOVE.get(above.plain):
        is_wide = len(base.plain) > 1
        sign = COMBINING.get(command, "")
        plain = "".join([each + sign for each in base.plain]) if is_wide and command == r"\bar" else base.plain + sign
        base = Formula(f"{WIDE_ACCENTS.get(command, command) if is_wide else command}{{{base.latex}}}", plain)
        above = Formula()
    if command := BELOW.get(below.plain):
        base, below = enclosed(command, base), Formula()
    as_scripts = scripted(base, below, above)
    if base.plain in latex.BIG_OPERATORS or TAKES_LIMITS.match(base.latex):
        return as_scripts._replace(latex=base.latex + scripted(Formula(), below, above).latex.removeprefix("{}"))
    written = f"\\underset{{{below.latex}}}{{{base.latex}}}" if below.latex else base.latex
    return Formula(f"\\overset{{{above.latex}}}{{{written}}}" if above.latex else written, as_scripts.plain)


def enclosed(command: str, body: Formula) -> Formula:
    plain = f"[struck out: {body.plain}]" if command == r"\cancel" else body.plain
    return Formula(f"{command}{{{body.latex}}}", plain)


def fenced(opening: str, body: Formula, closing: str) -> Formula:
    is_tall = re.search(r"\\(?:frac|begin|sum|int|prod)", body.latex)
    if is_tall and opening in DELIMITERS and closing in DELIMITERS:
        parts = [r"\left", DELIMITERS[opening], body.latex, r"\right", DELIMITERS[closing]]
    else:
        parts = [symbols(opening).latex, body.latex, symbols(closing).latex]
    return Formula(_joined(parts), opening + body.plain.strip() + closing)


def table(rows: list[list[Formula]], environment: str = "matrix") -> Formula:
    # After a line break, a bracket would be taken for a length.
    lines = [re.sub(r"^(?=[\[*])", "{}", " & ".join([cell.latex for cell in cells])) for cells in rows]
    between = ", " if environment == "matrix" else " "
    plain = "; ".join([between.join([cell.plain.strip() for cell in cells]) for cells in rows])
    return Formula(latex.environment(environment, r" \\ ".join(lines)), plain)


def _joined(parts: list[str]) -> str:
    """A prime is a superscript, so after another it needs a base of its own."""
    return re.sub(r"(?<=[^{]\})'", "{}'", latex.joined(parts))


def _token(token: str) -> str:
    if token == "^":
        return r"\hat{}"
    if token.isspace():
        return r"\,"
    if token == "°":  # a script, and the symbol before may have one already
        return "{}" + latex.symbol(token)
    return latex.symbol(token) if len(token) == 1 else latex.text(token)


def _term(part: Formula) -> str:
    plain = part.plain.strip()
    return plain if ONE_TERM.fullmatch(plain) else f"({plain})"


def _script(part: Formula, is_raised: bool) -> str:
    plain = part.plain.strip()
    if not plain.strip("′″‴'°"):
        return plain
    return in_script(plain, is_raised) or "_^"[is_raised] + (plain if len(plain) == 1 else f"({plain})")
