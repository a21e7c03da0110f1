"""What the library records of a book, as text for a pane."""

from textual.content import Content

from inspector.api.workbench.entries import Entry
from inspector.api.workbench.open_book import BookRecord
from inspector.model.errors import InspectorError
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.model.report import Severity
from inspector.translation import worded
from inspector.tui.report_text import finding_text, review_text
from inspector.tui.styled import BAD, MUTED, NOTE, STRONG, WARN, one_line, paragraphs, styled
from inspector.tui.wording.dialogs import Jobs
from inspector.tui.wording.shelf import Books

MOST_CHAPTERS = 60


def book_text(entry: Entry, record: BookRecord) -> Content:
    """It reads the book's report, so it is not for the screen's thread."""
    edition, described = record.edition, record.edition.description
    facts = described.author, described.journal, described.publisher, described.year
    unread = format_page_ranges(edition.unread_pages, MOST_PAGE_RANGES)
    head = paragraphs(
        styled((one_line(entry.title), STRONG), "  ", (one_line(entry.doc_id), NOTE)),
        styled(one_line(" · ".join(filter(None, facts)))),
        review_text(entry.review or edition.review),
        styled((Books.STALE, WARN)) if edition.is_stale else None,
        styled((Books.NO_TEXT, WARN)) if not edition.chapters else None,
        *(
            styled((wording.format(count=count), MUTED))
            for route, wording in Books.RECOVERED.items()
            if (count := edition.routes.count(route))
        ),
        styled((Books.UNREAD.format(pages=unread), WARN)) if unread else None,
        gap="\n",
    )
    try:
        findings = [
            finding_text(each, advises=False) for each in record.findings() if each.severity is not Severity.INFO
        ]
    except InspectorError as problem:
        findings = [styled((one_line(worded(problem)), BAD))]
    chapters = [styled(("· ", MUTED), one_line(each.title)) for each in edition.chapters[:MOST_CHAPTERS]]
    if others := edition.chapters[MOST_CHAPTERS:]:
        chapters.append(styled((Jobs.MORE.format(count=len(others)), MUTED)))
    return paragraphs(head, *findings, paragraphs(*chapters, gap="\n") if len(chapters) > 1 else None)
