"""What every tab has: its document, a way to load itself, and a notice while it has nothing to show."""

from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.message import Message
from textual.widgets import Static

from inspector.api.workbench.open_document import OpenDocument
from inspector.api.workbench.tasks import Task
from inspector.archive.manifest import Choices
from inspector.document.model import Document
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.translation import worded
from inspector.tui.styled import BAD, MUTED, one_line, styled
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS, result_of
from inspector.tui.widgets.job_line import progress_of
from inspector.tui.wording.document import Tabs

T = TypeVar("T")


@dataclass
class Chose(Message):
    choices: Choices


class Tab(Container):
    TITLE: ClassVar[str]
    SCOPE = "page"  # what re-extraction offers first

    def __init__(self, opened: OpenDocument) -> None:
        super().__init__()
        self.opened = opened
        self.is_stale = True
        self._was_shown = False
        self._notice = Static(classes="notice")
        self._body = Container(classes="body")

    def compose(self) -> ComposeResult:
        yield self._notice
        with self._body:
            yield from self.compose_body()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    async def load(self, report: Report) -> None:
        """May raise an `InspectorError`, which becomes the notice."""
        raise NotImplementedError

    def activate(self) -> None:
        self._focus()
        if self.is_stale:
            self.reload()

    def reload(self) -> None:
        self.is_stale = False
        self._load()

    def say(self, notice: str, style: str = MUTED) -> None:
        """An empty notice brings the body back."""
        self._notice.update(styled((notice, style)))
        self._was_shown = not notice
        self.set_class(bool(notice), "-noticed")
        self._focus()

    async def wait(self, task: Task[T], may_stop: bool = True) -> T:
        """Tells how far the task has come."""
        timer = self.set_interval(SECONDS_BETWEEN_LOOKS, lambda: self.tell_progress(task))
        try:
            return await result_of(task, may_stop)
        finally:
            timer.stop()

    def tell_progress(self, task: Task[Any]) -> None:
        """A tab that is only catching up keeps its body, and so its keys, unless the work is long."""
        if task.stage or not self._was_shown:
            self.say(progress_of(task))

    async def text(self) -> Document:
        return await self.wait(self.opened.text(), may_stop=False)  # other tabs wait for it too

    @work(exclusive=True, group="load")
    async def _load(self) -> None:
        if not (report := self.opened.report):
            self.say(Tabs.CHECKING)
            return
        try:
            await self.load(report)
        except InspectorError as problem:
            self.say(one_line(worded(problem)), BAD)

    def _focus(self) -> None:
        if not self.display:
            return
        if self.has_class("-noticed"):
            self.screen.set_focus(None)
        elif not (focused := self.screen.focused) or self not in focused.ancestors:
            self.screen.set_focus(self._body.query("RowTable, .first").first())
