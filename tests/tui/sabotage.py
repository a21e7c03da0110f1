"""Jobs that go wrong in a worker. It imports this module, so it stays light."""

import os
import threading

from inspector.model.diagnosis import Verdict
from inspector.model.report import Report


def check_by_name(settings, fingerprint, folder, source, runner):
    if "crash" in source.name:
        os._exit(11)
    if "hang" in source.name:
        threading.Event().wait()
    return Report(source.name, source.name, 1, 1, Verdict.SKIP, "sound")


def hang(source, runner):
    source.path.with_name("started").touch()
    threading.Event().wait()
