"""Writes a triage's files from its store, in one pass and without holding the results."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec

from inspector.files.writing import replacing, write_whole
from inspector.formats.writers.json_lines import json_line
from inspector.formats.writers.spreadsheet import csv_file, csv_rows
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.errors import missing_extra
from inspector.model.messages import Message
from inspector.model.page_ranges import format_page_ranges
from inspector.model.report import Report
from inspector.triage.ocr_plan import ocr_command, repair_command, script_line, script_start
from inspector.triage.records import Result
from inspector.triage.store import Store
from inspector.triage.summary import Summary
from inspector.triage.summary_page import summary_page
from inspector.workers.file_lists import list_line

FIELDS = Result.__struct_fields__
# A browser copes with this many of each. The lists have them all.
MOST_LISTED_IN_A_CONDITION = 1000
ROWS_IN_A_PARQUET_GROUP = 20_000
Write = Callable[[Result], object]


class Extra(StrEnum):
    """Outputs that are written on request."""

    CSV = "csv"
    PARQUET = "parquet"
    SIDECARS = "sidecars"

    @property
    def file_name(self) -> str:
        return self if self is Extra.SIDECARS else f"results.{self}"


def write_outputs(store: Store, extras: Collection[Extra], language: str, summary: Summary) -> None:
    """`summary` is filled on the way. An extra that an earlier run wrote is kept up to date."""
    folder = store.folder
    extras = {extra for extra in Extra if extra in extras or (folder / extra.file_name).exists()}
    with ExitStack() as stack:

        def opened(name: str) -> BinaryIO:
            return stack.enter_context(replacing(folder / name))

        results, manifest = opened("results.jsonl"), opened("manifest.jsonl")
        lists = {verdict: opened(f"lists/{verdict}.txt") for verdict in Verdict}
        conditions = {each: opened(f"lists/by_condition/{each}.txt") for each in Condition}
        script, plan = opened("ocr_plan.sh"), opened("ocr_plan.jsonl")
        script.write(script_start(folder / "ocr"))
        writers: list[Write] = [summary.add]
        listed: dict[Condition, list[Report]] = {condition: [] for condition in Condition}
        if Extra.CSV in extras:
            writers.append(_csv_writer(opened(Extra.CSV.file_name)))
        if Extra.PARQUET in extras:
            writers.append(stack.enter_context(_parquet_writer(opened(Extra.PARQUET.file_name))))
        if Extra.SIDECARS in extras:
            writers.append(lambda result: _write_sidecar(folder / Extra.SIDECARS.file_name, result))
        for path, result in store.keyed_results():
            results.write(json_line(result) + b"\n")
            manifest.write(_line({"path": path, "sha256": result.file_id, "size": result.size}))
            lists[result.standing_verdict].write(list_line(path))
            conditions[result.condition].write(list_line(path))
            if len(listed[result.condition]) < MOST_LISTED_IN_A_CONDITION:
                listed[result.condition].append(_reviewed(store.report(path, result), result))
            if result.ocr_mode and not result.duplicate_of:
                repair = repair_command(path, result, folder / "ocr")
                command = ocr_command(path, result, folder / "ocr", language)
                script.write(script_line(path, repair, command))
                plan.write(_line({"path": path, "pages": result.ocr_pages, "repair": repair, "command": command}))
            for write in writers:
                write(result)
        opened("summary.html").write(summary_page(summary, chain.from_iterable(listed.values())))


def _reviewed(report: Report, result: Result) -> Report:
    """With the reviewer's verdict and note in the place where the page gives ours."""
    reason = report.reason_wording or Message.verbatim(result.reason)
    if result.review_verdict:
        report.verdict = result.review_verdict
        template = "a reviewer's verdict, in place of {verdict} ({reason})"
        reason = Message.of("reviewer-verdict", template, verdict=result.verdict, reason=reason)
    if result.review_note:
        template = "{reason}. Reviewer's note: {note}"
        reason = Message.of("reviewer-note", template, reason=reason, note=result.review_note)
    report.reason, report.reason_wording = str(reason), reason
    return report


def _line(fields: dict[str, object]) -> bytes:
    """A path that is not UTF-8 needs escapes to survive, and only the standard library writes them."""
    try:
        return json_line(fields) + b"\n"
    except UnicodeEncodeError:
        return json.dumps(fields).encode() + b"\n"


def _csv_writer(file: BinaryIO) -> Write:
    def write(result: Result) -> None:
        row = msgspec.structs.asdict(result)
        # With spaces, since Excel reads 1-3 as a date and 1,234 as a number.
        row |= {"ocr_pages": format_page_ranges(result.ocr_pages).replace(",", "; ").replace("-", " to ")}
        file.write(csv_rows([list((row | {"rules": " ".join(result.rules)}).values())]))

    file.write(csv_file([FIELDS]))
    return write


@contextmanager
def _parquet_writer(file: BinaryIO) -> Iterator[Write]:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise missing_extra("Parquet") from None
    types = dict.fromkeys(FIELDS, pyarrow.string())
    types |= dict.fromkeys(("size", "pages", "level"), pyarrow.int64())
    types |= dict.fromkeys(("l1_avg_chars", "l2_img_ratio", "l3_conf"), pyarrow.float64())
    types |= {"ocr_pages": pyarrow.list_(pyarrow.int32()), "rules": pyarrow.list_(pyarrow.string())}
    rows: list[Result] = []

    def flush() -> None:
        writer.write_table(pyarrow.Table.from_pylist(msgspec.to_builtins(rows), writer.schema))
        rows.clear()

    def write(result: Result) -> None:
        rows.append(result)
        if len(rows) == ROWS_IN_A_PARQUET_GROUP:
            flush()

    with parquet.ParquetWriter(file, pyarrow.schema(types)) as writer:
        yield write
        flush()


def _write_sidecar(folder: Path, result: Result) -> None:
    if result.file_id and not result.duplicate_of:
        path, data = folder / f"{result.file_id}.json", json_line(result) + b"\n"
        if not path.exists() or path.read_bytes() != data:
            write_whole(path, data)
