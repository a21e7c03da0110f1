"""Runs the commands with Typer's own words, and the help, in the reader's language. English never imports this.

Typer's copy of Click has no gettext, and counts a Chinese character as one column.
"""

import inspect
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer
from typer._click.formatting import HelpFormatter
from typer.core import TyperGroup

from inspector.cli.output import padded, say
from inspector.translation import tr, translated, worded

UNWRAPPED = "\b\n"  # Click's mark before a paragraph of examples
# The heading of the examples, and a remark after one. The commands stay as they are.
WORDS_IN_EXAMPLES = re.compile(r"^\S.*:$|(?<=  )\(.+\)$", re.MULTILINE)
HELP_AND_NOTES = re.compile(r"(.*?)(?:(?:^|  )\[(.+)\])?", re.DOTALL)


def run_translated(app: typer.Typer) -> NoReturn:
    program = typer.main.get_command(app)
    assert isinstance(program, TyperGroup)
    for command in program, *program.commands.values():
        command.context_class = _Context
        command.short_help = translated(help_paragraphs(command.help or "")[0])
    try:
        sys.exit(program.main(prog_name="inspector", windows_expand_args=False, standalone_mode=False))
    except typer.TyperException as problem:
        if context := getattr(problem, "ctx", None):
            print(context.get_usage(), file=sys.stderr)
            say(tr("Try '{command} -h' for help.", command=context.command_path))
            say("")
        say(tr("Error: {problem}", problem=worded(problem.format_message())))
        sys.exit(problem.exit_code)
    except typer.Abort:
        say(tr("Aborted!"))
        sys.exit(1)


def help_paragraphs(text: str) -> list[str]:
    """Each on one line, except the examples."""
    paragraphs = inspect.cleandoc(text).split("\n\n")
    return [each if each.startswith(UNWRAPPED) else " ".join(each.split()) for each in paragraphs]


class _Formatter(HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        self.write(f"{translated('Usage: ')}{prog} {args}\n")

    def write_heading(self, heading: str) -> None:
        self.write(tr("{heading}:", heading=translated(heading)) + "\n")

    def write_text(self, text: str) -> None:
        from inspector.cli.wrapping import wrapped

        for number, paragraph in enumerate(help_paragraphs(text)):
            if paragraph.startswith(UNWRAPPED):
                examples = paragraph.removeprefix(UNWRAPPED)
                lines = WORDS_IN_EXAMPLES.sub(lambda words: translated(words[0]), examples).splitlines()
            else:
                lines = wrapped(translated(paragraph), self.width - self.current_indent)
            self.write("\n" * bool(number))
            self._write_lines(lines)

    def write_dl(self, rows: Sequence[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        from inspector.cli.wrapping import wrapped

        column = min(max(len(name) for name, _ in rows), col_max) + col_spacing
        for name, english in rows:
            lines = wrapped(_option_help(english), self.width - self.current_indent - column)
            if len(name) > col_max:
                lines.insert(0, "")
            self._write_lines([padded("" if number else name, column) + line for number, line in enumerate(lines)])

    def _write_lines(self, lines: list[str]) -> None:
        for line in lines:
            self.write((" " * self.current_indent + line).rstrip() + "\n")


class _Context(typer.Context):
    formatter_class = _Formatter


def _option_help(english: str) -> str:
    """Typer has put its notes after the help, in square brackets."""
    text, notes = HELP_AND_NOTES.fullmatch(english).groups()  # type: ignore[union-attr]  # it matches anything
    text = translated(" ".join(text.split()))
    return text + (f"[{tr('; ').join(map(worded, notes.split('; ')))}]" if notes else "")
