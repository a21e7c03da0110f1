import json
import os
import signal
import subprocess
import sys

import pytest

from inspector.diagnosis.rules import installed_rules
from tests.making import book, save

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse these names and signals")


def test_json_comes_one_line_a_file_in_input_order(cli, tmp_path):
    save(book(2), tmp_path / "z.pdf")
    save(book(1), tmp_path / "folder" / "deep" / "a.pdf")
    (tmp_path / "folder" / "empty.pdf").touch()
    run = cli("check", "--json", "z.pdf", "folder", "missing.pdf")
    reports = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(os.path.basename(report["path"]), report["verdict"], report["pages"]) for report in reports] == [
        ("z.pdf", "SKIP", 2),
        ("a.pdf", "SKIP", 1),
        ("empty.pdf", "CORRUPT", None),
        ("missing.pdf", "FAILED", None),
    ]
    assert reports[0]["findings"][0].keys() >= {"rule", "severity", "pages", "message", "advice", "evidence"}
    assert run.returncode == 1


def test_one_file_shows_its_facts(cli, tmp_path):
    save(book(title="Tides"), tmp_path / "tides.pdf")
    run = cli("check", "tides.pdf")
    assert run.returncode == 0
    assert all(fact in run.stdout for fact in ("SKIP", "A4", "Times-Roman", "Tides", "tagged"))


@posix_only
def test_odd_names_stay_text(cli, tmp_path):
    for name in "[red]a[x].pdf", "line\nbreak\x1b[2J.pdf", "📚.pdf", os.fsdecode(b"caf\xe9.pdf"):
        save(book(title="\x1b]0;title\x07"), tmp_path / name)
    run = cli("check", ".", "--facts")
    assert "\x1b" not in run.stdout
    assert all(name in run.stdout for name in ("[red]a[x].pdf", "line\\nbreak", "📚.pdf", "caf\\xe9.pdf"))
    assert [json.loads(line)["verdict"] for line in cli("check", ".", "--json").stdout.splitlines()] == ["SKIP"] * 4


@pytest.mark.parametrize("arguments", [["check", "nowhere"], ["check", "."], ["rules", "font-unmaped"]])
def test_a_command_that_cannot_run_says_why_in_one_line(cli, arguments):
    run = cli(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "inspector", "--help"]
    run = subprocess.run(command, capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "triage" in run.stdout
    assert not loaded & {"pymupdf", "pikepdf", "pdfminer", "textual", "pandas", "numpy", "pebble"}


def test_every_rule_explains_itself_and_gives_advice(cli):
    assert all(rule.explanation and rule.advice for rule in installed_rules().values())
    assert "What to do" in cli("rules", "xref-damaged").stdout


@posix_only
def test_ctrl_c_stops_quietly(tmp_path):
    save(book(), tmp_path / "a.pdf")
    command = [sys.executable, "-m", "inspector", "check", "--json", *["a.pdf"] * 5000]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.strip()) == (130, b"")
