"""Archiving, exporting and making a corpus, from the first question to the last word."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from textual.app import App

from inspector.api.workbench import jobs
from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.archive.manifest import HiddenTextError, ProtectedTextError, Request, UnrelatedTitlesError
from inspector.formats.writers.exports import Format
from inspector.model.errors import InspectorError
from inspector.tui.dialogs.form import Blank, Choice, Form
from inspector.tui.dialogs.questions import subject_of
from inspector.tui.job_outcome import agrees, follow
from inspector.tui.waiting import result_of
from inspector.tui.wording.dialogs import Exporting, Jobs


async def archive(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    request: Request | None = Request()
    while request:
        receipt = await follow(app, jobs.archive(bench, entries, request), Jobs.ARCHIVED)
        entries, request = [entry for entry, _ in receipt.refusals], await _consented(app, receipt, request)


async def refresh_stale(app: App[Any], bench: Workbench) -> None:
    try:
        entries = await result_of(bench.ask(lambda _: jobs.stale_entries(bench)))
    except InspectorError as problem:
        app.notify(str(problem), severity="error")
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
            Form(Exporting.TITLE.format(subject_of(entries)), fields, Exporting.INTRO)
        )
    ):
        return
    is_tree = answers["format"] == Exporting.TREE
    target = Path(answers["folder"] or (Exporting.TREE_FOLDER if is_tree else Exporting.FOLDER)).expanduser()
    if not is_tree:
        await follow(app, jobs.export_text(bench, entries, target, Format(answers["format"])))
        return
    request: Request | None = Request()
    allows_hidden = False
    while request:
        receipt = await follow(app, jobs.export_books(bench, entries, target, request, allows_hidden))
        if await agrees(app, receipt, HiddenTextError):
            allows_hidden = True
        else:
            request = await _consented(app, receipt, request)


async def make_corpus(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    from inspector.tui.dialogs.corpus import CorpusDialog

    fields = [Blank("folder", Exporting.INTO, Exporting.CORPUS_FOLDER)]
    form = Form(Exporting.CORPUS_TITLE.format(subject_of(entries)), fields, Exporting.CORPUS_INTRO)
    if answers := await app.push_screen_wait(form):
        folder, screen = Path(answers["folder"] or Exporting.CORPUS_FOLDER).expanduser(), app.screen
        receipt = await follow(app, jobs.make_corpus(bench, entries, folder))
        if receipt.top_words and app.screen is screen:  # somebody who has moved on is not interrupted
            app.push_screen(CorpusDialog(bench, folder, receipt.top_words))


async def _consented(app: App[Any], receipt: jobs.Receipt, request: Request) -> Request | None:
    """The request to try again with, if the person allows more than it did."""
    wider = replace(
        request,
        allow_clear_text=request.allow_clear_text or await agrees(app, receipt, ProtectedTextError),
        new_edition=request.new_edition or await agrees(app, receipt, UnrelatedTitlesError),
    )
    return None if wider == request else wider
