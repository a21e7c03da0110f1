"""Decides what a copy needs, from the report on its original and the text that was recovered."""

from msgspec import Struct

from inspector.document.model import Document, Kind
from inspector.model.condition import Condition
from inspector.model.messages import Message
from inspector.model.outline import OutlineEntry, OutlineSource
from inspector.model.page import UNMAPPED, Route
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.model.record import Record
from inspector.model.repair import LOSS_KEY, RepairOptions, Word
from inspector.model.report import Report
from inspector.pipeline.runner import Parcel
from inspector.pipeline.survey import Overview
from inspector.text.secrets import MASK, Secrets
from inspector.text.titles import is_leftover, is_nobody, plain_line

# Writing the file afresh mends what these rules find.
STRUCTURE_RULES = ("xref-damaged", "structure-invalid", "version-impossible", "data-outside-pdf", "file-truncated")
# Fewer headings or pages need no bookmarks.
LEAST_HEADINGS, LEAST_PAGES = 3, 4
DEEPEST_HEADING = 3


class Plan(Struct):
    maps: dict[str, bytes] = {}
    has_radicals: bool = False  # in place of ideographs
    layers: dict[int, list[Word]] = {}
    old_layers: list[int] = []  # the pages whose layer the new one replaces
    bookmarks: list[OutlineEntry] | None = None
    labels: dict[int, str] = {}
    title: str = ""
    author: str = ""
    loss: str = ""  # the damaged pages, or "unknown"
    lost_words: list[int] = []  # pages
    is_broken: bool = False  # in its structure or its content
    is_signed: bool = False
    may_pack: bool = True
    hidden_pages: list[int] = []
    secrets: Secrets = Secrets()
    changes: list[Message] = []
    is_needed: bool = False  # whether anything is wrong that a copy would put right


def plan_structure(report: Report) -> Plan:
    """What any copy gets."""
    assert report.facts is not None
    facts = report.facts
    plan = Plan(is_signed=bool(facts.forensics.signatures), may_pack=facts.metadata.xmp.get("pdfa", "")[:1] != "1")
    plan.hidden_pages = sorted({text.page for text in facts.forensics.hidden})
    if faults := [each for each in report.findings if each.rule in STRUCTURE_RULES]:
        causes = [each.wording or Message.verbatim(each.message) for each in faults]
        plan.changes = [Message.of("mended-structure", "rebuilt the file's structure ({faults})", faults=causes)]
        plan.is_needed = True
    if damage := [each for each in report.findings if each.condition is Condition.DAMAGED]:
        pages = format_page_ranges({page for each in damage for page in each.pages})
        plan.loss = facts.metadata.info.get(LOSS_KEY.lower()) or pages or "unknown"
        plan.lost_words = [page.number for page in facts.pages if page.loss or page.problem]
    plan.is_broken = bool(faults or damage)
    return plan


def plan_copy(
    report: Report, overview: Overview, text: Parcel[Document], options: RepairOptions, is_all_read: bool
) -> Plan:
    """With the bookmarks, page labels, title and author. Those that are merely missing call for no copy."""
    plan, document = plan_structure(report), text.open()
    _plan_bookmarks(plan, overview, document)
    record = document.record if _has_sure_record(document, is_all_read) else Record()
    _plan_names(plan, report, overview, record, options)
    printed = document.outline.printed_pages
    is_counted = all(label == str(page) for page, label in overview.labels.items())
    if is_counted and any(label != str(page) for page, label in printed.items()):
        plan.labels = printed
        plan.changes.append(Message.of("mended-labels", "labelled the pages with their printed numbers"))
    return plan


def page_list(pages: "list[int] | dict[int, list[Word]]") -> str:
    return format_page_ranges(pages, MOST_PAGE_RANGES)


def _plan_bookmarks(plan: Plan, overview: Overview, document: Document) -> None:
    outline, has_own = document.outline, bool(overview.bookmarks.entries)
    if has_own and not outline.faults:
        return
    entries = outline.entries or _headings(document)
    if outline.faults:
        template = "replaced the bookmarks with {count} checked ones ({faults})"
        plan.changes.append(Message.of("mended-bookmarks", template, count=len(entries), faults=outline.faults))
    elif not entries:
        return
    elif outline.source is OutlineSource.CONTENTS_PAGE:
        template = "added {count} bookmarks from the contents page"
        plan.changes.append(Message.of("bookmarks-from-contents", template, count=len(entries)))
    else:
        template = "added {count} bookmarks from the headings"
        plan.changes.append(Message.of("bookmarks-from-headings", template, count=len(entries)))
    plan.bookmarks = entries
    plan.is_needed |= bool(outline.faults) or (outline.source is OutlineSource.CONTENTS_PAGE and not plan.is_signed)


def _headings(document: Document) -> list[OutlineEntry]:
    entries = [
        OutlineEntry(block.text, block.level, block.page, block.box[1] if block.box else None)
        for block in document.blocks
        if block.kind is Kind.HEADING and block.page and block.level <= DEEPEST_HEADING and _is_legible(block.text)
    ]
    return entries if len(entries) >= LEAST_HEADINGS and (document.page_count or 0) >= LEAST_PAGES else []


def _plan_names(plan: Plan, report: Report, overview: Overview, record: Record, options: RepairOptions) -> None:
    """What the file declares stays, unless it is a leftover, is declared in two ways, or a person says otherwise."""
    title, author = overview.metadata.get("title"), overview.metadata.get("author")
    is_split = any(each.rule == "metadata-conflict" for each in report.findings)
    shown_title, shown_author = (each if _is_legible(each) else "" for each in (record.title, record.author))
    if title and is_leftover(title) and not shown_title and report.facts and report.facts.name.doc_id:
        shown_title = report.facts.name.title  # somebody has catalogued it
    new_title = plain_line(options.title or (shown_title if not title or is_leftover(title) or is_split else ""))
    new_author = plain_line(options.author or (shown_author if not author or is_nobody(author) or is_split else ""))
    if new_title and (new_title != title or is_split):
        plan.title = new_title
        plan.changes.append(Message.of("mended-title", "set the title to “{title}”", title=new_title))
        plan.is_needed |= bool(options.title or (title and not plan.is_signed))
    if new_author and (new_author != author or is_split) and (options.author or not options.sanitise):
        plan.author = new_author
        plan.changes.append(Message.of("mended-author", "set the author to “{author}”", author=new_author))
        plan.is_needed |= bool(options.author)
    if options.sanitise:  # all other metadata goes, so these are written again
        plan.title, plan.author = plan.title or options.title or shown_title, plain_line(options.author)


def _has_sure_record(document: Document, is_all_read: bool) -> bool:
    """The largest print that OCR finds on a loose page is as often a stamp or a running head as a title."""
    return Route.OCR not in document.routes[:1] or (is_all_read and len(document.routes) >= LEAST_PAGES)


def _is_legible(text: str) -> bool:
    return UNMAPPED not in text and MASK not in text
