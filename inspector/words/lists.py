"""Dictionaries and stop words: built in, in the user's files, and those that the user picked in the app."""

import os
import re
from importlib.resources import files
from pathlib import Path

from inspector.files.folders import data_folder
from inspector.files.text import read_text
from inspector.files.writing import write_whole
from inspector.model.settings import WordSettings

# jieba's dictionaries have a frequency and a part of speech after the word. `Windows 11` ends in neither.
JIEBA_COLUMNS = re.compile(r"(?:\s+\d+\s+[a-z]{1,4}|\t\d+|(?<=[^\x00-\x7f])\s+(?:\d+|[a-z]{1,2}))$")
LIST_SEPARATOR = re.compile(r"(?<=\S)\s*[,，、;；\t]\s*")


def dictionary_words(settings: WordSettings) -> list[str]:
    lines = [line for file in settings.dictionaries for line in _lines(Path(file))]
    return [word for line in lines for word in _entries(JIEBA_COLUMNS.sub("", line))]


def own_stop_words(settings: WordSettings) -> list[str]:
    lines = [line for file in settings.stop_words for line in _lines(Path(file))]
    return [
        word for line in lines for entry in _entries(line) for word in _phrase_or_words(entry)
    ] + picked_stop_words()


def built_in_stop_words() -> list[str]:
    """stopwordsiso's English list has words such as `world` and `problem`, so ours holds function words only."""
    import stopwordsiso

    return [*stopwordsiso.stopwords("zh"), *(files(__package__) / "english_stop_words.txt").read_text("utf-8").split()]


def picked_stop_words() -> list[str]:
    return _lines(picked_file()) if os.path.exists(picked_file()) else []  # noqa: PTH110 (pathlib may raise)


def keep_picked_stop_words(words: list[str]) -> None:
    write_whole(picked_file(), "".join(f"{word}\n" for word in dict.fromkeys(words)).encode("utf-8-sig"))


def picked_file() -> Path:
    return data_folder() / "stop_words.txt"


def _lines(file: Path) -> list[str]:
    lines = (line.strip() for line in read_text(file.expanduser()).splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _entries(line: str) -> list[str]:
    return [" ".join(entry.split()) for entry in LIST_SEPARATOR.split(line) if entry.strip()]


def _phrase_or_words(entry: str) -> list[str]:
    """Chinese has no spaces within a word, so there they separate words."""
    return [entry] if entry.isascii() else entry.split()
