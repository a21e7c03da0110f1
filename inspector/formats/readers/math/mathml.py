"""Presentation MathML as a formula."""

from lxml.etree import _Element as Element

from inspector.formats.readers.markup import local_name
from inspector.formats.readers.math import formula
from inspector.formats.readers.math.formula import Formula
from inspector.text import latex

UNSHOWN = frozenset({"annotation", "annotation-xml", "mphantom", "none", "mprescripts"})
ENCLOSURES = {"strike": r"\cancel", "box": r"\boxed", "top": r"\overline", "bottom": r"\underline"}
OPENING, CLOSING = frozenset("([{|‖⟨⌊⌈"), frozenset(")]}|‖⟩⌋⌉")
NOTHING = Formula()


def from_mathml(element: Element, alphabet: str = "") -> Formula:
    tag, alphabet = local_name(element), element.get("mathvariant", alphabet)
    if tag in UNSHOWN:
        return NOTHING
    if tag in ("mi", "mn", "mo", "mtext", "ms") or not len(element):
        return _token(tag, element, alphabet)
    if tag == "mtable":
        return _table(element, alphabet)
    parts = [from_mathml(child, alphabet) for child in element]
    first, second, third = [*parts, NOTHING, NOTHING][:3]
    match tag:
        case "mfrac":
            return formula.fraction(first, second, bool(element.get("linethickness", "1").strip("0.emptx")))
        case "msqrt":
            return formula.root(formula.row(parts), NOTHING)
        case "mroot":
            return formula.root(first, second)
        case "msub" | "msubsup":
            return formula.scripted(first, second, third)
        case "msup":
            return formula.scripted(first, NOTHING, second)
        case "munder" | "munderover":
            return formula.stacked(first, second, third)
        case "mover":
            return formula.stacked(first, NOTHING, second)
        case "mmultiscripts":
            return _multiscripts(element, parts)
        case "mfenced":
            return _fenced(element, parts)
        case "menclose":
            notation = element.get("notation", "")
            command = next((command for word, command in ENCLOSURES.items() if word in notation), "")
            return formula.enclosed(command, formula.row(parts)) if command else formula.row(parts)
        case "semantics" | "maction":
            return first
        case "apply":  # content markup, which browsers do not lay out: an operator's name, then its arguments
            operator = first if first.latex else formula.name(local_name(element[0]))
            return formula.row([operator, _fenced(element, parts[1:])])
    return _row(parts)


def _token(tag: str, element: Element, alphabet: str) -> Formula:
    text = "".join(map(str, element.itertext()))
    if tag == "mspace":
        return NOTHING if element.get("width", "0").startswith(("-", "neg")) else formula.words(" ")
    if tag in ("mtext", "ms"):
        return formula.words(text)
    text = text.strip()
    if len(text) > 1 and text.isalpha():
        is_name = tag == "mo" or text in latex.FUNCTION_NAMES
        return formula.name(text) if is_name else formula.symbols(text, alphabet or "normal")
    return formula.symbols(text, alphabet)


def _row(parts: list[Formula]) -> Formula:
    """Brackets around the whole of it grow with it. A lone brace opens a list of cases."""
    signs = [part.plain for part in parts]
    if signs[0] in OPENING and len(parts) > 1 and (OPENING | CLOSING).isdisjoint(signs[1:-1]):
        if signs[-1] in CLOSING:
            return formula.fenced(signs[0], formula.row(parts[1:-1]), signs[-1])
        if parts[1].latex.startswith(r"\begin"):
            return formula.fenced(signs[0], formula.row(parts[1:]), "")
    return formula.row(parts)


def _table(element: Element, alphabet: str) -> Formula:
    rows = []
    for line in element:
        cells = [from_mathml(cell, alphabet) for cell in line]
        rows.append(cells[1:] + cells[:1] if local_name(line) == "mlabeledtr" else cells)
    return formula.table(rows, "aligned" if element.get("columnalign", "").startswith("right left") else "matrix")


def _multiscripts(element: Element, parts: list[Formula]) -> Formula:
    split = next((index for index, child in enumerate(element) if local_name(child) == "mprescripts"), len(parts))
    after, before = parts[1:split], parts[split + 1 :]
    return formula.row(
        formula.scripted(base, formula.row(scripts[::2]), formula.row(scripts[1::2]))
        for base, scripts in ((NOTHING, before), (parts[0], after))
    )


def _fenced(element: Element, parts: list[Formula]) -> Formula:
    separators = "".join(element.get("separators", ",").split())
    inner = parts[:1]
    for index, part in enumerate(parts[1:]):
        inner += formula.symbols(separators[index : index + 1] or separators[-1:]), part
    return formula.fenced(element.get("open", "("), formula.row(inner), element.get("close", ")"))
