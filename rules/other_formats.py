"""Files that are not PDFs."""

from collections.abc import Iterator

from inspector import Facts, Finding, Message, Severity, rule
from inspector.model.condition import Condition
from inspector.model.hidden import Concealment

EPUB_LOSS = "epub-part-lost"


@rule("content-unread", Severity.WARNING)
def content_unread(facts: Facts) -> Iterator[Finding]:
    """Part of a docx, EPUB, HTML, Markdown or text file cannot be read for sure: invalid bytes, an unknown symbol, an
    embedded object, or a picture of text. A mark or a note stands in the text where something is missing.

    Compare those places with the file in its own program. A copy saved as PDF often has what is missing.
    """
    yield from (Finding.of(message) for message in facts.unread if message.code != EPUB_LOSS)


@rule("page-not-rendered", Severity.INFO)
def page_not_rendered(facts: Facts) -> Iterator[Finding]:
    """A web page or an EPUB has scripts, style sheets on the web, or filled boxes placed over it. We run, fetch and
    draw nothing, so its text may hold words that a browser would hide, and lack those that a script would add.

    Where that matters, save the page from a browser as a complete page, or print it to a PDF.
    """
    yield from map(Finding.of, facts.notices)


@rule("epub-damaged", Severity.ERROR, condition=Condition.DAMAGED)
def epub_damaged(facts: Facts) -> Iterator[Finding]:
    """A chapter that an EPUB lists is missing from it, or cannot be unpacked. A note stands for it in the text.

    Get a fresh copy.
    """
    yield from (Finding.of(message) for message in facts.unread if message.code == EPUB_LOSS)


@rule("epub-text-hidden", Severity.INFO)
def epub_text_hidden(facts: Facts) -> Iterator[Finding]:
    """An EPUB holds words that its styles keep from view. Most are titles for screen readers, or a shop's mark of the
    buyer. None of these words are in the extracted text.

    Look at the book's files before passing it on.
    """
    if facts.format == "epub" and facts.concealments:
        yield Finding.of(Message.of("epub-text-hidden", "it holds words that a reading program does not show"))


@rule("markup-blacked-out", Severity.WARNING, condition=Condition.CONCEALING)
def markup_blacked_out(facts: Facts) -> Iterator[Finding]:
    """A web page, an EPUB or a Markdown file has words that are black on black, blurred or shown as dots. They may be
    redacted, or only a spoiler. A mark stands for them in the extracted text.

    Delete the words before passing the file on, since anyone can read them in its source.
    """
    if facts.format != "docx" and any(each.is_redaction for each in facts.concealments):
        yield Finding.of(Message.of("markup-blacked-out", "words are blacked out, and are still in the file"))


@rule("docx-text-hidden", Severity.INFO)
def docx_text_hidden(facts: Facts) -> Iterator[Finding]:
    """A docx file holds words that Word does not show: they are formatted as hidden, tiny, behind a shape, or in the
    colour of their background. Templates hide their instructions in this way. Words under a black highlight or box
    were meant to be secret, so they are an error. None of these words are in the extracted text.

    Delete the words before passing the file on, since anyone can make them visible.
    """
    if facts.format != "docx":
        return
    if Concealment.ON_A_BAR in facts.concealments:
        message = Message.of("docx-blacked-out", "words are blacked out with a highlight, and are still in the file")
        yield Finding.of(message, severity=Severity.ERROR, condition=Condition.CONCEALING)
    elif Concealment.COVERED in facts.concealments:
        message = Message.of("docx-behind-box", "words are behind a black box, and are still in the file")
        yield Finding.of(message, severity=Severity.ERROR, condition=Condition.CONCEALING)
    elif facts.concealments:
        yield Finding.of(Message.of("docx-text-hidden", "it holds words that Word does not show"))
