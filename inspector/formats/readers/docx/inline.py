"""What one paragraph holds: its marked text, and the boxes, figures and displayed equations anchored in it."""

from collections.abc import Callable, Iterable

from lxml.etree import _Element as Element

from inspector.document.edit import MarkedText
from inspector.document.model import Block, Omission
from inspector.formats.readers.direction_override import as_seen, is_reversed
from inspector.formats.readers.docx.comments import Comments
from inspector.formats.readers.docx.drawings import Drawings
from inspector.formats.readers.docx.fields import Fields
from inspector.formats.readers.docx.package import Package
from inspector.formats.readers.docx.styles import Look, Style, Styles
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.markup import attribute, local_name
from inspector.formats.readers.math.formula import Formula
from inspector.formats.readers.math.omml import OFF, EquationReader
from inspector.formats.readers.runs import Looks, Runs, formula_block, link_to, note_reference, redaction_mark
from inspector.model.hidden import Concealment
from inspector.model.messages import Message
from inspector.model.page import UNMAPPED
from inspector.text.secrets import MASK
from inspector.text.symbol_fonts import symbol_character, symbol_table, translate_symbols

CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
NOTE_KINDS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
DRAWINGS = ("drawing", "pict", "object")
# With none of these, a newer form of some content is beyond us, and its fallback is read.
UNDERSTOOD = tuple(f"{{*}}{name}" for name in ("t", "txbxContent", "blip", "relIds", "sym", "wsp"))
UNKNOWN_SYMBOL = Message.of("symbol-unknown", "a symbol could not be identified, and is marked with \ufffd")


def shown_form(alternatives: Element) -> list[Element]:
    """The children of the form to read, among those in which one piece of content is stored."""
    choices = alternatives.findall("{*}Choice")
    understood = (choice for choice in choices if next(choice.iter(*UNDERSTOOD), None) is not None)
    return list(next(understood, alternatives[-1])) if len(alternatives) else []


class InlineReader:
    def __init__(
        self,
        package: Package,
        styles: Styles,
        extras: Extras,
        blocks_of: Callable[[Element], list[Block]],
        cite: Callable[[str, str], str],
    ) -> None:
        """`blocks_of` reads a text box, and `cite` gives the number of a note from its kind and its ID."""
        self.comments = Comments(package)
        self._hidden = ""  # the words since the last that show, in this paragraph
        self._is_redacting = False  # the last of them
        self._package, self._styles, self._extras, self._cite = package, styles, extras, cite
        self._drawings = Drawings(package, extras, blocks_of)
        self._blocks_of = blocks_of
        self._fields = Fields(extras)
        self._style, self._runs = Style(), Runs()
        self._parts: list[MarkedText | Block] = []
        self._anchored: list[Block] = []

    def read(self, paragraph: Element, style: Style) -> list[MarkedText | Block]:
        """Its text, parted at each displayed equation, and then what is anchored in it."""
        outer = self._style, self._runs, self._parts, self._anchored  # of the paragraph around a text box or a note
        self._style, self._runs, self._parts, self._anchored = style, Runs(), [], []
        self._hidden = ""
        self._children(paragraph, style.look, ())
        self._fields.end_paragraph()
        self.comments.see(" ")
        parts = [*self._parts, self._runs.finish(), *self._anchored]
        self._style, self._runs, self._parts, self._anchored = outer
        return parts

    def _children(self, parent: Iterable[Element], look: Look, links: Looks) -> None:
        for element in parent:
            tag = local_name(element)
            if tag == "r":
                self._run(element, links)
            elif tag in ("del", "moveFrom"):
                self._extras.leave_out(Omission.DELETED)
            elif tag == "rt":
                self._extras.leave_out(Omission.RUBY, "".join(map(str, element.itertext())))
            elif tag == "AlternateContent":
                self._children(shown_form(element), look, links)
            elif tag == "bdo":
                self._children(_in_forced_order(element), look, links)
            elif tag == "hyperlink":
                self._children(element, look, link_to(self._address(element)))
            elif tag == "fldSimple":
                self._fields.begin(None, attribute(element, "instr"))
                self._fields.separate()
                self._children(element, look, links)
                self._add(self._fields.end(), look, links)
            elif tag == "sdt" and (box := element.find("{*}sdtPr/{*}checkbox")) is not None:
                self._tick_box(element, box, links)
            elif tag in ("oMath", "oMathPara"):
                self._equation(element, links)
            elif tag.startswith("commentRange"):
                self.comments.mark(element)
            elif not tag.endswith("Pr") and not self._content(tag, element, look, links):
                self._children(element, look, links)

    def _run(self, run: Element, links: Looks) -> None:
        look = self._styles.of_run(run, self._style)
        if reason := look.concealment:
            self._hide(self._text_of(run, look, *CHARACTERS), reason, takes_room=not look.vanishes)
        elif self._hidden and self._text_of(run, look, *CHARACTERS):
            self._hidden = ""
        self._children(run, look, links)

    def _hide(self, words: str, reason: Concealment, takes_room: bool) -> None:
        if words and reason.is_redaction != self._is_redacting:
            self._hidden, self._is_redacting = "", reason.is_redaction
        is_first = any(map(str.isalnum, words)) and not any(map(str.isalnum, self._hidden))
        if is_first:
            self._extras.leave_out(reason)
        self._extras.hide(words, reason, goes_on=bool(self._hidden))
        self._hidden += words
        if reason.is_redaction and words.strip():
            gap = "" if "".join(self._runs.texts[-1:]).endswith(" ") else words[len(words.rstrip()) :]
            self._runs.add(redaction_mark(words) if is_first else gap)
        elif words and takes_room:
            self._runs.add(" ")

    def _content(self, tag: str, element: Element, look: Look, links: Looks) -> bool:
        """Returns whether it is one of the things that a run may hold."""
        if tag in ("t", "sym", "symEx") or tag in CHARACTERS:
            self._add(self._characters(tag, element, look), look, links)
        elif tag == "instrText":
            self._fields.instruct(element.text or "")
        elif tag == "fldChar":
            self._add(self._fields.step(element), look, links)
        elif tag in NOTE_KINDS:
            if not look.vanishes and (number := self._cite(NOTE_KINDS[tag], attribute(element, "id"))):
                self._runs.add(f"[{number}]", note_reference(number))
        elif tag == "txbxContent":
            self._anchored += self._blocks_of(element)
        elif tag in DRAWINGS:
            if not look.vanishes:
                text, blocks = self._drawings.read(element)
                self._runs.add(text)
                self._anchored += blocks
        else:
            return False
        return True

    def _add(self, text: str | Formula, look: Look, links: Looks) -> None:
        if look.concealment or not text:
            return
        if isinstance(text, Formula):
            self._runs.add_formula(text, look.marks(text.plain))
        elif self._fields.is_instructing:
            self._fields.instruct(text)
        else:
            self._runs.add(text, look.marks(text) + (links or self._fields.link))
            self.comments.see(text)

    def _characters(self, tag: str, element: Element, look: Look) -> str:
        if tag in CHARACTERS:
            return CHARACTERS[tag]
        if tag == "t":
            text = translate_symbols(look.font or "", element.text or "")
        else:
            text = _symbol(attribute(element, "font"), attribute(element, "char"))
        if UNMAPPED in text and not look.concealment:
            self._extras.warn(UNKNOWN_SYMBOL)
        return text

    def _text_of(self, run: Element, look: Look, *other_tags: str) -> str:
        parts = run.iterchildren(*(f"{{*}}{tag}" for tag in ("t", "sym", *other_tags)))
        return "".join([self._characters(local_name(each), each, look) for each in parts])

    def _tick_box(self, control: Element, box: Element, links: Looks) -> None:
        """Word draws a cross or any chosen sign in a box that is ticked."""
        run, state = next(control.iter("{*}r"), control), box.find("{*}checked")
        is_ticked = state is not None and attribute(state, "val") not in OFF
        self._add("☑" if is_ticked else "☐", self._styles.of_run(run, self._style), links)

    def _equation(self, element: Element, links: Looks) -> None:
        struck: list[Looks] = []

        def text_of_run(run: Element) -> str:
            look = self._styles.of_run(run, self._style)
            if look.concealment:
                self._extras.leave_out(look.concealment)
                self._extras.hide(self._text_of(run, look), look.concealment)
                return MASK * look.concealment.is_redaction
            struck.append(look.marks("") if look.is_struck else ())
            return self._text_of(run, look._replace(font=None))

        for equation in element.iter("{*}oMath"):
            formula = EquationReader(text_of_run).read(equation)
            if not formula.plain.strip():
                continue
            self.comments.see(formula.plain)
            if equation is element or all(struck):
                self._runs.add_formula(formula, links + (struck[0] if all(struck) and struck else ()))
            else:
                self._parts += self._runs.finish(), formula_block(formula)
                self._runs = Runs()

    def _address(self, link: Element) -> str:
        address, place = self._package.address(link, attribute(link, "id")), attribute(link, "anchor")
        return f"{address}#{place}" if address and place else address


def _in_forced_order(holder: Element) -> list[Element]:
    """Its runs, rewritten as a reader sees them."""
    texts, is_leftward = list(holder.iter("{*}t")), attribute(holder, "val") == "rtl"
    backwards = is_reversed("".join([each.text or "" for each in texts]), is_leftward)
    for each in texts:
        each.text = as_seen(each.text or "", is_leftward, backwards)
    return list(reversed(holder) if backwards else holder)


def _symbol(font: str, hexadecimal: str) -> str:
    try:
        character = chr(int(hexadecimal, 16))
    except (ValueError, OverflowError):
        return UNMAPPED
    if symbol_table(font):
        return symbol_character(font, ord(character)) or UNMAPPED
    return character if character.isprintable() else UNMAPPED
