"""Lays a book out part by part, then joins the parts."""

from functools import partial

from inspector import layout
from inspector.model.document import Block, Removal
from inspector.model.outline import Outline
from inspector.model.page import Page
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import PartText

Context = tuple[layout.BookStyle, Outline]


def compose(
    parts: list[PartText], outline: Outline, clean: bool, runner: Runner
) -> Parcel[tuple[list[Block], list[Removal]]]:
    context = Parcel((layout.learn([part.measures for part in parts]), outline))
    drafts = runner.map(partial(_lay_out, context, clean), [part.pages for part in parts], "laying out")
    return runner.run(_assemble, context, drafts)


def _lay_out(context: Parcel[Context], clean: bool, pages: Parcel[list[Page]]) -> Parcel[layout.Draft]:
    return Parcel(layout.lay_out(pages.open(), *context.open(), clean))


def _assemble(
    context: Parcel[Context], drafts: list[Parcel[layout.Draft]]
) -> Parcel[tuple[list[Block], list[Removal]]]:
    return Parcel(layout.assemble([draft.open() for draft in drafts], *context.open()))
