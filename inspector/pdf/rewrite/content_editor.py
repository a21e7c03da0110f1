"""Takes chosen glyphs and shapes out of a page's content. Every other operator stays as it was written.

MuPDF's own filter writes all numbers again, and moves the words that follow a removed one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from math import inf
from typing import Any, NamedTuple

import pikepdf
import pymupdf
from pikepdf import Array, ContentStreamInstruction, Dictionary, Matrix, Name, Operator, Stream, String

from inspector.model.geometry import Box, area, enclosing, intersection, transformed
from inspector.pdf.handle import handle_of
from inspector.pdf.nodes import Node, mupdf
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.rewrite.font_codes import EM, Code, FontCodes
from inspector.pdf.rewrite.unicode_maps import forget_codes
from inspector.pdf.visibility.characters import holds
from inspector.pdf.visibility.layers import correct_membership, is_hidden

# In points: what rounding may add to an outline's bounds.
SLACK = 0.5
# In ems above the baseline.
MIDDLE = 0.3
FILL, INVISIBLE = 0, 3
SEGMENTS, CLIPS, FILLS = {"m", "l", "c", "v", "y", "h", "re"}, {"W", "W*"}, {"f", "F", "f*"}
PAINTS = FILLS | {"S", "s", "B", "B*", "b", "b*", "n"}
SHOWS = {"Tj", "TJ", "'", '"'}
SETTINGS = {"Tc": "spacing", "Tw": "word_spacing", "Tz": "stretch", "TL": "leading", "Ts": "rise", "Tr": "mode"}

EVERYWHERE = -inf, -inf, inf, inf

Step = Any  # an instruction or an inline image


class ShownGlyph(NamedTuple):
    text: str
    centre: tuple[float, float]  # on the displayed page
    is_invisible: bool  # by its mode or its opacity
    is_clipped: bool  # outside the bounds of the clipping path


@dataclass
class _Font:
    dictionary: pikepdf.Object
    codes: FontCodes
    kept: set[bytes] = field(default_factory=set)
    removed: set[bytes] = field(default_factory=set)


@dataclass
class _State:
    to_page: Matrix
    clip: Box = EVERYWHERE
    font: _Font | None = None
    size: float = 0
    spacing: float = 0
    word_spacing: float = 0
    stretch: float = 100
    leading: float = 0
    rise: float = 0
    mode: float = FILL
    alpha: float = 1


class _Choice(NamedTuple):
    takes_glyph: Callable[[ShownGlyph], bool]
    outlines: Sequence[Box] = ()
    takes_unpainted: bool = False  # hidden layers, and glyphs of no size
    is_final: bool = True  # what it leaves counts as drawn


class ContentEditor:
    """`reading` is the same file in PyMuPDF, which knows the fonts, the layers and how a page is displayed."""

    def __init__(self, pdf: pikepdf.Pdf, reading: Any) -> None:
        self.pdf, self._reading = pdf, reading
        self._fonts: dict[bytes, _Font | None] = {}
        self.forms: dict[tuple[int, int], set[bool]] = defaultdict(set)  # whether each use was left as it is

    def list_glyphs(self, number: int) -> list[ShownGlyph]:
        """In the order of drawing, also those in hidden layers."""
        glyphs: list[ShownGlyph] = []

        def note(glyph: ShownGlyph) -> bool:
            glyphs.append(glyph)
            return False

        self._edit(number, _Choice(note, is_final=False))
        return glyphs

    def remove(
        self, number: int, places: Collection[int], outlines: Sequence[Box] = (), unpainted: bool = False
    ) -> bool:
        """`places` are in the list of glyphs. Filled paths within the `outlines` go too. True if anything went."""
        counter = count()
        boxes = [(x0 - SLACK, y0 - SLACK, x1 + SLACK, y1 + SLACK) for x0, y0, x1, y1 in outlines]
        return self._edit(number, _Choice(lambda _: next(counter) in places, boxes, unpainted))

    def forget_removed(self) -> None:
        """Empties the forms, and the rows of the fonts' maps, that nothing draws any more.

        A subset's map lists its characters as they first came, and so may spell a name. Call this once every page has
        been through `remove`.
        """
        for address, uses in self.forms.items():
            if True not in uses:
                self.pdf.get_object(address).write(b"")
        for font in filter(None, self._fonts.values()):
            if unused := font.removed - font.kept:
                forget_codes(self.pdf, font.dictionary, {int.from_bytes(code) for code in unused})

    def font(self, dictionary: pikepdf.Object | None) -> _Font | None:
        if not isinstance(dictionary, Dictionary):
            return None
        if (source := dictionary.unparse()) not in self._fonts:
            self._fonts[source] = None
            with suppress(*MUPDF_ERRORS):  # its words then stay, and the proof finds them
                self._fonts[source] = _Font(dictionary, FontCodes(self._reading, self._node(dictionary)))
        return self._fonts[source]

    def is_hidden(self, layer: pikepdf.Object | None) -> bool:
        if not isinstance(layer, Dictionary):
            return False
        correct_membership(self._reading, node := self._node(layer))
        return is_hidden(self._reading, node)

    def _node(self, item: pikepdf.Object) -> Node:
        source = f"[{item.unparse().decode('latin-1')}]"  # a lone reference would be read as a number
        holder = pymupdf.JM_pdf_obj_from_str(handle_of(self._reading), source)
        return Node(mupdf.ll_pdf_array_get(holder.m_internal, 0), holder)

    def _edit(self, number: int, choice: _Choice) -> bool:
        page = self.pdf.pages[number - 1].obj
        if not isinstance(page.get("/Contents"), Array | Stream):
            return False
        content = _Content(self, choice, page.get("/Resources"), _State(page_matrix(self._reading, number)))
        if (data := content.edited(page)) is not None:
            page.Contents, page.Resources = self.pdf.make_stream(data), content.resources
        return data is not None


def page_matrix(reading: Any, number: int) -> Matrix:
    """From the page's own space to the displayed page."""
    m = mupdf.FzMatrix()
    mupdf.pdf_page_obj_transform(mupdf.pdf_lookup_page_obj(handle_of(reading), number - 1), mupdf.FzRect(), m)
    return Matrix(m.a, m.b, m.c, m.d, m.e, m.f)


class _Content:
    """One run through a page's or a form's operators."""

    def __init__(
        self,
        editor: ContentEditor,
        choice: _Choice,
        resources: pikepdf.Object | None,
        state: _State,
        callers: tuple[tuple[int, int], ...] = (),
    ) -> None:
        self.resources = resources if isinstance(resources, Dictionary) else Dictionary()
        self._editor, self._choice, self._state, self._callers = editor, choice, state, callers
        self._saved: list[_State] = []
        self._marks: list[bool] = []  # for each open mark, whether it is a layer that is to go
        self._text = self._line = Matrix()
        self._steps: list[Step] = []
        self._path_start: int | None = None
        self._is_changed = False

    def edited(self, holder: pikepdf.Object) -> bytes | None:
        """None if nothing was taken out."""
        for step in pikepdf.parse_content_stream(holder):
            name = str(step.operator)
            if name in SEGMENTS or name in CLIPS:
                self._path_start = len(self._steps) if self._path_start is None else self._path_start
            replacement = None
            with suppress(ValueError, TypeError, IndexError):  # readers pass over an operator with wrong operands
                replacement = self._run(name, step)
            self._is_changed |= replacement is not None
            self._steps += [step] if replacement is None else replacement
        return pikepdf.unparse_content_stream(self._steps) if self._is_changed else None

    def _run(self, name: str, step: Step) -> list[Step] | None:
        """What is to stand in the operator's place, if it changes."""
        if name in SHOWS:
            return self._show(name, list(step.operands))
        if name in PAINTS:
            return self._paint(name)
        if name in ("sh", "INLINE IMAGE"):
            return [] if any(self._marks) else None
        if name == "Do":
            return self._draw(self._named("/XObject", step.operands[0]))
        if name not in SEGMENTS:
            self._change_state(name, list(step.operands))
        return None

    def _change_state(self, name: str, operands: list[Any]) -> None:
        state = self._state
        if name == "q":
            self._saved.append(replace(state))
        elif name == "Q":
            self._state = self._saved.pop()
        elif name == "cm":
            state.to_page = Matrix(*map(float, operands[:6])) @ state.to_page
        elif name in SETTINGS:
            setattr(state, SETTINGS[name], float(operands[0]))
        elif name == "Tf":
            state.font, state.size = self._editor.font(self._named("/Font", operands[0])), float(operands[1])
        elif name == "gs" and isinstance(settings := self._named("/ExtGState", operands[0]), Dictionary):
            state.alpha = float(settings.get("/ca", state.alpha))
            if isinstance(font := settings.get("/Font"), Array):
                state.font, state.size = self._editor.font(font[0]), float(font[1])
        elif name in ("BT", "Tm"):
            self._text = self._line = Matrix(*map(float, operands[:6])) if name == "Tm" else Matrix()
        elif name in ("Td", "TD"):
            state.leading = -float(operands[1]) if name == "TD" else state.leading
            self._move(float(operands[0]), float(operands[1]))
        elif name == "T*":
            self._move(0, -state.leading)
        elif name in ("BMC", "BDC"):
            is_layer = self._choice.takes_unpainted and len(operands) == 2 and operands[0] == Name.OC
            self._marks.append(is_layer and self._editor.is_hidden(self._named("/Properties", operands[1])))
        elif name == "EMC":
            self._marks.pop()

    def _move(self, x: float, y: float) -> None:
        self._text = self._line = self._line.translated(x, y)

    def _show(self, name: str, operands: list[Any]) -> list[Step] | None:
        before = []
        if name == '"':
            before = [_step("Tw", operands[0]), _step("Tc", operands[1])]
            self._state.word_spacing, self._state.spacing = float(operands[0]), float(operands[1])
        if name in ("'", '"'):
            before.append(_step("T*"))
            self._move(0, -self._state.leading)
        parts = self._without_glyphs(list(operands[-1]) if name == "TJ" else operands[-1:])
        return None if parts is None else [*before, _step("TJ", Array(parts))]

    def _without_glyphs(self, parts: list[Any]) -> list[Any] | None:
        """A run of removed glyphs becomes one gap, since the width of each would tell the letter."""
        state = self._state
        if not (font := state.font):
            return None
        to_page, travelled, is_changed = self._text @ state.to_page, 0.0, False
        kept: list[Any] = []
        is_flat = not state.size * state.stretch * (to_page.a * to_page.d - to_page.b * to_page.c)
        is_all_taken = any(self._marks) or (is_flat and self._choice.takes_unpainted)

        def keep(part: bytes | float) -> None:
            kept.append(kept.pop() + part if kept and isinstance(kept[-1], type(part)) else part)

        for part in parts:
            if not isinstance(part, String):
                travelled -= float(part) * state.size / EM
                keep(float(part))
                continue
            for code in font.codes.split(bytes(part)):
                step = code.advance * state.size + state.spacing + state.word_spacing * (code.spelling == b" ")
                is_taken = self._choice.takes_glyph(self._glyph(code, font, travelled, to_page)) or is_all_taken
                if self._choice.is_final:
                    (font.removed if is_taken else font.kept).add(code.spelling)
                keep(code.spelling if not is_taken else -step * EM / state.size if state.size else 0.0)
                travelled, is_changed = travelled + step, is_changed or is_taken
        shift = (0, travelled) if font.codes.is_vertical else (travelled * state.stretch / 100, 0)
        self._text = self._text.translated(*shift)
        return [String(each) if isinstance(each, bytes) else each for each in kept] if is_changed else None

    def _glyph(self, code: Code, font: _Font, travelled: float, to_page: Matrix) -> ShownGlyph:
        state = self._state
        along = travelled + code.advance * state.size / 2
        x, y = (0, along) if font.codes.is_vertical else (along * state.stretch / 100, MIDDLE * state.size)
        is_invisible = state.mode == INVISIBLE or (state.mode == FILL and not state.alpha)
        centre = to_page.transform((x, y + state.rise))
        return ShownGlyph(code.text, centre, is_invisible, not holds(state.clip, centre))

    def _paint(self, name: str) -> list[Step] | None:
        start, self._path_start = self._path_start, None
        if start is None:
            return None
        path = self._steps[start:]
        if is_clip := any(str(step.operator) in CLIPS for step in path):
            self._state.clip = intersection(self._state.clip, self._bounds(path))
        if name == "n" or not (any(self._marks) or (name in FILLS and self._is_outline(path))):
            return None
        if is_clip:
            return [_step("n")]
        self._steps[start:] = [step for step in path if str(step.operator) not in SEGMENTS]
        return []

    def _is_outline(self, path: list[Step]) -> bool:
        if not self._choice.outlines:
            return False
        bounds = intersection(self._bounds(path), self._state.clip)
        return any(area(bounds) and holds(box, bounds[:2]) and holds(box, bounds[2:]) for box in self._choice.outlines)

    def _bounds(self, path: list[Step]) -> Box:
        points: list[tuple[float, float]] = []
        for step in (step for step in path if str(step.operator) in SEGMENTS):
            values = [float(each) for each in step.operands]
            if str(step.operator) == "re":
                x, y, width, height = values
                values = [x, y, x + width, y, x + width, y + height, x, y + height]
            points += map(self._state.to_page.transform, zip(values[::2], values[1::2], strict=True))
        return enclosing(point * 2 for point in points)

    def _draw(self, drawn: pikepdf.Object | None) -> list[Step] | None:
        """A form that changes is copied first, since the same words may show where it is used again."""
        if not isinstance(drawn, Stream) or drawn.objgen in self._callers:
            return None
        is_taken = any(self._marks) or (self._choice.takes_unpainted and self._editor.is_hidden(drawn.get("/OC")))
        if drawn.get("/Subtype") != Name.Form:
            return [] if is_taken else None
        to_page = Matrix(*map(float, list(drawn.get("/Matrix", Array())))) @ self._state.to_page
        state, callers = replace(self._state, to_page=to_page), (*self._callers, drawn.objgen)
        if len(corners := [float(each) for each in list(drawn.get("/BBox", Array()))]) == 4:
            x0, y0, x1, y1 = corners
            state.clip = intersection(state.clip, transformed((x0, y0, x1, y1), to_page.shorthand))
        form = _Content(self._editor, self._choice, drawn.get("/Resources", self.resources), state, callers)
        form._marks = [is_taken]
        data = form.edited(drawn)
        if self._choice.is_final:
            self._editor.forms[drawn.objgen].add(data is None and not is_taken)
        if is_taken or data is None:
            return [] if is_taken else None
        entries = {key: value for key, value in drawn.items() if key not in ("/Filter", "/DecodeParms", "/Length")}
        copy = self._editor.pdf.make_stream(data, entries | {"/Resources": form.resources})
        name = f"/Edited{copy.objgen[0]}"
        while name in self.resources.XObject:
            name += "a"
        self.resources = Dictionary(dict(self.resources.items()))
        self.resources.XObject = Dictionary({**dict(self.resources.XObject.items()), name: copy})
        return [_step("Do", Name(name))]

    def _named(self, kind: str, name: Any) -> pikepdf.Object | None:
        if not isinstance(name, Name):
            return name if isinstance(name, Dictionary) else None
        return table.get(name) if isinstance(table := self.resources.get(kind), Dictionary) else None


def _step(operator: str, *operands: Any) -> Step:
    return ContentStreamInstruction(list(operands), Operator(operator))
