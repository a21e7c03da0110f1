from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from inspector.cli import options
from inspector.cli.html_reports import check_report_path, write_report
from inspector.cli.output import complain, emit, say
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.source import Source, display_name
from inspector.translation import tr, worded

if TYPE_CHECKING:
    from inspector.model.dossier import Dossier


def register(app: typer.Typer) -> None:
    app.command()(forensics)


def forensics(
    paths: options.PathsArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="REPORT", help="Also write a report with marked page pictures.")
    ] = None,
    revisions: Annotated[
        list[int] | None, typer.Option("--save-revision", metavar="NUMBER", help="Save a revision. Repeatable.")
    ] = None,
    attachments: Annotated[
        list[int] | None, typer.Option("--save-attachment", metavar="NUMBER", help="Save an attachment. Repeatable.")
    ] = None,
    working_copy: Annotated[
        bool, typer.Option("--save-working-copy", help="Save a decrypted copy with its xref rebuilt.")
    ] = False,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where to save.")] = Path(),
    trust: Annotated[
        list[str] | None, typer.Option("--trust", metavar="CERTIFICATE", help="A trusted root, PEM or DER. Repeatable.")
    ] = None,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Show PDFs' history, signatures and hidden content.

    The hidden words themselves are shown. Saving prints the path of each new file, and never overwrites one.

    \b
    Examples:
      inspector forensics contract.pdf
      inspector forensics contract.pdf --trust company-root.pem --html report.html
      inspector forensics ~/contracts --html report.html
      inspector forensics contract.pdf --save-revision 1 -o earlier
    """
    from inspector.api import forensics as api
    from inspector.formats.registry import PDF
    from inspector.model.dossier import Extractable
    from inspector.model.forensics import ForensicSettings
    from inspector.model.report import Severity

    settings = options.read_settings(settings_file)
    settings = replace(settings, forensics=ForensicSettings((*settings.forensics.trust_roots, *(trust or []))))
    passwords = options.gather_passwords(password, password_file, ask_password)
    check_report_path(html, paths)
    sources = options.list_sources(paths, passwords, PDF.suffixes)
    wanted = [(Extractable.REVISION, number) for number in revisions or []]
    wanted += [(Extractable.ATTACHMENT, number) for number in attachments or []]
    wanted += [(Extractable.WORKING_COPY, 1)] * working_copy
    problems: list[InspectorError] = []
    for source, (what, number) in product(sources, wanted):
        try:
            name = display_name(out / api.save_part(source, what, number, out, settings).name)
            say(tr("saved {file}", file=name)) if as_json or html else emit(f"{name}\n".encode())
        except InspectorError as problem:
            problems.append(_reported(problem, source, sources))
    kept, has_error = [], False
    to_examine = [] if wanted and not (as_json or html) else sources
    for source, result in api.dossiers(to_examine, settings, bool(html), jobs):
        if isinstance(result, InspectorError):
            problems.append(_reported(result, source, sources))
            continue
        _print(result, as_json)
        kept += [result] * bool(html)
        has_error |= any(finding.severity is Severity.ERROR for finding in result.findings)
    if html:
        from inspector.forensics.dossier_html import dossiers_html

        write_report(html, dossiers_html(kept, list(map(worded, problems))))
    raise typer.Exit(int(has_error or bool(problems)))


def _reported(problem: InspectorError, source: Source, sources: list[Source]) -> InspectorError:
    """The error with its file's name. It ends the command only if that is the only file."""
    problem.args = (Message.of("in-file", "{file}: {problem}", file=source.name, problem=problem.message),)
    if len(sources) == 1:
        raise problem
    complain(problem)
    return problem


def _print(dossier: "Dossier", as_json: bool) -> None:
    if as_json:
        from inspector.formats.writers.json_lines import json_line

        emit(json_line(replace(dossier, pictures=[])) + b"\n")
    else:
        from inspector.cli.dossier_view import show_dossier

        show_dossier(dossier)
