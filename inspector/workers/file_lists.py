"""Lists of files: a path a line, or JSON Lines with `path` and perhaps `sha256` and `size`."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inspector.files.text import read_text
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name, is_url

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


class ListEntry(NamedTuple):
    path: str
    sha256: str = ""


def read_list(file: Path) -> list[ListEntry]:
    """All of it, so that a bad line stops a run before it starts."""
    return list(_entries(file))


def list_line(path: str) -> bytes:
    """A name that a plain line would spoil is written as JSON."""
    is_plain = path.isprintable() and path == path.strip()
    return (path if is_plain else json.dumps({"path": path})).encode() + b"\n"


def _entries(file: Path) -> Iterator[ListEntry]:
    text = read_text(file).replace("\r\n", "\n").replace("\r", "\n")
    is_json = file.suffix.lower() in JSON_SUFFIXES
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith(("# ", "// ")):
            continue
        if is_json or (line.startswith("{") and line.endswith("}")):
            entry = _json_entry(
                line, Message.of("list-line", "{file}, line {line}", file=display_name(file), line=number)
            )
        else:
            # Windows copies a path with quotes around it.
            entry = ListEntry(line[1:-1] if line[0] == line[-1] == '"' else line)
        if "\0" in entry.path:
            raise UsageError(
                Message.of(
                    "list-line-not-path",
                    "{file}, line {line}: this is not a path",
                    file=display_name(file),
                    line=number,
                )
            )
        yield entry._replace(path=_located(entry.path, file.parent))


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
    if given.is_absolute() or (os.path.lexists(given) and not os.path.lexists(folder / given)):
        return str(given)
    return str(folder / given)
