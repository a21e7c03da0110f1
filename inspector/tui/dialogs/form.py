"""Asks for a few values. Up and down move between them, and Enter answers from any."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult, RenderResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, Static

from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import key
from inspector.tui.styled import BAD, MUTED, NOTE, one_line, styled
from inspector.tui.widgets.wrapped import Wrapped
from inspector.tui.wording.key_labels import Keys

Answers = dict[str, str]
# More would not fit 24 lines with a blank one after each.
MOST_SPACED_FIELDS = 7


@dataclass
class Field:
    name: str
    label: str

    def widget(self) -> "Input | Chooser":
        raise NotImplementedError

    def answer(self, shown: str) -> str:
        return shown


@dataclass
class Blank(Field):
    value: str = ""
    hint: str = ""
    is_secret: bool = False

    def widget(self) -> Input:
        return FormInput(one_line(self.value), self.hint, password=self.is_secret, name=self.name, compact=True)

    def answer(self, shown: str) -> str:
        """A value that was left alone comes back as it was, with any control character in it."""
        return self.value if shown == one_line(self.value) else shown if self.is_secret else shown.strip()


@dataclass
class Choice(Field):
    options: Mapping[Any, str]  # a string value, and its wording
    value: str = ""

    def widget(self) -> "Chooser":
        return Chooser(self)


class Chooser(Widget, can_focus=True):
    """Every option in sight, on as few lines as they take."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("right,l,space", "step(1)", Keys.CHOOSE, show=True),
        Binding("left,h", "step(-1)", show=False),
    ]

    def __init__(self, choice: Choice) -> None:
        super().__init__(name=choice.name)
        self._options = choice.options
        self.value = choice.value if choice.value in choice.options else next(iter(choice.options))

    def render(self) -> RenderResult:
        return self._lines(self.size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._lines(width).plain.count("\n") + 1

    def action_step(self, step: int) -> None:
        values = list(self._options)
        self.value = values[(values.index(self.value) + step) % len(values)]
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        self.value = event.style.meta.get("option", self.value)
        self.refresh()

    def _lines(self, width: int) -> Content:
        """An option is never broken across lines."""
        lines = [Content()]
        for option in starmap(self._option, self._options.items()):
            if lines[-1] and lines[-1].cell_length + option.cell_length > width:
                lines.append(Content())
            lines[-1] += option + "  "
        return Content("\n").join(line.rstrip() for line in lines)

    def _option(self, value: str, label: str) -> Content:
        sign, style = ("●", f"bold {NOTE}") if value == self.value else ("○", MUTED)
        return styled((f"{sign} {label}", style)).stylize(Style.from_meta({"option": str(value)}))


class FormInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "submit", Keys.CONFIRM, show=True)]


class Form(Dialog[Answers]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", Keys.CONFIRM, show=True),
        key("down", "next_field", Keys.NEXT_FIELD, show=True),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(
        self,
        heading: str,
        fields: Sequence[Field],
        intro: str = "",
        check: Callable[[Answers], object] = bool,
        first: str = "",
    ) -> None:
        """While `check` raises an `InspectorError`, the form shows it and stays open. `first` gets the focus."""
        super().__init__(heading)
        self.set_class(len(fields) > MOST_SPACED_FIELDS, "-dense")
        self._intro = intro
        self._check = check
        self._first = first
        self._fields = [(field, field.widget()) for field in fields]
        self._complaint = Wrapped(id="complaint")

    def compose_body(self) -> ComposeResult:
        if self._intro:
            yield Wrapped(styled(self._intro), id="intro")
        for field, widget in self._fields:
            yield Horizontal(Static(styled(field.label), classes="label"), widget, classes="field")
        yield self._complaint

    def on_mount(self) -> None:
        for field, widget in self._fields:
            if field.name == self._first:
                self.set_focus(widget)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_field" or len(self._fields) > 1

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_next_field(self) -> None:
        self.focus_next()

    def action_submit(self) -> None:
        answers = {field.name: field.answer(str(widget.value)) for field, widget in self._fields}
        try:
            self._check(answers)
        except InspectorError as problem:
            self._complaint.show(styled((one_line(worded(problem)), BAD)))
            self._complaint.display = True
        else:
            self.answer(answers)
