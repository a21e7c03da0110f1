"""Runs through content streams, and checks what they use. A resource that nothing draws breaks no requirement."""

import re
import warnings
from dataclasses import dataclass, field, replace
from typing import Any

import pikepdf

from inspector.model.messages import Message
from inspector.pdf.pdfa import graphics
from inspector.pdf.pdfa.colour import ColourSpaces, is_icc_cmyk
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.fonts import FontUses
from inspector.pdf.pdfa.objects import LIMITS, LONGEST_STRING, check_filters, check_limits
from inspector.pdf.pdfa.review import Review
from inspector.pdf.pdfa.syntax import check_hex_strings

FILL, STROKE = 0, 1
PAINTS = {
    **dict.fromkeys(["f", "F", "f*"], (FILL,)),
    **dict.fromkeys(["S", "s"], (STROKE,)),
    **dict.fromkeys(["B", "B*", "b", "b*"], (FILL, STROKE)),
}
TEXT_PAINTS = {0: (FILL,), 1: (STROKE,), 2: (FILL, STROKE), 3: ()}  # by rendering mode; 4 to 7 also clip
DEVICE_COLOURS = {"g": "Gray", "rg": "RGB", "k": "CMYK"}
SHOWS_TEXT = {"Tj", "TJ", "'", '"'}
HARMLESS = set(
    "m l c v y h re n W W* w J j M d i cm BT ET Tc Tw Tz TL Ts Td TD Tm T* sc SC d0 d1 MP DP BMC BDC EMC BX EX".split()  # noqa: SIM905
)
INLINE_KEYS = {"BPC": "BitsPerComponent", "CS": "ColorSpace", "F": "Filter", "IM": "ImageMask", "I": "Interpolate"}
# Operands are weighed one by one only in a stream that may hold a large one.
MAY_BE_LARGE = re.compile(rb"(?<![\w.<])\d{5}(?:\d{5}|\d*\.)|\.0{30}|/[^\s/(\[<]{127}")
DEEPEST_SAVES = 28
DEEPEST_FORMS = 40


@dataclass(slots=True)
class State:
    """The pairs are for filling and for stroking."""

    spaces: tuple[Entry | None, Entry | None] = (None, None)  # None until one is set: DeviceGray
    overprints: tuple[bool, bool] = (False, False)
    overprint_mode: int = 0
    font: Entry = field(default_factory=lambda: Entry(None))
    text_mode: int = 0
    transparent: frozenset[str] = frozenset()  # the settings that now make painting transparent


@dataclass(slots=True)
class Frame:
    """One content stream as it is run."""

    owner: Entry
    resources: Entry
    is_inheriting: bool
    state: State
    saved: list[State] = field(default_factory=list)
    devices: dict[str, Entry] = field(default_factory=dict)  # the spaces in force for those already checked


class ContentChecker:
    def __init__(self, review: Review) -> None:
        self.fonts = FontUses(review)
        self.is_transparent = False  # of what was drawn since it was last cleared
        self._review = review
        self._colours = ColourSpaces(review)
        self._done: dict[object, bool] = {}
        self._depth = 0

    def check_page(self, page: Entry) -> None:
        resources = page.inherited("Resources")
        self._check_group(page, resources)
        self._run(Frame(page, resources, not page["Resources"], State()))

    def check_form(self, form: Entry, outer: Entry, state: State | None = None, is_own: bool = False) -> None:
        """For a form, a pattern's cell or a Type 3 glyph.

        Without resources of its own it inherits `outer`, unless `is_own` says that they are its font's.
        """
        state = replace(state) if state else State()
        key = form.number, state.text_mode, state.font.number, state.transparent, state.spaces[FILL] is None
        if key not in self._done and form.is_stream and self._depth < DEEPEST_FORMS:
            self._done[key], was_transparent = False, self.is_transparent
            self.is_transparent, self._depth = form["Group/S"].name == "Transparency", self._depth + 1
            resources = form["Resources"] or outer
            graphics.check_form(self._review, form)
            self._check_group(form, resources)
            self._run(Frame(form, resources, not (is_own or form["Resources"]), state))
            self._done[key], self.is_transparent, self._depth = self.is_transparent, was_transparent, self._depth - 1
        self.is_transparent |= self._done.get(key, False)

    def _check_group(self, owner: Entry, resources: Entry) -> None:
        if owner["Group/S"].name == "Transparency":
            self._review.fail(graphics.TRANSPARENCY, owner, Message.of("pdfa-group", "it has a transparency group"))
        if space := owner["Group/CS"]:
            self._colours.check(space, resources)

    def _run(self, frame: Frame) -> None:
        owner, review = frame.owner, self._review
        source = b"\n".join(each.data() for each in ([owner] if owner.is_stream else owner["Contents"].one_or_many()))
        check_hex_strings(review, source, owner)
        may_be_large = bool(MAY_BE_LARGE.search(source))
        for instruction in instructions_of(owner):
            operator = str(instruction.operator)
            if may_be_large:
                for operand in instruction.operands:
                    check_limits(review, operand, owner.holder)
            if operator not in HARMLESS:
                self._apply(frame, operator, list(instruction.operands))

    def _apply(self, frame: Frame, operator: str, operands: list[Any]) -> None:
        state, review, side = frame.state, self._review, int(operator.isupper())
        last = Entry(operands[-1] if operands else None, frame.owner.holder)
        if operator in SHOWS_TEXT:
            self._show(frame, last)
        elif operator in PAINTS:
            self._paint(frame, PAINTS[operator])
        elif operator == "q":
            frame.saved.append(replace(state))
            if len(frame.saved) > DEEPEST_SAVES:
                review.fail(LIMITS, frame.owner, Message.of("pdfa-saves", "q and Q are nested too deep"))
        elif operator == "Q":
            frame.state = frame.saved.pop() if frame.saved else state
        elif operator.lower() in DEVICE_COLOURS:
            space = self._device(frame, DEVICE_COLOURS[operator.lower()])
            state.spaces = (state.spaces[FILL], space) if side else (space, state.spaces[STROKE])
        elif operator in ("cs", "CS"):
            self._resource(frame, "ColorSpace", last)
            space = self._colours.check(last, frame.resources)
            state.spaces = (state.spaces[FILL], space) if side else (space, state.spaces[STROKE])
        elif operator in ("scn", "SCN"):
            self._use_pattern(frame, self._resource(frame, "Pattern", last))
        elif operator == "Tf":
            state.font = self._resource(frame, "Font", Entry(operands[0] if operands else None))
        elif operator == "Tr":
            state.text_mode = int(last.real or 0)
        elif operator == "gs":
            self._set_state(frame, self._resource(frame, "ExtGState", last))
        elif operator == "sh":
            self._colours.check(self._resource(frame, "Shading", last)["ColorSpace"], frame.resources)
            self._paint(frame, ())
        elif operator == "Do":
            self._draw(frame, self._resource(frame, "XObject", last))
        elif operator == "INLINE IMAGE":
            written = Entry(operands[0].obj).entries()
            keys = {f"/{INLINE_KEYS.get(key, key)}": value.raw for key, value in written.items()}
            check_filters(review, image := Entry(pikepdf.Dictionary(keys), frame.owner.holder), is_inline=True)
            self._draw_image(frame, image)
        elif operator == "ri":
            if last.name not in graphics.RENDERING_INTENTS:
                review.refuse(graphics.RENDERING_INTENT, frame.owner, "Intent", last.name)
        else:
            message = Message.of("pdfa-operator", "the operator {name} is not defined", name=operator[:20])
            review.fail(("6.2.10", "6.2.2"), frame.owner, message)

    def _device(self, frame: Frame, device: str) -> Entry:
        if device not in frame.devices:
            frame.devices[device] = self._colours.check_device(device, frame.resources, frame.owner)
        return frame.devices[device]

    def _resource(self, frame: Frame, kind: str, name: Entry) -> Entry:
        found = frame.resources[kind].named(name.raw)
        if found and frame.is_inheriting:
            message = Message.of("pdfa-inherited", "the resource {name} is inherited, not listed", name=name.name)
            self._review.fail(("", "6.2.2"), frame.owner, message)
        return found

    def _paint(self, frame: Frame, sides: tuple[int, ...]) -> None:
        state = frame.state
        self.is_transparent |= bool(state.transparent)
        for side in sides:
            if (space := state.spaces[side]) is None:
                self._device(frame, "Gray")
            elif state.overprint_mode and state.overprints[side] and is_icc_cmyk(space):
                message = Message.of("pdfa-overprint", "overprint mode 1 is used with an ICC-based CMYK colour")
                self._review.fail(("", "6.2.4.2"), frame.owner, message)

    def _show(self, frame: Frame, shown: Entry) -> None:
        state = frame.state
        strings = shown.raw if isinstance(shown.raw, pikepdf.Array) else [shown.raw]
        codes = [bytes(each) for each in strings if isinstance(each, pikepdf.String)]
        if max(map(len, codes), default=0) > min(LONGEST_STRING):
            check_limits(self._review, shown.raw, shown.holder)
        self._paint(frame, TEXT_PAINTS[state.text_mode % 4])
        for glyph in self.fonts.add(state.font, codes, is_visible=state.text_mode != 3):
            self.check_form(glyph, state.font["Resources"] or frame.resources, state, bool(state.font["Resources"]))

    def _set_state(self, frame: Frame, settings: Entry) -> None:
        state, given = frame.state, settings.entries()
        graphics.check_graphics_state(self._review, settings)
        transparent = {
            "CA": graphics.is_translucent(settings["CA"]),
            "ca": graphics.is_translucent(settings["ca"]),
            "SMask": settings["SMask"].is_dictionary,
            "BM": graphics.is_blended(settings),
        }
        state.transparent = state.transparent.difference(given).union(key for key in transparent if transparent[key])
        fill, stroke = settings["op"] or settings["OP"], settings["OP"]
        state.overprints = (
            fill.is_true if fill else state.overprints[FILL],
            stroke.is_true if stroke else state.overprints[STROKE],
        )
        state.overprint_mode = int(given["OPM"].real or 0) if "OPM" in given else state.overprint_mode
        state.font = next(iter(settings["Font"].elements()), state.font)
        self.check_form(settings["SMask/G"], frame.resources)

    def _use_pattern(self, frame: Frame, pattern: Entry) -> None:
        if pattern.is_stream:
            # An uncoloured cell takes its colour from outside.
            self.check_form(pattern, frame.resources, State((Entry(None), Entry(None))))
        elif pattern:
            self._colours.check(pattern["Shading/ColorSpace"], frame.resources)
            graphics.check_graphics_state(self._review, pattern["ExtGState"])

    def _draw(self, frame: Frame, drawn: Entry) -> None:
        if (subtype := drawn["Subtype"].name) == "Image":
            self._draw_image(frame, drawn)
        elif subtype == "PS":
            self._review.refuse(("6.2.7", "6.2.9"), drawn, "Subtype", subtype)
        else:
            self.check_form(drawn, frame.resources, frame.state)

    def _draw_image(self, frame: Frame, image: Entry) -> None:
        for each in image, *(mask for key in ("Mask", "SMask") if (mask := image[key]).is_stream):
            graphics.check_image(self._review, each)
        self._colours.check(image["ColorSpace"], frame.resources)
        self._paint(frame, (FILL,) * image["ImageMask"].is_true)
        self.is_transparent |= bool(image["SMask"] or image["SMaskInData"].real)


def instructions_of(owner: Entry, operators: str = "") -> list[Any]:
    """Of a page or a form. What cannot be parsed is reported as damage, and gives nothing here."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(pikepdf.parse_content_stream(owner.raw, operators))
    except (pikepdf.PikepdfError, TypeError):
        return []
