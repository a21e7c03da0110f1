"""The step that carries out a plan."""

from msgspec import Struct

from inspector.diagnosis.page_facts import split_layer
from inspector.mend.plan import Plan
from inspector.model.messages import Message
from inspector.model.repair import RepairOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.pages import read_page
from inspector.pdf.pdfa.support import require_pdfa_support
from inspector.pdf.rewrite import catalog
from inspector.pdf.rewrite.content_editor import ContentEditor
from inspector.pdf.rewrite.draft import Draft
from inspector.pdf.rewrite.hidden_content import remove_layer
from inspector.pdf.rewrite.look import Allowance
from inspector.pdf.rewrite.text_layer import add_layers
from inspector.pdf.rewrite.unicode_maps import write_maps


class Copy(Struct):
    data: bytes
    allowances: dict[int, Allowance] = {}  # by page
    changes: list[Message] = []  # beyond those that were planned


def write_copy(source: Source, settings: Settings, plan: Plan, options: RepairOptions) -> Copy:
    draft, copy = Draft(open_pdf(source, settings.limits), not options.unlock, plan.is_broken), Copy(b"")
    if plan.maps or plan.has_radicals:
        with draft.editing_pages() as document:
            write_maps(document, plan.maps, plan.has_radicals)
    sanitiser = None
    if options.sanitise:
        from inspector.mend.sanitising import Sanitiser

        sanitiser = Sanitiser(draft, plan.secrets)
        sanitiser.clear_pages(plan.hidden_pages)
        copy.allowances, copy.changes = sanitiser.allowances, sanitiser.changes
    with draft.editing_objects(plan.may_pack) as pdf:
        if plan.layers:
            editor = ContentEditor(pdf, reading := draft.open_pages())
            for number in plan.old_layers:
                remove_layer(editor, number, split_layer(read_page(reading, number), settings.thresholds)[1])
            add_layers(pdf, reading, plan.layers)
        catalog.mend_types(pdf)
        if plan.is_signed:
            catalog.remove_signatures(pdf)
        if plan.bookmarks is not None:
            catalog.write_bookmarks(pdf, plan.bookmarks)
        if plan.labels:
            catalog.write_labels(pdf, plan.labels)
        if sanitiser:
            sanitiser.clear_objects(pdf)
        catalog.write_names(pdf, plan.title, plan.author)
        if plan.loss:
            catalog.record_loss(pdf, plan.loss, plan.lost_words)
    if sanitiser:
        sanitiser.prove()
    copy.data = draft.data
    return copy


def write_archival(copy: Source, settings: Settings) -> bytes:
    """A copy's copy that claims PDF/A-2b."""
    require_pdfa_support()
    from inspector.pdf.rewrite.archival import prepare_pdfa

    draft = Draft(open_pdf(copy, settings.limits), keep_lock=True)
    with draft.editing_objects(version="1.7") as pdf:
        prepare_pdfa(pdf)
    return draft.data
