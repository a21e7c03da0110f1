"""The job that reports on a file's health."""

from contextlib import suppress
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from inspector.diagnosis.images import merge_images
from inspector.diagnosis.rules import run_rules
from inspector.document.masking import masked
from inspector.document.model import Document
from inspector.files.content import content_of
from inspector.formats.registry import FORMATS
from inspector.model.condition import Condition
from inspector.model.damage import Damage, merge_damage
from inspector.model.diagnosis import Diagnosis, Verdict
from inspector.model.errors import CorruptError, InspectorError, LockedError, UnsupportedError
from inspector.model.facts import Facts, Structure
from inspector.model.options import ExtractOptions
from inspector.model.page import Route
from inspector.model.report import Report, condition_of
from inspector.model.settings import Settings
from inspector.model.sketch import Sketch
from inspector.model.source import Source
from inspector.pdf.damage.other_streams import damage_off_the_pages
from inspector.pdf.open import NoPagesError, open_pdf
from inspector.pdf.structure.file_structure import read_envelope, read_structure
from inspector.pipeline.conformance_step import validate_claims
from inspector.pipeline.deep import look_deeper, with_second_opinion
from inspector.pipeline.extract import document_of
from inspector.pipeline.forensic_step import gather_forensics
from inspector.pipeline.hidden_words import mask_report, report_without_hidden_words, without_hidden_words
from inspector.pipeline.other_formats import Assessment, check_other_format, extract_other_format
from inspector.pipeline.portfolio import unpack_members
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.sketch_step import merge_sketches
from inspector.pipeline.survey import Identity, Survey, identify_source, outline_of, survey_pdf
from inspector.text.file_titles import parse_file_name
from inspector.text.secrets import Secrets

# Enough to know a file's type by.
FIRST_BYTES = 16


class Examined(Struct):
    report: Report
    document: Parcel[Document]
    secrets: Secrets = Secrets()  # masked in both; never to be stored
    redacted: Secrets = Secrets()  # those of them to mask in the file's name


def check_document(
    source: Source, runner: Runner, settings: Settings, deep: bool = False, reveal: bool = False
) -> Report:
    """A locked or corrupt file gets a report too. An error that leaves the verdict open is raised.

    Without `reveal`, a PDF's hidden words are masked wherever else it has them, as in its metadata.
    """
    return check_and_sketch(source, runner, settings, deep, sketch=False, reveal=reveal)[0]


def check_and_sketch(
    source: Source, runner: Runner, settings: Settings, deep: bool, sketch: bool = True, reveal: bool = False
) -> tuple[Report, Sketch | None]:
    """With a sketch of a PDF's text layer, if that says enough of it."""
    identity = runner.run(identify_source, source, settings)
    try:
        if not identity.is_drawn:
            assessment = runner.run(check_other_format, source, settings, identity)
            return runner.run(_report_on_other_format, source, settings, identity, assessment), None
        survey = survey_pdf(source, settings, identity, runner, keep_text=False, sketch=sketch)
    except (LockedError, CorruptError) as problem:
        return runner.run(_report_without_pages, source, settings, identity, problem), None
    sketches = [part.sketch for part in survey.parts if part.sketch]
    report = report_of(survey, runner, deep)
    report = report if reveal else report_without_hidden_words(survey, report, runner)
    return report, merge_sketches(sketches, survey.diagnosis) if sketches else None


def check_and_extract(source: Source, runner: Runner, settings: Settings, options: ExtractOptions) -> Examined:
    """Both results from one reading."""
    identity = runner.run(identify_source, source, settings)
    if not identity.is_drawn:
        document, assessment = extract_other_format(source, runner, settings, identity, options)
        report = runner.run(_report_on_other_format, source, settings, identity, assessment)
        return Examined(report, document, assessment.redacted, assessment.redacted)
    survey = survey_pdf(source, settings, identity, runner, keep_text=True)
    text = without_hidden_words(survey, document_of(survey, options, runner), runner)
    report = report_of(survey, runner)
    if text.secrets:
        report = runner.run(mask_report, report, text.secrets, text.redacted, settings)
    return Examined(report, text.document, text.secrets, text.redacted)


def report_of(survey: Survey, runner: Runner, deep: bool = False) -> Report:
    source, settings, overview, parts = survey.source, survey.settings, survey.overview, survey.parts
    unread = {page.number for page in survey.diagnosis.pages if page.route is not Route.TEXT}
    landmarks = [part.landmarks for part in parts]
    facts = _facts(source, settings, survey.identity, survey.diagnosis)
    facts.metadata, facts.fonts = overview.metadata, survey.fonts
    facts.images = merge_images(image for part in parts for image in part.images)
    if is_pdf := survey.identity.format == "pdf":  # an image's is our own wrapping
        facts.structure = runner.run(read_structure, source, settings.limits, any(p.was_repaired for p in parts))
    facts.outline = runner.run(outline_of, overview, landmarks, unread)
    facts.forensics = runner.run(gather_forensics, source, settings, [t for part in parts for t in part.hidden])
    if overview.is_portfolio:
        facts.forensics = replace(facts.forensics, concealing_members=_concealing_members(source, settings, runner))
    facts.damage = merge_damage(each for part in parts for each in part.damage)
    facts.damage += runner.run(_damage_off_the_pages, source, settings)
    facts.conformance = runner.run(validate_claims, source, settings, facts.metadata)
    if deep and is_pdf:
        facts.deep = look_deeper(survey, runner)
        facts.diagnosis = with_second_opinion(facts.diagnosis, facts.deep)
    return runner.run(_report, source, settings, survey.identity, facts)


def _concealing_members(source: Source, settings: Settings, runner: Runner) -> list[int]:
    """Their numbers among a portfolio's attachments. One that cannot be read accuses nobody."""
    numbers = []
    for number, (name, data) in enumerate(runner.run(unpack_members, source, settings), 1):
        with suppress(InspectorError):
            member = replace(source, relative=PurePath(name), data=data)
            report = check_document(member, runner, settings, reveal=True) if isinstance(data, bytes) else None
            if report and any(each.condition is Condition.CONCEALING for each in report.findings):
                numbers.append(number)
    return numbers


def _damage_off_the_pages(source: Source, settings: Settings) -> list[Damage]:
    return damage_off_the_pages(open_pdf(source, settings.limits))


def _report_on_other_format(source: Source, settings: Settings, identity: Identity, assessment: Assessment) -> Report:
    facts = _facts(source, settings, identity, assessment.diagnosis)
    facts.name = masked(facts.name, assessment.redacted)
    facts.unread, facts.concealments, facts.notices = assessment.unread, assessment.concealments, assessment.notices
    return _report(source, settings, identity, facts)


def _report_without_pages(source: Source, settings: Settings, identity: Identity, problem: InspectorError) -> Report:
    # A file of another type is at fault only if its name promises one that we read.
    is_promised = any(source.relative.suffix.lower() in format.suffixes for format in FORMATS.values())
    verdict = Verdict.FAILED if isinstance(problem, UnsupportedError) and not is_promised else problem.verdict
    facts = _facts(source, settings, identity, Diagnosis.of(verdict, problem.message))
    if identity.format == "pdf":
        facts.structure = read_envelope(source, settings.limits)
    if verdict is Verdict.CORRUPT:
        facts.structure.first_bytes = content_of(source, settings.limits).data[:FIRST_BYTES].hex(" ")
        facts.structure.opening_errors = problem.errors if isinstance(problem, NoPagesError) else {}
    if isinstance(problem, LockedError):
        facts.structure = Structure(facts.structure.version, encryption="unknown", needs_password=True)
    return _report(source, settings, identity, facts)


def _facts(source: Source, settings: Settings, identity: Identity, diagnosis: Diagnosis) -> Facts:
    name = parse_file_name(source.file_name, settings.names.id_pattern)
    return Facts(name, identity.format, diagnosis, thresholds=settings.thresholds)


def _report(source: Source, settings: Settings, identity: Identity, facts: Facts) -> Report:
    verdict, reason, pages = facts.diagnosis.verdict, facts.diagnosis.reason, len(facts.pages) or None
    findings = run_rules(facts, settings.rules)
    return Report(
        source.name,
        identity.sha256,
        identity.size,
        pages,
        verdict,
        reason,
        findings,
        facts,
        facts.diagnosis.message,
        condition_of(findings, verdict),
    )
