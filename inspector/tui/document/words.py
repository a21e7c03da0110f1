"""The commonest words of one document."""

from textual.app import ComposeResult

from inspector.api.words import count_words, word_in_context
from inspector.model.report import Report
from inspector.tui.document.tab import Tab
from inspector.tui.widgets.word_chart import WordChart
from inspector.tui.wording.document import Tabs, Words

MOST_WORDS = 500


class WordsTab(Tab):
    TITLE = Tabs.WORDS

    def compose_body(self) -> ComposeResult:
        self.chart = WordChart(self.opened.bench)
        yield self.chart

    async def load(self, report: Report) -> None:
        bench, blocks = self.opened.bench, (await self.text()).blocks
        counting = bench.ask(lambda _: count_words(blocks, bench.settings).most_common(MOST_WORDS))
        top = await self.wait(counting)
        self.chart.show(top, lambda word: word_in_context(blocks, word, bench.settings))
        self.say("" if top else Words.NONE)

    def on_word_chart_changed(self) -> None:
        self.reload()
