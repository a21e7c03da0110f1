"""The job that makes a checked copy of one PDF, with whatever it needs."""

from msgspec.structs import replace

from inspector.document.masking import masked
from inspector.mend.account import account_of, notes_on_copy, notes_without_copy, removals, unread_pages
from inspector.mend.checks import as_source, check_copy, private_finding, wording_of
from inspector.mend.plan import Plan, plan_copy, plan_structure
from inspector.mend.recovered_text import with_layers, with_maps
from inspector.mend.writing import Copy, write_archival, write_copy
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.errors import CorruptError, InspectorError, UnsupportedError
from inspector.model.messages import Message
from inspector.model.repair import Mended, RepairOptions
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pipeline.check import report_of
from inspector.pipeline.extract import text_of_pages
from inspector.pipeline.hidden_words import without_hidden_words
from inspector.pipeline.recovery import recover
from inspector.pipeline.runner import Runner
from inspector.pipeline.survey import Survey, identify_source, survey_pdf
from inspector.text.secrets import MASK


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
    unread = runner.run(unread_pages, recovery.pages)
    plan = runner.run(plan_copy, report, survey.overview, text.document, options, not unread)
    plan = with_layers(replace(plan, secrets=text.secrets), survey, recovery, runner)
    plan = with_maps(plan, survey, recovery, reading.glyphs, runner)
    is_unlocked = options.unlock and bool(report.facts.structure.encryption)
    is_needed = plan.is_needed or options.sanitise or is_unlocked or bool(options.always and plan.changes)
    if not is_needed and not (options.pdfa and not _is_archival(report)):
        return Mended(masked(account_of(report, unread, notes_without_copy(report.facts)), text.secrets))
    copy = runner.run(write_copy, source, settings, plan, options)
    after, obstacles = None, []
    if options.pdfa:
        try:
            copy, after = _archival(source, settings, report, copy, plan, is_unlocked, runner)
        except InspectorError as problem:
            obstacles = [Message.of("not-pdfa", "it cannot be made PDF/A-2b: {why}", why=problem.message)]
            if not is_needed:
                repair = account_of(report, unread + obstacles, notes_without_copy(report.facts))
                return Mended(masked(repair, text.secrets))
    after = after or check_copy(source, settings, report, copy, plan, runner)
    repair = account_of(after, unread + obstacles, recovery.warnings + notes_on_copy(report.facts, plan, options))
    repair.changes = plan.changes + copy.changes
    if options.sanitise:
        _refuse_private(after)
        repair.changes += removals(report.facts)
    if is_unlocked:
        repair.changes.append(Message.of("removed-lock", "removed the lock"))
    repair = masked(repair, text.secrets)
    name = source.relative.with_suffix("").as_posix()
    is_telling = options.sanitise and text.redacted.masked(name) != name
    return Mended(repair, copy.data, text.redacted.masked(name).replace(MASK, "redacted") if is_telling else "")


def working_copy(source: Source, runner: Runner, settings: Settings) -> bytes:
    """The file decrypted, as one revision with a new cross-reference table, and nothing else mended."""
    report = report_of(_survey(source, settings, runner, keep_text=False), runner)
    plan = plan_structure(report)
    copy = runner.run(write_copy, source, settings, plan, RepairOptions(unlock=True))
    check_copy(source, settings, report, copy, plan, runner)
    return copy.data


def _survey(source: Source, settings: Settings, runner: Runner, keep_text: bool) -> Survey:
    identity = runner.run(identify_source, source, settings)
    if identity.format == "empty":
        raise CorruptError(Message.of("empty-file", "the file is empty"))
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


def _is_archival(report: Report) -> bool:
    claimed = report.facts.conformance.get("pdfa") if report.facts else None
    return bool(claimed and claimed.claim.startswith("2") and not claimed.violations)


def _archival(
    source: Source, settings: Settings, report: Report, copy: Copy, plan: Plan, is_unlocked: bool, runner: Runner
) -> tuple[Copy, Report]:
    """The copy as PDF/A-2b, and the report on it. Raises with what stands in the way."""
    if plan.loss:
        raise InspectorError(Message.of("pdfa-damaged", "content is lost, which the claim would hide"))
    if report.facts and report.facts.structure.encryption and not is_unlocked:
        raise InspectorError(Message.of("pdfa-locked", "PDF/A allows no lock; --unlock removes it"))
    data = runner.run(write_archival, as_source(source, copy.data), settings)
    if obstacles := runner.run(_violations, as_source(source, data), settings):
        raise InspectorError(Message.of("pdfa-obstacles", "{obstacles}", obstacles=obstacles))
    template = "made it PDF/A-2b, without the scripts, actions, hidden annotations and metadata that it forbids"
    copy = replace(copy, data=data, changes=[*copy.changes, Message.of("made-pdfa", template)])
    return copy, check_copy(source, settings, report, copy, plan, runner)


def _violations(copy: Source, settings: Settings) -> list[Message]:
    from inspector.pdf.pdfa.validate import validate_pdfa

    result = validate_pdfa(open_pdf(copy, settings.limits), "2b")
    stopped = [each for each in result.unchecked if each.code in ("pdfa-stopped", "pdfa-unparsed")]
    unchecked = [Message.of("pdfa-not-checked", "we could not check {what}", what=each) for each in stopped]
    return [violation.message for violation in result.violations] + unchecked


def _refuse_private(copy: Report) -> None:
    from inspector.mend.sanitising import unproven

    if finding := private_finding(copy):
        raise unproven(wording_of(finding))
