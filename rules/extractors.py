"""The second opinion of `--deep`."""

from collections.abc import Iterator

from inspector import Facts, Finding, Message, Severity, rule


@rule("extractors-disagree", Severity.WARNING)
def extractors_disagree(facts: Facts) -> Iterator[Finding]:
    """MuPDF and pdfminer.six, which share no code, read different letters from the same pages. One of them is
    guessing at the fonts. Only `--deep` asks both, on a sample of pages.

    Compare the text with the page. `extract --method pdfminer` gives the other reading.
    """
    if facts.deep and (pages := facts.deep.disputed_pages):
        worst = min(facts.deep.agreement.values())
        message = Message.of(
            "extractors-disagree", "pdfminer.six reads as little as {share:.0%} of a page alike", share=worst
        )
        yield Finding.of(message, pages, {"agreement": {str(page): facts.deep.agreement[page] for page in pages}})
