"""The fonts, and the glyphs that repair was unsure of."""

from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from inspector.api.workbench.tasks import Task
from inspector.model.errors import InspectorError
from inspector.model.fonts import DoubtfulGlyph, FontFacts, FontHealth
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.model.report import Report
from inspector.translation import worded
from inspector.tui.dialogs.form import Blank, Form
from inspector.tui.document.tab import Chose, Tab
from inspector.tui.keys import key
from inspector.tui.navigation import GoToPage
from inspector.tui.styled import BAD, GOOD, MUTED, STRONG, WARN, one_line, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.job_line import progress_of
from inspector.tui.widgets.picture import Picture
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Fonts, Tabs
from inspector.tui.wording.key_labels import Keys


class FontsTab(Tab):
    TITLE = Tabs.FONTS
    BINDINGS: ClassVar[list[BindingType]] = [key("tab", "switch", Keys.OTHER_TABLE, show=True)]

    def compose_body(self) -> ComposeResult:
        self.fonts = RowTable(
            columns(Fonts.COLUMNS, "16+2", "8", "7>", "6>", "11", "8+1"), _font_cells, Keys.GO_TO_PAGE
        )
        self.glyphs = RowTable(columns(Fonts.GLYPHS, "8", "12", "5>", "4>", "8+1"), self._glyph_cells, Keys.CORRECT)
        self.picture = Picture()
        self._sample = Prose(id="sample", can_focus=False)
        self._state = Prose(id="repair", can_focus=False)
        self._doubts = Horizontal(self.picture, self.glyphs, id="doubts")
        yield self.fonts
        yield self._sample
        yield self._state
        yield self._doubts

    async def load(self, report: Report) -> None:
        fonts = report.facts.fonts if report.facts else []
        self.fonts.show(sorted(fonts, key=lambda font: (font.health is FontHealth.SOUND, -font.characters)))
        self.say("" if fonts else Fonts.NONE)
        self._state.display = self.opened.may_be_repaired
        if self.opened.may_be_repaired:
            self.glyphs.show((await self.text()).doubtful_glyphs)
            self._state.show(styled((Fonts.DOUBTS if self.glyphs.rows else Fonts.NO_DOUBTS, STRONG)))
        self._doubts.display = self.opened.may_be_repaired and bool(self.glyphs.rows)
        self.refresh_bindings()

    def tell_progress(self, task: Task[Any]) -> None:
        self._state.show(styled((progress_of(task), MUTED)))

    def action_switch(self) -> None:
        self.screen.focus_next()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.glyphs.rows)

    def on_row_table_highlighted(self, event: RowTable.Highlighted) -> None:
        if event.table is self.glyphs:
            self._draw()
        elif font := self.fonts.highlighted:
            about = " · ".join(one_line(part) for part in (font.title or font.name, font.type, font.encoding) if part)
            caveat = "" if font.health is FontHealth.SOUND else Fonts.BEFORE_REPAIR
            self._sample.show(styled((about, MUTED), "\n", (caveat, MUTED), one_line(font.sample)))

    @work
    async def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        if event.table is self.fonts:
            self.post_message(GoToPage(min(event.row.pages, default=1)))
            return
        glyph: DoubtfulGlyph = event.row
        field = Blank("text", Fonts.READS_AS, self._correction(glyph) or glyph.reading)
        answers = await self.app.push_screen_wait(
            Form(Fonts.CORRECT, [field], Fonts.CORRECT_INTRO.format(count=glyph.count))
        )
        if answers and answers["text"]:
            self.post_message(Chose(self.opened.choices.correct_glyph(glyph.font, glyph.code, answers["text"])))

    @work(exclusive=True, group="picture")
    async def _draw(self) -> None:
        try:
            glyph = self.glyphs.highlighted
            await self.picture.show(await result_of(self.opened.glyph_picture(glyph), False) if glyph else None)
        except InspectorError as problem:
            await self.picture.show(None)
            self.notify(worded(problem), severity="warning")

    def _correction(self, glyph: DoubtfulGlyph) -> str | None:
        return self.opened.choices.glyphs.get(glyph.font, {}).get(glyph.code)

    def _glyph_cells(self, glyph: DoubtfulGlyph) -> list[Cell]:
        corrected = self._correction(glyph)
        reading = (f"{corrected} ✓", GOOD) if corrected else (glyph.reading, STRONG)
        return [reading, " ".join(glyph.alternatives), str(glyph.count), str(glyph.page), (glyph.font, MUTED)]


def _font_cells(font: FontFacts) -> list[Cell]:
    is_sound = font.health is FontHealth.SOUND
    embedded = Fonts.SUBSET if font.is_subset else Fonts.WHOLE
    missing = (Fonts.STANDARD, MUTED) if font.is_standard else (Fonts.MISSING, WARN)
    return [
        font.title or font.name,
        embedded if font.is_embedded else missing,
        f"{font.characters:,}",
        f"{font.coverage:.0%}",
        (f"{'✓' if is_sound else '✗'} {Fonts.HEALTH[font.health]}", GOOD if is_sound else BAD),
        (format_page_ranges(font.pages, MOST_PAGE_RANGES), MUTED),
    ]
