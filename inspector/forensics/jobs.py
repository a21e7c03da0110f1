"""The jobs for a person who asks about one file: its dossier, its objects, and copies of what it holds."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path, PureWindowsPath

from inspector.files.names import safe_stem
from inspector.files.writing import replacing, unwritable
from inspector.forensics.timeline import build_timeline
from inspector.model.dossier import Change, Dossier, Extractable, HiddenWords, PagePicture, PdfObject
from inspector.model.errors import InspectorError, UnsupportedError, UsageError
from inspector.model.forensics import ChangeKind, Revision
from inspector.model.messages import Message
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.history.changes import Snapshot, compare
from inspector.pdf.history.revisions import MOST_DESCRIBED, open_revision, revision_sizes
from inspector.pdf.open import MUPDF_ERRORS, open_pdf
from inspector.pdf.render import RenderingError, render_png
from inspector.pdf.structure.attachments import attachment_chunks, embedded_files
from inspector.pdf.structure.objects import read_object, working_copy
from inspector.pdf.visibility.hidden_text import reveal_hidden_text
from inspector.pipeline.check import report_of
from inspector.pipeline.runner import Runner
from inspector.pipeline.survey import Identity, identify_source, survey_pdf

FORENSIC_RULES = {
    "active-content", "attachment", "changed-after-signing", "dates-inconsistent", "forensics-incomplete",
    "pdfa-claim-false", "redaction-failed", "revised", "signature-broken", "signed", "text-hidden",
}  # fmt: skip
# About 150 KB each: the report stays small enough to mail.
MOST_PICTURES = 40
PICTURE_PPI = 96
PICTURE_PIXELS = 2_000_000
LONGEST_SUFFIX = 12


def compile_dossier(source: Source, runner: Runner, settings: Settings, reveal: bool, pictures: bool) -> Dossier:
    identity = runner.run(_identify_pdf, source, settings)
    survey = survey_pdf(source, settings, identity, runner, keep_text=False)
    report = report_of(survey, runner)
    assert report.facts is not None
    facts, pages = report.facts.forensics, survey.overview.page_count
    changes = runner.run(_changes_by_revision, source, settings, facts.revisions)
    timeline = build_timeline(facts, report.facts.metadata, changes)
    findings = [finding for finding in report.findings if finding.rule in FORENSIC_RULES]
    dossier = Dossier(source.name, identity.sha256, identity.size, pages, findings, facts, timeline)
    hiding = sorted({text.page for text in facts.hidden if text.letters})
    if reveal:
        dossier.hidden_words = runner.run(_hidden_words, source, settings, hiding)
    if pictures:
        changed = sorted({change.page for each in changes.values() for change in each if change.page})
        shown = [number for number in dict.fromkeys([*hiding, *changed] or [1]) if number <= pages]
        dossier.pictures = runner.run(_pictures, source, settings, sorted(shown[:MOST_PICTURES]))
    return dossier


def browse_object(source: Source, runner: Runner, settings: Settings, number: int) -> PdfObject:
    return runner.run(_object, source, settings, number)


def save_part(source: Source, runner: Runner, settings: Settings, what: Extractable, folder: Path, number: int) -> Path:
    runner.run(_identify_pdf, source, settings)
    return runner.run(_save, source, settings, what, folder, number)


def _identify_pdf(source: Source, settings: Settings) -> Identity:
    identity = identify_source(source, settings)
    if identity.format != "pdf":
        raise UnsupportedError(
            Message.of("not-a-pdf", "it is not a PDF (its content is: {format})", format=identity.format)
        )
    return identity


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
    pdf, stem = open_pdf(source, settings.limits), Path(source.file_name).stem
    if what is Extractable.WORKING_COPY:
        return _write_new(folder, f"{safe_stem(stem)}_working_copy", "pdf", [working_copy(pdf)])
    if what is Extractable.REVISION:
        sizes = revision_sizes(pdf.content.data) or [len(pdf.content.data)]
        _require(what, number, len(sizes))
        return _write_new(
            folder, f"{safe_stem(stem)}_revision_{number}", "pdf", [pdf.content.data[: sizes[number - 1]]]
        )
    files = list(embedded_files(pdf.document))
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
