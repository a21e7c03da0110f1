"""Says what a copy has lost, and what could not be mended."""

from inspector.mend.checks import wording_of
from inspector.mend.plan import Plan, page_list
from inspector.model.condition import Condition
from inspector.model.facts import Facts, Permission
from inspector.model.messages import Message
from inspector.model.page import Page
from inspector.model.repair import Repair, RepairOptions
from inspector.model.report import Report, Severity
from inspector.pipeline.runner import Parcel

NO_LONGER_SIGNED = Message.of("copy-unsigned", "the copy is no longer signed: keep the original as the proof")
ONE_REVISION = Message.of("copy-one-revision", "the copy holds none of the earlier revisions")
STILL_LOCKED = Message.of("copy-locked", "the copy has the original's lock; --unlock writes one without it")
TRY_SANITISING = Message.of("try-sanitise", "--sanitise writes a copy without hidden text, scripts and attachments")
TRY_UNLOCKING = Message.of("try-unlock", "--unlock writes a copy without the lock")


def account_of(report: Report, shortfalls: list[Message], notes: list[Message]) -> Repair:
    """What the last report still finds is what could not be mended."""
    left = [each for each in report.findings if each.severity is not Severity.INFO and each.rule != "encrypted"]
    is_private = any(each.condition is Condition.CONCEALING or each.rule == "active-content" for each in left)
    return Repair(
        unmended=[*{str(each): each for each in [*map(wording_of, left), *shortfalls]}.values()],
        notes=notes + [TRY_SANITISING] * is_private,
        condition=report.condition,
        falls_short=bool(shortfalls) or any(each.severity is Severity.ERROR for each in left),
    )


def notes_on_copy(original: Facts, plan: Plan, options: RepairOptions) -> list[Message]:
    notes = [NO_LONGER_SIGNED] * plan.is_signed
    notes += [ONE_REVISION] * (len(original.forensics.revisions) > 1 and not options.sanitise)
    return notes + [STILL_LOCKED] * bool(original.structure.encryption and not options.unlock)


def notes_without_copy(original: Facts) -> list[Message]:
    return [TRY_UNLOCKING] * (Permission.SCREEN_READERS in original.structure.forbidden)


def removals(original: Facts) -> list[Message]:
    """What sanitising takes from around the pages."""
    found = original.forensics
    counts = [
        Message.of("removed-revisions", "removed earlier revisions: {count}", count=max(0, len(found.revisions) - 1)),
        Message.of("removed-actions", "removed scripts and actions: {count}", count=len(found.actions)),
        Message.of("removed-attachments", "removed attachments: {count}", count=len(found.attachments)),
        Message.of("removed-comments", "removed or flattened comments: {count}", count=len(found.comments)),
    ]
    rest = Message.of("removed-metadata", "removed all metadata but the title, and flattened any form fields")
    return [*(each for each in counts if each.parameters["count"]), rest]


def unread_pages(pages: dict[int, Parcel[Page]]) -> list[Message]:
    problems: list[tuple[Message, list[int]]] = []
    for number, parcel in sorted(pages.items()):
        if problem := parcel.open().problem:
            if not (same := next((numbers for each, numbers in problems if each == problem), [])):
                problems.append((problem, same))
            same.append(number)
    template = "not all could be read (pages: {pages}): {why}"
    return [Message.of("copy-unread", template, pages=page_list(numbers), why=why) for why, numbers in problems]
