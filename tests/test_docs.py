"""The manual's examples run, and its generated pages are current."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import msgspec
import pytest

from inspector import Settings

ROOT = Path(__file__).parent.parent
PAGES = sorted(ROOT.glob("docs/*.md"))
# The examples as version 1's manual gave them. Programs that follow it must keep working, so never edit these.
RELEASED_PAGES = sorted(ROOT.glob("tests/stored/manual-1/*.md"))
FENCED = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A status of 1 says that some file has trouble, which the samples are there for.
SHELL_START = f'set -e\ninspector() {{ "{sys.executable}" -m inspector "$@" || [ $? = 1 ]; }}\n'


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES + RELEASED_PAGES if FENCED.search(page.read_text("utf-8"))],
    ids=lambda page: f"{page.parent.name}/{page.name}",
)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "library", tmp_path / "library")
    steps = []
    for language, code in FENCED.findall(page.read_text("utf-8")):
        if steps and steps[-1][0] == language:
            steps[-1][1] += code
        else:
            steps.append([language, code])
    for language, code in steps:
        if language == "sh" and os.name == "nt":
            pytest.skip("needs a POSIX shell")
        command = [sys.executable, "-c", code] if language == "python" else ["sh", "-c", SHELL_START + code]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
        assert run.returncode == 0, run.stderr
        assert "Traceback" not in run.stderr


@pytest.mark.parametrize(("name", "make"), runpy.run_path(ROOT / "docs" / "generate.py")["PAGES"].items())
def test_generated_pages_are_current(name, make):
    assert (ROOT / "docs" / name).read_text("utf-8").split() == make().split(), "run `make docs`"


def test_the_settings_page_shows_every_default():
    [shown] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "settings.md").read_text("utf-8"), re.DOTALL)
    assert tomllib.loads(shown) == msgspec.json.decode(msgspec.json.encode(Settings()))


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    assert [link for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose) if not (page.parent / link).exists()] == []
