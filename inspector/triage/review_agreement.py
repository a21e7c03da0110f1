"""What people's reviews say of the verdicts, and of other thresholds."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from inspector.diagnosis.verdicts import verdict_with
from inspector.model.diagnosis import Thresholds, Verdict
from inspector.translation import tr, translatable, translated
from inspector.triage.records import TriageReview
from inspector.triage.result_rows import unpack_facts
from inspector.triage.store import Store

TRIALS = {
    "plenty_of_characters": (40, 80, 160, 320),
    "no_characters": (5, 20, 40),
    "scan_coverage": (0.6, 0.75, 0.85, 0.95),
    "no_scan_coverage": (0.15, 0.3, 0.5),
}
COLUMNS = (
    translatable("thresholds"),
    translatable("agree"),
    translatable("rate"),
    translatable("wrong SKIP"),
    translatable("false alarms"),
)


class Agreement(NamedTuple):
    thresholds: str  # the one that differs from the triage's own, or "as run"
    reviewed: int
    agreed: int
    misses: int  # SKIP for a file that the reviewer says needs work
    false_alarms: int

    @property
    def cells(self) -> tuple[str, ...]:
        agreed = tr("{some} of {total}", some=self.agreed, total=self.reviewed)
        rate = f"{self.agreed / self.reviewed:.0%}"
        return translated(self.thresholds), agreed, rate, str(self.misses), str(self.false_alarms)


def agreements(store: Store) -> list[Agreement]:
    """As run, then with one threshold changed at a time. Empty until there is a review."""
    return list(_agreements(store, reviews)) if (reviews := store.reviews()) else []


def _agreements(store: Store, reviews: list[TriageReview]) -> Iterator[Agreement]:
    yield _agreement(translatable("as run"), reviews, [review.said for review in reviews])
    stored = [store.packed_facts(review.file_id) for review in reviews]
    facts = [found and unpack_facts(found[0]) for found in stored]
    used = next((each.thresholds for each in facts if each), Thresholds())
    for name, values in TRIALS.items():
        for value in values:
            if (trial := replace(used, **{name: value})) != used:
                said = [verdict_with(f, trial) if f else r.said for f, r in zip(facts, reviews, strict=True)]
                yield _agreement(f"{name} = {value}", reviews, said)


def _agreement(label: str, reviews: list[TriageReview], said: list[Verdict]) -> Agreement:
    pairs = [(ours, review.verdict) for ours, review in zip(said, reviews, strict=True)]
    wrong = [(ours, theirs) for ours, theirs in pairs if ours is not theirs]
    misses = sum(ours is Verdict.SKIP for ours, _ in wrong)
    false_alarms = sum(theirs is Verdict.SKIP for _, theirs in wrong)
    return Agreement(label, len(pairs), len(pairs) - len(wrong), misses, false_alarms)
