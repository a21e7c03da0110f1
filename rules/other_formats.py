"""Files that are not PDFs."""

from collections.abc import Iterator

from inspector import Facts, Finding, Severity, rule


@rule("content-unread", Severity.WARNING)
def content_unread(facts: Facts) -> Iterator[Finding]:
    """Part of a docx, HTML, Markdown or text file cannot be read for sure: invalid bytes, an unknown symbol, an
    embedded object, or a picture of text. A mark or a note stands in the text where something is missing.

    Compare those places with the file in its own program. A copy saved as PDF often has what is missing.
    """
    for message in facts.unread:
        yield Finding.of(message)
