import subprocess
import sys
from pathlib import Path

import pytest

from inspector.model.source import Source
from inspector.workers.scheduler import Workers
from tests.making import book, save, wait_until
from tests.workers import jobs

STEPS = ["first", "refused", "part", "slow", "last"]


@pytest.fixture(scope="module")
def workers():
    with Workers(1) as started:
        yield started


@pytest.mark.parametrize("in_order", [True, False])
def test_each_step_runs_once(workers, tmp_path, in_order):
    (path := tmp_path / "a").write_text("first")
    [outcome] = workers.run_all([(jobs.steps_around_slow_work, Source.of(path))], in_order=in_order)
    assert outcome.result() == (tmp_path / "a.steps").read_text().split() == STEPS


def test_each_page_is_read_once_when_one_needs_ocr(workers, tmp_path):
    path = save(book(12), tmp_path / "a.pdf")
    [outcome] = workers.run_all([(jobs.extract_counting_pages, Source.of(path))], in_order=False)
    assert outcome.result().open().routes.count("text") == 11
    assert (tmp_path / "a.steps").read_text().split() == [str(number) for number in range(1, 13)]


def test_a_file_that_changes_while_its_job_waits_is_read_afresh(workers, tmp_path):
    (path := tmp_path / "a").write_text("old")
    work = [(jobs.steps_around_slow_work, Source.of(path)), (jobs.misbehave, Source.of(tmp_path / "b"))]
    outcomes = workers.run_all(work, in_order=False)
    assert next(outcomes).value == "b"
    wait_until(lambda: (tmp_path / "a.steps").exists() and "part" in (tmp_path / "a.steps").read_text())
    path.write_text("newer")
    assert next(outcomes).result()[0] == "newer"


@pytest.mark.parametrize(("name", "cause"), [("bug", "KeyError"), ("crash", "crashed"), ("unpicklable", "traceback")])
def test_a_bug_after_a_handover_costs_one_file(workers, tmp_path, name, cause):
    work = [(jobs.misbehave_after_handover, Source.of(tmp_path / each)) for each in ("a", name, "b")]
    outcomes = list(workers.run_all(work))
    assert [outcome.value for outcome in outcomes] == ["a", None, "b"]
    assert cause in str(outcomes[1].error)


def test_a_crash_on_one_page_costs_that_page(workers, tmp_path):
    assert workers.run(jobs.survive_a_crashing_page, Source.of(tmp_path / "a")) == ["a", "worker-crashed", "b"]


def test_the_log_that_the_message_names_holds_no_password(workers, tmp_path):
    [outcome] = workers.run_all([(jobs.misbehave_after_handover, Source.of(tmp_path / "leak", ("sesame",)))])
    log = Path(str(outcome.error).partition("the traceback is in ")[2]).read_text()
    assert "in misbehave_after_handover" in log and "ValueError" in log
    assert "sesame" not in log + str(outcome.error)


def test_the_calling_process_loads_no_pdf_library(tmp_path):
    script = """if True:
        import inspector, sys
        from inspector.workers import scheduler
        scheduler.MOST_PARTS_IN_ONE_WORKER = 0
        print(inspector.export("a.pdf", "texts", jobs=1)[0].error, next(inspector.check_all("a.pdf", jobs=1)).verdict)
        print(next(inspector.Library("shelf").add_all("a.pdf", jobs=1)).error)
        print(inspector.triage("a.pdf", "t", jobs=1).tally.checked)
        print(*{"pymupdf", "pikepdf", "pdfminer", "pyhanko"} & set(sys.modules))"""
    save(book(), tmp_path / "a.pdf")
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True, timeout=300)
    assert printed.split() == ["None", "SKIP", "None", "1"]
