"""Arguments and options that several commands take."""

import getpass
import os
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.ocr import OcrEngine
from inspector.model.options import Method
from inspector.model.source import Source, display_name
from inspector.translation import tr

if TYPE_CHECKING:
    from inspector.model.settings import Settings
    from inspector.workers.passed_over import PassedOver

# Strings, since Path would turn `./a.pdf` into `a.pdf`, and reports name a file as it was given.
PathsArgument = Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, or folders to read through.")]
PasswordOption = Annotated[
    list[str] | None, typer.Option("--password", metavar="TEXT", help="A password to try. Repeatable.")
]
PasswordFileOption = Annotated[
    Path | None, typer.Option("--password-file", help="A file of passwords to try, one a line.")
]
AskPasswordOption = Annotated[bool, typer.Option("--ask-password", help="Type a password without showing it.")]
JobsOption = Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Worker processes. Default: one a core.")]
SettingsOption = Annotated[
    Path | None, typer.Option("--settings", help="A settings file. Default: inspector.toml, if it is there.")
]
MethodOption = Annotated[Method, typer.Option("--method", help="How to read the pages of a PDF.")]
NoOcrOption = Annotated[bool, typer.Option("--no-ocr", help="Leave pages that need OCR unread, with a note.")]
NoFiguresOption = Annotated[bool, typer.Option("--no-figures", help="Write no image files.")]
OcrEngineOption = Annotated[
    OcrEngine | None, typer.Option("--ocr-engine", help="The OCR engine. Default: rapidocr, or the settings' one.")
]
OcrLanguageOption = Annotated[
    str | None, typer.Option("--ocr-language", metavar="NAMES", help="Tesseract's languages, such as chi_sim+eng.")
]
LibraryOption = Annotated[Path, typer.Option("--library", metavar="DIR", help="The book library.")]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Send the work to this Dask scheduler.")
]
DEFAULT_LIBRARY = Path("book_library")


def gather_passwords(given: list[str] | None, file: Path | None, ask: bool) -> tuple[str, ...]:
    passwords = list(given or [])
    if file:
        from inspector.files.text import read_text

        passwords += filter(None, read_text(file).splitlines())
    if ask:
        passwords.append(getpass.getpass(tr("Password: ")))
    return tuple(passwords)


def read_settings(file: Path | None, engine: OcrEngine | None = None, language: str | None = None) -> "Settings":
    from inspector.files.settings import load_settings

    settings = load_settings(file)
    if settings.rules.ignore:
        from inspector.diagnosis.rules import installed_rules

        if unknown := set(settings.rules.ignore) - set(installed_rules()):
            raise UsageError(
                Message.of(
                    "unknown-ignored-rule",
                    "rules.ignore names no rule: {names} (see `inspector rules`)",
                    names=", ".join(sorted(unknown)),
                )
            )
    ocr = replace(settings.ocr, engine=engine or settings.ocr.engine, language=language or settings.ocr.language)
    return replace(settings, ocr=ocr)


@cache
def passed_over() -> "PassedOver":
    """What this run of the program has found and not read. `main` prints it last, however the command ends."""
    from inspector.workers.passed_over import PassedOver

    return PassedOver()


def list_sources(
    paths: list[str], passwords: tuple[str, ...], suffixes: Collection[str] | None, skip: Iterable[Path | None] = ()
) -> list[Source]:
    """One missing path among several is that file's failure; with nothing to read, the command cannot run."""
    from inspector.workers.sources import find_sources

    named = ", ".join(map(display_name, paths[:3]))
    if not (sources := list(find_sources(paths, passwords, suffixes, list(filter(None, skip)), passed_over()))):
        raise UsageError(Message.of("no-documents", "no documents in {paths}", paths=named))
    if not any(source.url or source.member for source in sources) and not any(map(os.path.lexists, paths)):
        raise UsageError(Message.of("no-such-path", "no such file or folder: {path}", path=named))
    return sources
