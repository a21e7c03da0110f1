"""The bookmarks."""

from collections.abc import Iterator

from inspector import Facts, Finding, Message, Severity, rule


@rule("outline-wrong", Severity.WARNING)
def outline_wrong(facts: Facts) -> Iterator[Finding]:
    """Bookmarks do not lead to their headings, run in a loop, or only mark the pages. This is common after pages
    have been added or removed, or when bookmarks were made from the printed page numbers.

    The archive uses the corrected pages. Look over the chapters that it gives.
    """
    outline = facts.outline
    if outline.faults:
        evidence = {"faults": list(map(str, outline.faults)), "chapters_from": outline.source.value}
        yield Finding.of(Message.of("outline-wrong", "{faults}", faults=outline.faults), outline.fault_pages, evidence)
