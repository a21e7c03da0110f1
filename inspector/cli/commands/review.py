from pathlib import Path
from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.output import complain, say
from inspector.model.messages import Message
from inspector.translation import about


def register(app: typer.Typer) -> None:
    app.command()(review)


def review(
    paths: options.PathsArgument,
    verdict: Annotated[
        str | None, typer.Option("--verdict", metavar="VERDICT", help="Your verdict, in place of ours.")
    ] = None,
    note: Annotated[str, typer.Option("--note", metavar="TEXT", help="What you saw.")] = "",
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take the review back.")] = False,
    triage: Annotated[
        Path | None, typer.Option("--triage", metavar="DIR", help="A triage whose results to write again now.")
    ] = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    settings_file: options.SettingsOption = None,
) -> None:
    """Mark files as reviewed, or overrule their verdict.

    A review follows the content. It stands in the app, in the library, and in a triage's results, lists and OCR plan.

    \b
    Examples:
      inspector review plates.pdf --verdict SKIP --note "only pictures" --triage triage
      inspector review plates.pdf --withdraw
    """
    from inspector.api.reviews import review as review_files

    outcomes = review_files(
        paths,
        verdict,
        note,
        withdraw=withdraw,
        triage=triage,
        library=library,
        settings=options.read_settings(settings_file),
        passed_over=options.passed_over(),
    )
    failures = [about(outcome.source.name, outcome.error) for outcome in outcomes if outcome.error]
    for failure in failures:
        complain(failure)
    done, total = len(outcomes) - len(failures), len(outcomes)
    if withdraw:
        say(Message.of("reviews-withdrawn", "{done:,} of {total:,} reviews withdrawn", done=done, total=total))
    else:
        say(Message.of("files-reviewed", "{done:,} of {total:,} files reviewed", done=done, total=total))
    raise typer.Exit(int(bool(failures) or not outcomes))
