"""Claims to follow the standards for archives and for accessibility."""

from collections.abc import Iterator
from typing import Any

from inspector import Condition, Facts, Finding, Message, Severity, rule
from inspector.model.conformance import Conformance, Violation
from inspector.model.phrases import joined, listed

MOST_NAMED = 3
STANDARDS = {"pdfa": "PDF/A", "pdfua": "PDF/UA"}


@rule("pdfa-claim-false", Severity.WARNING, condition=Condition.AT_RISK)
def pdfa_claim_false(facts: Facts) -> Iterator[Finding]:
    """The metadata claims PDF/A, the archival standard, and the file breaks one of its requirements. The evidence
    gives each clause of ISO 19005 with the objects that break it, and says what was not checked.

    Export or convert the file again if you need PDF/A.
    """
    return _false_claim(facts, "pdfa")


@rule("pdfua-claim-false", Severity.WARNING, condition=Condition.AT_RISK)
def pdfua_claim_false(facts: Facts) -> Iterator[Finding]:
    """The metadata claims PDF/UA, the standard for accessibility, but the file has untagged content, or names no
    language or title. A screen reader will skip or mispronounce some of it.

    Ask for a copy that is tagged throughout.
    """
    return _false_claim(facts, "pdfua")


@rule("standard-claimed", Severity.INFO)
def standard_claimed(facts: Facts) -> Iterator[Finding]:
    """The metadata claims PDF/A or PDF/UA, and no check here found the claim false. That is not a certificate: the
    finding says what was not checked.

    For a formal validation, use veraPDF.
    """
    for standard, result in facts.conformance.items():
        if not result.violations and not facts.damage:  # what is lost cannot be checked
            template = "it claims {claim}, and no fault was found. Not checked: {unchecked}"
            message = Message.of(
                "standard-claimed", template, claim=_claim(standard, result), unchecked=result.unchecked
            )
            yield Finding.of(message, evidence={"claim": result.claim})


def _false_claim(facts: Facts, standard: str) -> Iterator[Finding]:
    if not (result := facts.conformance.get(standard)) or not result.violations:
        return
    faults = list(map(_cited, result.violations))
    named = faults[:MOST_NAMED]
    if more := len(faults[MOST_NAMED:]):
        named.append(Message.of("more-faults", "and {count} more", count=more))
    message = Message.of(
        "claim-false", "it claims {claim}, but {faults}", claim=_claim(standard, result), faults=joined(named)
    )
    evidence: dict[str, Any] = {
        "claim": result.claim,
        "faults": list(map(str, faults)),
        "clauses": list(dict.fromkeys(each.clause for each in result.violations)),
        "objects": list(dict.fromkeys(number for each in result.violations for number in each.objects)),
        "not_checked": list(map(str, result.unchecked)),
    }
    yield Finding.of(message, sorted({page for each in result.violations for page in each.pages}), evidence)


def _claim(standard: str, result: Conformance) -> str:
    return f"{STANDARDS[standard]}-{result.claim}"


def _cited(violation: Violation) -> Message:
    fault, clause = violation.message, violation.clause
    if not violation.objects:
        return Message.of("in-clause", "{fault} (clause {clause})", fault=fault, clause=clause)
    objects = listed(list(map(str, violation.objects)), MOST_NAMED)
    return Message.of(
        "in-clause-and-object",
        "{fault} (clause {clause}, object {objects})",
        fault=fault,
        clause=clause,
        objects=objects,
    )
