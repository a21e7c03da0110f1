import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import CancelledError

import psutil
import pytest

import inspector
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.workers.scheduler import Workers
from tests.making import book, extract_here, save, wait_until
from tests.workers.jobs import misbehave, slow_if_scan


def work(job, folder, *names):
    return [(job, Source.of(folder / name)) for name in names]


def has_ended(process_id):
    try:
        return psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("name", "limits", "cause"),
    [
        ("crash", Limits(), "crashed"),
        ("hang", Limits(seconds=3), "more than 3 seconds"),
        ("hog", Limits(memory_mb=200), "200 MB of memory"),
        ("bug", Limits(), "KeyError"),
    ],
)
def test_a_bad_file_costs_only_itself(tmp_path, name, limits, cause):
    with Workers(2, limits) as workers:
        outcomes = list(workers.run_all(work(misbehave, tmp_path, "a", name, "b", "c", "d", "e")))
    assert [outcome.value for outcome in outcomes] == ["a", None, "b", "c", "d", "e"]
    assert cause in str(outcomes[1].error)


@pytest.mark.skipif(sys.platform == "win32", reason="process groups")
def test_cancelling_ends_the_worker_and_its_programs(tmp_path):
    with Workers(1) as workers:
        scope = workers.scope()
        ticket = scope.submit(misbehave, Source.of(tmp_path / "hang"))
        child = int(wait_until(lambda: (tmp_path / "hang").exists() and (tmp_path / "hang").read_text()))
        scope.cancel()
        with pytest.raises(CancelledError):
            ticket.future.result()
        wait_until(lambda: has_ended(child))
        assert workers.run(misbehave, Source.of(tmp_path / "next")) == "next"


def test_files_that_need_ocr_come_last_when_order_is_free(tmp_path):
    with Workers(1) as workers:
        outcomes = list(workers.run_all(work(slow_if_scan, tmp_path, "scan", "a", "b", "c"), in_order=False))
    assert (outcomes[-1].index, outcomes[-1].value, len(outcomes)) == (0, "scan", 4)


def test_a_book_split_across_workers_reads_as_it_does_in_one(tmp_path):
    path = save(book(140), tmp_path / "long.pdf")
    assert inspector.extract(path) == extract_here(path)


def test_a_plain_script_needs_no_main_guard(tmp_path):
    save(book(), tmp_path / "a.pdf")
    (tmp_path / "script.py").write_text("import inspector\nprint('once')\nprint(inspector.check('a.pdf').verdict)\n")
    run = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (run.stdout.split(), run.stderr) == (["once", "SKIP"], "")


def test_workers_end_when_their_parent_is_killed(tmp_path):
    save(book(), tmp_path / "a.pdf")
    script = "import inspector, time; print(inspector.check('a.pdf').verdict, flush=True); time.sleep(600)"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"SKIP"
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert family
    wait_until(lambda: all(has_ended(process.pid) for process in family))


def test_scripts_among_the_documents_are_not_imported(tmp_path):
    save(book(), tmp_path / "a.pdf")
    (tmp_path / "random.py").write_text("raise SystemExit('imported')")
    program = shutil.which("inspector", path=sysconfig.get_path("scripts"))
    script = subprocess.run([program, "check", "a.pdf"], cwd=tmp_path, capture_output=True)
    assert (script.returncode, script.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="forking a threaded process is unsafe elsewhere")
def test_a_forked_child_starts_workers_of_its_own_and_ends(tmp_path):
    script = """if True:
        import inspector, multiprocessing, sys
        def check(): print(inspector.check(sys.argv[1]).verdict, flush=True)
        check()
        (child := multiprocessing.get_context("fork").Process(target=check)).start()
        child.join()
        check()"""
    command = [sys.executable, "-c", script, save(book(), tmp_path / "a.pdf")]
    assert subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout == "SKIP\n" * 3


def test_a_long_temporary_folder_is_no_obstacle(cli, tmp_path):
    (folder := tmp_path / ("t" * 100)).mkdir()
    result = cli("check", save(book(), tmp_path / "a.pdf"), "-j1", env=os.environ | {"TMPDIR": str(folder)})
    assert (result.returncode, result.stderr) == (0, "")
