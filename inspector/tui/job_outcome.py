"""Says how a job ended, and asks where it needs a person's consent."""

import asyncio
from typing import Any

from textual.app import App

from inspector.api.workbench.jobs import Receipt
from inspector.api.workbench.tasks import State, Task
from inspector.translation import about
from inspector.tui.dialogs.form import Choice, Form
from inspector.tui.styled import one_line
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS
from inspector.tui.widgets.job_line import title
from inspector.tui.wording.dialogs import Consent, Jobs, Question

MOST_NOTES = 3
NO = "no"


async def follow(app: App[Any], job: Task[Receipt], done: str = Jobs.DONE) -> Receipt:
    """An empty receipt if it was cancelled or could not run."""
    while not job.future.done():
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    receipt = Receipt() if job.future.cancelled() or job.future.exception() else job.future.result()
    if job.state is State.DONE:
        app.notify(done.format(job=title(job), folder=job.target, ids=" ".join(receipt.doc_ids), count=job.total))
    elif job.failures:
        name, cause = job.failures[0]
        app.notify(about(title(job) if job.total == 1 else name, cause), severity="error")
    if receipt.unreadable:
        app.notify(Jobs.KEEP_UNREADABLE)
    for note in receipt.notes[:MOST_NOTES]:
        app.notify(note, severity="warning")
    return receipt


async def ask_consent(app: App[Any], question: Question, reasons: list[str]) -> str | None:
    """The answer's key, or None for no. It begins as no, since the question may appear under somebody's Enter."""
    lines = [one_line(reason) for reason in reasons[:MOST_NOTES]]
    lines += [Jobs.MORE.format(count=len(reasons) - MOST_NOTES)] if reasons[MOST_NOTES:] else []
    form = Form(
        question.heading, [Choice("answer", Consent.ANSWER, {NO: Consent.NO, **question.answers})], "\n".join(lines)
    )
    answers = await app.push_screen_wait(form)
    return answers["answer"] if answers and answers["answer"] != NO else None
