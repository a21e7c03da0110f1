"""The real program, in Chinese."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from rich.cells import cell_len

from inspector.cli.app import build_app
from inspector.cli.translated_typer import run_translated

ROOT = Path(__file__).parent.parent.parent
COMMANDS = sorted(typer.main.get_command(build_app()).commands)
SAMPLES = ["Broken download.pdf", "Failed redaction.pdf", "Revised agreement.pdf", "Script and attachment.pdf"]
# Three words in a row, which no option, rule or font is called by.
ENGLISH = re.compile(r"(?<![\w.-])[A-Za-z][a-z]* [a-z]{2,} [a-z]{2,}\b")
# Stops the clock, and counts out the IDs of events, in the program and in its workers.
STOPPED_CLOCK = """
import datetime, itertools, uuid

class Stopped(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return cls(2020, 1, 2, tzinfo=tz)

datetime.datetime = Stopped
uuid.uuid4 = lambda numbers=itertools.count(): uuid.UUID(int=next(numbers))
"""
# Reports for people, and what differs between any two runs: databases, stamps of files, a new PDF's identifier.
NOT_COMPARED = re.compile(r"\.html$|\.sqlite|-written$|copies")


def copy_samples(folder):
    folder.mkdir(parents=True)
    for number, name in enumerate(SAMPLES):
        shutil.copy2(ROOT / "library" / name, folder / f"{number}.pdf")


def english_in(text):
    """Outside commands, quotations, markup, and what the PDF libraries say."""
    foreign = r"`[^`]*`|“[^”]*”|inspector .*|(?s:<style>.*?</style>)|<td>(qpdf|MuPDF)</td>.*|<[^>]*>"
    return ENGLISH.findall(re.sub(foreign, "|", text))


@pytest.fixture
def typed(in_chinese, monkeypatch, capsys):
    """The exit status and all that is printed, for a command line that reads no file."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["inspector", *arguments])
        monkeypatch.setenv("COLUMNS", "80")
        with pytest.raises(SystemExit) as exit:
            run_translated(build_app())
        return exit.value.code or 0, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=" ".join)
def test_help_is_chinese_and_fits_80_columns(typed, command):
    status, text = typed(*command, "--help")
    assert status == 0 and text.startswith("用法：inspector") and "显示本帮助并退出。" in text
    assert english_in(text) == [] and not re.search("Options|Arguments|Example|default|required", text)
    assert [line for line in text.splitlines() if cell_len(line) > 80 and not line.startswith("    inspector")] == []


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("check", "缺少参数 'PATH...'。"),
        ("triage", "缺少选项 '--out' / '-o'。"),
        ("check a --zzz", "没有 --zzz 这个选项"),
        ("check a --deeep", "没有 --deeep 这个选项（是否要用 --deep"),
        ("check a -j", "选项 '-j' 需要一个值。"),
        ("check a -j 0", "'--jobs' / '-j' 的值无效：不得小于 1"),
        ("check a -j x", "'--jobs' / '-j' 的值无效：应为整数"),
        ("check a --json=1", "选项 '--json' 不接受值。"),
        ("extract a -f x", "'--format' / '-f' 的值无效：不能是 'x'，可选：'md'"),
        ("rules a title", "有多余的参数（title）"),
    ],
)
def test_typers_errors_are_chinese(typed, line, error):
    status, text = typed(*line.split())
    assert status == 2 and f"错误：{error}" in text


def test_reports_are_chinese(chinese_cli, tmp_path):
    copy_samples(tmp_path / "in")
    checked = chinese_cli("check", "in", "--html", "check.html", "-j1")
    assert checked.returncode == 1 and "错误 redaction-failed：有 1 处文字被" in checked.stdout
    assert "共 4 个文件：SKIP 3 个，CORRUPT 1 个" in checked.stderr
    assert english_in(checked.stdout + checked.stderr) == []
    page = (tmp_path / "check.html").read_text("utf-8")
    assert '<html lang="zh">' in page and english_in(page) == []

    examined = chinese_cli("forensics", "in/2.pdf", "--html", "forensics.html", "-j1")
    assert "修订版 2" in examined.stdout and "<h2>时间线</h2>" in (tmp_path / "forensics.html").read_text("utf-8")


def test_a_triage_made_in_english_is_reported_in_chinese(cli, chinese_cli, tmp_path):
    copy_samples(tmp_path / "in")
    cli("triage", "in", "-o", "out", "-j1")
    again = chinese_cli("triage", "-o", "out")
    page = (tmp_path / "out/summary.html").read_text("utf-8")
    assert "<td>已损坏</td>" in page and "文本层可直接使用" in page and "文件含有 2 个修订版" in page
    assert english_in(page) == english_in(again.stdout + again.stderr) == []


def test_what_programs_read_is_the_same_in_every_language(cli, tmp_path):
    (tmp_path / "clock").mkdir()
    (tmp_path / "clock/sitecustomize.py").write_text(STOPPED_CLOCK)
    work = tmp_path / "work"

    def everything(language):
        shutil.rmtree(work, ignore_errors=True)
        copy_samples(work / "in")
        shutil.copy2(ROOT / "library/Coarse scan.pdf", work / "in/scan.pdf")
        search_path = os.pathsep.join([str(tmp_path / "clock"), *sys.path])
        variables = {"INSPECTOR_LANG": language, "PYTHONPATH": search_path, "INSPECTOR_CACHE": str(tmp_path / language)}
        made = {}
        for line in [
            "check in --json",
            "forensics in --json",
            "extract in --no-ocr -f json",
            "extract in --no-ocr -f csv",
            "extract in --no-ocr -o texts",
            "corpus in --no-ocr -o corpus",
            "archive in --no-ocr --keep-unreadable --json -j1",
            "list --json",
            "search the --json",
            "cite",
            "compare in/2.pdf --json",
            "verify --json",
            "repair in/1.pdf --sanitise -o copies --json",
            "triage in -o triage --csv --sidecars -j1",
        ]:
            run = cli(*line.split(), cwd=work, env=os.environ | variables, encoding=None)
            assert run.returncode < 2, run.stderr.decode()
            made[line] = run.returncode, b"" if line.startswith("triage") else run.stdout
        files = [path for path in work.rglob("*") if path.is_file() and not NOT_COMPARED.search(str(path))]
        return made | {path.relative_to(work).as_posix(): path.read_bytes() for path in files}

    english, chinese = everything("en"), everything("zh")
    assert english.keys() == chinese.keys() and any(name.endswith("manifest.json") for name in english)
    assert [name for name in english if english[name] != chinese[name]] == []


def test_english_loads_no_catalogue():
    command = [sys.executable, "-X", "importtime", "-m", "inspector", "rules", "revised"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "inspector.translation.wording" in imported
    assert not re.search(r"translation\.(catalogue|recognise|spacing)|translated_typer|babel", imported)
