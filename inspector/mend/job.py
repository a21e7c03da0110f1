"""The job that makes a checked copy of one PDF, with whatever it needs."""

from functools import partial

from msgspec.structs import replace

from inspector.diagnosis.page_facts import split_layer
from inspector.mend.checks import as_source, check_copy, private_finding, wording_of
from inspector.mend.plan import Plan, page_list, plan_copy, plan_structure
from inspector.mend.writing import Copy, write_archival, write_copy
from inspector.model.condition import Condition
from inspector.model.diagnosis import PageKind, Verdict
from inspector.model.errors import CorruptError, InspectorError, UnsupportedError
from inspector.model.messages import Message
from inspector.model.page import Page, Route
from inspector.model.repair import Mended, Repair, RepairOptions, Word
from inspector.model.report import Report, Severity
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.render import render
from inspector.pipeline.check import report_of
from inspector.pipeline.extract import text_of_pages
from inspector.pipeline.hidden_words import without_hidden_words
from inspector.pipeline.recovery import Recovery, recover
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Survey, identify_source, read_visible, survey_pdf

# Enough to see the gaps between the words of small print.
GAP_PPI = 200
# The pages whose invisible text is an OCR layer of the whole page.
LAYERED = (PageKind.POOR_LAYER, PageKind.SCAN_WITH_LAYER, PageKind.SCAN, PageKind.OUTLINED)
NO_LONGER_SIGNED = Message.of("copy-unsigned", "the copy is no longer signed: keep the original as the proof")
ONE_REVISION = Message.of("copy-one-revision", "the copy holds none of the earlier revisions")
STILL_LOCKED = Message.of("copy-locked", "the copy has the original's lock; --unlock writes one without it")


def repair_document(source: Source, runner: Runner, settings: Settings, options: RepairOptions) -> Mended:
    """Raises, and so gives no copy, if the file cannot be read or the copy fails its check."""
    survey = _survey(source, settings, runner, keep_text=True)
    report = report_of(survey, runner)
    assert report.facts is not None
    if options.sanitise:
        _refuse_unprovable(survey, report)
    reading = replace(options.reading, pages=None, figures=False)
    recovery = recover(survey, reading, range(1, survey.overview.page_count + 1), runner)
    text = without_hidden_words(survey, text_of_pages(survey, reading, runner, recovery), runner)
    plan = runner.run(plan_copy, report, survey.overview, text.document, options)
    plan = _with_text(replace(plan, secrets=text.secrets), survey, recovery, runner)
    is_unlocked = options.unlock and bool(report.facts.structure.encryption)
    is_needed = plan.is_needed or options.sanitise or is_unlocked
    unread = runner.run(_unread, recovery)
    if not is_needed and not (options.pdfa and not _is_archival(report)):
        return Mended(_account(report, unread, recovery))
    copy = runner.run(write_copy, source, settings, plan, options)
    after, obstacles = None, []
    if options.pdfa:
        try:
            copy, after = _archival(source, settings, report, copy, plan, runner)
        except InspectorError as problem:
            obstacles = [Message.of("not-pdfa", "it cannot be made PDF/A-2b: {why}", why=problem.message)]
            if not is_needed:
                return Mended(_account(report, unread + obstacles, recovery))
    after = after or check_copy(source, settings, report, copy, plan, runner)
    repair = _account(after, unread + obstacles, recovery)
    repair.changes = plan.changes + copy.changes
    if options.sanitise:
        repair.changes += _sanitised(report, after)
    if is_unlocked:
        repair.changes.append(Message.of("removed-lock", "removed the lock"))
    repair.notes += [NO_LONGER_SIGNED] * plan.is_signed
    repair.notes += [ONE_REVISION] * bool(report.facts.forensics.revisions and not options.sanitise)
    repair.notes += [STILL_LOCKED] * bool(report.facts.structure.encryption and not options.unlock)
    return Mended(repair, copy.data)


def working_copy(source: Source, runner: Runner, settings: Settings) -> bytes:
    """The file decrypted, as one revision with a new cross-reference table, and nothing else mended."""
    report = report_of(_survey(source, settings, runner, keep_text=False), runner)
    plan = plan_structure(report)
    copy = runner.run(write_copy, source, settings, plan, RepairOptions(unlock=True))
    check_copy(source, settings, report, copy, plan, runner)
    return copy.data


def _survey(source: Source, settings: Settings, runner: Runner, keep_text: bool) -> Survey:
    identity = runner.run(identify_source, source, settings)
    if identity.format != "pdf":
        template = "it is not a PDF (its content is: {format})"
        raise UnsupportedError(Message.of("not-a-pdf", template, format=identity.format))
    survey = survey_pdf(source, settings, identity, runner, keep_text)
    if keep_text and survey.diagnosis.verdict is Verdict.CORRUPT:
        raise CorruptError(survey.diagnosis.message)
    return survey


def _refuse_unprovable(survey: Survey, report: Report) -> None:
    from inspector.mend.sanitising import unproven

    if report.condition is Condition.DAMAGED:
        raise unproven(Message.of("damage-unprovable", "the file is damaged, so what it hides cannot be told"))
    if survey.overview.is_portfolio:
        raise unproven(Message.of("portfolio-unprovable", "it is a portfolio: save its documents, and sanitise each"))


def _with_text(plan: Plan, survey: Survey, recovery: Recovery, runner: Runner) -> Plan:
    """The plan with the rebuilt maps and the text layers."""
    changes, facts = [], survey.diagnosis.pages
    if maps := recovery.fonts.maps:
        template = "rebuilt the fonts' ToUnicode maps ({count} in all)"
        changes.append(Message.of("mended-maps", template, count=len(maps)))
    read = [
        page
        for number, page in sorted(recovery.pages.items())
        if facts[number - 1].route is not Route.REPAIR or number in recovery.fonts.unread_pages
    ]
    found = runner.map(partial(_words, survey.source, survey.settings), read, "placing words") if read else []
    layers = {number: words for number, words in found if words}
    old = [n for n in layers if facts[n - 1].invisible_characters and facts[n - 1].kind in LAYERED]
    if new := [number for number in layers if number not in old]:
        changes.append(Message.of("added-layer", "added a text layer (pages: {pages})", pages=page_list(new)))
    if old:
        changes.append(Message.of("replaced-layer", "replaced the text layer (pages: {pages})", pages=page_list(old)))
    is_needed = plan.is_needed or bool(changes)
    return replace(plan, maps=maps, layers=layers, old_layers=old, changes=changes + plan.changes, is_needed=is_needed)


def _words(source: Source, settings: Settings, parcel: Parcel[Page]) -> tuple[int, list[Word]]:
    if (page := parcel.open()).route is not Route.OCR:
        return page.number, []
    from inspector.mend.words import place_words

    pdf = open_pdf(source, settings.limits)
    (own,), _ = read_visible(pdf, pdf.document, [page.number], for_text=False)
    raster = render(pdf.document, page.number, GAP_PPI)
    return page.number, place_words(page, raster, split_layer(own, settings.thresholds)[0])


def _unread(recovery: Recovery) -> list[Message]:
    problems: list[tuple[Message, list[int]]] = []
    for number, parcel in sorted(recovery.pages.items()):
        if problem := parcel.open().problem:
            if not (same := next((pages for each, pages in problems if each == problem), [])):
                problems.append((problem, same))
            same.append(number)
    template = "not all could be read (pages: {pages}): {why}"
    return [Message.of("copy-unread", template, pages=page_list(pages), why=why) for why, pages in problems]


def _is_archival(report: Report) -> bool:
    claimed = report.facts.conformance.get("pdfa") if report.facts else None
    return bool(claimed and claimed.claim.startswith("2") and not claimed.violations)


def _archival(
    source: Source, settings: Settings, report: Report, copy: Copy, plan: Plan, runner: Runner
) -> tuple[Copy, Report]:
    """The copy as PDF/A-2b, and the report on it. Raises with what stands in the way."""
    if plan.loss:
        raise InspectorError(Message.of("pdfa-damaged", "content is lost, which the claim would hide"))
    data = runner.run(write_archival, as_source(source, copy.data), settings)
    if obstacles := runner.run(_violations, as_source(source, data), settings):
        raise InspectorError(Message.of("pdfa-obstacles", "{obstacles}", obstacles=obstacles))
    template = "made it PDF/A-2b, with its standard fonts embedded and without any script or hidden annotation"
    copy = replace(copy, data=data, changes=[*copy.changes, Message.of("made-pdfa", template)])
    return copy, check_copy(source, settings, report, copy, plan, runner)


def _violations(copy: Source, settings: Settings) -> list[Message]:
    from inspector.pdf.pdfa.validate import validate_pdfa

    result = validate_pdfa(open_pdf(copy, settings.limits), "2b")
    stopped = [each for each in result.unchecked if each.code in ("pdfa-stopped", "pdfa-unparsed")]
    unchecked = [Message.of("pdfa-not-checked", "we could not check {what}", what=each) for each in stopped]
    return [violation.message for violation in result.violations] + unchecked


def _sanitised(before: Report, after: Report) -> list[Message]:
    """What was removed from around the pages. Raises if the copy's own report still finds any of it."""
    from inspector.mend.sanitising import unproven

    if finding := private_finding(after):
        raise unproven(wording_of(finding))
    assert before.facts is not None
    found = before.facts.forensics
    counts = [
        Message.of("removed-revisions", "removed earlier revisions: {count}", count=max(0, len(found.revisions) - 1)),
        Message.of("removed-actions", "removed scripts and actions: {count}", count=len(found.actions)),
        Message.of("removed-attachments", "removed attachments: {count}", count=len(found.attachments)),
        Message.of("removed-comments", "removed or flattened comments: {count}", count=len(found.comments)),
    ]
    rest = Message.of("removed-metadata", "removed all metadata but the title, and flattened any form fields")
    return [*(each for each in counts if each.parameters["count"]), rest]


def _account(report: Report, shortfalls: list[Message], recovery: Recovery) -> Repair:
    """What the last report still finds is what could not be mended."""
    left = [each for each in report.findings if each.severity is not Severity.INFO and each.rule != "encrypted"]
    return Repair(
        unmended=[*map(wording_of, left), *shortfalls],
        notes=list(recovery.warnings),
        condition=report.condition,
        falls_short=bool(shortfalls) or any(each.severity is Severity.ERROR for each in left),
    )
