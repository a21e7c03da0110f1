"""The words of a corpus that has just been made."""

import asyncio
from pathlib import Path

from textual import work
from textual.app import ComposeResult

from inspector.api.corpus import recount
from inspector.api.words import corpus_contexts
from inspector.api.workbench.bench import Workbench
from inspector.model.errors import InspectorError
from inspector.model.source import display_name
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.waiting import result_of
from inspector.tui.widgets.word_chart import WordChart
from inspector.tui.wording.document import Words


class CorpusDialog(Dialog[None]):
    def __init__(self, bench: Workbench, folder: Path, top: list[tuple[str, int]]) -> None:
        super().__init__(Words.CORPUS.format(folder=display_name(folder)))
        self._bench, self._folder, self._top = bench, folder, top
        self._turn = asyncio.Lock()
        self.chart = WordChart(bench)

    def compose_body(self) -> ComposeResult:
        yield self.chart

    def on_mount(self) -> None:
        self._show(self._top)

    @work
    async def on_word_chart_changed(self) -> None:
        try:
            async with self._turn:
                self._show(
                    (await result_of(self._bench.ask(lambda _: recount(self._folder, self._bench.settings)))).top
                )
        except InspectorError as problem:
            self.notify(worded(problem), severity="error")

    def _show(self, top: list[tuple[str, int]]) -> None:
        self.chart.show(top, lambda word: corpus_contexts(self._folder, word, self._bench.settings))
