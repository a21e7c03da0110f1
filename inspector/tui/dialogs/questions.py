"""The short forms behind the commands that act on files."""

from typing import Any

from textual.app import App

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.model.diagnosis import Verdict
from inspector.model.review import Review
from inspector.tui.dialogs.form import Blank, Choice, Form
from inspector.tui.wording.dialogs import Jobs, Reviewing, Unlocking

AGREE, WITHDRAW = "agree", "withdraw"


async def ask_review(app: App[Any], bench: Workbench, entries: list[Entry]) -> None:
    if not (checked := [entry for entry in entries if entry.sha256]):
        app.notify(Reviewing.NOT_CHECKED, severity="warning")
        return
    before = checked[0].review if len(checked) == 1 else None
    options = {AGREE: Reviewing.AGREE} | {
        verdict: verdict.value for verdict in Verdict if verdict is not Verdict.FAILED
    }
    if any(entry.review for entry in checked):
        options[WITHDRAW] = Reviewing.WITHDRAW
    fields = [
        Choice("verdict", Reviewing.VERDICT, options, (before and before.verdict) or AGREE),
        Blank("note", Reviewing.NOTE, before.note if before else "", Reviewing.NOTE_HINT),
    ]
    if answers := await app.push_screen_wait(
        Form(Reviewing.TITLE.format(subject=subject_of(checked)), fields, Reviewing.INTRO)
    ):
        said = answers["verdict"]
        review = None if said == WITHDRAW else Review(None if said == AGREE else Verdict(said), answers["note"])
        bench.review(checked, review)


async def ask_password(app: App[Any], bench: Workbench) -> None:
    form = Form(Unlocking.TITLE, [Blank("password", Unlocking.PASSWORD, is_secret=True)], Unlocking.INTRO)
    if (answers := await app.push_screen_wait(form)) and answers["password"]:
        bench.unlock(answers["password"])


def subject_of(entries: list[Entry]) -> str:
    return entries[0].title if len(entries) == 1 else Jobs.FILES.format(count=len(entries))
