"""Asks what a file is to be compared with."""

import asyncio
from pathlib import Path
from typing import Any

from textual.app import App

from inspector.api.compare import Revisions
from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.comparisons import Pair, revision_in
from inspector.api.workbench.entries import Entry
from inspector.model.source import Source
from inspector.tui.comparing.differences import DifferencesDialog
from inspector.tui.dialogs.form import Answers, Blank, Choice, Form
from inspector.tui.dialogs.picker import Picker
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS
from inspector.tui.wording.dialogs import Comparing


async def ask_comparison(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    if len(entries) > 2:
        app.notify(Comparing.TOO_MANY, severity="warning")
    elif pair := Pair(entries[0], entries[1]) if entries[1:] else await _ask_other(app, bench, entries[0]):
        app.push_screen(DifferencesDialog(bench, pair))


async def _ask_other(app: App[Any], bench: Workbench, entry: Entry) -> Pair | None:
    while not (report := bench.report(entry)):
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    count = len(report.facts.forensics.revisions) if report.facts and report.facts.forensics else 0

    def revisions_of(answers: Answers) -> Revisions:
        return revision_in(answers["old"], count), revision_in(answers["new"], count)

    if count > 1:
        fields = [
            Choice("with", Comparing.WITH, Comparing.CHOICES),
            Blank("old", Comparing.OLD_REVISION, "1"),
            Blank("new", Comparing.NEW_REVISION, str(count)),
        ]
        form = Form(
            Comparing.TITLE.format(subject=entry.title), fields, Comparing.INTRO.format(count=count), revisions_of
        )
        if not (answers := await app.push_screen_wait(form)):
            return None
        if answers["with"] == "revisions":
            return Pair(entry, entry, revisions_of(answers))
    picker = Picker(Comparing.PICK.format(subject=entry.title), Path.cwd() if entry.book else Path(entry.path).parent)
    if paths := await app.push_screen_wait(picker):
        return Pair(entry, Entry.of(Source.of(paths[0]), bench.settings.names.id_pattern))
    return None
