"""The `--html` option of `check` and `forensics`."""

from pathlib import Path

from inspector.cli.output import say
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name
from inspector.translation import tr


def check_report_path(report: Path | None, inputs: list[str]) -> None:
    """Refuse a bad name before the work is done."""
    if report and report.suffix.lower() not in (".html", ".htm"):
        name = display_name(report)
        raise UsageError(Message.of("not-html-name", "the report's name must end in .html: {file}", file=name))
    if report and report.exists() and any(Path(path).exists() and report.samefile(path) for path in inputs):
        raise UsageError(Message.of("report-overwrites", "the report would overwrite the file itself"))


def write_report(report: Path, page: bytes) -> None:
    from inspector.files.writing import write_whole

    write_whole(report, page)
    say(tr("wrote {file}", file=display_name(report)))
