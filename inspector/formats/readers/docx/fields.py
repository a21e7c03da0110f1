"""Word's fields: form controls, links, and the few that draw something which the file does not store."""

import re
from dataclasses import dataclass

from lxml.etree import _Element as Element

from inspector.formats.readers.docx.package import W, child, switch, value
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.markup import attribute, whole_number
from inspector.formats.readers.math import formula
from inspector.formats.readers.math.formula import Formula
from inspector.formats.readers.runs import Looks, link_to
from inspector.model.messages import Message
from inspector.text.symbol_fonts import symbol_character

LINK = re.compile(r'\s*HYPERLINK\s+"?([^"\s]+)"?(?:\s+\\l\s+"([^"]+)")?', re.IGNORECASE)
SYMBOL = re.compile(r'(\d{1,5})(?:.*\\f\s*"([^"]+)")?', re.DOTALL)
FRACTION = re.compile(r"\\f\s*\(([^\\(),;]+)[,;]([^\\(),;]+)\)", re.IGNORECASE)
ROOT = re.compile(r"\\r\s*\((?:([^\\(),;]*)[,;])?([^\\(),;]+)\)", re.IGNORECASE)
# A word under its pronunciation, or a character within a circle.
OVERPRINT = re.compile(r"\\o\s*\\a[cdlr]\s*\((?:\\s\\up ?\d+\([^()]*\)|[○□△◇])[,;]([^\\()]+)\)$", re.IGNORECASE)
UNREAD = Message.of("field-unread", "an EQ or SYMBOL field could not be read, and is marked with \ufffd")


@dataclass
class Field:
    form: Element | None
    instruction: str
    has_result: bool = False
    link: Looks = ()


class Fields:
    """Follows the fields that are open. One may run over several paragraphs, and hold others."""

    def __init__(self, extras: Extras) -> None:
        self._extras = extras
        self._open: list[Field] = []
        self._instructing: list[Field] = []

    @property
    def is_instructing(self) -> bool:
        """Whether text that comes now is part of an instruction, which is not shown."""
        return bool(self._instructing)

    @property
    def link(self) -> Looks:
        return self._open[-1].link if self._open else ()

    def step(self, character: Element) -> str | Formula:
        """Takes a field's start, separator or end. Returns what Word draws there."""
        kind = attribute(character, "fldCharType")
        if kind == "begin":
            self.begin(child(character, "ffData"))
        elif kind == "separate":
            self.separate()
        return self.end() if kind == "end" else ""

    def begin(self, form: Element | None, instruction: str = "") -> None:
        self._open.append(field := Field(form, instruction, link=self.link))
        self._instructing.append(field)

    def instruct(self, text: str) -> None:
        if self._instructing:
            self._instructing[-1].instruction += text

    def separate(self) -> None:
        if self._open and not (field := self._open[-1]).has_result:
            field.has_result = True
            self._instructing.pop()
            if link := LINK.match(field.instruction):
                field.link = link_to("#".join(filter(None, link.groups())))

    def end(self) -> str | Formula:
        self.separate()
        if not self._open:
            return ""
        field = self._open.pop()
        name, _, arguments = field.instruction.strip().partition(" ")
        if field.form is not None:
            return _answer(field.form)
        if name.upper() == "MACROBUTTON":
            return arguments.strip().partition(" ")[2].strip()
        if name.upper() in ("EQ", "SYMBOL"):
            read = _equation if name.upper() == "EQ" else _symbol
            return read(arguments.strip()) or self._extras.unread_mark(UNREAD)
        return ""

    def end_paragraph(self) -> None:
        """An instruction that is never closed must not swallow the rest of the document."""
        for field in self._instructing:
            field.has_result = True
        self._instructing.clear()


def _answer(form: Element) -> str:
    if (box := child(form, "checkBox")) is not None:
        is_ticked = switch(box, "checked")
        return "☑" if (switch(box, "default") if is_ticked is None else is_ticked) else "☐"
    entries = [attribute(entry, "val") for entry in form.iterfind(f"{W}ddList/{W}listEntry")]
    chosen = whole_number(value(form, "ddList", "result") or value(form, "ddList", "default"), 0)
    return "".join(entries[chosen : chosen + 1])


def _equation(switches: str) -> str | Formula:
    if found := FRACTION.fullmatch(switches):
        return formula.fraction(formula.symbols(found[1].strip()), formula.symbols(found[2].strip()))
    if found := ROOT.fullmatch(switches):
        return formula.root(formula.symbols(found[2].strip()), formula.symbols((found[1] or "").strip()))
    return found[1] if (found := OVERPRINT.search(switches)) else ""


def _symbol(arguments: str) -> str:
    found = SYMBOL.match(arguments)
    return (symbol_character(found[2] or "Symbol", int(found[1])) or "") if found else ""
