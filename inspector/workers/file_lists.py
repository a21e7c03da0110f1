"""Lists of files: a path a line, a column of a table, or JSON Lines with `path` and perhaps `sha256`."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inspector.files.text import read_text
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name, is_url
from inspector.workers.passed_over import PassedOver, Skip
from inspector.workers.path_tables import paths_in_table

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
TWO_CELLS = re.compile(r"[^\s{#][^\n]*\t[^\s]")


class ListEntry(NamedTuple):
    path: str
    sha256: str = ""


def read_list(file: Path, passed_over: PassedOver | None = None) -> list[ListEntry]:
    """Read all of it, so that a bad line stops a run before it starts."""
    text = read_text(file).replace("\r\n", "\n").replace("\r", "\n")
    # Excel gives a table with tabs the suffix .txt.
    is_table = file.suffix.lower() in TABLE_SUFFIXES or TWO_CELLS.match(text)
    entries = []
    for number, entry in _rows(text, file) if is_table else _lines(text, file):
        if "\0" in entry.path:
            raise UsageError(
                Message.of("list-line-not-path", "{place}: this is not a path", place=_place(file, number))
            )
        if entry.path:
            entries.append(entry._replace(path=_located(entry.path, file.parent)))
        elif passed_over is not None:
            passed_over.add(str(_place(file, number)), Skip.NO_PATH)
    return entries


def list_line(path: str) -> bytes:
    """A name that a plain line would spoil is written as JSON."""
    is_plain = path.isprintable() and path == path.strip()
    return (path if is_plain else json.dumps({"path": path})).encode() + b"\n"


def _rows(text: str, file: Path) -> Iterator[tuple[int, ListEntry]]:
    def exists(cell: str) -> bool:
        return "\0" not in cell and os.path.lexists(_located(cell, file.parent))

    if (rows := paths_in_table(text, exists)) is None:
        template = '{file}: no column holds paths: put "path" above the one that does'
        raise UsageError(Message.of("list-lacks-path-column", template, file=display_name(file)))
    return ((number, ListEntry(path, sha256)) for number, path, sha256 in rows)


def _lines(text: str, file: Path) -> Iterator[tuple[int, ListEntry]]:
    is_json = file.suffix.lower() in JSON_SUFFIXES
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith(("# ", "// ")):
            continue
        if is_json or (line.startswith("{") and line.endswith("}")):
            yield number, _json_entry(line, _place(file, number))
        else:
            # Windows copies a path with quotes around it.
            yield number, ListEntry(line[1:-1] if line[0] == line[-1] == '"' else line)


def _place(file: Path, number: int) -> Message:
    return Message.of("list-line", "{file}, line {line}", file=display_name(file), line=number)


def _json_entry(line: str, place: Message) -> ListEntry:
    try:
        fields = json.loads(line)
    except ValueError as problem:
        raise UsageError(
            Message.of(
                "list-line-not-json",
                "{place}: not one JSON object on one line ({cause})",
                place=place,
                cause=str(problem),
            )
        ) from None
    fields = {key.strip().lower(): value for key, value in fields.items()} if isinstance(fields, dict) else {}
    if not isinstance(path := fields.get("path"), str) or not path:
        raise UsageError(
            Message.of(
                "list-line-lacks-path", '{place}: an entry needs a "path", as in {{"path": "books/a.pdf"}}', place=place
            )
        )
    return ListEntry(path, str(fields.get("sha256") or "").strip().lower())


def _located(path: str, folder: Path) -> str:
    """A relative path starts at the list's own folder or, if only that has the file, at the working directory."""
    if is_url(path):
        return path
    given = Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for an unknown user)
    if given.is_absolute():
        return str(given)
    places = folder / given, given, folder / str(given).replace("\\", "/")  # the last as written on Windows
    return str(next(filter(os.path.lexists, places), places[0]))
