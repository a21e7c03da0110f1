"""Lays a book out part by part, with its pictures and its readers' comments, then joins the parts."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from inspector import layout
from inspector.document.model import Asset, Block, Comment, Removal
from inspector.model.geometry import transformed
from inspector.model.options import ExtractOptions
from inspector.model.outline import Outline
from inspector.model.page import Page, Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.figure_images import figure_image
from inspector.pdf.open import empty_store, open_pdf, take_warnings
from inspector.pdf.render import RenderingError
from inspector.pipeline.comment_step import take_comments
from inspector.pipeline.formula_step import rebuild_formulas
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import PartText


class Content(Struct):
    blocks: list[Block]
    removed: list[Removal]
    assets: list[Asset]
    comments: list[Comment]


Part = tuple[layout.LaidOutPart, list[Asset], list[Comment]]


def compose(
    source: Source,
    settings: Settings,
    parts: list[PartText],
    outline: Outline,
    options: ExtractOptions,
    wanted: Collection[int],
    runner: Runner,
) -> Parcel[Content]:
    style = Parcel(layout.learn([part.measures for part in parts]))
    lay_out = partial(_lay_out, source, settings, style, options, wanted)
    return runner.run(_assemble, style, outline, runner.map(lay_out, [part.pages for part in parts], "laying out"))


def _lay_out(
    source: Source,
    settings: Settings,
    style: Parcel[layout.BookStyle],
    options: ExtractOptions,
    wanted: Collection[int],
    parcel: Parcel[list[Page]],
) -> Parcel[Part]:
    document, pages = open_pdf(source, settings.limits).document, parcel.open()
    rebuild_formulas(document, [page for page in pages if page.route is Route.TEXT])  # the others have theirs
    comments = [comment for page in pages for comment in take_comments(document, page) if page.number in wanted]
    part = layout.lay_out(pages, style.open(), options.clean)
    assets = list(_draw_pictures(document, part, [page for page in pages if options.figures and page.number in wanted]))
    take_warnings()
    return Parcel((part, assets, comments))


def _draw_pictures(document: Any, part: layout.LaidOutPart, pages: list[Page]) -> Iterator[Asset]:
    """Gives each figure, and each formula that was not rebuilt, its image. One that cannot be drawn stays a mark."""
    by_number, counts = {page.number: page for page in pages}, Counter[int]()
    for draft in part.drafts:
        if draft.is_picture and (page := by_number.get(draft.page)):
            box = transformed(draft.box, page.to_displayed) if page.to_displayed else draft.box
            is_one_photo = any(picture.box == box and picture.codec == "JPEG" for picture in page.pictures)
            with suppress(RenderingError):
                suffix, data = figure_image(document, page.number, box, is_one_photo)
                counts[page.number] += 1
                draft.asset = f"p{page.number}-{counts[page.number]}.{suffix}"
                yield Asset(draft.asset, data)
                empty_store()


def _assemble(style: Parcel[layout.BookStyle], outline: Outline, parcels: list[Parcel[Part]]) -> Parcel[Content]:
    parts = [parcel.open() for parcel in parcels]
    blocks, removed = layout.assemble([part for part, _, _ in parts], style.open(), outline)
    assets, comments = (
        [each for _, found, _ in parts for each in found],
        [each for *_, found in parts for each in found],
    )
    return Parcel(Content(blocks, removed, assets, comments))
