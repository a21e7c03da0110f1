"""Writes the pages that come from the code: `make docs`. A test fails when they are out of date."""

from pathlib import Path

import typer

from inspector.cli.app import build_app
from inspector.diagnosis.rules import installed_rules

RULES_HEAD = """# Rules

Generated from the rules' docstrings by `make docs`. `inspector rules NAME` shows the same text.

Rules only report: switching one off with `rules.ignore` in the [settings](settings.md) changes no verdict and no
text. A finding of severity `error` makes `check` exit with 1. You can [add rules of your own](rule-packs.md).
"""
COMMANDS_HEAD = """# Commands

Generated from `--help` by `make docs`.

A PATH is a file, a ZIP file or a folder. Folders are read recursively, passing over hidden files and our own libraries
and output folders. Results go to stdout; progress and messages go to stderr. `NO_COLOR` turns colour off, and
`inspector --install-completion` sets up shell completion.

| Exit status | Meaning |
|---|---|
| 0 | Done. |
| 1 | Done, but a file failed, is locked or corrupt, or has an error finding. |
| 2 | The command could not run. |
| 130 | Interrupted. |
"""


def rules_page() -> str:
    sections = [
        f"## `{rule.name}`\n\nSeverity: {rule.severity}."
        + (f" Condition: `{rule.condition}`." if rule.condition.rank else "")
        + f"\n\n{rule.explanation}\n\n**What to do:** {rule.advice}\n"
        for rule in installed_rules().values()
        if rule.check.__module__.startswith("inspector_rules")
    ]
    return "\n".join([RULES_HEAD, *sections])


def commands_page() -> str:
    sections = []
    for name, command in typer.main.get_command(build_app()).commands.items():
        context = command.context_class(command, info_name=f"inspector {name}", terminal_width=100)
        sections.append(f"## `{name}`\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join([COMMANDS_HEAD, *sections])


PAGES = {"rules.md": rules_page, "commands.md": commands_page}

if __name__ == "__main__":
    for file, make in PAGES.items():
        Path(__file__).with_name(file).write_text(make(), "utf-8", newline="\n")
