"""Re-extraction: which pages and how, then old beside new."""

from typing import Any, ClassVar

from msgspec.structs import replace
from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from inspector.api.workbench.open_document import OpenDocument
from inspector.api.workbench.page_diff import PageChange, Stretch, differences
from inspector.api.workbench.pages import pages_in
from inspector.archive.manifest import Choices
from inspector.model.errors import InspectorError, UsageError
from inspector.model.options import Method, PageMethod
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.dialogs.form import Answers, Blank, Choice, Form
from inspector.tui.keys import key
from inspector.tui.styled import ADDED, BAD, MUTED, REMOVED, STRONG, WARN, one_line, paragraphs, styled
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS, result_of
from inspector.tui.widgets.job_line import progress_of
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.wrapped import Wrapped
from inspector.tui.wording.document import Pages, Rereading
from inspector.tui.wording.key_labels import Keys


async def ask_rereading(app: App[Any], opened: OpenDocument, scope: str) -> Choices | None:
    """The choices with the new reading in them, if the person accepts it."""
    if not (count := opened.report and opened.report.pages):
        raise UsageError(Rereading.NO_PAGES)
    spans = {"page": [opened.page], "chapter": None, "book": list(range(1, count + 1))}
    scopes = {name: label.format(page=opened.page) for name, label in Rereading.SCOPES.items()}
    ocr = opened.bench.settings.ocr
    fields = [
        Choice("scope", Rereading.SCOPE, scopes, scope),
        Blank("pages", Rereading.PAGES, hint=Rereading.PAGES_HINT),
        Choice("method", Rereading.METHOD, Rereading.METHODS),
        Choice("engine", Rereading.ENGINE, Rereading.ENGINES, ocr.engine),
        Blank("language", Rereading.LANGUAGE, ocr.language, Rereading.LANGUAGE_HINT),
    ]

    def pages_of(answers: Answers) -> list[int] | None:
        return pages_in(answers["pages"], count) if answers["pages"] else spans[answers["scope"]]

    if not (answers := await app.push_screen_wait(Form(Rereading.TITLE, fields, check=pages_of))):
        return None
    chosen = replace(ocr, engine=answers["engine"], language=answers["language"])
    reading = PageMethod(Method(answers["method"]), None if chosen == ocr else chosen)
    accepted = await app.push_screen_wait(Comparison(opened, pages_of(answers), reading))
    return opened.choices.reread(accepted, reading) if accepted else None


class Comparison(Dialog[list[int]]):
    """Gives the pages, if their new reading is accepted."""

    AUTO_FOCUS = "#pages"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,y", "accept", Keys.ACCEPT, show=True),
        key("right,l", "turn(1)", Keys.NEXT_PAGE, show=True, display="←→"),
        key("left,h", "turn(-1)", Keys.PREVIOUS_PAGE),
        key("n", "next", Keys.NEXT_DIFFERENCE, show=True),
        key("escape", "close", Keys.REJECT, show=True),
        Binding("j", "scroll(1)", show=False),
        Binding("k", "scroll(-1)", show=False),
    ]

    def __init__(self, opened: OpenDocument, pages: list[int] | None, reading: PageMethod) -> None:
        super().__init__(Rereading.COMPARISON.format(method=Rereading.METHODS[reading.method]))
        self._opened, self._method = opened, reading
        self._comparing = opened.compare(pages, reading)
        self.changes: list[PageChange] = []
        self._place = 0
        self._caption, self.old, self.new = Static(id="caption"), Wrapped(), Wrapped()
        self._chapters = Prose(styled((Rereading.CHAPTERS_PENDING, MUTED)), id="chapters")
        self._sides = VerticalScroll(Horizontal(self.old, self.new, id="sides"), id="pages")

    def compose_body(self) -> ComposeResult:
        yield self._chapters
        yield self._caption
        yield Horizontal(Static(Rereading.OLD), Static(Rereading.NEW), id="headings")
        yield self._sides

    @work
    async def on_mount(self) -> None:
        timer = self.set_interval(
            SECONDS_BETWEEN_LOOKS, lambda: self._caption.update(styled(progress_of(self._comparing)))
        )
        try:
            self.changes = await result_of(self._comparing)
        except InspectorError as problem:
            self.new.show(styled((one_line(worded(problem)), BAD)))
            self._chapters.display = False
            self._caption.update(styled((Rereading.FAILED, BAD)))
        else:
            self._tell_chapters()
            self._place = -1
            self.action_next()
            self.refresh_bindings()
        finally:
            timer.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return len(self.changes) >= {"accept": 1, "turn": 2, "next": 2}.get(action, 0)

    def action_accept(self) -> None:
        self.answer([change.page for change in self.changes])

    def action_turn(self, step: int) -> None:
        self._show(max(0, min(self._place + step, len(self.changes) - 1)))

    def action_next(self) -> None:
        places = self._differing() or [max(0, self._place)]
        self._show(next((place for place in places if place > self._place), places[0]))

    def action_scroll(self, step: int) -> None:
        self._sides.scroll_relative(y=step, animate=False)

    @work
    async def _tell_chapters(self) -> None:
        pages = [change.page for change in self.changes]
        try:
            changes = await result_of(self._opened.compare_chapters(pages, self._method))
        except InspectorError as problem:
            self._chapters.show(styled((one_line(worded(problem)), BAD)))
            return
        lines = [styled(f"• {one_line(worded(change))}") for change in changes]
        heading = (Rereading.CHAPTERS_CHANGE, f"{STRONG} {WARN}") if lines else (Rereading.CHAPTERS_STAY, MUTED)
        self._chapters.show(paragraphs(styled(heading), *lines, gap="\n"))

    def _differing(self) -> list[int]:
        return [place for place, change in enumerate(self.changes) if change.old != change.new]

    def _show(self, place: int) -> None:
        self._place, change = place, self.changes[place]
        verdict = Rereading.SAME if change.old == change.new else Rereading.DIFFERS
        tally = (
            Rereading.TALLY.format(differing=len(self._differing()), count=len(self.changes))
            if len(self.changes) > 1
            else ""
        )
        self._caption.update(styled((verdict.format(page=change.page), STRONG), (tally, MUTED)))
        self._mark(change)

    @work(exclusive=True, group="marking")
    async def _mark(self, change: PageChange) -> None:
        old, new = await result_of(self._opened.bench.ask(lambda _: differences(change.old, change.new)))
        self.old.show(_marked(old, REMOVED))
        self.new.show(_marked(new, ADDED))
        self._sides.scroll_home(animate=False)


def _marked(stretches: list[Stretch], style: str) -> Content:
    return styled(*((text, style if differs else "") for text, differs in stretches)) or styled((Pages.NO_TEXT, MUTED))
