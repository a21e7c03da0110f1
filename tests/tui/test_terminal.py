"""The real program, in a real terminal."""

import os
import sys
import time
from pathlib import Path

import psutil
import pyte
import pytest

from tests.tui.driving import PATIENCE_SECONDS

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


class Terminal:
    def __init__(self, *arguments):
        environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        self.child = pexpect.spawn(
            sys.executable, ["-m", "inspector", *arguments], env=environment, dimensions=(24, 80)
        )
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    def sees(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in (shown := "\n".join(self.lines())):
            assert time.monotonic() < deadline, shown
            try:
                self.stream.feed(self.child.read_nonblocking(1 << 16, 1))
            except pexpect.TIMEOUT:
                continue

    def lines(self):
        return ["".join(self.screen.buffer[y][x].data for x in range(80)) for y in range(24)]


def assert_all_end(processes):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while left := [each for each in processes if is_alive(each)]:
        assert time.monotonic() < deadline, left
        time.sleep(0.1)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_from_a_folder_to_an_archive_and_quitting_leaves_no_process(samples):
    terminal = Terminal(str(samples("Damaged index", "Quiet")), "--jobs", "1")
    with terminal.child as child:
        terminal.sees("2 SKIP")
        terminal.sees("xref-damaged")
        child.send("\x1b[B")
        terminal.sees("No findings")
        child.send("/quiet\r\r2")  # in one burst, with a q in it
        terminal.sees("Page 1 of")
        child.send("\x1b[?1;2cl")  # the terminal's late answer, which holds the keys for help and corpus, and a key
        terminal.sees("Page 2 of")
        terminal.sees("▀")
        child.send("a")
        terminal.sees("Archived as R213")
        processes = psutil.Process(child.pid).children(recursive=True)
        child.send("q")
        child.expect(pexpect.EOF, PATIENCE_SECONDS)
        assert child.wait() == 0
        assert b"Traceback" not in child.before
    assert len(processes) >= 3
    assert_all_end(processes)
    assert list(Path("book_library/R213/chunks").iterdir())


def test_closing_the_terminal_leaves_no_process(samples):
    terminal = Terminal(str(samples("Mixed")), "--jobs", "1")
    with terminal.child as child:
        terminal.sees("1 SKIP")
        processes = [app := psutil.Process(child.pid), *app.children(recursive=True)]
        child.ptyproc.fileobj.close()
        assert_all_end(processes)


def test_ctrl_c_quits(samples):
    terminal = Terminal(str(samples("Mixed")), "--jobs", "1")
    with terminal.child as child:
        terminal.sees("Worst finding")
        child.send("\x03")
        child.expect(pexpect.EOF, PATIENCE_SECONDS)
        assert child.wait() == 0


def test_without_a_terminal_it_says_so(cli):
    done = cli(".")
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs a terminal" in done.stderr and "inspector check" in done.stderr


def test_a_mistyped_command_is_named(cli):
    assert "no such file, folder or command: chek" in cli("chek", "a.pdf").stderr
