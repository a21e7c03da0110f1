"""The steps that read a page's text layer a second time."""

from inspector.diagnosis.page_facts import split_layer
from inspector.diagnosis.verdicts import NEEDS_OCR
from inspector.model.diagnosis import PageFacts
from inspector.model.fonts import FontRepair
from inspector.model.messages import Message
from inspector.model.page import UNMAPPED, Page, Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.fonts.half_size import resize_spans
from inspector.pdf.open import open_pdf
from inspector.pdf.visibility.hidden_text import keep_visible
from inspector.pipeline.font_steps import open_repaired
from inspector.pipeline.formula_step import rebuild_formulas
from inspector.pipeline.ocr_step import unread_page
from inspector.pipeline.runner import Parcel
from inspector.pipeline.survey import read_visible

# A line that has lost more of its characters than this is not worth keeping; one that has lost fewer shows where.
MOST_UNMAPPED = 0.1

Pages = dict[int, Parcel[Page]]


def read_repaired(source: Source, settings: Settings, repair: FontRepair, wanted: list[PageFacts]) -> Pages:
    pdf, numbers = open_pdf(source, settings.limits), [page.number for page in wanted]
    repaired = open_repaired(pdf, repair, numbers)
    pages, _ = read_visible(pdf, repaired, numbers)
    for page in pages:
        resize_spans(page, repair.ems)
    rebuild_formulas(repaired, pages)
    for page in pages:
        if page.number in repair.unread_pages:
            page.lines = [line for line in page.lines if line.text.count(UNMAPPED) <= MOST_UNMAPPED * len(line.text)]
    return {page.number: Parcel(page) for page in pages}


def read_by_pdfminer(source: Source, settings: Settings, wanted: list[PageFacts]) -> Pages:
    from inspector.pdf.pdfminer_reader import read_with_pdfminer

    pdf, facts = open_pdf(source, settings.limits), {page.number: page for page in wanted}
    pages = {}
    for page in read_with_pdfminer(pdf, facts.keys()):
        if not page.problem:
            keep_visible(pdf.document, page)
        pages[page.number] = Parcel(unread_page(facts[page.number], page.problem) if page.problem else page)
    return pages


def read_without_ocr(source: Source, settings: Settings, wanted: list[PageFacts]) -> Pages:
    """Pages that need OCR and may not have it. They keep any real text, such as a stamp, if that is sound."""
    pdf = open_pdf(source, settings.limits)
    pages, _ = read_visible(pdf, pdf.document, [page.number for page in wanted])
    found = {}
    for facts, page in zip(wanted, pages, strict=True):
        lines = [line for line in split_layer(page, settings.thresholds)[0] if UNMAPPED not in line.text]
        if facts.kind in NEEDS_OCR:
            why = Message.of("page-needs-ocr", "it is {kind} and needs OCR", kind=NEEDS_OCR[facts.kind])
            found[page.number] = Parcel(unread_page(facts, why, lines))
        else:
            found[page.number] = Parcel(unread_page(facts, Message.of("ocr-off", "OCR is switched off")))
    return found


def with_problem(repaired: Parcel[Page], problem: Message) -> Parcel[Page]:
    page = repaired.open()
    page.problem, page.route = problem, page.route if page.lines else Route.UNREAD
    return Parcel(page)
