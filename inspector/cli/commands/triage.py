from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inspector.cli import options
from inspector.cli.output import Meter, complain, say
from inspector.model.diagnosis import Verdict
from inspector.model.messages import Message
from inspector.model.phrases import listed
from inspector.model.source import display_name
from inspector.translation import about, tr, worded

if TYPE_CHECKING:
    from inspector.api.triage import Triage

MOST_PROBLEMS_SHOWN = 10


def register(app: typer.Typer) -> None:
    app.command()(triage)


def triage(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where the store and the results go.")],
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="Folders, files, lists (.csv, .jsonl, .txt) or s3://bucket/prefix."),
    ] = None,
    deep: Annotated[bool, typer.Option("--deep", help="SKIP only if a second extractor agrees.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Also write results.csv.")] = False,
    parquet: Annotated[bool, typer.Option("--parquet", help="Also write results.parquet.")] = False,
    sidecars: Annotated[bool, typer.Option("--sidecars", help="Also write sidecars/{sha256}.json.")] = False,
    sample: Annotated[
        int | None, typer.Option("--sample", min=1, metavar="N", help="Draw N files to review in the app.")
    ] = None,
    verdict: Annotated[
        Verdict | None, typer.Option("--verdict", case_sensitive=False, metavar="VERDICT", help="Sample only this.")
    ] = None,
    seed: Annotated[int, typer.Option("--seed", help="The same seed draws the same sample.")] = 0,
    scheduler: options.SchedulerOption = None,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Give verdicts for a whole collection.

    A rerun checks only what is new or changed. With no SOURCE, it reports on the store as it is.

    \b
    Examples:
      inspector triage /data/pdfs --out triage
      inspector triage s3://archive/scans --out triage --scheduler tcp://head:8786
      inspector triage --out triage --sample 50 --verdict SKIP
      inspector ./triage
    """
    from inspector.api.triage import triage as run_triage

    settings = options.read_settings(settings_file)
    passwords = options.gather_passwords(password, password_file, ask_password)
    extras = [name for name, is_asked in [("csv", csv), ("parquet", parquet), ("sidecars", sidecars)] if is_asked]
    with Meter("triage", None) as meter:
        done = run_triage(
            sources or [],
            out,
            deep=deep,
            extras=extras,
            scheduler=scheduler,
            password=passwords,
            settings=settings,
            jobs=jobs,
            on_file=meter.advance,
            passed_over=options.passed_over(),
        )
    _show(done, sample, verdict, seed)
    raise typer.Exit(int(bool(done.tally.failed or done.tally.problems)))


def _show(done: "Triage", sample: int | None, verdict: Verdict | None, seed: int) -> None:
    from inspector.cli.report_view import show_titled_table
    from inspector.triage.review_agreement import COLUMNS, agreements
    from inspector.triage.store import Store
    from inspector.triage.summary_page import cells

    for title, table in done.summary.tables().items():
        show_titled_table(worded(title), *cells(table))
    with Store(done.folder) as store:
        if found := agreements(store):
            show_titled_table(
                tr("Agreement with the reviews"), list(map(tr, COLUMNS)), [agreement.cells for agreement in found]
            )
        if sample:
            rows = [(result.verdict, result.path) for result in store.draw_sample(sample, verdict, seed)]
            show_titled_table(
                tr("Sample of {count}: open the folder in the app to review it", count=len(rows)), ("", ""), rows
            )
        failed = list(islice(store.results(Verdict.FAILED), min(done.tally.failed, MOST_PROBLEMS_SHOWN)))
        if stale := store.count_stale():
            say(
                Message.of(
                    "triage-stale",
                    "{count:,} results are from an older version: name their sources to check them again",
                    count=stale,
                )
            )
    tally = done.tally
    problems = [*map(worded, tally.problems), *(about(result.path, result.reason) for result in failed)]
    for problem in problems[:MOST_PROBLEMS_SHOWN]:
        complain(problem)
    if (more := len(tally.problems) + tally.failed - MOST_PROBLEMS_SHOWN) > 0:
        complain(Message.of("and-more", "and {count:,} more", count=more))
    counts = [
        (tally.copies, Message.of("triage-copies", "{count:,} with known content", count=tally.copies)),
        (
            tally.ruled_again,
            Message.of("triage-ruled-again", "{count:,} given the changed rules", count=tally.ruled_again),
        ),
        (tally.unchanged, Message.of("triage-unchanged", "{count:,} unchanged", count=tally.unchanged)),
        (tally.failed, Message.of("triage-failed", "{count:,} failed", count=tally.failed)),
        (tally.gone, Message.of("triage-gone", "{count:,} gone", count=tally.gone)),
    ]
    said = listed(
        [
            Message.of("triage-checked", "{count:,} checked", count=tally.checked),
            *(message for count, message in counts if count),
        ]
    )
    say(
        Message.of(
            "triage-done", "{counts}; the results are in {folder}", counts=said, folder=display_name(done.folder)
        )
    )
