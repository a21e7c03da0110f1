"""One run of a triage: decides what each listed file needs, and stores what comes back."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain
from time import sleep

import msgspec

from inspector.diagnosis.rules import rules_fingerprint, run_rules
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError, LimitError, UsageError
from inspector.model.messages import Message
from inspector.model.settings import Settings
from inspector.model.sketch import Sketch
from inspector.model.source import Source, display_name
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.pipeline.runner import Job
from inspector.text.file_titles import parse_file_name
from inspector.triage.absence import Absences
from inspector.triage.near_duplicates import link_sketches
from inspector.triage.records import Checked, Result, Tally
from inspector.triage.result_rows import failed_result, pack_findings, result_of, unpack_facts
from inspector.triage.source_listing import ListedSource, Origin
from inspector.triage.store import Store
from inspector.workers.dispatch import Dispatcher
from inspector.workers.named_job import NamedJob

# Before each further try of the files that failed. A sync client holds a file for about a second.
PAUSES_BEFORE_RETRIES = (0.5, 2.0)
# Only a file of the same size can be a copy, so a worker is told the known contents of that size.
MOST_CONTENTS_TOLD = 512
# A file waits while one of its size is being checked, unless that size has proved to be a common one.
COMMON_SIZE_CONTENTS = 4
MOST_WAITING = 2000


class Run:
    def __init__(self, store: Store, settings: Settings, deep: bool, on_file: Callable[[], object]) -> None:
        self.tally = Tally()
        self._store = store
        self._settings = settings
        self._deep = deep
        self._on_file = on_file
        self._check_key = check_key(settings, deep)
        self._rules_key = _fingerprint(rules_fingerprint(settings.rules), settings.names)
        self._seen = bytearray()  # by row: a set of 10 million paths would not fit
        self._unsettled: set[str] = set()
        self._waiting_by_size: dict[int | None, list[ListedSource]] = {}
        self._waiting = 0
        self._ready: deque[ListedSource] = deque()

    def go(self, origins: list[Origin], workers: Callable[[], Dispatcher]) -> Tally:
        """`workers` is called only if a file needs them."""
        items: Iterator[ListedSource] = filter(self._needs_check, chain.from_iterable(each.items() for each in origins))
        for pause in (*PAUSES_BEFORE_RETRIES, None):
            failures = self._check_all(items, workers, is_last_try=pause is None)
            if not failures or pause is None:
                break
            sleep(pause)
            items = iter(failures)
        self.tally.problems += [f"{display_name(each.path)}: {each.problem}" for each in origins if each.problem]
        listed = [each.prefix for each in origins if each.prefix and not each.problem]
        absences = Absences()
        self.tally.gone = self._store.settle_presence(self._seen, listed, absences.has_gone)
        self.tally.problems += absences.problems()
        link_sketches(self._store.db)
        return self.tally

    def _needs_check(self, item: ListedSource) -> bool:
        known = self._store.known(item.key)
        if item.key in self._unsettled or (known and known.row < len(self._seen) and self._seen[known.row]):
            return False  # two sources hold it
        if known and known.verdict != Verdict.FAILED:
            is_current = (known.stamp, known.check_key) == (item.stamp, self._check_key)
            is_current &= item.declared_sha256 in ("", known.file_id)
            may_open_now = known.verdict == Verdict.LOCKED and bool(item.source.passwords)
            if item.stamp is None:
                self.tally.problems.append(
                    str(
                        Message.of(
                            "triage-unreachable",
                            "{name}: cannot be reached, and keeps its last result",
                            name=item.source.name,
                        )
                    )
                )
            if item.stamp is None or (is_current and known.rules_key == self._rules_key and not may_open_now):
                self.tally.unchanged += 1
                self._see(known.row)
                return False
            if is_current and self._rule_from_facts(item, known.file_id):
                self.tally.ruled_again += 1
                return False
        self._unsettled.add(item.key)
        return True

    def _check_all(
        self, items: Iterator[ListedSource], workers: Callable[[], Dispatcher], is_last_try: bool
    ) -> list[ListedSource]:
        failures: list[ListedSource] = []
        in_flight: dict[Source, ListedSource] = {}
        while first := self._ready.popleft() if self._ready else next(items, None):
            for outcome in workers().run_all(self._work(chain([first], items), in_flight), in_order=False):
                item = in_flight.pop(outcome.source)
                if isinstance(outcome.error, UsageError):
                    raise outcome.error
                if outcome.error and not is_last_try and not isinstance(outcome.error, LimitError):
                    failures.append(item)
                else:
                    self._record(item, outcome.error or outcome.result())
                self._ready += (released := self._waiting_by_size.pop(item.size, []))
                self._waiting -= len(released)
        return failures

    def _work(
        self, items: Iterator[ListedSource], in_flight: dict[Source, ListedSource]
    ) -> Iterator[tuple[Job[Checked], Source]]:
        while item := self._ready.popleft() if self._ready else next(items, None):
            known = self._store.contents_of_size(item.size, self._check_key, MOST_CONTENTS_TOLD)
            if item.size and len(known) < COMMON_SIZE_CONTENTS and self._waiting < MOST_WAITING:
                if item.size in self._waiting_by_size:
                    self._waiting_by_size[item.size].append(item)
                    self._waiting += 1
                    continue
                self._waiting_by_size[item.size] = []
            in_flight[item.source] = item
            yield (
                NamedJob("inspector.triage.job:triage_document", self._settings, self._deep, known),
                item.source,
            )

    def _record(self, item: ListedSource, checked: Checked | InspectorError) -> None:
        self._unsettled.discard(item.key)
        if isinstance(checked, InspectorError):
            self.tally.failed += 1
            self._put(item, failed_result(item.source, str(checked)))
            return
        if checked.result:
            self.tally.checked += 1
            self._put(item, checked.result, checked.facts, checked.findings, checked.sketch)
        else:
            self.tally.copies += self._rule_from_facts(item, checked.file_id)
        if item.declared_sha256 not in ("", checked.file_id):
            self.tally.problems.append(
                str(
                    Message.of(
                        "triage-hash-differs",
                        "{name}: its SHA-256 is not the one in the manifest",
                        name=item.source.name,
                    )
                )
            )

    def _rule_from_facts(self, item: ListedSource, file_id: str | None) -> bool:
        """Some rules look at the name, so a copy gets findings of its own."""
        if not file_id or not (stored := self._store.packed_facts(file_id, self._check_key)):
            return False
        facts = unpack_facts(stored[0])
        facts.name = parse_file_name(item.source.file_name, self._settings.names.id_pattern)
        findings = run_rules(facts, self._settings.rules)
        self._put(
            item, result_of(item.source, file_id, stored[1], facts, findings), None, pack_findings(findings, facts)
        )
        return True

    def _put(
        self,
        item: ListedSource,
        result: Result,
        facts: bytes | None = None,
        findings: bytes | None = None,
        sketch: Sketch | None = None,
    ) -> None:
        self._see(
            self._store.put(item.key, item.stamp, self._check_key, self._rules_key, result, facts, findings, sketch)
        )

    def _see(self, row: int) -> None:
        self._seen.extend(bytes(max(0, row + 1 - len(self._seen))))
        self._seen[row] = 1
        self._on_file()


def check_key(settings: Settings, deep: bool) -> str:
    """A digest of all that can change a verdict or a fact."""
    return _fingerprint(EXTRACTOR_VERSION, settings.thresholds, settings.ocr, settings.forensics, deep)


def _fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:12]
