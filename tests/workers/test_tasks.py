import gc
import weakref

from inspector.model.source import Source
from inspector.workers.worker_calls import run_whole_job


class Knot:
    def __init__(self):
        self.itself = self


def test_a_job_leaves_no_cycles_behind(tmp_path):
    gc.disable()
    try:
        left = run_whole_job(lambda source, runner: weakref.ref(Knot()), Source.of(tmp_path / "a.pdf", ()), 1)
        assert left() is None
    finally:
        gc.enable()
