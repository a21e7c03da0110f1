"""One of Word's equations as a formula."""

from collections.abc import Callable, Iterator

from lxml.etree import _Element as Element

from inspector.formats.readers.markup import attribute, local_name
from inspector.formats.readers.math import formula
from inspector.formats.readers.math.formula import Formula
from inspector.text import latex

STYLES = {"p": "normal", "b": "bold", "bi": "bold-italic"}
OFF = ("0", "off", "false")
# Stands for an equation array's & until its row is cut into cells.
ALIGNMENT = Formula("&", "")
NOTHING = Formula()


class EquationReader:
    def __init__(self, text_of_run: Callable[[Element], str]) -> None:
        """`text_of_run` gives what a run shows, which is nothing where it is hidden."""
        self._text_of_run = text_of_run

    def read(self, element: Element | None) -> Formula:
        return NOTHING if element is None else formula.row(self._parts(element))

    def _parts(self, parent: Element, is_array_row: bool = False) -> Iterator[Formula]:
        for element in parent:
            tag = local_name(element)
            if tag == "r":
                yield from self._run(element, is_array_row)
            elif not tag.endswith("Pr") and tag not in ("del", "moveFrom"):
                yield self._structure(tag, element)

    def _run(self, run: Element, is_array_row: bool) -> Iterator[Formula]:
        text = self._text_of_run(run)
        alphabet = _setting(run, "scr", "").replace("roman", "") or STYLES.get(_setting(run, "sty", ""), "")
        for index, part in enumerate(text.split("&") if is_array_row else [text]):
            if index:
                yield ALIGNMENT
            if _is_on(run, "nor"):
                yield formula.words(part)
            elif part in latex.FUNCTION_NAMES:
                yield formula.name(part)
            else:
                yield formula.symbols(part, alphabet)

    def _structure(self, tag: str, element: Element) -> Formula:
        def part(name: str) -> Formula:
            return NOTHING if _is_on(element, f"{name}Hide") else self.read(element.find(f"{{*}}{name}"))

        def sign(default: str) -> Formula:
            return formula.symbols(_setting(element, "chr", default))

        match tag:
            case "f":
                return formula.fraction(part("num"), part("den"), _setting(element, "type", "") != "noBar")
            case "rad":
                return formula.root(part("e"), part("deg"))
            case "sSub" | "sSup" | "sSubSup":
                return formula.scripted(part("e"), part("sub"), part("sup"))
            case "sPre":
                return formula.row([formula.scripted(NOTHING, part("sub"), part("sup")), part("e")])
            case "nary":
                return formula.row([formula.stacked(sign("∫"), part("sub"), part("sup")), part("e")])
            case "limLow":
                return formula.stacked(part("e"), part("lim"), NOTHING)
            case "limUpp":
                return formula.stacked(part("e"), NOTHING, part("lim"))
            case "acc":
                return formula.stacked(part("e"), NOTHING, sign("\u0302"))
            case "bar" | "groupChr":
                line, is_above = sign("_" if tag == "bar" else "⏟"), _setting(element, "pos", "") == "top"
                return formula.stacked(part("e"), *((NOTHING, line) if is_above else (line, NOTHING)))
            case "borderBox":
                is_struck = any(_is_on(element, f"strike{way}") for way in ("H", "V", "BLTR", "TLBR"))
                return formula.enclosed(r"\cancel" if is_struck else r"\boxed", part("e"))
            case "func":
                name = part("fName")
                return formula.row([formula.name(name.plain) if name.plain.isalpha() else name, part("e")])
            case "d":
                separator = formula.symbols(_setting(element, "sepChr", "|"))
                inner = [each for item in element.iterfind("{*}e") for each in (separator, self.read(item))][1:]
                opening, closing = _setting(element, "begChr", "("), _setting(element, "endChr", ")")
                return formula.fenced(opening, formula.row(inner), closing)
            case "m":
                return formula.table([list(map(self.read, row.iterfind("{*}e"))) for row in element.iterfind("{*}mr")])
            case "eqArr":
                return formula.table([self._cells(row) for row in element.iterfind("{*}e")], "aligned")
            case "phant" if _setting(element, "show", "on") in OFF:
                return NOTHING
        return self.read(element)

    def _cells(self, row: Element) -> list[Formula]:
        cells: list[list[Formula]] = [[]]
        for part in self._parts(row, is_array_row=True):
            if part is ALIGNMENT:
                cells.append([])
            else:
                cells[-1].append(part)
        return list(map(formula.row, cells))


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if found is None else attribute(found, "val")


def _is_on(element: Element, name: str) -> bool:
    return _setting(element, name, "off") not in OFF
