"""A triage store as rows of the list. Its verdicts are shown as they were given: no file is read for them."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from inspector.api.workbench.entries import Entry, ReportSummary
from inspector.api.workbench.report_cache import renamed
from inspector.diagnosis.rules import installed_rules, run_rules
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.model.review import Review
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.triage.store import Store


def stored_entries(store_path: str, settings: Settings) -> Iterator[Entry]:
    severities = {name: rule.severity for name, rule in installed_rules().items()}
    with Store(store_path) as store, store.guarded():
        sampled = {result.path for result in store.sample()}
        for key, result in store.keyed_results():
            entry = Entry.of(_source(key), settings.names.id_pattern)
            rules = tuple(map(sys.intern, result.rules))
            severity = severities.get(rules[0]) if rules else None
            entry.summary = ReportSummary(
                result.file_id, result.size, result.pages, result.verdict, rules, severity, result.condition
            )
            entry.store, entry.reason, entry.is_sampled = store_path, sys.intern(result.reason), result.path in sampled
            yield entry


def stored_report(entry: Entry, summary: ReportSummary, settings: Settings) -> Report:
    from inspector.triage.result_rows import unpack_facts

    report = Report(entry.name, summary.sha256, summary.size, summary.pages, summary.verdict, entry.reason)
    report.condition = summary.condition
    with suppress(InspectorError), Store(entry.store) as store, store.guarded():
        if packed := store.packed_facts(summary.sha256):
            report.facts = unpack_facts(packed[0])
            report.findings = run_rules(report.facts, settings.rules)
    return renamed(report, entry.source(), settings)


def stored_reviews(store_path: str) -> dict[str, Review]:
    with Store(store_path) as store, store.guarded():
        return store.reviews_by_content()


def sample_size(store_path: str) -> int:
    with Store(store_path) as store, store.guarded():
        return len(store.sample())


def review_in_stores(entries: Iterable[Entry], review: Review | None) -> None:
    by_store: dict[str, set[str]] = {}
    for entry in entries:
        if entry.store and entry.sha256:
            by_store.setdefault(entry.store, set()).add(entry.sha256)
    for store_path, hashes in by_store.items():
        with Store(store_path) as store:
            for sha256 in hashes:
                store.review(sha256, review.verdict, review.note, review.at) if review else store.forget_review(sha256)


def agreement_table(store_path: str) -> list[tuple[str, ...]]:
    from inspector.triage.review_agreement import agreements

    with Store(store_path) as store, store.guarded():
        return [agreement.cells for agreement in agreements(store)]


def _source(key: str) -> Source:
    """A member of a ZIP file is kept as if that were a folder."""
    source = Source.of(key)
    if not source.url and ".zip" in key.lower():
        bundle = next((parent for parent in Path(key).parents if parent.is_file()), None)
        if bundle:
            return replace(source, path=bundle, member=Path(key).relative_to(bundle).as_posix())
    return source
