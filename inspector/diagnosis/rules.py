"""Loads the rules of every installed pack, and runs them."""

import hashlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from msgspec.structs import replace

from inspector.model.condition import Condition
from inspector.model.errors import UsageError
from inspector.model.facts import Facts
from inspector.model.messages import Message
from inspector.model.report import Finding, Severity
from inspector.model.settings import RuleSettings

ENTRY_POINT_GROUP = "inspector.rules"
Check = Callable[[Facts], Iterable[Finding]]


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    explanation: str
    advice: str
    check: Check
    condition: Condition = Condition.SOUND  # what a finding implies of the file

    @property
    def summary(self) -> str:
        """The explanation's first sentence."""
        return self.explanation.partition("\n")[0].partition(". ")[0].rstrip(".") + "."

    def __call__(self, facts: Facts) -> list[Finding]:
        findings = list(self.check(facts))
        for finding in findings:
            finding.rule = self.name
            finding.severity = finding.severity or self.severity
            finding.advice = finding.advice or self.advice
            finding.condition = finding.condition or self.condition
        return findings


def rule(name: str, severity: Severity, *, condition: Condition = Condition.SOUND) -> Callable[[Check], Rule]:
    """Make a function a rule. Its docstring is the explanation, and then, as the last paragraph, the advice."""

    def define(check: Check) -> Rule:
        paragraphs = [" ".join(text.split()) for text in (inspect.getdoc(check) or "").split("\n\n")]
        advice = paragraphs.pop() if len(paragraphs) > 1 else ""
        return Rule(name, severity, "\n\n".join(paragraphs), advice, check, condition)

    return define


@cache
def installed_rules() -> dict[str, Rule]:
    from importlib.metadata import entry_points

    rules: dict[str, Rule] = {}
    for pack in entry_points(group=ENTRY_POINT_GROUP):
        try:
            modules = list(_modules(pack.load()))
        except Exception as problem:
            raise UsageError(
                Message.of(
                    "rule-pack-unloadable",
                    "the rule pack {pack} cannot be loaded: {why}",
                    pack=pack.value,
                    why=str(problem),
                )
            ) from problem
        rules |= {each.name: each for module in modules for each in vars(module).values() if type(each) is Rule}
    return dict(sorted(rules.items()))


def rules_fingerprint(settings: RuleSettings) -> str:
    """A digest that changes when a rule is added, edited, removed or switched off."""
    digest = hashlib.sha256()
    rules = [each for each in installed_rules().values() if each.name not in settings.ignore]
    digest.update(" ".join(each.name for each in rules).encode())
    for file in sorted({inspect.getfile(each.check) for each in rules}):
        with suppress(OSError):  # a pack inside a ZIP file has its names to go by
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()[:16]


def run_rules(facts: Facts, settings: RuleSettings) -> list[Finding]:
    findings = []
    for each in installed_rules().values():
        if each.name in settings.ignore:
            continue
        try:
            findings += each(facts)
        except Exception as problem:  # somebody's rule must not cost the file its report
            message = Message.of("rule-failed", "the rule failed with {error}", error=repr(problem))
            advice = Message.of("report-to-author", "Report this to the rule's author.")
            # Nobody knows what the rule would have found, so the file cannot be called sound.
            condition = None if each.condition is Condition.SOUND else Condition.UNKNOWN
            failure = Finding.of(message, severity=Severity.ERROR, advice=advice, condition=condition)
            findings.append(replace(failure, rule=each.name))
    return sorted(findings, key=lambda finding: (finding.severity or Severity.INFO).rank)


def _modules(pack: ModuleType) -> Iterator[ModuleType]:
    yield pack
    for found in pkgutil.iter_modules(getattr(pack, "__path__", []), f"{pack.__name__}."):
        yield importlib.import_module(found.name)
