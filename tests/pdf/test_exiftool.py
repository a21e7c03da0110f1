import os
import shutil
import sys

import pytest

from inspector.files.content import content_of
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.exiftool import read_tags
from tests.making import book, save

needs_exiftool = pytest.mark.skipif(not shutil.which("exiftool"), reason="needs exiftool")
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell, and any character in a name")


def tags_of(path):
    return read_tags(content_of(Source.of(path), Limits()))


@needs_exiftool
@pytest.mark.parametrize("title", ["1.10", "1e3", "潮汐表"])
def test_a_title_stays_as_it_is_written(tmp_path, title):
    assert tags_of(save(book(title=title), tmp_path / "tides.pdf"))["PDF:Title"] == title


@needs_exiftool
@needs_unix
def test_a_file_name_never_becomes_arguments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = save(book(title="Other"), tmp_path / "other.pdf")
    before = other.read_bytes()
    assert tags_of(save(book(title="Tides"), tmp_path / "a\n-Title=x\nother.pdf"))["PDF:Title"] == "Tides"
    assert other.read_bytes() == before


@needs_unix
@pytest.mark.parametrize(
    "script",
    [
        "exit 1",
        "read line; exit 1",
        'while read line; do case $line in -json) exit 1;; -execute*) n=${line#-execute}; echo "13.0{ready$n}";'
        ' echo "=0=post$n" >&2;; esac; done',
    ],
    ids=["at once", "asked for its version", "asked for tags"],
)
def test_an_exiftool_that_dies_gives_an_error(tmp_path, monkeypatch, script):
    program = tmp_path / "exiftool"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert tags_of(save(book(), tmp_path / "tides.pdf")) == {"ExifTool:Error": "exiftool gave no answer"}


def test_without_exiftool_there_are_no_tags(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert tags_of(save(book(), tmp_path / "tides.pdf")) is None
