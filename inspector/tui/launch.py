"""Starts the app in a terminal, and leaves nothing running behind it."""

import gc
import sys
from contextlib import suppress

import psutil

from inspector.api.workbench.bench import Workbench

# The screen's thread waits this long for its turn whenever a background thread is busy. Python's default is 5 ms.
SECONDS_BETWEEN_THREAD_SWITCHES = 0.0005
# Each collection may walk a list of every row. At the default of 700, there are several in one repaint.
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
# Busy workers then leave a core to the screen whenever it wants one.
WORKERS_NICER_BY = 5


def run_app(bench: Workbench) -> tuple[int, list[tuple[str, str]]]:
    """Returns the exit status, and the failures that came too late to be read on the screen.

    The workers' server must have been started.
    """
    _put_workers_second()
    gc.disable()  # importing makes many objects and no garbage
    from inspector.tui.app import InspectorApp
    from inspector.tui.terminal_graphics import GRAPHICS

    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    sys.setswitchinterval(SECONDS_BETWEEN_THREAD_SWITCHES)
    app = InspectorApp(bench)
    try:
        with GRAPHICS.listening():
            app.run()
    finally:
        bench.close()
    failures = [failure for job in app.awaited_jobs for failure in job.failures]
    return app.return_code or int(bool(failures)), failures


def _put_workers_second() -> None:
    """They inherit it from their server. Windows has none, and itself favours the program that waits for keys."""
    with suppress(psutil.Error):
        for server in psutil.Process().children():
            server.nice(server.nice() + WORKERS_NICER_BY)
