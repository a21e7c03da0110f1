"""What happened to the file and what it hides: revisions, signatures, hidden text, scripts and attachments."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType

from inspector.api.forensics import dossier_job, save_job
from inspector.forensics.dossier_tables import describe_change, event_detail, event_title
from inspector.formats.writers.evidence import evidence_in_words
from inspector.formats.writers.fact_sheet import file_size
from inspector.model.diagnosis import Verdict
from inspector.model.dossier import Dossier, Extractable
from inspector.model.errors import InspectorError
from inspector.model.forensics import Signature
from inspector.model.geometry import Box
from inspector.model.report import Finding, Report
from inspector.model.source import display_name
from inspector.translation import about, reason_of, worded
from inspector.tui.dialogs.form import Blank, Choice, Form
from inspector.tui.document.objects import ObjectBrowser
from inspector.tui.document.tab import Tab
from inspector.tui.keys import key
from inspector.tui.navigation import GoToPage
from inspector.tui.styled import BAD, MUTED, NOTE, STRONG, WARN, one_line, paragraphs, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import History, Tabs
from inspector.tui.wording.key_labels import Keys


class Item(NamedTuple):
    title: str
    style: str
    when_or_where: str
    summary: str
    details: tuple[str, ...] = ()
    page: int | None = None
    objects: tuple[int, ...] = ()
    part: tuple[Extractable, int] | None = None  # what can be saved of it
    box: Box | None = None


class HistoryTab(Tab):
    TITLE = Tabs.HISTORY
    BINDINGS: ClassVar[list[BindingType]] = [
        key("w", "reveal", Keys.REVEAL, show=True),
        key("S", "save", Keys.SAVE, show=True),
        key("b", "browse", Keys.OBJECTS, show=True),
    ]
    _reveals = False

    def compose_body(self) -> ComposeResult:
        self.table = RowTable(columns(History.COLUMNS, "18+1", "16", "20+3"), _cells, Keys.GO_TO_PAGE)
        self._details = Prose(id="explanation")
        yield self.table
        yield self._details

    async def load(self, report: Report) -> None:
        if not self.opened.may_be_pdf:
            self.say(History.NOT_A_PDF)
            return
        dossier = await self.wait(self.opened.run(dossier_job(self.opened.bench.settings, self._reveals)))
        self.table.show(list(_items(dossier)))
        if not self.table.rows and report.verdict is Verdict.CORRUPT:  # that nothing was found proves nothing
            self.say(one_line(reason_of(report)), BAD)
            return
        if not self.table.rows:
            self._details.show(styled((History.NOTHING, MUTED)))
        self.say("")

    def action_reveal(self) -> None:
        self._reveals = not self._reveals
        self.reload()

    @work
    async def action_save(self) -> None:
        item = self.table.highlighted
        what, number = item.part if item and item.part else (Extractable.WORKING_COPY, 1)
        options = {kind: History.PARTS[kind].format(number=number) for kind in (what, Extractable.WORKING_COPY)}
        fields = [Choice("what", History.WHAT, options), Blank("folder", History.FOLDER, History.DEFAULT_FOLDER)]
        if answers := await self.app.push_screen_wait(Form(History.SAVE, fields, History.SAVE_INTRO)):
            folder = Path(answers["folder"]).expanduser()
            job = save_job(self.opened.bench.settings, Extractable(answers["what"]), folder, number)
            try:
                self.notify(History.SAVED.format(path=display_name(await result_of(self.opened.run(job)))))
            except InspectorError as problem:
                self.notify(worded(problem), severity="error")

    def action_browse(self) -> None:
        item = self.table.highlighted
        self.app.push_screen(ObjectBrowser(self.opened, item.objects if item else ()))

    def on_row_table_highlighted(self) -> None:
        if item := self.table.highlighted:
            heading = styled(
                (one_line(item.title), f"{STRONG} {item.style}"), "  ", (one_line(item.when_or_where), MUTED)
            )
            lines = (styled(one_line(line)) for line in (item.summary, *item.details))
            self._details.show(paragraphs(heading, *lines, gap="\n"))

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        if event.row.page:
            self.post_message(GoToPage(event.row.page, {event.row.page: [event.row.box]} if event.row.box else {}))


def _items(dossier: Dossier) -> Iterator[Item]:
    facts = dossier.forensics
    evidence: dict[int | None, tuple[str, ...]] = {each.object: _evidence_of(each) for each in facts.signatures}
    for event in dossier.timeline:
        changes = tuple(f"• {worded(describe_change(change))}" for change in event.changes)
        page = next((change.page for change in event.changes if change.page), None)
        part = (Extractable.REVISION, event.revision) if event.revision and facts.revisions else None
        objects = (event.object,) if event.object else ()
        changes += evidence.get(event.object, ())
        yield Item(
            event_title(event), NOTE, event.date or History.NO_DATE, event_detail(event), changes, page, objects, part
        )
    # Print marks and the like are one finding, and would bury the rest here.
    revealed = [(each, f"“{each.text}”") for each in dossier.hidden_words]
    unrevealed = [(each, History.ASK_FOR_WORDS) for each in facts.hidden if each.letters]
    for hidden, words in revealed or unrevealed:
        if not hidden.reason.is_leftover:
            summary = about(worded(hidden.reason), words)
            yield Item(History.HIDDEN, BAD, _where(hidden.page), summary, page=hidden.page, box=hidden.box)
    for action in facts.actions:
        kind, occasion = worded(action.kind), worded(action.occasion)
        yield Item(kind, WARN, _where(action.page), occasion, (action.target,), action.page, (action.object,))
    for file in facts.attachments:
        size = History.UNREADABLE if file.size is None else file_size(file.size)
        details = (f"SHA-256 {file.sha256}",) if file.sha256 else ()
        part = Extractable.ATTACHMENT, file.number
        yield Item(History.ATTACHMENT, WARN, size, file.name, details, file.page, (file.object,), part)
    for earlier in facts.redacted_later:
        summary = History.REDACTED_LATER.format(revision=earlier.revision)
        yield Item(History.HIDDEN, BAD, _where(earlier.page), summary, page=earlier.page)
    for layer in facts.layers:
        yield Item(History.LAYER, NOTE, History.LAYER_STATES[layer.is_on], layer.name, objects=(layer.object,))
    for step in facts.xmp_history:
        yield Item(
            History.XMP.format(action=step.action), MUTED, step.date or History.NO_DATE, step.software, (step.detail,)
        )
    for fault in facts.faults:
        yield Item(History.UNEXAMINED, BAD, "", worded(fault))


def _evidence_of(signature: Signature) -> tuple[str, ...]:
    return tuple(about(label, words) for label, words in evidence_in_words(Finding("", evidence=signature.evidence)))


def _where(page: int | None) -> str:
    return History.ON_PAGE.format(page=page) if page else ""


def _cells(item: Item) -> list[Cell]:
    return [
        (item.title, item.style),
        (item.when_or_where, MUTED),
        [item.summary and f"{item.summary}  ", ("".join(item.details[:1]), MUTED)],
    ]
