"""Checks a copy against its original before it is kept."""

from functools import partial

from msgspec.structs import replace

from inspector.files.content import Content
from inspector.mend.plan import STRUCTURE_RULES, Plan, page_list
from inspector.mend.writing import Copy
from inspector.model.condition import Condition
from inspector.model.diagnosis import PageKind
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.report import Finding, Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import OpenPdf, open_pdf
from inspector.pdf.rewrite.look import Allowance, forget_drawing, looks_alike
from inspector.pipeline.check import check_document
from inspector.pipeline.parts import parts_to_read
from inspector.pipeline.runner import Runner

# None of these may be found in a sanitised copy.
PRIVATE_RULES = ("attachment", "comments", "revised", "signed", "active-content")
# Pages between two clearings of MuPDF's store, which fills with decoded images.
PAGES_KEPT = 16


def as_source(source: Source, data: bytes) -> Source:
    return replace(source, data=data, relative=source.relative.with_suffix(".pdf"))


def check_copy(source: Source, settings: Settings, before: Report, copy: Copy, plan: Plan, runner: Runner) -> Report:
    """The report on the copy. Raises if the copy looks different, is worse in any way, or hides a loss."""
    after = check_document(as_source(source, copy.data), runner, settings, reveal=True)
    if after.pages != before.pages or not after.facts:
        template = "it has {after} pages, and the original {before}"
        raise _failed(Message.of("copy-pages", template, after=after.pages or 0, before=before.pages or 0))
    parts = parts_to_read(after.pages or 0)
    compare = partial(_unlike_pages, source, settings, copy.data, copy.allowances)
    if unlike := [number for part in runner.map(compare, parts, "comparing") for number in part]:
        raise _failed(
            Message.of("copy-looks-different", "it looks different (pages: {pages})", pages=page_list(unlike))
        )
    if plan.loss and after.condition is not Condition.DAMAGED:
        raise _failed(Message.of("copy-hides-loss", "it does not report the original's damage"))
    if worse := next((each for each in after.findings if _is_worse(each, before)), None):
        raise _failed(wording_of(worse))
    pages = after.facts.pages
    if bare := [n for n in plan.layers if not pages[n - 1].invisible_characters and pages[n - 1].kind is PageKind.SCAN]:
        raise _failed(
            Message.of("copy-lacks-layer", "its text layer is missing (pages: {pages})", pages=page_list(bare))
        )
    return after


def private_finding(report: Report) -> Finding | None:
    return next((f for f in report.findings if f.rule in PRIVATE_RULES or f.condition is Condition.CONCEALING), None)


def wording_of(finding: Finding) -> Message:
    wording = finding.wording or Message.verbatim(finding.message)
    if not finding.pages:
        return wording
    return Message.of("finding-on-pages", "{finding} (pages: {pages})", finding=wording, pages=page_list(finding.pages))


def _is_worse(finding: Finding, before: Report) -> bool:
    if finding.rule in STRUCTURE_RULES:
        return finding.rule == "xref-damaged"
    if finding.rule == "pdfa-claim-false":
        return all(each.rule != finding.rule for each in before.findings)
    is_grave = (finding.condition or Condition.SOUND).rank > Condition.AT_RISK.rank
    # Damage can keep hidden text from being told as such.
    return is_grave and all(each.condition not in (finding.condition, Condition.DAMAGED) for each in before.findings)


def _unlike_pages(
    source: Source, settings: Settings, data: bytes, allowances: dict[int, Allowance], numbers: range
) -> list[int]:
    original, copy = open_pdf(source, settings.limits), OpenPdf(source, Content(data), settings.limits)
    unlike = []
    for number in numbers:
        if not looks_alike(original.document, copy.document, number, allowances.get(number)):
            unlike.append(number)
        if number % PAGES_KEPT == 0:
            forget_drawing()
    forget_drawing()
    return unlike


def _failed(why: Message) -> InspectorError:
    return InspectorError(Message.of("copy-failed-check", "the copy failed its check and was not kept: {why}", why=why))
