"""Logs the traceback of a bug, with nothing of the document or its password in it."""

import hashlib
import os
import platform
import sys
import traceback
from collections.abc import Iterator

from inspector import __version__
from inspector.files.folders import cache_folder
from inspector.files.writing import write_whole
from inspector.model.errors import InspectorError, WorkerError
from inspector.model.messages import Message
from inspector.model.source import display_name


def logged(problem: BaseException) -> WorkerError:
    """Write the traceback to a file, and return an error that names the file.

    Both leave out the exception's arguments, which may hold anything. One bug has one file, however often it is met.
    """
    if os.environ.get("INSPECTOR_DEBUG"):
        traceback.print_exception(problem)
    cause = _name_of(problem)
    heading = f"archive-inspector {__version__}, Python {platform.python_version()}, {sys.platform}\n"
    log = "".join([heading, *_tracebacks(problem)]).encode(errors="backslashreplace")
    try:
        path = cache_folder() / "errors" / f"{hashlib.sha256(log).hexdigest()[:12]}.log"
        write_whole(path, log)
    except (OSError, InspectorError):
        template = "it failed with {cause}, and no traceback could be written to the cache folder (INSPECTOR_CACHE)"
        return WorkerError(Message.of("bug-not-logged", template, cause=cause))
    template = "it failed with {cause}; the traceback is in {file}"
    return WorkerError(Message.of("bug", template, cause=cause, file=display_name(path)))


def _tracebacks(problem: BaseException) -> Iterator[str]:
    """Of the exception and of those that led to it, the earliest first."""
    chain = [problem]
    while (earlier := chain[-1].__cause__ or chain[-1].__context__) is not None and earlier not in chain:
        chain.append(earlier)
    for link in reversed(chain):
        yield "\nTraceback (most recent call last):\n"
        yield from traceback.format_tb(link.__traceback__)
        yield f"{_name_of(link)}\n"


def _name_of(problem: BaseException) -> str:
    """Its type and, for an error of the system, the system's words for it."""
    if isinstance(problem, OSError) and isinstance(problem.errno, int):
        return f"{type(problem).__name__} ({os.strerror(problem.errno)})"
    return type(problem).__name__
