import os
from pathlib import Path
from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.output import emit, say
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name


def register(app: typer.Typer) -> None:
    app.command()(forensics)


def forensics(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A PDF.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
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
    """Show a PDF's history, signatures and hidden content.

    The hidden words themselves are shown. Saving prints the path of each new file, and never overwrites one.

    \b
    Examples:
      inspector forensics contract.pdf
      inspector forensics contract.pdf --trust company-root.pem --html report.html
      inspector forensics contract.pdf --save-revision 1 -o earlier
    """
    from msgspec.structs import replace

    from inspector.api import forensics as api
    from inspector.model.dossier import Extractable
    from inspector.model.forensics import ForensicSettings
    from inspector.model.report import Severity

    settings = options.read_settings(settings_file)
    settings = replace(settings, forensics=ForensicSettings((*settings.forensics.trust_roots, *(trust or []))))
    passwords = options.gather_passwords(password, password_file, ask_password)
    _check_paths(file, html)
    wanted = [(Extractable.REVISION, number) for number in revisions or []]
    wanted += [(Extractable.ATTACHMENT, number) for number in attachments or []]
    wanted += [(Extractable.WORKING_COPY, 1)] * working_copy
    try:
        for what, number in wanted:
            saved = api.save_from(file, what, number, folder=out, password=passwords, settings=settings)
            name = display_name(out / saved.name)
            say(f"saved {name}") if as_json or html else emit(f"{name}\n".encode())
        if wanted and not (as_json or html):
            return
        dossier = api.forensics(file, pictures=bool(html), password=passwords, settings=settings, jobs=jobs)
    except InspectorError as problem:
        problem.args = (Message.of("in-file", "{file}: {problem}", file=display_name(file), problem=problem.message),)
        raise
    if html:
        from inspector.files.writing import write_whole
        from inspector.forensics.dossier_html import dossier_html

        write_whole(html, dossier_html(dossier))
        say(f"wrote {display_name(html)}")
    if as_json:
        from inspector.formats.writers.json_lines import json_line

        emit(json_line(replace(dossier, pictures=[])) + b"\n")
    else:
        from inspector.cli.dossier_view import show_dossier

        show_dossier(dossier)
    raise typer.Exit(int(any(finding.severity is Severity.ERROR for finding in dossier.findings)))


def _check_paths(file: str, html: Path | None) -> None:
    if not os.path.lexists(file):
        raise UsageError(Message.of("no-such-file", "no such file: {file}", file=display_name(file)))
    if Path(file).is_dir():
        raise UsageError(f"{display_name(file)} is a folder: name one PDF, or use `inspector check` on the folder")
    if html and html.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            Message.of("not-html-name", "the report's name must end in .html: {file}", file=display_name(html))
        )
    if html and html.exists() and Path(file).exists() and html.samefile(file):
        raise UsageError(Message.of("report-overwrites", "the report would overwrite the file itself"))
