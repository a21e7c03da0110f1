"""Says how a job ended, and asks where it needs a person's consent."""

import asyncio
from typing import Any

from textual.app import App

from inspector.api.workbench.jobs import Receipt
from inspector.api.workbench.tasks import State, Task
from inspector.archive.manifest import ConsentError
from inspector.tui.dialogs.form import Choice, Form
from inspector.tui.styled import one_line
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS
from inspector.tui.widgets.job_line import title
from inspector.tui.wording.dialogs import Consent, Jobs

MOST_NOTES = 3
YES, NO = "yes", "no"


async def follow(app: App[Any], job: Task[Receipt], done: str = Jobs.DONE) -> Receipt:
    """An empty receipt if it was cancelled or could not run."""
    while not job.future.done():
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    receipt = Receipt() if job.future.cancelled() or job.future.exception() else job.future.result()
    if job.state is State.DONE:
        app.notify(done.format(title(job), job.target, ids=" ".join(receipt.doc_ids[:MOST_NOTES])))
    elif job.failures:
        name, cause = job.failures[0]
        app.notify(Jobs.FAILED.format(title(job) if job.total == 1 else name, cause), severity="error")
    for note in receipt.notes[:MOST_NOTES]:
        app.notify(note, severity="warning")
    return receipt


async def agrees(app: App[Any], receipt: Receipt, kind: type[ConsentError]) -> bool:
    """The answer begins as no, since the question may appear under somebody's Enter."""
    if not (refused := [pair for pair in receipt.refusals if isinstance(pair[1], kind)]):
        return False
    reasons = [one_line(f"{entry.title}: {refusal.reason}") for entry, refusal in refused[:MOST_NOTES]]
    reasons += [Jobs.MORE.format(len(refused) - MOST_NOTES)] if refused[MOST_NOTES:] else []
    heading, consent = Consent.QUESTIONS[kind]
    form = Form(heading, [Choice("answer", Consent.ANSWER, {NO: Consent.NO, YES: consent})], "\n".join(reasons))
    return await app.push_screen_wait(form) == {"answer": YES}
