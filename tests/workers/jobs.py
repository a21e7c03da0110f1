"""Jobs that misbehave as a file's name tells them to. Workers import this module by name."""

import os
import signal
import subprocess
import sys
import time


def misbehave(source, runner):
    return runner.run(act, source.path)


def act(path):
    if path.stem == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if path.stem == "hang":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        path.write_text(str(child.pid))
        time.sleep(600)
    if path.stem == "hog":
        hoard = b"x" * (400 << 20)
        time.sleep(len(hoard))
    if path.stem == "bug":
        raise KeyError("oops")
    return path.stem


def slow_if_scan(source, runner):
    return runner.map(act, [source.path], "reading", slow=source.path.stem == "scan")[0]
