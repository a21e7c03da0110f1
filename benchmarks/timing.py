"""Times whole processes, and keeps the peers in environments of their own."""

import os
import subprocess
import sys
import threading
import time
import venv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from inspector.files.folders import cache_folder

INSPECTOR = [sys.executable, "-m", "inspector"]
SECONDS_BETWEEN_MEMORY_READINGS = 0.05
Command = Sequence[str | os.PathLike[str]]


class Cost(NamedTuple):
    wall: float
    cpu: float  # of the process and all its descendants
    peak_mb: float  # of the largest single process; 0 unless asked for

    def __str__(self) -> str:
        return f"{self.wall:.2f} s wall, {self.cpu:.2f} s CPU" + (f", {self.peak_mb:.0f} MB" if self.peak_mb else "")


def measure(command: Command, watch_memory: bool = False, cwd: Path | None = None) -> Cost:
    """Output is discarded. The CPU figure needs POSIX, and a command that waits for its children, as ours does."""
    before, start = os.times(), time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=cwd)
    peaks, done = [0.0], threading.Event()
    if watch_memory:
        threading.Thread(target=_watch, args=(process.pid, peaks, done)).start()
    _, errors = process.communicate()
    wall, after = time.perf_counter() - start, os.times()
    done.set()
    if process.returncode not in (0, 1) or b"Traceback" in errors:  # 1 only says that a file has a finding
        raise SystemExit(f"{command[:4]} failed:\n{errors.decode(errors='replace')}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(wall, cpu, max(peaks))


def best_of(runs: int, commands: dict[str, Command]) -> dict[str, Cost]:
    """The commands take turns, so that a busy spell on the machine falls on all alike."""
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(runs)]
    return {name: min(costs[name] for costs in rounds) for name in commands}


def peer_python(*packages: str) -> Path:
    """The Python of an environment that has just these packages. It is made on first use, and kept."""
    folder = Path(os.environ.get("INSPECTOR_PEERS") or cache_folder() / "peers") / "+".join(packages)
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (ready := folder / "ready").exists():
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
        ready.touch()
    return python


def pdfs_in(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.pdf"))


def show(rows: Iterable[tuple[str, object]]) -> None:
    for label, value in rows:
        print(f"  {label:<44}{value}", flush=True)


def _watch(process_id: int, peaks: list[float], done: threading.Event) -> None:
    while not done.wait(SECONDS_BETWEEN_MEMORY_READINGS):
        with suppress(psutil.Error):
            root = psutil.Process(process_id)
            peaks.append(max(each.memory_info().rss for each in [root, *root.children(recursive=True)]) / 2**20)
