"""Gathers the commands into one Typer application."""

import importlib
import pkgutil
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from inspector import __version__
from inspector.cli import commands, wildcards

DEFAULT_COMMAND = "app"
HELP = """Check PDFs, recover their text, and file them as an archive.

With no command, `inspector [PATH...]` opens the app.

\b
Examples:
  inspector ~/books
  inspector check ~/books
  inspector extract book.pdf --pages 1,5-9
  inspector archive ~/books --library book_library
"""


class AppByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        own_options = {name for option in self.get_params(ctx) for name in option.opts}
        is_named = bool(args) and (args[0] in self.commands or args[0] in own_options)
        return super().parse_args(ctx, args if is_named or ctx.resilient_parsing else [DEFAULT_COMMAND, *args])

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and wildcards.SHELL_LEAVES_PATTERNS:
            wildcards.expand_paths_for(command)
        return name, command, rest


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=AppByDefault,
        help=HELP,
        rich_markup_mode=None,  # plain help starts faster, and keeps the brackets in a file name
        pretty_exceptions_enable=False,  # they would print local variables, a password among them
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_options)
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name).register(app)
    return app


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"archive-inspector {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    pass
