"""Books for the library's tests, and a way to archive them in this process."""

import csv
import io

import pymupdf

from inspector.archive.manifest import Request
from inspector.model.source import Source
from inspector.workers.worker_calls import InlineRunner
from tests.making import prose, save, write

NAME = "【R213】The Worlds I See 我看见的世界.pdf"
EVENTS = b'\n "events": ['
TITLES = ["Paper", "Ink and Type", "The Bindery"]


def make_book(path, seed=0, **options):
    """A title page, then three chapters of two pages each."""
    document = pymupdf.open()
    write(document.new_page(), f"A book for those who keep books. {prose(seed, 2)}")
    for number in range(2, 8):
        page = document.new_page()
        if number % 2 == 0:
            write(page, TITLES[number // 2 - 1], top=110, size=20, font="hebo")
        top = 160
        for paragraph in range(3):
            top = write(page, prose(1000 * seed + 10 * number + paragraph), top) + 14
    document.set_toc([[1, title, 2 * number] for number, title in enumerate(TITLES, 1)])
    return save(document, path, **options)


def add(library, path, passwords=(), **request):
    return library.job(Request(**request))(Source.of(path, passwords), InlineRunner())


def edit(library, doc_id, choices, edition=""):
    job, source = library.edit_job(doc_id, choices, edition)
    return job(source, InlineRunner())


def contents(folder):
    """The bytes of each file, but for a manifest's events, which only ever grow."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes().partition(EVENTS)[0] for path in files}


def times(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"), newline="")))


def problems(library):
    return {(problem.fault.value, problem.path) for result in library.verify() for problem in result.problems}
