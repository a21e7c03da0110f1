"""Expands `~`, `*` and `?` in paths, which Windows shells leave to the program.

Typer would do so in every argument, and `$` too, which changes a password or a search.
"""

import glob
import os
from pathlib import Path
from typing import Any

from inspector.model.source import is_url

SHELL_LEAVES_PATTERNS = os.name == "nt"
# Besides parameters of type Path, these are paths, by their names in the help.
PATH_WORDS = ("PATH", "SOURCE", "FILE", "DIR")


def expand_paths_for(command: Any) -> None:
    """Makes the command expand those of its parameters that are paths."""
    paths = {each.name for each in command.params if (each.metavar or "").strip("[].") in PATH_WORDS}
    run = command.callback
    command.callback = lambda **given: run(**{name: _expanded(value, name in paths) for name, value in given.items()})


def _expanded(value: object, is_path: bool) -> object:
    if isinstance(value, Path):
        return Path(_from_home(str(value)))
    if is_path and isinstance(value, list | tuple):
        return [type(path)(match) for path in value for match in _matches(_from_home(str(path)))]
    return _from_home(value) if is_path and isinstance(value, str) else value


def _from_home(path: str) -> str:
    """Only a lone `~` is the home folder: Word's `~$a.docx` is a name."""
    return os.path.expanduser(path) if path[:2] in ("~", "~/", "~\\") else path  # noqa: PTH111 (keeps the spelling)


def _matches(path: str) -> list[str]:
    """Brackets are common in names, and no pattern to Windows. A pattern that nothing matches stays, to be reported."""
    if is_url(path) or os.path.lexists(path):
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True)) or [path]  # noqa: PTH207
