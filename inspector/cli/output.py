"""Results go to stdout; progress and messages go to stderr."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self, TextIO
from unicodedata import east_asian_width

from inspector.formats.writers.terminal import printable
from inspector.model.messages import Message
from inspector.translation import commas, tr, translated, worded

if TYPE_CHECKING:
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    from inspector.workers.scheduler import Progress

# A command that ends sooner shows no bars, and does not pay for importing them.
SECONDS_BEFORE_BARS = 0.6


def say(message: Message | str) -> None:
    """A string is already in the reader's language."""
    print(printable(_in_words(message)), file=sys.stderr, flush=True)


def complain(message: Message | BaseException | str) -> None:
    say(f"inspector: {_in_words(message)}")


def _in_words(message: Message | BaseException | str) -> str:
    return message if isinstance(message, str) else worded(message)


def tally(counts: Iterable[tuple[int, str]]) -> str:
    """How many there are of each kind, without the kinds that have none."""
    return commas(tr("{count} {kind}", count=count, kind=kind) for count, kind in counts if count)


def padded(text: str, width: int, right: bool = False) -> str:
    """Filled with spaces to so many columns, on the left if it is to stand on the `right`."""
    spaces = " " * (width - sum(1 + (east_asian_width(character) in "WF") for character in text))
    return spaces + text if right else text + spaces


def emit(data: bytes) -> None:
    """A document's text. On a terminal its control characters show as escapes."""
    if sys.stdout.isatty():
        data = printable(data.decode().replace("\r\n", "\n"), keep="\n\t").encode()
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


class Meter:
    """Bars for the files done and for the stages of long documents, on a terminal only.

    Print inside `with meter.paused():`, so that the bars stay below the results.
    """

    def __init__(self, label: str, total: int | None) -> None:
        self.total = total
        self._label = translated(label)
        self._done = 0
        self._lock = threading.RLock()
        self._bars: Bars | None = None
        self._tasks: dict[str, TaskID] = {}
        self._timer = threading.Timer(SECONDS_BEFORE_BARS, self._show)
        self._is_over = False

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_over = True
            self._timer.cancel()
            if self._bars:
                self._bars.stop()

    def advance(self, files: int = 1) -> None:
        with self._lock:
            self._done += files
            self._update("", self._label, self._done, self.total)

    def on_progress(self, progress: "Progress") -> None:
        with self._lock:
            if progress.done < progress.total:
                label = f"{translated(progress.label)} {printable(progress.source.file_name)[:40]}"
                self._update(progress.source.name, label, progress.done, progress.total)
            elif self._bars and progress.source.name in self._tasks:
                self._bars.remove_task(self._tasks.pop(progress.source.name))

    @contextmanager
    def paused(self, stream: TextIO | None = None) -> Iterator[None]:
        """`stream` is where the caller prints, stdout by default. A pipe needs no pause."""
        with self._lock:
            bars = self._bars if (stream or sys.stdout).isatty() else None
            if bars:
                bars.stop()
            yield
            if bars:
                sys.stdout.flush()
                print("\n" * (len(bars.tasks) - 1), end="", file=sys.stderr)  # rich redraws upwards from here
                bars.start()

    def complain(self, message: Message | str) -> None:
        with self.paused(sys.stderr):
            complain(message)

    def _update(self, key: str, label: str, done: int, total: int | None) -> None:
        if self._bars:
            if key not in self._tasks:
                self._tasks[key] = self._bars.add_task(label, total=total, completed=done)
            self._bars.update(self._tasks[key], description=label, completed=done, total=total)

    def _show(self) -> None:
        from rich import console, progress

        with self._lock:
            if self._is_over:
                return
            self._bars = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeRemainingColumn(),
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
                refresh_per_second=4,
                speed_estimate_period=300,
            )
            self.advance(0)
            self._bars.start()
