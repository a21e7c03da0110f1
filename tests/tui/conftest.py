import shutil
from pathlib import Path

import pytest

from tests.tui.driving import SAMPLES


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INSPECTOR_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setenv("INSPECTOR_DATA", str(tmp_path / ".data"))
    monkeypatch.setattr("pyperclip.copy", lambda text: Path("clipboard").write_text(text, "utf-8"))


@pytest.fixture
def samples():
    """Copies the samples whose names hold these words into `books`, and gives that folder."""

    def copy(*words):
        Path("books").mkdir(exist_ok=True)
        for word in words:
            [sample] = [file for file in SAMPLES.iterdir() if word in file.name]
            shutil.copy(sample, "books")
        return Path("books")

    return copy
