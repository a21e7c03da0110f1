"""Records what a person says of some files, everywhere that it counts."""

from contextlib import ExitStack

from inspector.api.library import Library
from inspector.api.session import Paths, as_paths
from inspector.api.triage import triage as run_triage
from inspector.files.content import content_of, forget_content
from inspector.files.reviews import load_reviews, save_review
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.review import Review
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.triage.source_listing import key_of
from inspector.triage.store import Store
from inspector.workers.dispatch import Outcome
from inspector.workers.passed_over import PassedOver
from inspector.workers.sources import PathLike, find_sources

__all__ = ["Review", "load_reviews", "review", "save_review"]


def review(
    paths: Paths,
    verdict: Verdict | str | None = None,
    note: str = "",
    *,
    withdraw: bool = False,
    triage: PathLike | None = None,
    library: PathLike | None = None,
    settings: Settings | None = None,
    passed_over: PassedOver | None = None,
) -> list[Outcome[str]]:
    """Mark files as reviewed or, with a verdict, overrule ours. Each outcome's value is the file's SHA-256.

    The triage and the library that are named are brought up to date at once, and any other on its next run.
    """
    if withdraw and (verdict or note):
        raise UsageError(Message.of("withdrawal-with-verdict", "a review that is withdrawn has no verdict or note"))
    said = None if withdraw else Review(_verdict(verdict) if verdict else None, note)
    sources = find_sources(as_paths(paths), (), DOCUMENT_SUFFIXES, passed_over=passed_over)
    settings = settings or Settings()
    with ExitStack() as stack:
        stack.callback(forget_content)
        store = None if triage is None else stack.enter_context(Store(triage))
        outcomes = [_identify(index, source, store, settings) for index, source in enumerate(sources)]
    hashes = dict.fromkeys(outcome.value for outcome in outcomes if outcome.value)
    save_review(hashes, said)
    if library is not None:
        books = Library(library, settings)
        for sha256 in hashes.keys() & books.catalog().by_content.keys():
            books.review(sha256, said)
    if store:
        run_triage([], store.folder, settings=settings)
    return outcomes


def _identify(index: int, source: Source, store: Store | None, settings: Settings) -> Outcome[str]:
    """A triage knows the content that it judged, so the file need not be within reach."""
    if store and (known := store.known(key_of(source))) and known.file_id:
        return Outcome(index, source, known.file_id)
    try:
        sha256 = content_of(source, settings.limits).sha256
        if store:
            store.require_content(sha256)
        return Outcome(index, source, sha256)
    except InspectorError as problem:
        return Outcome(index, source, error=problem)


def _verdict(name: str) -> Verdict:
    if name.upper() not in (allowed := [verdict for verdict in Verdict if verdict is not Verdict.FAILED]):
        template = "a review's verdict is one of {verdicts}"
        raise UsageError(Message.of("review-verdict-unknown", template, verdicts=", ".join(allowed)))
    return Verdict(name.upper())
