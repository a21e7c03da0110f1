"""Lays a book out part by part, then joins the parts."""

from functools import partial

from inspector import layout
from inspector.document.model import Block, Removal
from inspector.model.outline import Outline
from inspector.model.page import Page
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import PartText


def compose(
    parts: list[PartText], outline: Outline, clean: bool, runner: Runner
) -> Parcel[tuple[list[Block], list[Removal]]]:
    style = Parcel(layout.learn([part.measures for part in parts]))
    drafts = runner.map(partial(_lay_out, style, clean), [part.pages for part in parts], "laying out")
    return runner.run(_assemble, style, outline, drafts)


def _lay_out(style: Parcel[layout.BookStyle], clean: bool, pages: Parcel[list[Page]]) -> Parcel[layout.LaidOutPart]:
    return Parcel(layout.lay_out(pages.open(), style.open(), clean))


def _assemble(
    style: Parcel[layout.BookStyle], outline: Outline, drafts: list[Parcel[layout.LaidOutPart]]
) -> Parcel[tuple[list[Block], list[Removal]]]:
    return Parcel(layout.assemble([draft.open() for draft in drafts], style.open(), outline))
