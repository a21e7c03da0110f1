"""Jobs that misbehave as a file's name tells them to. Workers import this module by name."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from unittest.mock import patch

from inspector.model.errors import InspectorError
from inspector.model.options import ExtractOptions, Method, PageMethod
from inspector.model.page import Page, Route
from inspector.model.settings import Settings
from inspector.pdf import pages
from inspector.pipeline.extract import extract_document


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


def note(path, word):
    with path.with_suffix(".steps").open("a") as steps:
        steps.write(f"{word}\n")
    if word == "refused":
        raise InspectorError(word)
    return path.read_text() if word == "first" else word


def steps_around_slow_work(source, runner):
    done = [runner.run(note, source.path, "first")]
    try:
        runner.run(note, source.path, "refused")
    except InspectorError as problem:
        done.append(str(problem))
    done += runner.map(partial(note, source.path), ["part"], "reading")
    done += runner.map(partial(note, source.path), ["slow"], "OCR", slow=True)
    return [*done, runner.run(note, source.path, "last")]


def misbehave_after_handover(source, runner):
    runner.map(str, [1], "OCR", slow=True)
    if source.path.stem == "leak":
        raise ValueError(source.passwords)
    return (lambda: None) if source.path.stem == "unpicklable" else act(source.path)


def survive_a_crashing_page(source, runner):
    items = [source.path.with_stem(stem) for stem in ("a", "crash", "b")]
    return runner.map(act, items, "OCR", slow=True, failed=lambda _, problem: problem.message.code)


def extract_counting_pages(source, runner):
    options = ExtractOptions(readings={7: PageMethod(Method.OCR)})
    return extract_document(source, CountingRunner(runner, source.path), Settings(), options)


class CountingRunner:
    """Notes each page whose text is read, and puts an empty page in place of OCR."""

    def __init__(self, runner, path):
        self.run = runner.run
        self._runner, self._path = runner, path

    def map(self, step, items, *arguments, **options):
        return self._runner.map(partial(counted, self._path, step), items, *arguments, **options)


def counted(path, step, item):
    def trace_page(document, number, *arguments, **options):
        note(path, number)
        return pages.trace_page(document, number, *arguments, **options)

    def recognise(raster, number, *arguments, **options):
        return Page(number, 595, 842, [], route=Route.UNREAD, problem="skipped")

    with (
        patch("inspector.pipeline.survey.trace_page", trace_page),
        patch("inspector.ocr.read_page.recognise", recognise),
    ):
        return step(item)
