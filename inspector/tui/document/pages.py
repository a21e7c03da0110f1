"""The map of the book, and one page's picture beside its text."""

import asyncio
import re
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from inspector.api.workbench.open_document import OpenDocument
from inspector.api.workbench.pages import PageState, blocks_on, figures_on, page_states, pages_in, part_count
from inspector.api.workbench.tasks import Task
from inspector.document.model import Block, Document, Removal
from inspector.document.page_numbers import NONE, format_numbering
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.translation import worded
from inspector.tui.dialogs.form import Blank, Form
from inspector.tui.document.block_text import blocks_text, removals_text, warnings_text
from inspector.tui.document.comment_text import comment_text
from inspector.tui.document.page_map import PageMap
from inspector.tui.document.tab import Chose, Tab
from inspector.tui.keys import key
from inspector.tui.styled import BAD, MARKED, MUTED, NOTE, STRONG, one_line, paragraphs, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.job_line import progress_of
from inspector.tui.widgets.picture import Picture
from inspector.tui.widgets.prose import Prose
from inspector.tui.wording.document import Notes, Pages, Tabs
from inspector.tui.wording.key_labels import Keys

# A held key turns on before the page is drawn.
SECONDS_BEFORE_DRAWING = 0.06


class PagesTab(Tab):
    TITLE = Tabs.PAGES
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,h", "turn(-1)", Keys.PREVIOUS_PAGE),
        key("right,l", "turn(1)", Keys.NEXT_PAGE, show=True, display="←→"),
        key("g", "ask_page", Keys.ASK_PAGE, show=True),
        key("n", "next", Keys.NEXT_TROUBLED_PAGE),
        key("f", "next_figure", Keys.FIGURE, show=True),
        key("d", "toggle_removed", Keys.REMOVED, show=True),
        key("N", "number", Keys.NUMBER),
        key("z", "zoom", Keys.ZOOM),
    ]

    def __init__(self, opened: OpenDocument) -> None:
        super().__init__(opened)
        self.map, self.picture, self.prose = PageMap(), Picture(), Prose()
        self.prose.add_class("first")
        self._caption, self._legend = Static(id="caption"), Static(id="legend")
        self._states: list[PageState] = []
        self._document: Document | None = None
        self._shows_removed = False
        self._figures: list[tuple[Block, bytes]] = []  # of the page
        self._figure = 0  # the one that is shown, from 1; 0 for the page itself

    def compose_body(self) -> ComposeResult:
        yield self.map
        yield Horizontal(self._caption, self._legend, id="captions")
        yield Horizontal(self.picture, self.prose, id="spread")

    async def load(self, report: Report) -> None:
        self._document = None
        self._show_map(page_states(report))
        if self._states:
            self.say("")
            self.turn_to(self.opened.page)
        try:
            self._document = await self.text()
        except InspectorError as problem:
            if not self._states:
                raise
            self.prose.show(styled((one_line(worded(problem)), BAD)))
            return
        self._show_map(page_states(report, self.opened.routes(self._document)))
        self.say("")
        self.turn_to(self.opened.page)

    def activate(self) -> None:
        if not self.is_stale:
            self.turn_to(self.opened.page)
        super().activate()

    def tell_progress(self, task: Task[Any]) -> None:
        self.prose.show(styled((progress_of(task), MUTED))) if self._states else super().tell_progress(task)

    @property
    def _count(self) -> int:
        return len(self._states) or (part_count(self._document) if self._document else 0)

    def turn_to(self, page: int, figure: int = 0) -> None:
        self.opened.page = page = max(1, min(page, self._count or page))
        self.map.point_at(page)
        self._figures = figures_on(self._document, page) if self._document else []
        # A format without pages has no picture of its own, so its first figure takes the place.
        self._figure = min(figure or int(not self._states), len(self._figures))
        block, image = self._figures[self._figure - 1] if self._figure else (None, None)
        self._show_caption(page)
        if self._document:
            self.prose.show(self._text_of(self._document, page, block), keeps_place=bool(figure))
        self.picture.display = bool(self._states or image)
        if self.picture.display:
            self._draw(page, image)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "number":
            return bool(self._states)
        return action != "next_figure" or len(self._figures) + bool(self._states) > 1

    def action_next_figure(self) -> None:
        self.turn_to(self.opened.page, (self._figure + 1) % (len(self._figures) + 1))

    def action_turn(self, step: int) -> None:
        self.turn_to(self.opened.page + step)

    @work
    async def action_ask_page(self) -> None:
        fields = [Blank("page", Pages.PAGE, hint=f"1-{self._count}")]
        form = Form(Pages.GO_TO, fields, check=lambda answers: pages_in(answers["page"], self._count))
        if answers := await self.app.push_screen_wait(form):
            self.turn_to(pages_in(answers["page"], self._count)[0])

    @work
    async def action_number(self) -> None:
        opened, page = self.opened, self.opened.page
        numbering = opened.choices.page_numbers
        field = Blank(
            "number", Pages.NUMBERED, (numbering[page] or NONE) if page in numbering else "", Pages.NUMBER_HINT
        )
        intro = Pages.NUMBER_INTRO + (
            Pages.NUMBERS_SET.format(numbering=format_numbering(numbering)) if numbering else ""
        )
        form = Form(
            Pages.NUMBER.format(page=page), [field], intro, lambda answers: opened.numbered(page, answers["number"])
        )
        if answers := await self.app.push_screen_wait(form):
            self.post_message(Chose(opened.numbered(page, answers["number"])))

    def action_next(self) -> None:
        troubled = [number for number, state in enumerate(self._states, 1) if state.needs_attention]
        if troubled:
            self.turn_to(next((number for number in troubled if number > self.opened.page), troubled[0]))
        else:
            self.notify(Pages.NO_TROUBLE)

    def action_toggle_removed(self) -> None:
        self._shows_removed = not self._shows_removed
        self.turn_to(self.opened.page)

    def action_zoom(self) -> None:
        if self.picture.display or self.has_class("-zoomed"):
            self.toggle_class("-zoomed")
            self.picture.can_focus = self.has_class("-zoomed")
            self.screen.set_focus(self.picture if self.picture.can_focus else self.prose)

    def _text_of(self, document: Document, page: int, pictured: Block | None) -> Content:
        text = blocks_text(blocks_on(document, page), pictured) or styled((Pages.NO_TEXT, MUTED))
        for word in self.opened.sought:
            text = text.highlight_regex(re.escape(word), style=MARKED)
        awaits_ocr = self._states and self._states[page - 1].route is not document.routes[page - 1]
        comments = [comment_text(comment) for comment in document.comments if comment.page == page]
        return paragraphs(
            warnings_text(document) if page == 1 else None,
            removals_text(self._removed()) if self._shows_removed else None,
            text,
            styled((Pages.AWAITS_OCR, MUTED)) if awaits_ocr else None,
            paragraphs(styled((Notes.ON_THIS_PAGE, STRONG)), *comments, gap="\n") if comments else None,
        )

    def _removed(self) -> list[Removal]:
        removed = self._document.removed if self._document and self._shows_removed else []
        return [removal for removal in removed if (removal.page or 1) == self.opened.page]

    def _show_map(self, states: list[PageState]) -> None:
        self._states, self.picture.display = states, bool(states)
        self.map.show(states)
        self._legend.update(self.map.legend())

    def _show_caption(self, page: int) -> None:
        figure = (
            f" · {Pages.PICTURE.format(number=self._figure, count=len(self._figures))}" if self._figure else "",
            NOTE,
        )
        if not self._states and not (self._document and self._document.page_count):
            self._caption.update(styled((Pages.PART.format(part=page, count=self._count), STRONG), figure))
            return
        states = self._states[page - 1 : page]  # an EPUB's pages have none
        printed = self.opened.printed_pages(self._document).get(page) if self._document else None
        folio = [Pages.PRINTED.format(number=one_line(printed))] if printed else []
        about = "".join(f" · {part}" for part in [*folio, *(Pages.ROUTES[state.route] for state in states)])
        rules = "".join(f"  ! {one_line(rule)}" for state in states for rule in state.rules)
        self._caption.update(
            styled((Pages.POSITION.format(page=page, count=self._count), STRONG), figure, (about, MUTED), (rules, BAD))
        )

    @work(exclusive=True, group="picture")
    async def _draw(self, page: int, figure: bytes | None) -> None:
        await asyncio.sleep(SECONDS_BEFORE_DRAWING)
        try:
            boxes = [removal.box for removal in self._removed() if removal.box] + self.opened.framed.get(page, [])
            drawing = self.opened.figure_picture(figure) if figure else self.opened.picture(page, boxes)
            await self.picture.show(await result_of(drawing))
        except InspectorError as problem:
            await self.picture.show(None)
            self.notify(worded(problem), severity="warning")
