"""What a mended copy records of its original."""

from collections.abc import Iterator

from inspector import Condition, Facts, Finding, Message, Severity, rule
from inspector.model.errors import InspectorError
from inspector.model.page_ranges import parse_page_ranges
from inspector.model.repair import LOSS_KEY


@rule("original-damaged", Severity.ERROR, condition=Condition.DAMAGED)
def original_damaged(facts: Facts) -> Iterator[Finding]:
    """The file is a copy that `inspector repair` or `--save-working-copy` made of a damaged one. Its structure is
    sound, but what the original had lost is missing here too.

    Get a fresh copy of the original.
    """
    if recorded := facts.metadata.info.get(LOSS_KEY.lower()):
        try:
            ranges = parse_page_ranges(recorded)
        except InspectorError:  # the original did not show which pages
            ranges = ()
        pages = [page.number for page in facts.pages if any(page.number in each for each in ranges)]
        yield Finding.of(Message.of("original-damaged", "it is a copy of a file that had lost content"), pages)
