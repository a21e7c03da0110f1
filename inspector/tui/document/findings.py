"""The findings, each with its explanation and advice."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from inspector.diagnosis.rules import installed_rules
from inspector.formats.writers.evidence import evidence_boxes, evidence_in_words
from inspector.model.diagnosis import Verdict
from inspector.model.report import Finding, Report
from inspector.translation import about, message_of, translated
from inspector.tui.document.objects import ObjectBrowser
from inspector.tui.document.tab import Tab
from inspector.tui.keys import key
from inspector.tui.navigation import GoToPage
from inspector.tui.report_text import finding_text, pages_of, verdict_text
from inspector.tui.styled import MUTED, NOTE, STRONG, one_line, paragraphs, rule_badge, styled
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Findings, Tabs
from inspector.tui.wording.key_labels import Keys

LONGEST_EVIDENCE = 400


class FindingsTab(Tab):
    TITLE = Tabs.FINDINGS
    BINDINGS: ClassVar[list[BindingType]] = [key("b", "browse", Keys.OBJECTS, show=True)]

    def compose_body(self) -> ComposeResult:
        self._table = RowTable(columns(Findings.COLUMNS, "23", "10", "10+1"), _cells, Keys.GO_TO_PAGE)
        self._verdict = Prose(id="verdict", can_focus=False)
        self._details = Prose(id="explanation")
        yield self._verdict
        yield self._table
        yield self._details

    async def load(self, report: Report) -> None:
        self._verdict.show(verdict_text(self.opened.entry, report))
        self._table.show(report.findings)
        self.set_class(not report.findings, "-clean")
        if not report.findings:
            is_readable = report.pages or report.verdict is Verdict.SKIP
            self._details.show(styled((Findings.LOOK_FURTHER if is_readable else "", MUTED)))
        self.say("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "browse" or self.opened.may_be_pdf

    def action_browse(self) -> None:
        finding = self._table.highlighted
        self.app.push_screen(ObjectBrowser(self.opened, finding.evidence.get("objects", []) if finding else []))

    def on_row_table_highlighted(self) -> None:
        if finding := self._table.highlighted:
            rule = installed_rules().get(finding.rule)
            meaning = styled((Findings.MEANING, STRONG), "\n", translated(rule.explanation)) if rule else None
            evidence = [
                styled((about(one_line(label), "") if label else "  ", MUTED), one_line(words[:LONGEST_EVIDENCE]))
                for label, words in evidence_in_words(finding)
            ]
            evidence += [styled((Findings.SEE_MARKED, NOTE))] if evidence_boxes(finding) else []
            listed = paragraphs(styled((Findings.EVIDENCE, STRONG)), *evidence, gap="\n") if evidence else None
            self._details.show(paragraphs(finding_text(finding), listed, meaning))

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        boxes = evidence_boxes(event.row)
        if pages := sorted(boxes) or event.row.pages:
            self.post_message(GoToPage(pages[0], boxes))
        else:
            self.notify(Findings.WHOLE_FILE)


def _cells(finding: Finding) -> list[Cell]:
    return [rule_badge(finding.rule, finding.severity), (pages_of(finding), MUTED), message_of(finding)]
