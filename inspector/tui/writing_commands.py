"""Archiving, exporting, mending and making a corpus, from the first question to the last word."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from textual.app import App

from inspector.api.workbench import jobs
from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.archive.manifest import ConsentError, Request
from inspector.formats.writers.exports import Format
from inspector.model.errors import InspectorError, UsageError
from inspector.model.repair import RepairOptions
from inspector.translation import about, worded
from inspector.tui.dialogs.form import Answers, Blank, Choice, Form
from inspector.tui.dialogs.questions import subject_of
from inspector.tui.job_outcome import MOST_NOTES, ask_consent, follow
from inspector.tui.waiting import result_of
from inspector.tui.wording.dialogs import Consent, Exporting, Jobs, Repairing

# What each answer to a question of consent adds to the request.
ALLOWANCES: dict[str, dict[str, Any]] = {
    "clear": {"allow_clear_text": True},
    "edition": {"new_edition": True},
    "replace": {"replace": True, "allow_unrelated": True},
}


async def archive(app: App[Any], bench: Workbench, entries: list[Entry], request: Request | None = None) -> bool:
    """True if no file was held back for want of consent."""
    request = request or Request()
    done = Jobs.ARCHIVED_MANY if entries[MOST_NOTES:] else Jobs.ARCHIVED
    receipt = await follow(app, jobs.archive(bench, entries, request), done)
    return await _archive_refused(app, bench, receipt, request)


async def keep_unreadable(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    await archive(app, bench, entries, Request(keep_unreadable=True))


async def refresh_stale(app: App[Any], bench: Workbench) -> None:
    try:
        entries = await result_of(bench.ask(lambda _: jobs.stale_entries(bench)))
    except InspectorError as problem:
        app.notify(worded(problem), severity="error")
        return
    if entries:
        await archive(app, bench, entries)


async def export(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    fields = [
        Choice("format", Exporting.FORMAT, Exporting.FORMATS),
        Blank("folder", Exporting.INTO, hint=Exporting.HINT),
    ]
    if not (
        answers := await app.push_screen_wait(
            Form(Exporting.TITLE.format(subject=subject_of(entries)), fields, Exporting.INTRO)
        )
    ):
        return
    is_tree = answers["format"] == Exporting.TREE
    target = Path(answers["folder"] or (Exporting.TREE_FOLDER if is_tree else Exporting.FOLDER)).expanduser()
    if not is_tree:
        await follow(app, jobs.export_text(bench, entries, target, Format(answers["format"])))
        return
    consents: set[type[ConsentError]] = set()
    while True:
        receipt = await follow(app, jobs.export_books(bench, entries, target, consents))
        if refusal := receipt.export_refusal:
            if not await ask_consent(app, Consent.TO_EXPORT[type(refusal)], [worded(refusal.args[0])]):
                return
            consents.add(type(refusal))
        elif not (receipt.refusals and await _archive_refused(app, bench, receipt, Request())):
            return


async def repair(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    from inspector.tui.dialogs.repairs import RepairsDialog

    fields = [
        Choice("purpose", Repairing.PURPOSE, Repairing.PURPOSES),
        Choice("standard", Repairing.STANDARD, Repairing.STANDARDS),
        Choice("lock", Repairing.LOCK, Repairing.LOCKS),
        Blank("folder", Exporting.INTO, hint=Repairing.FOLDER),
    ]
    form = Form(Repairing.TITLE.format(subject=subject_of(entries)), fields, Repairing.INTRO, _check_repair)
    if (answers := await app.push_screen_wait(form)) and answers["purpose"] == "archive":
        await archive(app, bench, entries, Request(mended=True))
    elif answers:
        options = RepairOptions(
            sanitise=answers["purpose"] == "sanitise",
            pdfa=answers["standard"] == "pdfa",
            unlock=answers["lock"] == "unlock",
        )
        folder, screen = Path(answers["folder"] or Repairing.FOLDER).expanduser(), app.screen
        receipt = await follow(app, jobs.repair(bench, entries, folder, options), Repairing.DONE)
        if receipt.repairs and app.screen is screen:
            app.push_screen(RepairsDialog(bench, receipt.repairs))
        elif short := sum(done.falls_short for _, done in receipt.repairs):
            app.notify(Repairing.SHORT.format(count=short), severity="warning")


async def make_corpus(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    from inspector.tui.dialogs.corpus import CorpusDialog

    fields = [Blank("folder", Exporting.INTO, Exporting.CORPUS_FOLDER)]
    form = Form(Exporting.CORPUS_TITLE.format(subject=subject_of(entries)), fields, Exporting.CORPUS_INTRO)
    if answers := await app.push_screen_wait(form):
        folder, screen = Path(answers["folder"] or Exporting.CORPUS_FOLDER).expanduser(), app.screen
        receipt = await follow(app, jobs.make_corpus(bench, entries, folder))
        if receipt.top_words and app.screen is screen:  # somebody who has moved on is not interrupted
            app.push_screen(CorpusDialog(bench, folder, receipt.top_words))


def _check_repair(answers: Answers) -> None:
    if answers["purpose"] == "archive" and (answers["standard"], answers["lock"]) != ("pdf", "keep"):
        raise UsageError(Repairing.ONLY_PLAIN)


async def _archive_refused(app: App[Any], bench: Workbench, receipt: jobs.Receipt, request: Request) -> bool:
    """Ask about each kind of refusal, and try those files again. An answer counts only for the files it was about."""
    agreed = 0
    for kind, question in Consent.TO_ARCHIVE.items():
        refused = {
            entry: about(entry.title, worded(why.args[0])) for entry, why in receipt.refusals if isinstance(why, kind)
        }
        if refused and (answer := await ask_consent(app, question, list(refused.values()))):
            agreed += len(refused) * await archive(app, bench, list(refused), replace(request, **ALLOWANCES[answer]))
    return agreed == len(receipt.refusals)
