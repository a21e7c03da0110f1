"""The `inspector` program: how it starts and how it ends."""

import gc
import io
import os
import sys
from typing import NoReturn

INTERRUPTED = 130
COULD_NOT_RUN = 2


def main() -> NoReturn:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            _run()
        finally:
            _stop_workers()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    sys.exit(0)


def _run() -> None:
    if _will_read_documents(sys.argv[1:]):
        from inspector.workers.processes import start_server

        start_server()  # the workers' imports then run beside ours

    from inspector.cli.app import build_app
    from inspector.cli.options import passed_over
    from inspector.cli.output import complain, say
    from inspector.model.errors import InspectorError
    from inspector.translation.language import ENGLISH, language

    try:
        if language() == ENGLISH:
            build_app()(prog_name="inspector", windows_expand_args=False)
        else:
            from inspector.cli.translated_typer import run_translated

            run_translated(build_app())
    except InspectorError as problem:
        complain(problem)
        sys.exit(problem.exit_code)
    except OSError as problem:  # such as a full disk under stdout
        complain(problem)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or exiting would try to flush it again
        sys.exit(COULD_NOT_RUN)
    except Exception as problem:
        from inspector.files.error_log import logged

        complain(logged(problem))
        sys.exit(COULD_NOT_RUN)
    finally:
        for line in passed_over().lines():
            say(line)


def _will_read_documents(arguments: list[str]) -> bool:
    readers = {"archive", "check", "compare", "corpus", "extract", "forensics"}
    return len(arguments) > 1 and arguments[0] in readers and not {"-h", "--help"} & set(arguments)


def _stop_workers() -> None:
    if session := sys.modules.get("inspector.api.session"):
        session.close_workers()
    if processes := sys.modules.get("inspector.workers.processes"):
        processes.stop_server()
    gc.freeze()  # spares the interpreter a last collection
