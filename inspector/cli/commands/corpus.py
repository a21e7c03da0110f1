import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inspector.cli import options
from inspector.cli.commands.extract import NoCleanOption, reading_remarks
from inspector.cli.output import Meter, emit, say
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions, Method
from inspector.model.source import display_name
from inspector.translation import about

if TYPE_CHECKING:
    from inspector.words.results import Corpus

WIDEST_CHART = 80


def register(app: typer.Typer) -> None:
    app.command()(corpus)


def corpus(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The corpus's folder.")],
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files or folders. With none, DIR is counted again.")
    ] = None,
    dictionary: Annotated[
        list[str] | None, typer.Option("--dictionary", metavar="FILE", help="Words to keep whole. Repeatable.")
    ] = None,
    stop_words: Annotated[
        list[str] | None, typer.Option("--stop-words", metavar="FILE", help="Words to leave out. Repeatable.")
    ] = None,
    top: Annotated[
        int | None, typer.Option("--top", min=1, help="Words in the chart, and keywords a document. Default: 20.")
    ] = None,
    no_segment: Annotated[bool, typer.Option("--no-segment", help="Write the texts, and count nothing.")] = False,
    method: options.MethodOption = Method.AUTO,
    no_ocr: options.NoOcrOption = False,
    ocr_engine: options.OcrEngineOption = None,
    ocr_language: options.OcrLanguageOption = None,
    no_clean: NoCleanOption = False,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Merge documents into one text, and count its words.

    Writes txt/<name>.txt for each file, merged.txt, segmented.txt, word_frequency.csv and keywords.csv.
    A second run extracts only what has changed.

    \b
    Examples:
      inspector corpus ~/reports -o corpus
      inspector corpus -o corpus --dictionary terms.txt --stop-words stop.txt
    """
    from msgspec.structs import replace

    from inspector.api.corpus import corpus_of_sources, recount
    from inspector.formats.registry import DOCUMENT_SUFFIXES

    settings = options.read_settings(settings_file, ocr_engine, ocr_language)
    words = replace(
        settings.words,
        segment=settings.words.segment and not no_segment,
        dictionaries=(*settings.words.dictionaries, *(dictionary or ())),
        stop_words=(*settings.words.stop_words, *(stop_words or ())),
        top=top or settings.words.top,
    )
    settings = replace(settings, words=words)
    if paths:
        passwords = options.gather_passwords(password, password_file, ask_password)
        lists = {Path(file).absolute() for file in (*words.dictionaries, *words.stop_words)}
        sources = [s for s in options.list_sources(paths, passwords, DOCUMENT_SUFFIXES, [out]) if s.path not in lists]
        wanted = ExtractOptions(method=method, ocr=not no_ocr, clean=not no_clean)
        with Meter("extracting", len(sources)) as meter:
            result = corpus_of_sources(
                sources,
                out,
                wanted,
                settings,
                jobs=jobs,
                on_progress=meter.on_progress,
                on_done=lambda _: meter.advance(),
            )
    else:
        result = recount(out, settings)
    _show(result, words.segment)
    raise typer.Exit(int(bool(result.failures)))


def _show(result: "Corpus", is_counted: bool) -> None:
    from inspector.formats.writers.bar_chart import bar_chart
    from inspector.words.lists import picked_file, picked_stop_words

    width = min(shutil.get_terminal_size().columns, WIDEST_CHART)
    emit("".join(f"{line}\n" for line in bar_chart(result.top, width)).encode())
    total, folder = len(result.entries), display_name(result.folder)
    said = Message.of(
        "corpus-files",
        "{done:,} of {total:,} files in {folder} ({extracted:,} extracted now)",
        done=result.documents,
        total=total,
        folder=folder,
        extracted=result.extracted,
    )
    if is_counted:
        said = Message.of(
            "corpus-words",
            "{files}: {words:,} words, {different:,} different",
            files=said,
            words=result.total_words,
            different=result.distinct_words,
        )
    say(said)
    if is_counted and picked_stop_words():
        say(
            Message.of("picked-stop-words", "also left out: the stop words in {file}", file=display_name(picked_file()))
        )
    for entry in result.entries:
        for remark in reading_remarks(entry.unread_pages, entry.warnings):
            say(about(entry.source, remark))
    if result.failures:
        say(Message.of("failed-heading", "failed:"))
    for name, why in result.failures:
        say(f"  {about(name, why)}")
