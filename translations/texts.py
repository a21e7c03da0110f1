"""Gathers the English texts of each catalogue."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from translations.source import Text, texts_in

ROOT = Path(__file__).parent.parent
CATALOGUES = ("core", "app")
APP_FOLDERS = ("inspector/tui/", "inspector/api/workbench/")


def texts_of(catalogue: str) -> list[Text]:
    paths = [*(ROOT / "inspector").rglob("*.py"), *(ROOT / "rules").rglob("*.py")]
    texts = [
        text
        for place in sorted(path.relative_to(ROOT).as_posix() for path in paths)
        if place.startswith(APP_FOLDERS) is (catalogue == "app")
        for text in texts_in((ROOT / place).read_text(encoding="utf-8"), place)
    ]
    if catalogue == "core":
        texts += [*_rule_texts(), *_help_texts()]
    return [text for text in texts if text.english and text.code != "verbatim"]


def _rule_texts() -> Iterator[Text]:
    """A rule's docstring is its explanation and its advice."""
    from inspector.diagnosis.rules import installed_rules

    for rule in installed_rules().values():
        if rule.check.__module__.startswith("inspector_rules."):
            yield from (Text(english, f"rule:{rule.name}") for english in (rule.explanation, rule.advice))


def _help_texts() -> Iterator[Text]:
    """Help needs no marks: it is translated when it is shown, a paragraph at a time."""
    from typer.main import get_command

    from inspector.cli.app import build_app

    program = get_command(build_app())
    for name, command in [("inspector", program), *sorted(program.commands.items())]:
        for help_text in [command.help, command.epilog, *(each.help for each in command.params)]:
            yield from (Text(english, f"help:{name}") for english in _paragraphs(help_text or ""))


def _paragraphs(text: str) -> list[str]:
    return [each if each.startswith("\b") else " ".join(each.split()) for each in inspect.cleandoc(text).split("\n\n")]
