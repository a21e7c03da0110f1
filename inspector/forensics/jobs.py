"""The jobs for a person who asks about one file: its dossier, its objects, and copies of what it holds."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from inspector.diagnosis.rules import run_rules
from inspector.files.content import content_of
from inspector.files.names import safe_stem
from inspector.files.writing import replacing, unwritable
from inspector.forensics.timeline import build_timeline
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.dossier import Change, Dossier, Extractable, HiddenWords, PagePicture, PdfObject
from inspector.model.errors import InspectorError, LockedError, UnsupportedError, UsageError
from inspector.model.forensics import ChangeKind, Forensics, Revision
from inspector.model.inventory import CommentFacts
from inspector.model.messages import Message
from inspector.model.report import Finding, Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.history.changes import Snapshot, compare
from inspector.pdf.history.revisions import MOST_DESCRIBED, open_revision, revision_sizes
from inspector.pdf.open import MUPDF_ERRORS, NoPagesError, open_pdf, open_remains
from inspector.pdf.render import RenderingError, render_png
from inspector.pdf.structure.attachments import attachment_chunks, embedded_files
from inspector.pdf.structure.inventory import find_comments
from inspector.pdf.structure.objects import read_object
from inspector.pdf.visibility.hidden_text import reveal_hidden_text
from inspector.pipeline.check import check_document
from inspector.pipeline.forensic_step import gather_contents
from inspector.pipeline.runner import Runner
from inspector.pipeline.survey import Identity, identify_source

# The other findings that bear on a file's history or contents. Any that makes its condition worse than at risk does.
FORENSIC_RULES = {
    "active-content", "attachment", "comments", "dates-inconsistent", "layers", "pdfa-claim-false", "revised", "signed",
    "standard-claimed", "text-leftover",
}  # fmt: skip
# About 150 KB each: the report stays small enough to mail.
MOST_PICTURES = 40
PICTURE_PPI = 96
PICTURE_PIXELS = 2_000_000
LONGEST_SUFFIX = 12


def compile_dossier(source: Source, runner: Runner, settings: Settings, reveal: bool, pictures: bool) -> Dossier:
    identity = runner.run(_identify_pdf, source, settings)
    report = check_document(source, runner, settings, reveal=reveal)
    if report.verdict is Verdict.LOCKED:
        raise LockedError(report.reason_wording)
    if not (pages := report.pages or 0):
        report = runner.run(_report_on_remains, source, settings, report)
    assert report.facts is not None
    facts = report.facts.forensics
    changes = runner.run(_changes_by_revision, source, settings, facts.revisions) if pages else {}
    timeline = build_timeline(facts, report.facts.metadata, changes) if pages or facts.revisions else []
    findings = [each for each in report.findings if _is_forensic(each)]
    dossier = Dossier(source.name, identity.sha256, identity.size, pages, findings, facts, timeline)
    dossier.condition, dossier.comments = report.condition, facts.comments
    if not pages:
        return dossier
    hiding = sorted({text.page for text in facts.hidden if text.letters})
    if reveal:
        dossier.hidden_words = runner.run(_hidden_words, source, settings, hiding)
        dossier.comments = runner.run(_comments, source, settings) if facts.comments else []
    if pictures:
        changed = sorted({change.page for each in changes.values() for change in each if change.page})
        damaged = [page for each in findings if each.condition is Condition.DAMAGED for page in each.pages]
        shown = [number for number in dict.fromkeys([*hiding, *changed, *damaged] or [1]) if number <= pages]
        dossier.pictures = runner.run(_pictures, source, settings, sorted(shown[:MOST_PICTURES]))
    return dossier


def browse_object(source: Source, runner: Runner, settings: Settings, number: int) -> PdfObject:
    return runner.run(_object, source, settings, number)


def save_part(source: Source, runner: Runner, settings: Settings, what: Extractable, folder: Path, number: int) -> Path:
    runner.run(_identify_pdf, source, settings)
    if what is Extractable.WORKING_COPY:
        from inspector.mend.job import working_copy

        stem = f"{safe_stem(Path(source.file_name).stem)}_working_copy"
        return runner.run(_write_new, folder, stem, "pdf", [working_copy(source, runner, settings)])
    return runner.run(_save, source, settings, what, folder, number)


def _identify_pdf(source: Source, settings: Settings) -> Identity:
    identity = identify_source(source, settings)
    if identity.format != "pdf":
        raise UnsupportedError(
            Message.of("not-a-pdf", "it is not a PDF (its content is: {format})", format=identity.format)
        )
    return identity


def _is_forensic(finding: Finding) -> bool:
    return finding.rule in FORENSIC_RULES or (finding.condition or Condition.SOUND).rank > Condition.AT_RISK.rank


def _report_on_remains(source: Source, settings: Settings, report: Report) -> Report:
    """A file with no pages may still have scripts, attachments and earlier revisions."""
    assert report.facts is not None
    data, found = content_of(source, settings.limits).data, Forensics()
    if (document := open_remains(data)) is not None:
        found = gather_contents(document, settings.limits)
    sizes = revision_sizes(data)
    found.revisions = [Revision(number, size) for number, size in enumerate(sizes, 1) if len(sizes) > 1]
    facts = replace(report.facts, forensics=found)
    return replace(report, facts=facts, findings=run_rules(facts, settings.rules))


def _comments(source: Source, settings: Settings) -> list[CommentFacts]:
    found: list[CommentFacts] = []
    with suppress(*MUPDF_ERRORS):
        found += find_comments(open_pdf(source, settings.limits).document, with_text=True)
    return found


def _object(source: Source, settings: Settings, number: int) -> PdfObject:
    return read_object(open_pdf(source, settings.limits), number)


def _changes_by_revision(source: Source, settings: Settings, revisions: list[Revision]) -> dict[int, list[Change]]:
    pdf, before = open_pdf(source, settings.limits), None
    changes = {}
    for revision in revisions[-MOST_DESCRIBED - 1 :]:
        try:
            after = Snapshot(open_revision(pdf, revision.size))
            if before:
                changes[revision.number] = list(compare(before, after, with_text=True))
            before = after
        except (InspectorError, *MUPDF_ERRORS):
            changes[revision.number] = [
                Change(ChangeKind.OTHER, Message.of("revision-unopened", "this revision cannot be opened"))
            ]
    return changes


def _hidden_words(source: Source, settings: Settings, numbers: list[int]) -> list[HiddenWords]:
    document = open_pdf(source, settings.limits).document
    return [words for number in numbers for words in reveal_hidden_text(document, number)]


def _pictures(source: Source, settings: Settings, numbers: list[int]) -> list[PagePicture]:
    document, pictures = open_pdf(source, settings.limits).document, []
    for number in numbers:
        try:
            png = render_png(document, number, PICTURE_PPI, most_pixels=PICTURE_PIXELS)
        except RenderingError:
            continue
        bounds = document[number - 1].rect
        pictures.append(PagePicture(number, bounds.width, bounds.height, png))
    return pictures


def _save(source: Source, settings: Settings, what: Extractable, folder: Path, number: int) -> Path:
    data, stem = content_of(source, settings.limits).data, Path(source.file_name).stem
    if what is Extractable.REVISION:
        sizes = revision_sizes(data) or [len(data)]
        _require(what, number, len(sizes))
        return _write_new(folder, f"{safe_stem(stem)}_revision_{number}", "pdf", [data[: sizes[number - 1]]])
    try:
        document = open_pdf(source, settings.limits).document
    except NoPagesError:
        if (document := open_remains(data)) is None:
            raise
    files = list(embedded_files(document))
    _require(what, number, len(files))
    attachment, stream = files[number - 1]
    name = PureWindowsPath(attachment.name)  # which parts a name at either slash
    suffix = safe_stem(name.suffix, "bin", LONGEST_SUFFIX)
    return _write_new(folder, safe_stem(name.stem, "attachment"), suffix, attachment_chunks(stream, settings.limits))


def _require(what: Extractable, number: int, available: int) -> None:
    if not 1 <= number <= available:
        raise UsageError(
            Message.of(
                "no-such-part",
                "there is no {what} {number}: the file has {count}",
                what=what.value,
                number=number,
                count=available or Message.of("none", "none"),
            )
        )


def _write_new(folder: Path, stem: str, suffix: str, chunks: Iterable[bytes]) -> Path:
    """Write a file under the first name that is free, so that nothing is overwritten."""
    for attempt in count(1):
        path = folder / (f"{stem}.{suffix}" if attempt == 1 else f"{stem}_{attempt}.{suffix}")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            break
        except OSError as problem:
            if not (isinstance(problem, FileExistsError) and folder.is_dir()):
                raise unwritable(path, problem) from None
    try:
        with replacing(path) as file:
            file.writelines(chunks)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return path
