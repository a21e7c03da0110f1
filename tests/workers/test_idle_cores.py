import pickle

import msgspec

from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.extract import extract_document
from inspector.pipeline.runner import InlineRunner
from inspector.workers.coordinator import _answer, _ResumingRunner
from inspector.workers.handover import PausedJob, run_or_pause
from tests.making import book, save


class Loopback:
    """A coordinator's connection, answered in this process."""

    def send(self, calls):
        self.answer = pickle.dumps(_answer(pickle.loads(pickle.dumps(calls)), InlineRunner()))

    def recv(self):
        return pickle.loads(self.answer)


def extract(source, runner):
    return extract_document(source, runner, Settings(), ExtractOptions())


def test_a_book_reads_the_same_whenever_cores_fall_idle(tmp_path, monkeypatch):
    monkeypatch.setattr("inspector.pipeline.parts.PAGES_IN_PART", 4)
    source = Source.of(save(book(12), tmp_path / "a.pdf"))
    whole = msgspec.json.encode(extract(source, InlineRunner()).open())
    for busy in range(4):  # before the first and the second part, of reading and of layout
        idle = iter([False] * busy + [True])
        paused = run_or_pause(extract, source, 8, idle.__next__)
        assert isinstance(paused, PausedJob)
        resumed = paused.job(source, _ResumingRunner(pickle.loads(paused.results), Loopback()))
        assert msgspec.json.encode(resumed.open()) == whole
