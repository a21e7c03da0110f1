import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from inspector.api.workbench import checker
from inspector.api.workbench.bench import Workbench
from inspector.model.diagnosis import Verdict
from inspector.model.settings import RuleSettings, Settings
from inspector.workers.worker_calls import InlineRunner
from tests.making import book, rules_of, save, wait_until


class WorkersHere:
    """One job at a time, in this process."""

    size = 0

    def run(self, job, source):
        return job(source, InlineRunner())

    def scope(self):
        return self

    def close(self):
        pass


@pytest.fixture
def checked(tmp_path, monkeypatch):
    """The names of the files that were really checked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INSPECTOR_CACHE", str(tmp_path / ".cache"))
    names, real = [], checker.check_job

    def counted(settings):
        return lambda source, runner: names.append(source.file_name) or real(settings)(source, runner)

    monkeypatch.setattr(checker, "check_job", counted)
    return names


@contextmanager
def bench_on(folder, settings=None, first=None):
    with closing(Workbench(Path("book_library"), settings)) as bench:
        bench.workers = WorkersHere()
        bench.add([folder])
        wait_until(lambda: bench.poll() and not bench.scans)
        if first is not None:
            bench.report(bench.listing.entries[first])
        bench.start()
        wait_until(lambda: not bench.poll() and not bench.listing.counts[None])
        yield bench


def reports(folder, settings=None):
    with bench_on(folder, settings) as bench:
        return [bench.report(entry) for entry in bench.listing.entries]


def test_the_highlighted_file_is_checked_first(checked):
    for pages, name in enumerate("abc", 1):
        save(book(pages), Path(f"books/{name}.pdf"))
    with bench_on("books", first=2):
        assert checked == ["c.pdf", "a.pdf", "b.pdf"]


def test_only_changed_content_or_settings_are_checked_again(checked):
    file = save(book(title="Harbour maps"), Path("books/Harbour maps.pdf"))
    assert reports("books") == reports("books")
    file = file.rename("books/Winter diary.pdf")
    [renamed] = reports("books")
    assert checked == ["Harbour maps.pdf"]
    assert "title-mismatch" in rules_of(renamed) and renamed.path == str(file)

    save(book(2, title="Harbour maps"), file)
    assert reports("books")[0].pages == 2
    [quiet] = reports("books", Settings(rules=RuleSettings(ignore=("title-mismatch",))))
    assert "title-mismatch" not in rules_of(quiet) and len(checked) == 3


def test_a_changed_rule_set_is_checked_again(checked, monkeypatch):
    save(book(), Path("books/a.pdf"))
    reports("books")
    monkeypatch.setattr("inspector.api.workbench.report_cache.rules_fingerprint", lambda _: "edited")
    reports("books")
    assert checked == ["a.pdf", "a.pdf"]


def test_a_damaged_or_impossible_cache_costs_only_time(checked, monkeypatch):
    save(book(), Path("books/a.pdf"))
    Path(".cache").mkdir()
    Path(".cache/reports.sqlite").write_bytes(b"not a database, " * 100)
    assert reports("books") == reports("books") and checked == ["a.pdf"]
    monkeypatch.setenv("INSPECTOR_CACHE", "books/a.pdf/cache")
    assert reports("books")[0].verdict is Verdict.SKIP


def test_the_workbench_loads_no_screen_and_the_screen_no_pdf_library():
    script = """
import sys
import inspector.api.workbench.open_document, inspector.api.workbench.search_line
assert "textual" not in sys.modules
import inspector.tui.app, inspector.tui.dialogs.search, inspector.tui.writing_commands
assert not {"pymupdf", "pikepdf", "numpy"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
