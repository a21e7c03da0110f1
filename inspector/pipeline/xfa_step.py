"""The step that adds an XFA form's answers to the text of its pages."""

from msgspec.structs import replace

from inspector.document.model import Block, Document, Kind, Omission, Removal
from inspector.model.errors import InspectorError
from inspector.model.fields import TICKED, UNTICKED
from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.xfa import Entry, is_built_on_opening, read_xfa
from inspector.pipeline.runner import Parcel


def add_xfa_answers(
    parcel: Parcel[Document], source: Source, settings: Settings, options: ExtractOptions
) -> Parcel[Document]:
    """A form that is built on opening replaces its placeholder. Any other gains the answers that its pages lack."""
    document, pdf = parcel.open(), open_pdf(source, settings.limits)
    try:
        entries = read_xfa(pdf.document, settings.limits)
    except InspectorError as problem:
        return Parcel(replace(document, warnings=[*document.warnings, problem.message]))
    if is_built_on_opening(pdf.document):
        page = 1
        if entries and options.clean:
            document = without_cover_sheet(document)
    else:
        page, shown = pdf.page_count, "".join("".join([block.plain_text for block in document.blocks]).split())
        entries = [
            entry for entry in entries if "".join(entry.answer.split()) not in shown and entry.answer != UNTICKED
        ]
        if options.pages is not None:  # the answer may be on another page
            return parcel
    return Parcel(replace(document, blocks=[*document.blocks, *(_block(entry, page) for entry in entries)]))


def without_cover_sheet(document: Document) -> Document:
    """For a page that only tells the reader to use another viewer."""
    removed = [Removal(block.page, Omission.BOILERPLATE, block.box, block.plain_text) for block in document.blocks]
    return replace(document, blocks=[], assets=[], removed=document.removed + removed)


def _block(entry: Entry, page: int) -> Block:
    label, answer = entry
    if answer in (TICKED, UNTICKED):
        return Block(Kind.PARAGRAPH, f"{answer} {label}", page)
    return Block(Kind.PARAGRAPH, f"{label.rstrip(':： ')}: {answer}" if label and answer else label or answer, page)
