"""Words that are in the file and not on the page. A finding gives their place, never the words."""

from collections.abc import Iterator

from inspector import Facts, Finding, Message, Severity, rule
from inspector.model.condition import Condition
from inspector.model.hidden import Concealment, HiddenText

MOST_BOXES = 200


@rule("redaction-failed", Severity.ERROR, condition=Condition.CONCEALING)
def redaction_failed(facts: Facts) -> Iterator[Finding]:
    """Text was covered, or marked for redaction, and is still in the file, where anyone can copy it. Each cover is
    confirmed by drawing the page with and without the text. The words are left out of every extraction.

    Do not share this file. `inspector forensics FILE` shows the words; `inspector repair --sanitise` removes them.
    """
    yield from _by_reason(facts.forensics.failed_redactions)


@rule("text-hidden", Severity.WARNING, condition=Condition.CONCEALING)
def text_hidden(facts: Facts) -> Iterator[Finding]:
    """The file holds text that a reader cannot see. It may be a leftover of the page's making, or meant for search
    engines and language models. The words are left out of every extraction. An OCR layer over its own scan is
    not hidden text.

    `inspector forensics FILE` shows the words.
    """
    on_bars = [text for text in facts.forensics.failed_redactions if text.reason is Concealment.ON_A_BAR]
    yield from _by_reason(facts.forensics.other_hidden_text + on_bars)


@rule("portfolio-conceals", Severity.ERROR, condition=Condition.CONCEALING)
def portfolio_conceals(facts: Facts) -> Iterator[Finding]:
    """A document within a portfolio has a failed redaction or hidden text. The words are left out of every extraction.

    Do not share this file. Save that document with `inspector forensics FILE --save-attachment NUMBER`, and check it.
    """
    for number in facts.forensics.concealing_members:
        yield Finding.of(Message.of("portfolio-conceals", "attachment {number} holds hidden words", number=number))


@rule("text-leftover", Severity.INFO)
def text_leftover(facts: Facts) -> Iterator[Finding]:
    """Making the pages left some text out of sight, with no sign that anybody meant to hide it: print marks and line
    numbers outside the crop box, a slide's template behind its background, or the end of a line that its cell cuts
    off. The words are left out of every extraction.

    Nothing need be done. `inspector forensics FILE` shows the words.
    """
    for reason in Concealment:
        if texts := [text for text in facts.forensics.leftover_text if text.reason is reason]:
            message = Message.of("text-leftover", "some text is {how}", how=reason.message)
            yield Finding.of(message, sorted({text.page for text in texts}), _evidence(texts))


def _evidence(texts: list[HiddenText]) -> dict[str, object]:
    return {"boxes": [{"page": text.page, "box": text.box, "reason": text.reason.value} for text in texts[:MOST_BOXES]]}


def _by_reason(hidden: list[HiddenText]) -> Iterator[Finding]:
    for reason in Concealment:
        if texts := [text for text in hidden if text.reason is reason]:
            if len(texts) == 1:
                message = Message.of("hidden-in-one-place", "text in one place is {how}", how=reason.message)
            else:
                message = Message.of(
                    "hidden-in-places", "text in {count:,} places is {how}", count=len(texts), how=reason.message
                )
            yield Finding.of(message, sorted({text.page for text in texts}), _evidence(texts))
