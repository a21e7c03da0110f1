"""The app, run in a pseudo-terminal of 160x48, as a person meets it.

Start: the wall time from launch until a row of the list is on the screen, beside a Python process that only imports
`textual.app`. Best of five, taking turns.

The shelf: the same for a library of 2,000 books, which are copies of one archived corpus book under other IDs and
titles. The first start finds no cached catalogue, and so reads every manifest.

Under load: 100,000 generated one-page PDFs, each with its own content, are listed and being checked on every core.
A key is sent; each piece of output is stamped as it arrives, and a terminal emulator then tells which piece first
showed the answer. Memory is the app's own resident size. Needs POSIX.

    python -m benchmarks.app CORPUS_DIR [FILES]
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pexpect
import psutil
import pymupdf
import pyte
from msgspec.structs import replace

from benchmarks.timing import INSPECTOR, measure, show
from inspector import Library
from inspector.archive.edition_files import readable_json
from inspector.archive.file_names import Paths
from inspector.files.writing import write_whole

COLUMNS, LINES = 160, 48
HEADER = 3  # the line of the columns' titles, or of the filter
FILES, FILES_IN_A_FOLDER = 100_000, 1000
BOOKS, BOOK = 2000, "R-intro.pdf"
STARTS, KEYS = 5, 40
SECONDS_BETWEEN_KEYS = 0.25
PATIENCE_SECONDS = 300
PLACEHOLDER = b"00000000"
WORDS = ["harbour", "winter", "letters", "档案", "survey", "合同", "diary"]


class Terminal:
    def __init__(self, folder: Path, home: Path) -> None:
        folders = {"INSPECTOR_CACHE": str(home / "cache"), "INSPECTOR_DATA": str(home / "data")}
        environment = os.environ | folders | {"TERM": "xterm-256color", "COLUMNS": str(COLUMNS), "LINES": str(LINES)}
        self.screen = pyte.Screen(COLUMNS, LINES)
        self._stream = pyte.ByteStream(self.screen)
        self.launched = time.perf_counter()
        arguments = [*INSPECTOR[1:], str(folder)]
        self.child = pexpect.spawn(INSPECTOR[0], arguments, cwd=home, env=environment, dimensions=(LINES, COLUMNS))
        self.child.delaybeforesend = None

    def line(self, y: int) -> str:
        return "".join(self.screen.buffer[y][x].data for x in range(COLUMNS))

    def highlighted(self) -> int | None:
        return next((y for y in range(HEADER + 1, LINES - 1) if self.screen.buffer[y][12].bold), None)

    def wait(self, is_shown: Callable[[], object]) -> float:
        """When the output arrived that made it so. The emulator works between spells of listening."""
        deadline = time.perf_counter() + PATIENCE_SECONDS
        while time.perf_counter() < deadline:
            arrived = None
            for stamp, piece in self._listen():
                self._stream.feed(piece)
                arrived = arrived or (stamp if is_shown() else None)
            if arrived or is_shown():
                return arrived or time.perf_counter()
        raise SystemExit("\n".join(map(self.line, range(LINES))))

    def answer(self, keys: str, is_shown: Callable[[], object]) -> float:
        self.wait(lambda: True)
        sent = time.perf_counter()
        self.child.send(keys)
        return self.wait(is_shown) - sent

    def quit(self) -> None:
        self.child.send("\x11")
        self.child.expect(pexpect.EOF, PATIENCE_SECONDS)
        self.child.close()

    def _listen(self) -> list[tuple[float, bytes]]:
        pieces, until = [], time.perf_counter() + SECONDS_BETWEEN_KEYS
        while (left := until - time.perf_counter()) > 0:
            with suppress(pexpect.TIMEOUT):
                piece = self.child.read_nonblocking(1 << 16, left)
                pieces.append((time.perf_counter(), piece))
        return pieces


def make_files(folder: Path, count: int) -> None:
    document = pymupdf.open()
    document.new_page().insert_text((72, 72), "One of many pages that differ only in their title.\n" * 8)
    document.set_metadata({"title": PLACEHOLDER.decode()})
    before, _, after = document.tobytes().partition(b"(" + PLACEHOLDER)
    for number in range(count):
        shelf = folder / f"{number // FILES_IN_A_FOLDER:03}"
        shelf.mkdir(parents=True, exist_ok=True)
        name = f"[R{number}] {WORDS[number % len(WORDS)]} {number * 7919 % count}.pdf"
        (shelf / name).write_bytes(b"%b(%08d%b" % (before, number, after))


def make_library(folder: Path, book: Path) -> None:
    """Only what the shelf reads is copied: each book's manifest and report."""
    library = Library(folder)
    manifest = library.book(library.add(book, doc_id="B0").doc_id)
    edition = manifest.editions[0]
    for number in range(1, BOOKS):
        paths, title = Paths(f"B{number}"), f"{WORDS[number % len(WORDS)]} {number * 7919 % BOOKS}"
        files = edition.files | {paths.report: edition.files[Paths("B0").report]}
        copy = replace(edition, sha256=f"{number:064x}", found=replace(edition.found, title_en=title), files=files)
        write_whole(
            folder / f"B{number}" / paths.manifest,
            readable_json(replace(manifest, doc_id=f"B{number}", editions=[copy])),
        )
        (folder / f"B{number}" / paths.report).hardlink_to(folder / "B0" / Paths("B0").report)


def time_shelf(corpus: Path, home: Path) -> None:
    make_library(home / "library", next(corpus.rglob(BOOK)))
    terminal = Terminal(home / "library", home)
    show([(f"{BOOKS:,} books, the first time", f"{terminal.wait(terminal.highlighted) - terminal.launched:.2f} s")])
    show([("a key, on the shelf (target: 50 ms)", spread(time_keys(terminal)))])
    terminal.quit()
    time_start(f"{BOOKS:,} books", home / "library", home)


def time_start(label: str, folder: Path, home: Path) -> None:
    imports, starts = [], []
    for _ in range(STARTS):
        imports.append(measure([sys.executable, "-c", "import textual.app"]).wall)
        terminal = Terminal(folder, home)
        starts.append(terminal.wait(terminal.highlighted) - terminal.launched)
        terminal.quit()
    times = f"{min(starts):.2f} s, Textual's import {min(imports):.2f} s"
    show([(f"list of {label} appears (target: 4x)", f"{min(starts) / min(imports):.1f}x: {times}")])


def time_keys(terminal: Terminal) -> list[float]:
    times = []
    for press in range(KEYS):
        before = terminal.highlighted()
        times.append(terminal.answer("jjkk"[press % 4], lambda was=before: terminal.highlighted() not in (was, None)))
    return times


def time_sorts(terminal: Terminal) -> list[float]:
    times = []
    for title in "Title", "Size", "ID", "Worst finding", "Title", "Verdict":
        click = f"\x1b[<0;{terminal.line(HEADER).index(title) + 1};{HEADER + 1}"
        times.append(terminal.answer(f"{click}M{click}m", lambda title=title: f"{title}▾" in terminal.line(HEADER)))
    return times


def time_filters(terminal: Terminal) -> list[float]:
    terminal.answer("/", lambda: " of " in terminal.line(HEADER))
    times = []
    # Each changes the count of matches. Several letters are pasted, and so are one change.
    for text in "w", " 7", "7", "\x15", "档案", " verdict:s":
        keys = text if len(text) == 1 else f"\x1b[200~{text}\x1b[201~"
        before = terminal.line(HEADER)[-24:]
        times.append(terminal.answer(keys, lambda was=before: terminal.line(HEADER)[-24:] != was))
    return times


def spread(times: list[float]) -> str:
    return f"median {1000 * statistics.median(times):.0f} ms, slowest {1000 * max(times):.0f} ms of {len(times)}"


def main(corpus: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        time_start("the corpus", corpus.absolute(), home)
        time_shelf(corpus, home)
        make_files(home / "many", count)
        time_start(f"{count:,} files", home / "many", home)
        terminal = Terminal(home / "many", home)
        terminal.wait(terminal.highlighted)
        show([("a key, while listing (target: 50 ms)", spread(time_keys(terminal)))])
        terminal.wait(lambda: f"/{count:,}" in terminal.line(0))
        show([("a key, while checking (target: 50 ms)", spread(time_keys(terminal)))])
        show([("a sort (target: 200 ms)", spread(time_sorts(terminal)))])
        show([("a key, sorted by verdict (target: 50 ms)", spread(time_keys(terminal)))])
        show([("a filter (target: 200 ms)", spread(time_filters(terminal)))])
        show([("memory (target: 400 MB)", f"{psutil.Process(terminal.child.pid).memory_info().rss / 2**20:.0f} MB")])
        show([("meanwhile", terminal.line(0)[-40:].strip(" ━─"))])
        terminal.quit()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else FILES)
