import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.commands.archive import names_library
from inspector.cli.output import complain, say
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name
from inspector.translation import about, worded


def register(app: typer.Typer) -> None:
    app.command("app")(open_app)


def open_app(
    context: typer.Context,
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help="Files, folders, a library or a triage store. Default: this folder."),
    ] = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Check, inspect and archive files in the terminal app. This is the default command.

    \b
    Examples:
      inspector ~/books
      inspector a.pdf b.pdf --library ~/shelf
    """
    if paths and not any(map(os.path.lexists, paths)):
        raise UsageError(
            Message.of(
                "no-such-path-or-command",
                "no such file, folder or command: {path} (see `inspector --help`)",
                path=display_name(paths[0]),
            )
        )
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError(
            Message.of(
                "app-needs-terminal", "the app needs a terminal; in a script or a pipe, use `inspector check PATH...`"
            )
        )
    settings = options.read_settings(settings_file)
    passwords = options.gather_passwords(password, password_file, ask_password)

    from inspector.workers.processes import start_server

    start_server()

    from inspector.api.workbench.bench import Workbench
    from inspector.archive.library_folder import is_library
    from inspector.tui.launch import run_app

    paths = paths or ["."]
    if not names_library(context):
        library = Path(next(filter(is_library, paths), library))
    bench = Workbench(library, settings, passwords, jobs)
    bench.add(paths)
    status, failures = run_app(bench)
    for name, cause in failures:
        complain(about(name, cause) if name else worded(cause))
    for store in bench.reviewed_stores:
        from inspector.api.triage import triage

        folder = display_name(triage([], store, settings=settings).folder)
        say(Message.of("triage-rewritten", "the results in {folder} now hold your reviews", folder=folder))
    raise typer.Exit(status)
